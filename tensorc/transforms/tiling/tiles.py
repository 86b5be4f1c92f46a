"""Restricts one structured op to a tile of its loops."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tensorc.analysis.integers.queries import bounds_of, is_positive, known_factor
from tensorc.analysis.structured import blocked_loop, interleaved_inputs, panel_of
from tensorc.dialects import affine, tensor
from tensorc.dialects.arith import index_value
from tensorc.dialects.linalg import FillOp, GenericOp, IndexOp, StructuredOp, result_types_for
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of
from tensorc.ir.affine import AffineExpr, AffineMap, as_expr, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import DYNAMIC


class Span(NamedTuple):
    """Some consecutive iterations of one loop."""

    offset: Size
    size: Size


Tile = dict[int, Span]
"""The loops that are restricted, and to what. The others are whole."""


class OperandTile(NamedTuple):
    """The part of an operand that a tile uses. `indices` pick from that part by the position within the tile."""

    slice: Slice
    is_whole: bool = False
    indices: tuple[AffineExpr, ...] = ()


TakeOperand = Callable[[int, OperandTile], Value]
"""Gives the value for that part of the operand at that position."""


def operand_tile(
    builder: Builder, op: StructuredOp, index: int, tile: Tile, extents: Sequence[Size]
) -> OperandTile | None:
    """None where no slice lets the map be reused, as for `d floordiv 3` on a tile that starts anywhere."""
    value, map = op.operands[index], op.indexing_maps[index]
    offsets, sizes, results = [], [], []
    for axis, result in enumerate(map.results):
        if result.dim is not None:
            part: tuple[Span, AffineExpr] | None = tile.get(result.dim, Span(0, extents[result.dim])), result
        elif not result.dims & tile.keys():
            part = Span(0, size_of(builder, value, axis)), result
        elif result.is_linear:
            starts = [op.indexing_maps[each].results[axis].constant for each in interleaved_inputs(op, index)]
            part = _window_axis(builder, result, (min(starts), max(starts)), tile, extents, (value, axis))
        else:
            part = _blocked_axis(builder, result, tile, (value, axis))
        if part is None:
            return None
        offsets.append(part[0].offset)
        sizes.append(part[0].size)
        results.append(part[1])
    return OperandTile(Slice.of(offsets, sizes), not map.dims & tile.keys(), tuple(results))


def _window_axis(
    builder: Builder,
    result: AffineExpr,
    starts: tuple[int, int],
    tile: Tile,
    extents: Sequence[Size],
    axis: tuple[Value, int],
) -> tuple[Span, AffineExpr] | None:
    """The span holds what `result` reads with any constant between `starts`, so that interleaved inputs share it."""
    if any(coefficient < 0 for _, coefficient in result.terms):
        return None
    spans = [tile.get(loop, Span(0, extent)) for loop, extent in enumerate(extents)]
    local = result - result.constant
    # The last position is local(size - 1) for each loop.
    last = local - sum(factor for _, factor in local.terms) + starts[1]
    size = affine.apply(builder, last - starts[0] + 1, [span.size for span in spans])
    offset = affine.apply(builder, local + starts[0], [span.offset for span in spans])
    if not all(is_positive(spans[loop].size) for loop in result.dims):
        # With an empty loop nothing is read, so nothing says that this span lies in the operand.
        length = size_of(builder, *axis)
        offset = affine.minimum(builder, offset, length)
        size = affine.minimum(builder, affine.maximum(builder, size, 0), affine.subtract(builder, length, offset))
    return Span(offset, size), result - starts[0]


def _blocked_axis(
    builder: Builder, result: AffineExpr, tile: Tile, axis: tuple[Value, int]
) -> tuple[Span, AffineExpr] | None:
    block = blocked_loop(result)
    if block is None:
        return None
    operator, loop, width = block
    offset, size = tile[loop]
    alignment = math.gcd(known_factor(offset), width)
    if bounds_of(size)[1] <= alignment:
        # The tile lies within one block.
        if operator == "floordiv":
            return Span(affine.floor_divide(builder, offset, width), 1), as_expr(0)
        return Span(0 if alignment == width else affine.apply(builder, dim(0) % width, [offset]), size), dim(loop)
    if alignment != width:
        return None
    if operator == "mod":
        return Span(0, size_of(builder, *axis)), result
    return Span(affine.floor_divide(builder, offset, width), affine.ceil_divide(builder, size, width)), result


def take_slice(builder: Builder, value: Value, part: OperandTile) -> Value:
    return value if part.is_whole else builder.emit(tensor.ExtractSliceOp(value, part.slice))


def build_tile(
    builder: Builder, op: StructuredOp, tile: Tile, extents: Sequence[Size], take: TakeOperand
) -> StructuredOp:
    """Inserts the op that does one tile of `op`'s work. Every init must have an `operand_tile`."""
    parts = [operand_tile(builder, op, index, tile, extents) for index in range(len(op.operands))]
    operands: dict[int, Value] = {}
    for index, part in enumerate(parts):
        if part is not None:
            operands[index] = operands.get(interleaved_inputs(op, index)[0]) or take(index, part)
    tiled: StructuredOp
    if isinstance(op, FillOp):
        tiled = FillOp(op.value, operands[1])
    else:
        tiled = _build_generic_tile(builder, op, tile, extents, parts, operands)
    tiled.attributes.update(op.attributes)
    tiled.location = op.location
    return builder.insert(tiled)


def _build_generic_tile(
    builder: Builder,
    op: StructuredOp,
    tile: Tile,
    extents: Sequence[Size],
    parts: Sequence[OperandTile | None],
    operands: dict[int, Value],
) -> StructuredOp:
    region = op.regions[0].clone()
    maps = {
        index: map if part.indices == map.results else AffineMap(op.num_loops, part.indices)
        for index, (part, map) in enumerate(zip(parts, op.indexing_maps, strict=True))
        if part is not None
    }
    unsliced = [index for index, part in enumerate(parts) if part is None]
    for index in unsliced:
        # The operand is read in the body instead. An empty tensor stands in, since it may give loops their extents.
        loops = sorted({loop for loop in op.indexing_maps[index].positions if loop is not None})
        sizes = [tile[loop].size if loop in tile else extents[loop] for loop in loops]
        operands[index] = builder.insert(tensor.EmptyOp(sizes, op.operands[index].type.element)).output
        maps[index] = AffineMap.projection(op.num_loops, loops)
    ordered = [operands[index] for index in range(len(parts))]
    inputs, inits = ordered[: op.num_inputs], ordered[op.num_inputs :]
    tiled: StructuredOp
    if not isinstance(op, GenericOp) and not unsliced and all(maps[i] == map for i, map in enumerate(op.indexing_maps)):
        tiled = op.from_flat(
            ordered, op.segments and list(op.segments), result_types_for(inits), [region], (), dict(op.properties)
        )
    else:
        tiled = GenericOp(inputs, inits, [maps[index] for index in range(len(parts))], op.iterator_types, region)
    inside = Builder(location=op.location).at_start(region.block)
    for index in unsliced:
        if (argument := region.block.arguments[index]).is_used:
            point = [inside.insert(IndexOp(loop)).output for loop in range(op.num_loops)]
            indices = [index_value(inside, affine.apply(inside, r, point)) for r in op.indexing_maps[index].results]
            argument.replace_uses_with(inside.insert(tensor.ExtractOp(op.operands[index], indices)).output)
    _offset_indices(tiled, tile)
    return tiled


def _offset_indices(op: StructuredOp, tile: Tile) -> None:
    """Keeps `linalg.index` a coordinate in the whole op's loops."""
    for index in op.index_ops:
        if index.loop in tile:
            uses, builder = index.output.uses, Builder().after(index)
            shifted = index_value(builder, affine.add(builder, index.output, tile[index.loop].offset))
            for user, position in uses:
                user.set_operand(position, shifted)


def has_work(op: StructuredOp) -> bool:
    """False for an op with a loop that is known to run zero times."""
    return all(extent == DYNAMIC or extent > 0 for extent in op.static_extents)


def can_tile_inits(op: StructuredOp, loop: int, step: int) -> bool:
    """Whether tiles of an independent loop are slices of each init: they must not straddle a packed one's panels."""
    widths = [panel[1] for map in op.init_maps if (panel := panel_of(map)) and panel[0] == loop]
    return all(width % step == 0 or step % width == 0 for width in widths)
