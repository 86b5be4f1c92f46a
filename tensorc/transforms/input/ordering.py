"""Finds what must not run on several threads at once: prints, whose order shows, and atomic updates."""

from __future__ import annotations

from tensorc.dialects import memref, scf, vector
from tensorc.dialects.func import CallLike, FunctionLike, reachable_ops
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.runner import RunnerPrintOp, library_print
from tensorc.dialects.scf_parallel import ParallelOp
from tensorc.ir.operation import Op


def takes_turns(op: Op) -> bool:
    """Whether the op itself is one of those, or the declaration of a function that prints."""
    if isinstance(op, FunctionLike):
        return library_print(op) is not None
    return isinstance(op, (RunnerPrintOp, vector.PrintOp, memref.AtomicLike))


def needs_one_thread(op: Op) -> bool:
    """Whether the op holds one of those, or calls a function that does."""
    ops = op.walk()
    callees = {call.callee: call for call in ops if isinstance(call, CallLike)}.values()
    return any(map(takes_turns, ops)) or any(any(map(takes_turns, reachable_ops(call.function))) for call in callees)


def is_in_parallel_loop(op: Op) -> bool:
    return any(isinstance(outer, (scf.ForallOp, ParallelOp, StructuredOp)) for outer in op.ancestors())
