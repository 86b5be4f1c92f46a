"""Gathers as generics that extract, and scatters as loops, since their writes may collide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import NamedTuple

from tensorc.dialects import affine, arith, memref, tensor
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.linalg_ext import GatherOp, Im2colOp, IndexedSlicesOp, MapLoadOp, MapStoreOp, ScatterOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value, static_size
from tensorc.ir.types import I1, INDEX
from tensorc.transforms.building import (
    Indexed,
    extract,
    for_each_point,
    insert,
    is_nonzero,
    loop_over,
    positions,
    update_if,
)
from tensorc.transforms.input.assertions import all_of, compare, require_equal


class Band(NamedTuple):
    """The part of a scatter's init from `start` up to `end` on one axis."""

    axis: int
    start: Size
    end: Size
    batch_axis: int | None
    """An axis along which just the updates from `start` up to `end` can go there."""


def read_coordinates(builder: Builder, op: IndexedSlicesOp, batch: Sequence[Value]) -> list[Value]:
    if not op.has_coordinate_axis:
        return [extract(builder, op.indices, batch)]
    return [
        extract(builder, op.indices, [*batch, arith.index_value(builder, at)]) for at in range(len(op.indexed_axes))
    ]


def _slice_origin(builder: Builder, op: IndexedSlicesOp, coordinates: Sequence[Value]) -> list[Size]:
    origin: list[Size] = [0] * op.whole.type.rank
    for coordinate, axis in zip(coordinates, op.indexed_axes, strict=True):
        origin[axis] = convert(builder, coordinate, INDEX)
    return origin


def _fits(builder: Builder, offset: Size, size: Size, extent: Size) -> list[Value]:
    """The conditions under which `size` elements from `offset` on lie inside `extent`."""
    zero, start, length, end = arith.index_values(builder, (0, offset, size, extent))
    last_start = builder.emit(arith.SubIOp(end, length))
    return [builder.emit(arith.CmpIOp("sge", start, zero)), builder.emit(arith.CmpIOp("sle", start, last_start))]


def require_coordinates(builder: Builder, op: IndexedSlicesOp) -> None:
    if op.has_coordinate_axis:
        count, found = len(op.indexed_axes), size_of(builder, op.indices, op.batch_rank)
        require_equal(
            builder, found, count, f"'{op.name}' op needs {count} coordinates on the last axis of its indices"
        )


def decompose_scatter(builder: Builder, op: ScatterOp) -> list[Value]:
    require_coordinates(builder, op)
    return scatter_into(builder, op, op.init, partial(read_coordinates, builder, op))


def scatter_into(
    builder: Builder,
    op: ScatterOp,
    dest: Value,
    coordinates: Callable[[Sequence[Value]], list[Value]],
    band: Band | None = None,
) -> list[Value]:
    """Updates the init, or a band of it. The slices that go elsewhere count as out of range."""
    sizes = sizes_of(builder, op.slices)
    batch_sizes, slice_sizes = sizes[: op.batch_rank], sizes[op.batch_rank :]
    place_sizes = [*[1] * (op.init.type.rank - op.slice_rank), *slice_sizes]

    def combine_element(batch: list[Value], origin: list[Size], whole: Value) -> list[Value]:
        place = arith.index_values(builder, origin)
        update = extract(builder, op.slices, [*batch, *arith.index_values(builder, [0] * op.slice_rank)])
        (combined,) = builder.inline(op.body, [update, extract(builder, whole, place)])
        return [insert(builder, combined, whole, place)]

    def combine_slice(batch: list[Value], origin: list[Size], whole: Value) -> list[Value]:
        shape, axes = [static_size(size) for size in slice_sizes], range(op.slice_rank)
        source = Slice.of([*batch, *[0] * op.slice_rank], [*[1] * op.batch_rank, *slice_sizes])
        place = Slice.of(origin, place_sizes)
        update = Indexed(builder.emit(tensor.ExtractSliceOp(op.slices, source, shape)), axes)
        old = Indexed(builder.emit(tensor.ExtractSliceOp(whole, place, shape)), axes)
        (combined,) = loop_over(builder, [update], [old], lambda *pair: builder.inline(op.body, pair))
        return [builder.emit(tensor.InsertSliceOp(combined.value, whole, place))]

    combine = combine_element if all(size == 1 for size in slice_sizes) else combine_slice

    def scatter_one(batch: list[Value], wholes: list[Value]) -> list[Value]:
        if band and band.batch_axis is not None:
            position = affine.add(builder, batch[band.batch_axis], band.start)
            batch[band.batch_axis] = arith.index_value(builder, position)
        origin = _slice_origin(builder, op, coordinates(batch))
        if band:
            origin[band.axis] = builder.emit(
                arith.SubIOp(*arith.index_values(builder, (origin[band.axis], band.start)))
            )
        conditions = [] if op.mask is None else [is_nonzero(builder, extract(builder, op.mask, batch))]
        for axis in op.indexed_axes if op.skips_out_of_range else ():
            conditions += _fits(builder, origin[axis], place_sizes[axis], size_of(builder, dest, axis))
        if not conditions:
            return combine(batch, origin, wholes[0])
        is_on = reduce(lambda left, right: builder.emit(arith.AndIOp(left, right)), conditions)
        return update_if(builder, is_on, wholes, lambda: combine(batch, origin, wholes[0]))

    if band and band.batch_axis is not None:
        batch_sizes[band.batch_axis] = affine.subtract(builder, band.end, band.start)
    return for_each_point(builder, batch_sizes, [dest], scatter_one)


def decompose_gather(builder: Builder, op: GatherOp) -> list[Value]:
    require_coordinates(builder, op)

    def body(old: Value) -> list[Value]:
        point = positions(builder, op.slices.type.rank)
        batch = point[: op.batch_rank]
        offsets: list[Size] = [*[0] * (op.whole.type.rank - op.slice_rank), *point[op.batch_rank :]]
        origin = _slice_origin(builder, op, read_coordinates(builder, op, batch))
        place = [affine.add(builder, *pair) for pair in zip(origin, offsets, strict=True)]
        if op.mask is None:
            return [extract(builder, op.whole, arith.index_values(builder, place))]
        is_on = is_nonzero(builder, extract(builder, op.mask, batch))
        return _extract_if(builder, is_on, op.whole, arith.index_values(builder, place), old)

    return [loop_over(builder, [], [Indexed(op.init, range(op.init.type.rank))], body)[0].value]


def _extract_if(builder: Builder, condition: Value, source: Value, place: list[Value], other: Value) -> list[Value]:
    return update_if(builder, condition, [other], lambda: [extract(builder, source, place)])


def decompose_im2col(builder: Builder, op: Im2colOp) -> list[Value]:
    sizes, rank = sizes_of(builder, op.input), op.init.type.rank
    ends = [
        affine.subtract(builder, *pair) for pair in zip(sizes_of(builder, op.init), op.output_pad_high, strict=False)
    ]

    def body(old: Value) -> list[Value]:
        point = positions(builder, rank)
        known = [*point, *op.index_operands]
        place = arith.index_values(builder, (affine.apply(builder, index, known) for index in op.source_position()))
        if op.pad_value is None:
            return [extract(builder, op.input, place)]
        conditions = [compare(builder, "ult", index, size) for index, size in zip(place, sizes, strict=True)]
        for index, low, end in zip(point, op.output_pad_low, ends, strict=False):
            conditions += [compare(builder, "sge", index, low), compare(builder, "slt", index, end)]
        return _extract_if(builder, all_of(builder, conditions), op.input, place, op.pad_value)

    return [loop_over(builder, [], [Indexed(op.init, range(rank))], body)[0].value]


def decompose_map_load(builder: Builder, op: MapLoadOp) -> list[Value]:
    sizes = arith.index_values(builder, sizes_of(builder, op.input))

    def body(old: Value) -> list[Value]:
        *place, padding = builder.inline(op.body, positions(builder, op.init.type.rank))
        is_inside = arith.constant(builder, 1, I1)
        for index, size in zip(place, sizes, strict=True):
            is_inside = builder.emit(arith.AndIOp(builder.emit(arith.CmpIOp("ult", index, size)), is_inside))
        return _extract_if(builder, is_inside, op.input, place, padding)

    return [loop_over(builder, [], [Indexed(op.init, range(op.init.type.rank))], body)[0].value]


def decompose_map_store(builder: Builder, op: MapStoreOp) -> list[Value]:
    def write(element: Value, dests: list[Value], place: list[Value]) -> list[Value]:
        if not dests:
            builder.insert(memref.StoreOp(element, op.init, place))
        return [insert(builder, element, dest, place) for dest in dests]

    def store(point: list[Value], dests: list[Value]) -> list[Value]:
        *place, is_on = builder.inline(op.body, point)
        element = extract(builder, op.input, point)
        return update_if(builder, is_on, dests, lambda: write(element, dests, place))

    return for_each_point(builder, sizes_of(builder, op.input), op.inits[: len(op.results)], store)
