"""Builds one part of any op that can be tiled: a structured or composite op, a pad, a pack or an unpack.

Every operand is sliced, even where the slice is all of it, since a slice is where a producer can be fused later.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.structured import independent_loops, panel_of
from tensorc.dialects import affine, tensor
from tensorc.dialects.linalg import PackOp, RelayoutOp, StructuredOp, UnpackOp
from tensorc.dialects.linalg.composite import CompositeOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_key, size_of, sizes_of
from tensorc.ir.affine import dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.pads import part_of_pad
from tensorc.transforms.tiling.composites import (
    Nest,
    composite_part,
    has_scaled_axes,
    nest_of,
    slice_of,
    why_loop_stays_whole,
)
from tensorc.transforms.tiling.loops import Update
from tensorc.transforms.tiling.tiles import OperandTile, Span, Tile, build_tile, can_tile_inits

TILEABLE = (StructuredOp, tensor.PadOp, RelayoutOp)


class Part(NamedTuple):
    op: Op
    updates: list[Update]
    """For each result of the whole op, the value of this part and its place."""


def why_not_tileable(op: Op) -> Declined | None:
    if not (isinstance(op, TILEABLE) or nest_of(op)):
        return Declined(f"only ops implementing TilingInterface are supported, and tensorc can't tile '{op.name}'")
    if isinstance(op, tensor.PadOp) and op.padding_value is None:
        return Declined("the padding is not one value from outside the pad")
    if isinstance(op, RelayoutOp) and not op.results:
        return Declined("the op is on memrefs")
    return None


def why_not_sliceable(op: Op, loop: int, step: Size | None) -> Declined | None:
    """Whether tiles of a loop are slices of each operand that is written, or that is a memref."""
    if nest := nest_of(op):
        return why_loop_stays_whole(op, nest, loop, step)
    if not isinstance(op, StructuredOp):
        return None
    for map in op.init_maps if op.is_on_tensors else op.indexing_maps:
        if (panel := panel_of(map)) and panel[0] == loop and isinstance(step, int) and can_tile_inits(op, loop, step):
            continue
        for result in map.results:
            if loop in result.dims and not (result.is_linear and all(factor > 0 for _, factor in result.terms)):
                return Declined(f"a tile of d{loop} is not a slice of an operand that is indexed by {result}")
    return None


def is_independent(op: Op, loop: int) -> bool:
    """Whether the tiles of a loop write different elements, so that threads can share them."""
    if nest := nest_of(op):
        return loop in nest.independent
    return not isinstance(op, StructuredOp) or loop in independent_loops(op)


def loop_count(op: Op) -> int:
    if nest := nest_of(op):
        return nest.loop_count
    if isinstance(op, StructuredOp):
        return op.num_loops
    return op.plain.type.rank if isinstance(op, RelayoutOp) else op.result.type.rank


def loop_extents(builder: Builder, op: Op) -> list[Size]:
    """Taken from an init where one has the loop, so that the loops are seen to cover it."""
    if nest := nest_of(op):
        return [size_of(builder, op.operands[at], axis) for at, axis in map(nest.axis_of, range(nest.loop_count))]
    if not isinstance(op, StructuredOp):
        return sizes_of(builder, op.dest if isinstance(op, RelayoutOp) else op.result)[: loop_count(op)]
    static = op.static_extents
    return [size if size >= 0 else size_of(builder, *op.loop_axes(loop)[-1]) for loop, size in enumerate(static)]


def destinations_of(builder: Builder, op: Op) -> list[Value]:
    """For each result, the tensor that the parts are written to."""
    if isinstance(op, tensor.PadOp):
        return [tensor.empty_like(builder, op.output)]
    return [op.operands[index] for result in op.results if (index := op.tied_operand(result)) is not None]


def build_part(builder: Builder, op: Op, tile: Tile, extents: Sequence[Size], destinations: Sequence[Value]) -> Part:
    """Inserts the op that does one tile. Its inits are slices of `destinations`, or without those of the op's own."""
    if isinstance(op, StructuredOp):
        return _structured_part(builder, op, tile, extents, destinations or op.inits)
    if isinstance(op, CompositeOp) and (nest := nest_of(op)):
        return Part(*composite_part(builder, op, nest, tile, extents, destinations or op.inits))
    spans = [tile.get(loop, Span(0, extent)) for loop, extent in enumerate(extents)]
    place = Slice.of([span.offset for span in spans], [span.size for span in spans])
    if isinstance(op, tensor.PadOp):
        pad = builder.insert(part_of_pad(builder, op, place, op.output.type.with_shape(place.shape)))
        return Part(pad, [Update(pad.result, place)])
    assert isinstance(op, (PackOp, UnpackOp))
    dest = destinations[0] if destinations else op.dest
    return _pack_part(builder, op, place, dest) if isinstance(op, PackOp) else _unpack_part(builder, op, place)


def _structured_part(
    builder: Builder, op: StructuredOp, tile: Tile, extents: Sequence[Size], inits: Sequence[Value]
) -> Part:
    operands, places = [*op.inputs, *inits], {}

    def take(index: int, part: OperandTile) -> Value:
        places[index] = part.slice
        return slice_of(builder, operands[index], part.slice)

    tiled = build_tile(builder, op, tile, extents, take)
    return Part(tiled, [Update(result, places[op.num_inputs + result.index]) for result in tiled.results])


def _pack_part(builder: Builder, op: PackOp, outer: Slice, dest: Value) -> Part:
    widths, offsets, sizes = dict(zip(op.tiled_axes, op.tiles, strict=True)), [], []
    for axis, whole in enumerate(sizes_of(builder, op.source)):
        at, width = op.outer_axes.index(axis), widths.get(axis, 1)
        offsets.append(affine.multiply(builder, outer.offsets[at], width))
        size = affine.multiply(builder, outer.sizes[at], width)
        is_padded = op.padding is not None and axis in widths
        sizes.append(affine.minimum(builder, size, affine.subtract(builder, whole, offsets[-1])) if is_padded else size)
    inner = sizes_of(builder, dest)[len(sizes) :]
    place = Slice.of([*outer.offsets, *[0] * len(inner)], [*outer.sizes, *inner])
    source = slice_of(builder, op.source, Slice.of(offsets, sizes))
    pack = PackOp(source, slice_of(builder, dest, place), op.tiled_axes, op.tiles, op.permutation, op.padding)
    pack.attributes.update(op.attributes)
    return Part(builder.insert(pack), [Update(pack.result, place)])


def _unpack_part(builder: Builder, op: UnpackOp, place: Slice) -> Part:
    """Unpacks the whole tiles that the place touches, and cuts it out of those."""
    widths = dict(zip(op.tiled_axes, op.tiles, strict=True))
    firsts, counts, skipped, plain = [], [], [], []
    for axis, (offset, size) in enumerate(zip(place.offsets, place.sizes, strict=True)):
        width = widths.get(axis, 1)
        firsts.append(affine.floor_divide(builder, offset, width))
        skipped.append(affine.apply(builder, dim(0) % dim(1), [offset, width]))
        counts.append(affine.ceil_divide(builder, affine.add(builder, skipped[-1], size), width))
        plain.append(affine.multiply(builder, counts[-1], width))
    inner = sizes_of(builder, op.source)[len(firsts) :]
    offsets, sizes = ([each[axis] for axis in op.outer_axes] for each in (firsts, counts))
    source = slice_of(builder, op.source, Slice.of([*offsets, *[0] * len(inner)], [*sizes, *inner]))
    empty = builder.insert(tensor.EmptyOp(plain, source.type.element)).output
    unpack = builder.insert(UnpackOp(source, empty, op.tiled_axes, op.tiles, op.permutation))
    unpack.attributes.update(op.attributes)
    value = builder.emit(tensor.ExtractSliceOp(unpack.result, Slice.of(skipped, place.sizes)))
    return Part(unpack, [Update(value, place)])


def _composite_tile(op: Op, nest: Nest, init: int, spans: Sequence[Span]) -> Tile | Declined:
    tile, loops = {}, nest.operands.get(init, [None] * len(spans))
    for axis, (loop, span) in enumerate(zip(loops, spans, strict=True)):
        if span.offset == 0 and size_key(span.size) == size_key((op.operands[init], axis)):
            continue
        is_scaled = has_scaled_axes(op) and len(loops) == 4 and loop in (1, 2)
        if loop is None or is_scaled or loop not in nest.independent or why_not_sliceable(op, loop, None):
            return Declined(f"'{op.name}' makes all of axis {axis} at once")
        tile[loop] = span
    return tile


def tile_for_result(op: Op, result: int, slice: Slice) -> Tile | Declined:
    """The tile that gives a slice of a result."""
    if not slice.has_unit_strides:
        return Declined("the slice has strides")
    spans = [Span(*span) for span in zip(slice.offsets, slice.sizes, strict=True)]
    if isinstance(op, StructuredOp):
        if not op.init_maps[result].is_projected_permutation:
            return Declined("the result is not indexed by distinct loops")
        tile = dict(zip(op.init_maps[result].projected_dims, spans, strict=True))
        return next(filter(None, (why_not_sliceable(op, loop, None) for loop in tile)), tile)
    if isinstance(op, CompositeOp) and (nest := nest_of(op)):
        return _composite_tile(op, nest, op.tied_operand(op.results[result]), spans)
    count = loop_count(op)
    if any(span != (0, size) for span, size in zip(spans[count:], op.result.type.shape[count:], strict=True)):
        return Declined("the slice cuts the tiles of a pack")
    return dict(enumerate(spans[:count]))
