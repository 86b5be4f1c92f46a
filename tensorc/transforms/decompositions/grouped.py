"""A grouped product as a loop over the groups, each a contraction of just the rows or tiles that it has."""

from __future__ import annotations

from tensorc.dialects import affine, arith, linalg, tensor
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.linalg_ext import GroupedProductOp, GroupMmt4dOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value, static_size
from tensorc.ir.types import INDEX
from tensorc.transforms.building import Indexed, contract_into, extract, for_range, loop_over, select, working_type
from tensorc.transforms.input.assertions import all_of, compare, require


def decompose_grouped_product(builder: Builder, op: GroupedProductOp) -> list[Value]:
    source_axes, weight_axes, result_axes = op.layouts
    extents = dict(zip(f"e{weight_axes}", sizes_of(builder, op.weights), strict=True))
    extents |= zip(source_axes, sizes_of(builder, op.input), strict=True)
    outer, element = source_axes[0], working_type(op.init)
    stride: Size = 1
    height: Size = 1
    if isinstance(op, GroupMmt4dOp):
        stride, height = op.row_stride, extents["m"]
        require(builder, compare(builder, "sgt", stride, 0), f"'{op.name}' op needs a positive row stride")

    def tiles_before(row: Size) -> Size:
        """How many start below `row`."""
        count = affine.ceil_divide(builder, affine.subtract(builder, row, op.first_row), stride)
        return affine.minimum(builder, affine.maximum(builder, count, 0), extents[outer])

    def multiply_group(group: Value, carried: list[Value]) -> list[Value]:
        (start, whole), end = carried, convert(builder, extract(builder, op.ends, [group]), INDEX)
        first = tiles_before(affine.apply(builder, dim(0) - dim(1) + 1, [start, height]))
        sizes = extents | {outer: affine.maximum(builder, affine.subtract(builder, tiles_before(end), first), 0)}
        origin: dict[str, Size] = {outer: first, "e": group}

        def place(axes: str) -> Slice:
            return Slice.of([origin.get(axis, 0) for axis in axes], [1 if x == "e" else sizes[x] for x in axes])

        def part(value: Value, axes: str) -> Indexed:
            kept = axes.removeprefix("e")
            shape = [static_size(sizes[axis]) for axis in kept]
            return Indexed(builder.emit(tensor.ExtractSliceOp(value, place(axes), shape)), kept)

        def merge(new: Value, old: Value) -> list[Value]:
            new = convert(builder, new, old.type)
            if outer == "m":
                return [new]
            tile, inner = (builder.emit(linalg.IndexOp(result_axes.index(axis))) for axis in "Mm")
            expression = dim(0) + (dim(1) + dim(2)) * dim(3) + dim(4)
            row = affine.apply(builder, expression, [op.first_row, first, tile, stride, inner])
            is_member = all_of(builder, [compare(builder, "sge", row, start), compare(builder, "slt", row, end)])
            return [select(builder, is_member, new, old)]

        empty = builder.emit(tensor.EmptyOp([sizes[axis] for axis in result_axes], element))
        zeros = Indexed(builder.emit(linalg.FillOp(arith.constant(builder, 0, element), empty)), result_axes)
        product = contract_into(builder, zeros, part(op.input, source_axes), part(op.weights, f"e{weight_axes}"))
        (merged,) = loop_over(builder, [product], [part(whole, result_axes)], merge)
        return [end, builder.emit(tensor.InsertSliceOp(merged.value, whole, place(result_axes)))]

    return for_range(builder, 0, extents["e"], [arith.index_value(builder, 0), op.init], multiply_group)[1:]
