"""Scans each run within a thread, and adds what the earlier threads, runs and subgroups hold."""

from __future__ import annotations

import math

from tensorc.dialects import arith, vector
from tensorc.dialects.combiners import Combiner
from tensorc.dialects.iree.gpu_sync import GPUYieldOp, SubgroupScanOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Block, Region, Value
from tensorc.transforms.distribution.layouts import Axis, Layout, part_shape
from tensorc.transforms.distribution.positions import mask_part
from tensorc.transforms.distribution.reductions import neutral, of_subgroup_totals
from tensorc.transforms.distribution.threads import Thread, points


def scan_part(b: Thread, op: vector.ScanOp, part: Value, start: Value | None, layout: Layout) -> list[Value]:
    """`start` is the part of the initial value, which only an exclusive scan has."""
    combiner, rank, axis = op.combiner, len(layout), layout[op.axis]
    batch, outer, along = op.axis, rank + op.axis, 2 * rank + op.axis
    shape = [1 if at in (batch, outer) else size for at, size in enumerate(part.type.shape)]
    total_type = part.type.with_shape(shape[:along] + shape[along + 1 :])
    if start is not None:
        # No result of an exclusive scan takes in the last element.
        counted = mask_part(b, [each.size - (at == op.axis) for at, each in enumerate(layout)], layout)
        part = b.emit(arith.SelectOp(counted, part, neutral(b, combiner, part.type)))
    running = nothing = neutral(b, combiner, total_type)
    result = arith.constant(b, 0, part.type)

    def combine(left: Value, right: Value) -> Value:
        return b.emit(combiner.op(left, right))

    def shifted(value: Value, carry: Value) -> Value:
        if along < len(shape) - 1 or carry.type.count > 1:
            carry = b.reshape(carry, [*shape[:along], 1, *shape[along + 1 :]])
        return combine(b.broadcast(carry, value.type.shape), value)

    for run in points([axis.batches, axis.outers]):
        corner = [0] * len(shape)
        corner[batch], corner[outer] = run
        piece = _piece(b, part, corner, shape)
        types = [piece.type, total_type]
        scan = vector.ScanOp([piece, nothing], types, kind=op.kind, axis=along, is_inclusive=op.is_inclusive)
        local, total = b.insert(scan).results
        if start is not None:
            end = [shape[at] - 1 if at == along else 0 for at in range(len(shape))]
            last = _piece(b, piece, end, [*shape[:along], 1, *shape[along + 1 :]])
            total = combine(total, b.reshape(last, total_type.shape))
        carry = running
        if axis.threads > 1:
            before, total = _among_threads(b, combiner, total, axis)
            carry = combine(running, before)
        result = b.placed(shifted(local, carry), result, corner)
        running = combine(running, total)
    if axis.subgroups > 1:
        carry, running = _among_subgroups(b, combiner, running, layout, op.axis)
        result = shifted(result, carry)
    if start is not None:
        start = b.reshape(start, total_type.shape)
        result, running = shifted(result, start), combine(start, running)
    return [result, b.reshape(running, part_shape(layout[: op.axis] + layout[op.axis + 1 :]))]


def _piece(b: Thread, part: Value, corner: list[int], shape: list[int]) -> Value:
    if tuple(shape) == part.type.shape:
        return part
    depth = len(shape) // 3 * 2
    if set(shape[:depth]) == {1} and tuple(shape[depth:]) == part.type.shape[depth:]:
        return b.reshape(b.emit(vector.ExtractOp(part, corner[:depth])), shape)
    box = {"offsets": tuple(corner), "sizes": tuple(shape), "strides": (1,) * len(shape)}
    return b.emit(vector.ExtractStridedSliceOp([part], [part.type.with_shape(shape)], (), (), **box))


def _among_threads(b: Thread, combiner: Combiner, totals: Value, axis: Axis) -> list[Value]:
    """What the earlier threads hold, and what all do."""
    element, scans = totals.type.element, []
    for lane in b.lanes(totals):
        body = Block([element, element])
        operands, cluster = [lane, neutral(b, combiner, element)], (axis.threads, axis.thread_stride)
        scan = SubgroupScanOp(
            operands, [element] * 2, [Region(body)], cluster_size=cluster[0], cluster_stride=cluster[1]
        )
        scans.append(b.insert(scan))
        with b.inside(body):
            b.insert(GPUYieldOp([[b.emit(combiner.op(*body.arguments))]]))
    return [b.gathered([scan.results[at] for scan in scans], totals.type) for at in range(2)]


def _among_subgroups(b: Thread, combiner: Combiner, total: Value, layout: Layout, along: int) -> tuple[Value, Value]:
    """What the earlier subgroups hold, and what all do. The buffer has a row for each, and a column for each holder."""
    axis, place = layout[along], b.place(layout)
    others = [(at, each) for at, each in enumerate(layout) if at != along]
    holders = [size for _, each in others for size in (each.subgroups, each.threads)]
    column = b.join([0, *(id for at, _ in others for id in place[at]), 0], [1, *holders, 1])
    buffer = b.shared((axis.subgroups, math.prod(holders), *total.type.shape), total.type.element)
    map, rest = AffineMap.projection(total.type.rank + 2, range(2, total.type.rank + 2)), [b.index(0)] * total.type.rank
    own, in_bounds = b.index(place[along][0]), (True,) * total.type.rank
    b.barrier()
    with b.as_first_holder(of_subgroup_totals(layout, [along])):
        b.insert(vector.TransferWriteOp(total, buffer, [own, column, *rest], map)).in_bounds = in_bounds
    b.barrier()
    carry = running = neutral(b, combiner, total.type)
    padding = neutral(b, combiner, total.type.element)
    for subgroup in range(axis.subgroups):
        if subgroup:
            carry = b.emit(arith.SelectOp(b.emit(arith.CmpIOp("eq", own, b.index(subgroup))), running, carry))
        read = vector.TransferReadOp(buffer, [b.index(subgroup), column, *rest], map, total.type.shape, padding)
        read.in_bounds = in_bounds
        running = b.emit(combiner.op(running, b.emit(read)))
    return carry, running
