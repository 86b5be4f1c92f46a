"""Loop-invariant code motion."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.integers.queries import bounds_of
from tensorc.dialects import arith, scf, tensor, vector
from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Op
from tensorc.ir.types import TensorType
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.passes import Pass


def hoist_invariants(root: Op) -> None:
    """Moves the ops that give the same value on every trip out of each `scf.for`, inner loops first."""
    for loop in reversed(list(root.find(scf.ForOp))):
        hoist_from(loop)


def hoist_from(loop: scf.ForOp) -> None:
    always_runs = bounds_of(loop.lower)[1] < bounds_of(loop.upper)[0]
    for op in loop.body.without_terminator():
        is_invariant = not op.regions and all(value.block is not loop.body for value in op.operands)
        reason = _why_it_stays(op, always_runs) if is_invariant else None
        if is_invariant and reason is None:
            op.move_before(loop)
        else:
            if reason:
                report_decline(op, "loop-invariant-code-motion", reason)
            # What follows an assertion may rely on it.
            always_runs = always_runs and op.is_pure


def _why_it_stays(op: Op, always_runs: bool) -> str | None:
    if any(isinstance(result.type, TensorType) for result in op.results):
        return (
            None if isinstance(op, arith.ConstantOp) else "a tensor that lives across trips could need a copy on each"
        )
    if not op.is_pure:
        return "it has effects, or reads memory that may change"
    if op.is_speculatable or (isinstance(op, (tensor.ExtractOp, vector.TransferReadOp)) and always_runs):
        return None
    return "it may fail, and the loop might not have reached it"


@dataclass(frozen=True)
class LoopInvariantCodeMotion(Pass, name="loop-invariant-code-motion", anchor=FunctionLike):
    """Moves out of each `scf.for` the scalar and vector ops that give the same value on every trip."""

    keeps_encodings = keeps_scalable_vectors = True

    def run(self, function: FunctionLike) -> None:
        hoist_invariants(function)
