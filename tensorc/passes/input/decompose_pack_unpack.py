"""Packs and unpacks as a reshape and a transposing generic."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate

from tensorc.dialects import affine, tensor
from tensorc.dialects.iree.dispatch_tensor import LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.linalg import PackOp, RelayoutOp, UnpackOp
from tensorc.dialects.shaped import Slice, collapsed_shape
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value, static_size
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import Indexed, map_into


def decompose_pack(builder: Builder, op: PackOp) -> Value:
    """pack(x) -> transpose(expand_shape(pad(x)))"""
    order, groups = _split_layout(op)
    sizes, source = _packed_sizes(builder, op), op.source
    if op.padding is not None:
        high = [
            affine.subtract(builder, affine.multiply(builder, *(sizes[axis] for axis in axes)), size)
            if len(axes) > 1
            else 0
            for axes, size in zip(op.packed_axes, sizes_of(builder, source), strict=True)
        ]
        source = builder.emit(tensor.PadOp(source, [0] * len(high), high, op.padding))
    if op.tiles:
        split = [sizes[axis] for axis in order]
        shape = collapsed_shape([static_size(size) for size in split], groups)
        source = tensor.cast(builder, source, source.type.with_shape(shape))
        source = builder.emit(tensor.ExpandShapeOp(source, groups, split))
    return map_into(builder, Indexed(op.dest, range(len(order))), lambda x: x, Indexed(source, order)).value


def decompose_unpack(builder: Builder, op: UnpackOp) -> Value:
    """unpack(x) -> extract_slice(collapse_shape(transpose(x)))"""
    order, groups = _split_layout(op)
    sizes = _packed_sizes(builder, op)
    empty = builder.emit(tensor.EmptyOp([sizes[axis] for axis in order], op.source.type.element))
    plain = map_into(builder, Indexed(empty, order), lambda x: x, Indexed(op.source, range(len(order)))).value
    if op.tiles:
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


@pattern
def decompose_relayout(op: PackOp | UnpackOp, rewriter: Rewriter) -> None:
    buffer = None if op.results else op.dest
    if buffer:
        op.source, op.dest = (rewriter.emit(LoadFromBufferOp(value)) for value in (op.source, op.dest))
    result = decompose_pack(rewriter, op) if isinstance(op, PackOp) else decompose_unpack(rewriter, op)
    if buffer:
        rewriter.insert(StoreToBufferOp(result, buffer))
    rewriter.replace(op, [] if buffer else result)


@dataclass(frozen=True)
class DecomposePackUnpack(Pass, name="decompose-pack-unpack", anchor=Op):
    """Rewrites linalg.pack as a pad, an expand_shape and a transposing generic, and linalg.unpack as the reverse."""

    def run(self, op: Op) -> None:
        apply_once(op, [decompose_relayout])
