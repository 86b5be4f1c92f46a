"""Finds the tensors that a loop updates in place, which graph rewrites must leave as destinations."""

from __future__ import annotations

from tensorc.dialects import scf
from tensorc.dialects.shaped import ReshapeLike
from tensorc.dialects.tensor import ExtractSliceOp
from tensorc.ir.operation import Value

_LOOPS = (scf.ForOp, scf.ForallOp, scf.WhileOp)


def is_loop_destination(value: Value) -> bool:
    """Whether `value` is a loop-carried tensor, or a view or update of one, which the loop can write in place."""
    while (op := value.defining_op) is not None and any(isinstance(outer, _LOOPS) for outer in op.ancestors()):
        tied = 0 if isinstance(op, (ExtractSliceOp, ReshapeLike)) else op.tied_operand(value)
        if tied is None:
            return False
        value = op.operands[tied]
    return op is None and isinstance(value.block.parent_op, _LOOPS)
