"""What the patterns on vectors share."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps

from tensorc.dialects import arith, vector
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import Scalable
from tensorc.rewrite.patterns import Declined, Pattern, pattern
from tensorc.rewrite.rewriter import Rewriter


def vector_pattern(function: Callable[..., Declined | None]) -> Pattern:
    """A pattern that may count lanes, and may put several ops in place of one."""

    @wraps(function)
    def guarded(op: Op, rewriter: Rewriter, **options: object) -> Declined | None:
        if isinstance(op.parent_op, vector.MaskOp) or _is_scalable(op):
            return Declined("the op is inside a vector.mask, or has scalable vectors")
        return function(op, rewriter, **options)

    return pattern(guarded)


def _is_scalable(op: Op) -> bool:
    return any(isinstance(size, Scalable) for value in (*op.operands, *op.results) for size in value.type.shape)


def uniform_mask(mask: Value | None) -> bool | None:
    """Whether all lanes are on, where they are known to be all on or all off."""
    if mask is None:
        return None
    if op := mask.defined_by(vector.ConstantMaskOp):
        return False if 0 in op.sizes else op.sizes == (mask.type.shape or (1,)) or None
    number = arith.constant_int(mask)
    return None if number is None else bool(number)
