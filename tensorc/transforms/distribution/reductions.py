"""Combines within a thread, then among the threads of a subgroup, and then among subgroups."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import arith, vector
from tensorc.dialects.combiners import Combiner
from tensorc.dialects.gpu.collectives import SubgroupReduceOp
from tensorc.ir.operation import Value
from tensorc.ir.types import INDEX, Type, is_scalar
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.distribution.layouts import Axis, Layout, part_axes, part_shape
from tensorc.transforms.distribution.threads import Thread
from tensorc.transforms.distribution.transfers import exchange


def neutral(b: Thread, combiner: Combiner, type: Type) -> Value:
    """As in MLIR, a sum starts from +0."""
    return arith.constant(b, 0 if combiner.kind == "add" else combiner.identity(type.element), type)


def _is_power_of_two(number: int) -> bool:
    return number & (number - 1) == 0


def why_not_clusters(layout: Layout, axes: Sequence[int], element: Type) -> Declined | None:
    spread = [layout[axis] for axis in axes if layout[axis].threads > 1]
    if not all(_is_power_of_two(axis.threads * axis.thread_stride) for axis in spread):
        return Declined("the count or stride of the threads that it combines is not a power of two")
    if spread and element is INDEX:
        return Declined("threads can't exchange indices")
    return None


def reduce_locally(b: Thread, combiner: Combiner, part: Value, axes: Sequence[int]) -> Value:
    reduced = part_axes(sorted(axes), part.type.rank // 3)
    shape = [size for axis, size in enumerate(part.type.shape) if axis not in reduced]
    start = neutral(b, combiner, part.type.with_shape(shape) if shape else part.type.element)
    return b.emit(vector.MultiReductionOp(combiner.kind, part, start, reduced))


def _among_threads(b: Thread, combiner: Combiner, partial: Value, spread: Sequence[Axis]) -> Value:
    if all(axis.threads == 1 for axis in spread):
        return partial
    lanes = []
    for lane in b.lanes(partial):
        for axis in (axis for axis in spread if axis.threads > 1):
            cluster = {"cluster_size": axis.threads, "cluster_stride": axis.thread_stride}
            lane = b.emit(SubgroupReduceOp.create([lane], [lane.type], (), (), kind=combiner.kind, **cluster))
        lanes.append(lane)
    return b.gathered(lanes, partial.type)


def of_subgroup_totals(layout: Layout, axes: Sequence[int]) -> Layout:
    """For a vector with one element for each subgroup along `axes`."""
    return tuple(
        Axis(axis.subgroups, subgroup_stride=axis.subgroup_stride) if at in axes else axis
        for at, axis in enumerate(layout)
    )


def _for_second_round(axis: Axis) -> Axis:
    """A thread for each subgroup's total if there are enough, and else all totals in each thread."""
    if axis.subgroups > 1 and axis.threads % axis.subgroups == 0:
        return Axis(threads=axis.subgroups, thread_stride=axis.thread_stride)
    return Axis(elements=axis.subgroups)


def reduce_among_holders(b: Thread, combiner: Combiner, partial: Value, layout: Layout, axes: Sequence[int]) -> Value:
    """`partial` is what the thread's own elements give. A scalar becomes a vector of one."""
    partial = b.broadcast(partial, [1]) if is_scalar(partial.type) else partial
    partial = _among_threads(b, combiner, partial, [layout[axis] for axis in axes])
    if all(layout[axis].subgroups == 1 for axis in axes):
        return partial
    old = of_subgroup_totals(layout, axes)
    new = tuple(_for_second_round(axis) if at in axes else axis for at, axis in enumerate(layout))
    totals = exchange(b, b.reshape(partial, part_shape(old)), old, new)
    if totals.type.count > partial.type.count:
        totals = reduce_locally(b, combiner, totals, axes)
    totals = b.broadcast(totals, [1]) if is_scalar(totals.type) else b.reshape(totals, partial.type.shape)
    return _among_threads(b, combiner, totals, [new[axis] for axis in axes])


def accumulated(b: Thread, combiner: Combiner, total: Value, accumulator: Value | None) -> Value:
    if accumulator is not None and not is_scalar(accumulator.type):
        return b.emit(combiner.op(total, accumulator))
    if accumulator is not None:
        total = b.emit(combiner.op(total, b.broadcast(accumulator, [1])))
    return b.emit(vector.ExtractOp(total, [0]))
