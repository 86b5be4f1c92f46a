from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import DispatchStoreOp, StoreToBufferOp
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.transforms.fusion_barriers import Chain, barrier_kind, unfusable_chains


@dataclass(frozen=True)
class VerifyDispatches(Pass, name="verify-dispatches", anchor=Op):
    """Reports each reshape, rank-reducing slice or insert slice that stands between two ops of a dispatch."""

    def run(self, root: Op) -> None:
        dispatches = [op for op in root.walk() if isinstance(op, FunctionLike) and _stores_results(op)]
        errors = [_error_for(chain) for function in dispatches for chain in unfusable_chains(function)]
        if errors:
            raise DiagnosticError(diagnostic for error in errors for diagnostic in error.diagnostics)


def _stores_results(function: FunctionLike) -> bool:
    return any(isinstance(op, (DispatchStoreOp, StoreToBufferOp)) for op in function.walk())


def _error_for(chain: Chain) -> DiagnosticError:
    producer, barrier, consumer = chain
    kind, kept = barrier_kind(barrier), barrier.operands[0].type
    error = barrier.error(f"is the {kind} between two ops of a dispatch, so all of {kept} must be kept in memory")
    error.note(producer.location, f"the producer is this '{producer.name}'")
    return error.note(consumer.location, f"the consumer is this '{consumer.name}'")
