"""Simplifies `linalg.pack` and `linalg.unpack`."""

from __future__ import annotations

from tensorc.dialects import tensor
from tensorc.dialects.linalg import FillOp, PackOp, RelayoutOp, StructuredOp, UnpackOp, packed_shape
from tensorc.dialects.sizes import shape_key
from tensorc.ir.operation import Size, Value, static_size
from tensorc.ir.types import DYNAMIC, Shape
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import cast, discard_if_invalid, replace_with_sharper, uncast, with_constants
from tensorc.transforms.canonical.further.tensor import uniform_constant


def _layout(op: RelayoutOp) -> tuple[object, ...]:
    return op.tiled_axes, tuple(op.outer_axes), with_constants(op.tiles)


def _fills_its_tiles(op: RelayoutOp) -> bool:
    pairs = [(op.plain.type.shape[axis], tile) for axis, tile in zip(op.tiled_axes, op.tiles, strict=True)]
    return all(isinstance(tile, int) and size != DYNAMIC and size % tile == 0 for size, tile in pairs)


@pattern
def cancel_relayouts(op: PackOp | UnpackOp, rewriter: Rewriter) -> Declined | None:
    """unpack(pack(x)) -> x, pack(unpack(x)) -> x"""
    inner = op.source.defined_by(RelayoutOp)
    if (
        inner is None
        or type(inner) is type(op)
        or _layout(inner) != _layout(op)
        or inner.source.type is not op.dest.type
    ):
        return Declined("the source is not the opposite op with the same layout")
    if isinstance(op, PackOp) and op.padding:
        return Declined("the pack overwrites the padding that the source had")
    if shape_key(inner.source) != shape_key(op.dest):
        return Declined("the result may be larger or smaller than the first op's source")
    rewriter.replace(op, inner.source)
    return None


@pattern
def drop_needless_padding(op: PackOp, rewriter: Rewriter) -> Declined | None:
    """A pack whose tiles divide its sizes needs no padding value."""
    if not (op.padding and _fills_its_tiles(op)):
        return Declined("the op has no padding value, or may need it")
    padding, op.padding = op.padding, None
    rewriter.erase_if_dead(padding.defining_op)
    return None


@pattern
def pack_of_uniform(op: PackOp, rewriter: Rewriter) -> Declined | None:
    """pack(fill(v), v) -> fill(v), pack(uniform constant) -> constant"""
    fill = op.source.defined_by(FillOp)
    if fill and op.padding in (None, fill.value):
        rewriter.replace(op, FillOp(fill.value, op.dest))
    elif op.padding is None and (constant := uniform_constant(op.source, op.dest.type)):
        rewriter.replace(op, constant)
    else:
        return Declined("the elements and the padding are not all one value")
    return None


@pattern
def unpack_over_result(op: UnpackOp, rewriter: Rewriter) -> Declined | None:
    """unpack(x, op(init)) -> unpack(x, init), since every element is overwritten."""
    producer = op.dest.defining_op
    if not isinstance(producer, (StructuredOp, RelayoutOp)):
        return Declined("the destination is not computed in place")
    rewriter.set_operand(op, 1, producer.operands[producer.tied_operand(op.dest)])
    return None


@pattern
def slice_of_unpack(op: tensor.ExtractSliceOp, rewriter: Rewriter) -> Declined | None:
    """extract_slice(unpack(x, init)) -> unpack(x, extract_slice(init)), where the slice stays in the last tiles."""
    unpack, slice = op.source.defined_by(UnpackOp), op.slice
    is_corner = slice.starts_at_origin and slice.has_unit_strides and not op.drops_axes
    if unpack is None or not (is_corner and op.source.has_one_use and op.output.type.is_static):
        return Declined("the op is not a static corner of an unpack that nothing else uses")
    lengths = zip(_packed_shape(unpack, op.output.type.shape), unpack.source.type.shape, strict=True)
    if not all(new == old != DYNAMIC for new, old in lengths):
        return Declined("the slice may leave out whole tiles")
    dest = rewriter.emit(tensor.ExtractSliceOp(unpack.dest, slice))
    rewriter.replace(op, UnpackOp(unpack.source, dest, unpack.tiled_axes, unpack.tiles, unpack.permutation))
    return None


def _packed_shape(op: RelayoutOp, plain: Shape) -> list[int]:
    return packed_shape(op.plain.type.with_shape(plain), op.tiled_axes, op.tiles, op.outer_axes)


@pattern
def make_relayout_static(op: PackOp | UnpackOp, rewriter: Rewriter) -> Declined | None:
    """Takes casts and constant tiles into the op, and gives both operands the sizes of the axes that have no tile."""
    plain, packed = uncast(op.plain), uncast(op.packed)
    plain_shape, tiled_shape, rank = list(plain.type.shape), list(packed.type.shape), plain.type.rank
    for axis, (outer, *inner) in enumerate(op.packed_axes):
        if not inner and DYNAMIC in (sizes := (plain_shape[axis], tiled_shape[outer])):
            plain_shape[axis] = tiled_shape[outer] = max(sizes)
    given = zip(with_constants(op.tiles), tiled_shape[rank:], strict=True)
    tiles: list[Size] = [tile if isinstance(tile, int) or size == DYNAMIC else size for tile, size in given]
    tiled_shape[rank:] = [
        size if size != DYNAMIC else static_size(tile) for tile, size in zip(tiles, tiled_shape[rank:], strict=True)
    ]
    types = plain.type.with_shape(plain_shape), packed.type.with_shape(tiled_shape)
    if not op.results or (*types, tiles) == (op.plain.type, op.packed.type, op.tiles):
        return Declined("the op is as static as it can be")
    new = op.clone()
    new.tiles = tiles
    for index, type in enumerate(types if isinstance(op, PackOp) else types[::-1]):
        new.set_operand(index, Value(type))
    new.result.type = new.dest.type
    if declined := discard_if_invalid(new):
        return declined
    for index in range(2):
        new.set_operand(index, cast(rewriter, uncast(op.operands[index]), new.operands[index].type))
    replace_with_sharper(rewriter, op, new)
    return None


PATTERNS = [
    cancel_relayouts,
    drop_needless_padding,
    pack_of_uniform,
    unpack_over_result,
    slice_of_unpack,
    make_relayout_static,
]
