"""Finds the tensors that a loop updates in place, which graph rewrites must leave as destinations."""

from __future__ import annotations

from tensorc.dialects import scf
from tensorc.dialects.shaped import ReshapeLike
from tensorc.dialects.tensor import ExtractSliceOp
from tensorc.ir.operation import Value

_LOOPS = (scf.ForOp, scf.ForallOp, scf.WhileOp)
_LONGEST_CHAIN = 32
"""A longer chain of updates in a loop counts as one of a destination, so that asking at each link takes linear time."""


def is_loop_destination(value: Value) -> bool:
    """Whether `value` is a loop-carried tensor, or a view or update of one, which the loop can write in place."""
    for _ in range(_LONGEST_CHAIN):
        op = value.defining_op
        if op is None or not any(isinstance(outer, _LOOPS) for outer in op.ancestors()):
            return op is None and isinstance(value.block.parent_op, _LOOPS)
        tied = 0 if isinstance(op, (ExtractSliceOp, ReshapeLike)) else op.tied_operand(value)
        if tied is None:
            return False
        value = op.operands[tied]
    return True
