"""Erases the barriers that order nothing."""

from __future__ import annotations

from tensorc.dialects import scf
from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.dialects.gpu.launches import LaunchOp
from tensorc.ir.operation import Effect, Op
from tensorc.rewrite.observers import report_decline
from tensorc.transforms.gpu.accesses import accesses_of, conflict, touched_by


def _is_full(op: Op) -> bool:
    return isinstance(op, BarrierOp) and op.named is None and op.scope == "workgroup"


def _is_kernel(op: Op) -> bool:
    is_marked = "__parallel_region_boundary_for_test" in op.attributes or getattr(op, "is_kernel", False)
    return isinstance(op, LaunchOp) or (isinstance(op, FunctionLike) and is_marked)


def _neighbours(barrier: BarrierOp, *, forwards: bool) -> list[Op] | None:
    """The ops that may run between it and the next barrier that fences as much. None if a caller's ops may."""
    found: list[Op] = []
    op: Op = barrier
    while True:
        while (other := op.next if forwards else op.previous) is not None:
            if isinstance(other, BarrierOp) and _is_full(other) and other.fenced in (None, barrier.fenced):
                return found
            found.append(op := other)
        holder = op.parent_op
        if holder is None or any(len(region.blocks) > 1 for region in holder.regions):
            return None
        if isinstance(holder, (FunctionLike, LaunchOp)):
            return found if _is_kernel(holder) else None
        found += [] if isinstance(holder, scf.IfOp) else [holder]
        op = holder


def _has_unknown_effect(op: Op) -> bool:
    if op.regions or op.is_terminator or isinstance(op, BarrierOp):
        return False
    return isinstance(op, CallLike) or (op.effect is Effect.WRITE and not any(accesses_of(op)))


def _why_needed(barrier: BarrierOp) -> str | None:
    sides = [_neighbours(barrier, forwards=forwards) for forwards in (False, True)]
    touched = [touched_by(side or ()) for side in sides]
    unknown = [side is None or any(_has_unknown_effect(each) for op in side for each in op.walk()) for side in sides]
    if all(unknown[at] or touched[at] for at in range(2)) and any(unknown):
        return "what runs on one side of it is not known"
    return "the accesses on its two sides may conflict" if conflict(*touched) else None


def eliminate_barriers(root: Op) -> None:
    for barrier in [op for op in root.find(BarrierOp) if _is_full(op)]:
        if reason := _why_needed(barrier):
            report_decline(barrier, "eliminate_gpu_barriers", reason, outcome="erased")
        else:
            barrier.erase()
