"""Shares a copy to a workgroup's memory among its threads, each of which made all of it."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

from tensorc.dialects import affine, arith, memref, scf, vector
from tensorc.dialects.affine_indices import DelinearizeIndexOp, LinearizeIndexOp
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.dialects.gpu.ids import GlobalIdOp, LaneIdOp, SubgroupIdOp, ThreadIdOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import sizes_of
from tensorc.dialects.vendor_syntax import is_shared
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import INDEX, Shape, is_scalar
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter

_RUN_BITS = 128


def is_copy_to_shared(op: StructuredOp) -> bool:
    is_copy = len(op.operands) == 2 and op.yielded == op.body.arguments[:1] and not op.body.without_terminator()
    return is_copy and is_shared(op.inits[0].type) and all(map.is_identity for map in op.indexing_maps)


def distribute_copy(op: StructuredOp, workgroup: Sequence[int]) -> Declined | None:
    """`workgroup` has the numbers of threads along x, y and z. A barrier follows, since a thread may read any part."""
    source, dest = op.operands
    if not dest.type.rank or _may_differ_by_thread(op):
        return Declined("the copy is of one element, or the threads may not all make the same one")
    b, count = Rewriter().before(op), math.prod(workgroup)
    axes = [axis for axis in (2, 1) if workgroup[axis] > 1] + [0]
    ids = [b.emit(ThreadIdOp([], [INDEX], dimension=axis)) for axis in axes]
    thread = b.emit(LinearizeIndexOp([ids, [workgroup[axis] for axis in axes]], [INDEX], is_disjoint=True))
    run = max(_RUN_BITS // dest.type.width, 1)
    if is_scalar(dest.type.element) and (threads := _threads_by_axis(dest.type.shape, run, count)):
        _copy_runs(b, source, dest, _coordinates(b, thread, threads), threads, [*[1] * (len(threads) - 1), run])
    else:
        sizes = sizes_of(b, dest)
        end, step = arith.index_values(b, [affine.multiply(b, *sizes), count])
        loop = b.insert(scf.ForOp(thread, end, step))
        with b.inside(loop.body):
            place = _coordinates(b, loop.induction, [size or 1 for size in sizes])
            b.insert(memref.StoreOp(b.emit(memref.LoadOp(source, place)), dest, place))
            b.insert(scf.YieldOp())
    b.replace(op, BarrierOp([None], fenced=("workgroup",)))
    return None


def _may_differ_by_thread(op: Op) -> bool:
    """Whether its operands, or those of the ops around it, follow from a thread's id or from a parallel loop's trip."""
    pending, seen = [op, *op.ancestors()], set[Op]()
    while pending:
        if (each := pending.pop()) not in seen:
            if isinstance(each, (ThreadIdOp, GlobalIdOp, LaneIdOp, SubgroupIdOp, scf.ForallOp)):
                return True
            seen.add(each)
            pending += [maker for value in each.operands for maker in _makers(value)]
    return False


def _makers(value: Value) -> list[Op]:
    if value.defining_op:
        return value.defining_op.walk()
    loop = value.block.parent_op
    return [each for each in loop.children() if each.is_terminator] if loop and not loop.is_isolated else []


def _threads_by_axis(shape: Shape, run: int, count: int) -> list[int] | None:
    """How `count` threads with a run each tile the shape, the last axis first, if they do."""
    if min(shape) < 1 or shape[-1] % run:
        return None
    threads: list[int] = []
    for size in (shape[-1] // run, *reversed(shape[:-1])):
        threads.insert(0, math.gcd(size, count))
        count //= threads[0]
    return threads if count == 1 else None


def _coordinates(b: Builder, position: Value, sizes: Sequence[Size]) -> list[Value]:
    return b.emit_all(DelinearizeIndexOp([position, sizes], [INDEX] * len(sizes)))


def _copy_runs(
    b: Builder, source: Value, dest: Value, own: Sequence[Value], threads: Sequence[int], run: list[int]
) -> None:
    map, padding = AffineMap.identity(len(run)), arith.constant(b, 0, dest.type.element)
    first = [affine.multiply(b, *pair) for pair in zip(own, run, strict=True)]
    steps = [range(0, size, count * lanes) for size, count, lanes in zip(dest.type.shape, threads, run, strict=True)]
    for corner in itertools.product(*steps):
        place = arith.index_values(b, [affine.add(b, *pair) for pair in zip(first, corner, strict=True)])
        lanes = b.emit(vector.TransferReadOp(source, place, map, run, padding))
        b.insert(vector.TransferWriteOp(lanes, dest, place, map))
