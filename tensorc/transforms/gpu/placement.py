"""What a kernel can hold, and what must be left to the host."""

from __future__ import annotations

from collections.abc import Iterable

from tensorc.analysis.integers.queries import upper_bound
from tensorc.dialects import memref, scf
from tensorc.dialects.func import CallLike
from tensorc.dialects.globals import GlobalAccess
from tensorc.dialects.gpu.ids import QueryOp
from tensorc.dialects.gpu.launches import LaunchLike
from tensorc.dialects.iree.interface import ConstantLoadOp, SubspanOp, WorkgroupCountOp
from tensorc.dialects.runner import RunnerPrintOp
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import MemRefType
from tensorc.transforms.bufferization.scratch import all_scratch

ASK_THE_CALL = (memref.GetGlobalOp, SubspanOp, ConstantLoadOp, WorkgroupCountOp)
"""The ops that read the tables of a call, which only the host has."""


def why_not_in_kernel(op: Op) -> str | None:
    if any(isinstance(result.type, MemRefType) for result in op.results) and op.regions:
        return "it gives a buffer"
    scratch = {each for pair in all_scratch(op) for each in pair}
    for inner in op.walk():
        if isinstance(inner, (CallLike, RunnerPrintOp, LaunchLike, GlobalAccess)):
            return f"only the host can run '{inner.name}'"
        if isinstance(inner, (memref.AllocOp, memref.DeallocOp)) and inner not in scratch:
            return "a buffer outlives the block that allocates it"
        if isinstance(inner, memref.AllocLike) and (inner is op or None in (size_limit(n, op) for n in inner.sizes)):
            return "the size of a temporary has no bound that is known before the kernel starts"
        if isinstance(inner, ASK_THE_CALL) and (inner is op or not is_invariant(inner.result, op)):
            return f"'{inner.name}' can't be done before the kernel starts"
    return None


def size_limit(size: Size, op: Op) -> Size | None:
    """A constant that bounds the size, or else the size itself if it can be computed before `op`."""
    if (bound := upper_bound(size)) is not None:
        return max(bound, 0)
    return size if isinstance(size, Value) and is_invariant(size, op) else None


def is_invariant(value: Value, op: Op) -> bool:
    return _invariant_slice([value], op) is not None


def hoist(values: Iterable[Size], op: Op) -> None:
    """Moves before `op` the ops in it that compute these invariant values."""
    needed = _invariant_slice([value for value in values if isinstance(value, Value)], op)
    assert needed is not None
    for inner in op.walk() if needed else ():
        if inner in needed:
            inner.move_before(op)


def _invariant_slice(values: list[Value], op: Op) -> set[Op] | None:
    needed: set[Op] = set()
    while values:
        maker = (value := values.pop()).defining_op
        if maker in needed or not value.is_defined_inside(op):
            continue
        if maker is None or maker.regions or not _may_run_early(maker, op):
            return None
        needed.add(maker)
        values += maker.operands
    return needed


def _may_run_early(maker: Op, op: Op) -> bool:
    if isinstance(maker, SubspanOp):
        # It fails on a binding that is too small, so it mustn't leave a branch.
        return all(isinstance(outer, scf.ForallOp) for outer in maker.ancestors() if op.contains(outer))
    return not isinstance(maker, QueryOp) and (maker.is_pure or isinstance(maker, ASK_THE_CALL))
