"""Packs and unpacks as a reshape and a transpose."""

from __future__ import annotations

from itertools import accumulate

from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import PackOp, RelayoutOp, TransposeOp
from tensorc.dialects.shaped import ReshapeLike, Slice, collapsed_shape
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value, static_size
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import Indexed, map_into


def lower_relayout(op: RelayoutOp) -> list[Op]:
    """Makes a pack a pad, an expand and a transpose, and an unpack an empty, a transpose, a collapse and a slice.

    It gives those ops, all of which are made even where they do nothing.
    """
    builder = _Verbatim()
    builder.before(op)
    value = decompose_pack(builder, op, True) if isinstance(op, PackOp) else decompose_unpack(builder, op, True)
    Rewriter().replace(op, value)
    return builder.made


class _Verbatim(Builder):
    """Folds none of the ops that move the elements, and lists them."""

    def __init__(self) -> None:
        super().__init__()
        self.made: list[Op] = []

    def emit_all(self, op: Op) -> list[Value]:
        if not isinstance(op, _MOVING):
            return super().emit_all(op)
        self.made.append(self.insert(op))
        return op.results


_MOVING = (tensor.PadOp, tensor.EmptyOp, tensor.ExtractSliceOp, ReshapeLike, TransposeOp)


def _transposed(builder: Builder, init: Indexed, source: Indexed, is_named: bool) -> Value:
    if not is_named:
        return map_into(builder, init, lambda x: x, source).value
    return builder.emit(TransposeOp(source.value, init.value, [source.loops.index(loop) for loop in init.loops]))


def decompose_pack(builder: Builder, op: PackOp, is_named: bool = False) -> Value:
    """pack(x) -> transpose(expand_shape(pad(x)))"""
    order, groups = _split_layout(op)
    sizes, source = _packed_sizes(builder, op), op.source
    if op.padding is not None or is_named:
        high = [
            affine.subtract(builder, affine.multiply(builder, *(sizes[axis] for axis in axes)), size)
            if len(axes) > 1
            else 0
            for axes, size in zip(op.packed_axes, sizes_of(builder, source), strict=True)
        ]
        padding = op.padding or arith.constant(builder, 0, source.type.element)
        source = builder.emit(tensor.PadOp(source, [0] * len(high), high, padding))
    if op.tiles or is_named:
        split = [sizes[axis] for axis in order]
        shape = collapsed_shape([static_size(size) for size in split], groups)
        source = tensor.cast(builder, source, source.type.with_shape(shape))
        source = builder.emit(tensor.ExpandShapeOp(source, groups, split))
    return _transposed(builder, Indexed(op.dest, range(len(order))), Indexed(source, order), is_named)


def decompose_unpack(builder: Builder, op: RelayoutOp, is_named: bool = False) -> Value:
    """unpack(x) -> extract_slice(collapse_shape(transpose(x)))"""
    order, groups = _split_layout(op)
    sizes = _packed_sizes(builder, op)
    empty = builder.emit(tensor.EmptyOp([sizes[axis] for axis in order], op.source.type.element))
    plain = _transposed(builder, Indexed(empty, order), Indexed(op.source, range(len(order))), is_named)
    if op.tiles or is_named:
        plain = builder.emit(tensor.CollapseShapeOp(plain, groups))
    plain = builder.emit(tensor.ExtractSliceOp(plain, Slice.whole(sizes_of(builder, op.dest))))
    return tensor.cast(builder, plain, op.dest.type)


def _split_layout(op: RelayoutOp) -> tuple[list[int], tuple[tuple[int, ...], ...]]:
    """The layout in which each tile's axis follows its outer axis: the packed axis of each, and their groups."""
    axes = op.packed_axes
    ends = accumulate(map(len, axes))
    groups = tuple(tuple(range(end - len(group), end)) for group, end in zip(axes, ends, strict=True))
    return [axis for group in axes for axis in group], groups


def _packed_sizes(builder: Builder, op: RelayoutOp) -> list[Size]:
    rank, packed = op.plain.type.rank, op.packed
    tiles = [
        tile if axis in packed.type.dynamic_axes else packed.type.shape[axis]
        for axis, tile in enumerate(op.tiles, rank)
    ]
    return [*(size_of(builder, packed, axis) for axis in range(rank)), *tiles]
