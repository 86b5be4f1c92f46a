"""Loop-invariant code motion."""

from __future__ import annotations

from tensorc.dialects import arith, scf, tensor, vector
from tensorc.ir.operation import Op
from tensorc.ir.types import TensorType
from tensorc.transforms.index_analysis import bounds_of


def hoist_invariants(root: Op) -> None:
    """Moves the ops that give the same value on every trip out of each `scf.for`, inner loops first."""
    for loop in reversed(list(root.find(scf.ForOp))):
        always_runs = bounds_of(loop.lower)[1] < bounds_of(loop.upper)[0]
        for op in loop.body.without_terminator():
            is_invariant = not op.regions and all(value.block is not loop.body for value in op.operands)
            if is_invariant and _may_hoist(op, always_runs):
                op.move_before(loop)
            else:
                # What follows an assertion may rely on it.
                always_runs = always_runs and op.is_pure


def _may_hoist(op: Op, always_runs: bool) -> bool:
    if any(isinstance(result.type, TensorType) for result in op.results):
        # A tensor that lives across trips could need a copy on each.
        return isinstance(op, arith.ConstantOp)
    is_read = isinstance(op, (tensor.ExtractOp, vector.TransferReadOp)) and op.is_pure
    return (op.is_speculatable and op.is_pure) or (is_read and always_runs)
