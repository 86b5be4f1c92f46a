"""`tensor.gather` as a generic that extracts, and `tensor.scatter` as loops that insert slices."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value, static_size
from tensorc.ir.types import INDEX
from tensorc.transforms.decomposition.building import extract, for_each_point, positions
from tensorc.transforms.input.assertions import require_equal
from tensorc.transforms.input.pointwise import map_elements


def _extents(builder: Builder, op: tensor.ListedSlicesOp) -> list[Size]:
    extents = map(op.extent_of, range(op.slices.type.rank))
    return [extent if isinstance(extent, int) else size_of(builder, *extent) for extent in extents]


def _coordinates(builder: Builder, op: tensor.ListedSlicesOp, batch: Sequence[Value]) -> dict[int, Value]:
    return {
        axis: convert(builder, extract(builder, op.coordinates, [*batch, arith.index_value(builder, column)]), INDEX)
        for column, axis in enumerate(op.listed_axes)
    }


def decompose_gather(builder: Builder, op: tensor.GatherOp) -> Value:
    def element() -> Value:
        point = positions(builder, op.slices.type.rank)
        place = dict(zip(op.slice_axes, point[op.batch_rank :], strict=True))
        place |= _coordinates(builder, op, point[: op.batch_rank])
        return extract(builder, op.whole, [place[axis] for axis in sorted(place)])

    return map_elements(builder, [], _extents(builder, op), op.whole.type.element, element)


def decompose_scatter(builder: Builder, op: tensor.ScatterOp) -> Value:
    extents = _extents(builder, op)
    for axis, (size, extent) in enumerate(zip(sizes_of(builder, op.slices), extents, strict=True)):
        require_equal(builder, size, extent, f"the source of '{op.name}' has the wrong size on axis {axis}")
    batch_sizes, slice_sizes = extents[: op.batch_rank], extents[op.batch_rank :]
    size_along, axes = dict(zip(op.slice_axes, slice_sizes, strict=True)), range(op.whole.type.rank)

    def insert_one(batch: list[Value], wholes: list[Value]) -> list[Value]:
        source = Slice.of([*batch, *[0] * len(slice_sizes)], [*[1] * len(batch), *slice_sizes])
        part = builder.emit(tensor.ExtractSliceOp(op.slices, source, [static_size(size) for size in slice_sizes]))
        origin = _coordinates(builder, op, batch)
        place = Slice.of([origin.get(axis, 0) for axis in axes], [size_along.get(axis, 1) for axis in axes])
        return [builder.emit(tensor.InsertSliceOp(part, wholes[0], place))]

    return for_each_point(builder, batch_sizes, [op.whole], insert_one)[0]
