"""Builds one part of a composite op, such as a scan, a scatter or attention. The loops are those that IREE gives it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tensorc.dialects import affine, arith, linalg_ext, memref, tensor
from tensorc.dialects.linalg.composite import AlongAxisOp, CompositeOp
from tensorc.dialects.linalg_ext.winograd import KERNEL, OUTPUT_TILE
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import MemRefType, VectorType
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.tiling.loops import Update
from tensorc.transforms.tiling.tiles import Span, Tile

Axes = Sequence[int | None]
"""For each axis of an operand, the loop that runs along it, or None where every tile needs all of it."""


class Nest(NamedTuple):
    operands: dict[int, Axes]
    """By position, first the one that gives the extents. Those that are not here are passed on as they are."""
    independent: Collection[int]
    """The loops whose tiles write different parts of every init."""
    sequential: Collection[int] = ()
    """The loops whose tiles give the same result if they run in order. Any others can't be tiled."""

    @property
    def loop_count(self) -> int:
        return 1 + max((loop for axes in self.operands.values() for loop in axes if loop is not None), default=-1)

    def axis_of(self, loop: int) -> tuple[int, int]:
        return next((position, axes.index(loop)) for position, axes in self.operands.items() if loop in axes)


def nest_of(op: Op) -> Nest | None:
    """None for an op that can't be tiled."""
    if not isinstance(op, CompositeOp):
        return None
    first_init, last = len(op.inputs), len(op.inputs) + len(op.inits) - 1
    axes = list(range(op.inits[0].type.rank)) if op.inits else []
    match op:
        case AlongAxisOp():
            labels = ([loop if isinstance(loop, int) else None for loop in each] for _, each in op.axis_labels())
            return Nest(dict(enumerate(labels)), op.other_axes)
        case linalg_ext.FftOp():
            return Nest({first_init: axes, last: axes}, axes)
        case linalg_ext.Im2colOp() | linalg_ext.MapLoadOp():
            return Nest({first_init: axes}, axes)
        case linalg_ext.MapStoreOp() if not isinstance(op.input.type, VectorType):
            loops = list(range(op.input.type.rank))
            return Nest({0: loops}, (), loops) if op.results else Nest({0: loops}, loops)
        case linalg_ext.IndexedSlicesOp():
            return _indexed_nest(op)
        case linalg_ext.WinogradOp():
            return _winograd_nest(op)
        case linalg_ext.OnlineAttentionOp():
            return _mapped_nest(op, op.maps, op.position_loops)
        case linalg_ext.CustomOp():
            return _mapped_nest(op, op.maps, range(len(op.iterators)))
        case linalg_ext.AttentionLike() | linalg_ext.ExpReductionOp():
            return _mapped_nest(op, op.maps)
        case linalg_ext.QuantizeAffineOp() | linalg_ext.DequantizeAffineOp():
            return _mapped_nest(op, op.maps)
    return None


def _mapped_nest(op: CompositeOp, maps: Sequence[AffineMap], sequential: Collection[int] = ()) -> Nest | None:
    operands: dict[int, Axes] = {position: map.positions for position, map in enumerate(maps) if map.results}
    plain = {loop for axes in operands.values() for loop in axes if loop is not None}
    compound = {loop for map in maps for result in map.results if result.dim is None for loop in result.dims}
    if plain != set(range(max(map.num_dims for map in maps))):
        return None
    written = [loop for loop in plain - compound if all(loop in map.positions for map in maps[len(op.inputs) :])]
    return Nest(operands, written, set(sequential) - compound)


def _indexed_nest(op: linalg_ext.IndexedSlicesOp) -> Nest:
    """The loops are the axes of the slices."""
    batch, loops = list(range(op.batch_rank)), list(range(op.slices.type.rank))
    shift, is_scatter = op.slices.type.rank - op.whole.type.rank, isinstance(op, linalg_ext.ScatterOp)
    whole = [None if axis in op.indexed_axes else axis + shift for axis in range(op.whole.type.rank)]
    ends = (0, len(op.inputs)) if is_scatter else (len(op.inputs), 0)
    operands: dict[int, Axes] = {ends[0]: loops, 1: [*batch, *[None] * op.has_coordinate_axis], ends[1]: whole}
    operands |= {2: batch} if op.mask else {}
    free = [loop for loop in whole if loop is not None]
    if not isinstance(op, linalg_ext.ScatterOp):
        return Nest(operands, batch + free)
    if op.has_unique_indices and not op.results:
        return Nest(operands, batch + free)
    return Nest(operands, free, batch if op.has_unique_indices else batch[:1])


def _winograd_nest(op: linalg_ext.WinogradOp) -> Nest:
    """The loops are the axes of the transformed operand, but for the two of each tile."""
    letters = "cf" if "f" in op.layout else "nhwc"
    tiles, plain = (0, 1) if isinstance(op, linalg_ext.WinogradOutputOp) else (1, 0)
    loops = range(len(letters))
    of_plain = [letters.index(letter) if letter in letters else None for letter in op.layout]
    return Nest({tiles: [None, None, *loops], plain: of_plain}, loops)


def why_loop_stays_whole(op: Op, nest: Nest, loop: int, step: Size | None) -> Declined | None:
    if loop not in nest.independent and loop not in nest.sequential:
        return Declined(f"'{op.name}' needs all of d{loop} at once")
    if isinstance(op, linalg_ext.FftOp) and loop == nest.loop_count - 1:
        stage = arith.constant_int(op.stage)
        if stage is None or not isinstance(step, int) or step.bit_count() != 1 or step.bit_length() <= stage:
            return Declined("a tile of the last axis must be a power of two that holds whole butterflies")
    return None


def has_scaled_axes(op: Op) -> bool:
    """Whether a step along some loop is several along an axis."""
    return isinstance(op, (linalg_ext.WinogradInputOp, linalg_ext.WinogradOutputOp))


def slice_of(builder: Builder, value: Value, slice: Slice) -> Value:
    if not value.type.rank:
        return value
    kind = memref.SubViewOp if isinstance(value.type, MemRefType) else tensor.ExtractSliceOp
    return builder.insert(kind(value, slice)).result


def composite_part(
    builder: Builder, op: CompositeOp, nest: Nest, tile: Tile, extents: Sequence[Size], inits: Sequence[Value]
) -> tuple[Op, list[Update]]:
    wholes = [*op.inputs, *inits]
    part, places = op.clone(), dict[int, Slice]()
    for position in sorted(nest.operands, reverse=isinstance(op, linalg_ext.WinogradOutputOp)):
        spans = [
            _span(builder, op, position, axis, loop, tile, extents) for axis, loop in enumerate(nest.operands[position])
        ]
        places[position] = Slice.of([span.offset for span in spans], [span.size for span in spans])
        wholes[position] = slice_of(builder, wholes[position], places[position])
    for position, value in enumerate(wholes):
        part.set_operand(position, value)
    for result, init in zip(part.results, part.inits, strict=False):
        result.type = init.type
    if isinstance(part, linalg_ext.Im2colOp):
        _shift_windows(builder, part, tile, extents)
    builder.insert(part)
    _shift_positions(part, tile)
    return part, [Update(result, places.get(part.tied_operand(result))) for result in part.results]


def _span(
    builder: Builder, op: CompositeOp, position: int, axis: int, loop: int | None, tile: Tile, extents: Sequence[Size]
) -> Span:
    value = op.operands[position]
    is_image = has_scaled_axes(op) and value.type.rank == 4 and loop in (1, 2)
    if loop is None or (is_image and loop not in tile):
        return Span(0, size_of(builder, value, axis))
    span = tile.get(loop, Span(0, extents[loop]))
    if not is_image:
        return span
    offset, size = (affine.multiply(builder, each, OUTPUT_TILE) for each in span)
    if isinstance(op, linalg_ext.WinogradOutputOp):
        return Span(offset, size)
    rest = affine.subtract(builder, size_of(builder, value, axis), offset)
    return Span(offset, affine.minimum(builder, rest, affine.add(builder, size, KERNEL - 1)))


def _shift_windows(builder: Builder, op: linalg_ext.Im2colOp, tile: Tile, extents: Sequence[Size]) -> None:
    offsets, low, high = op.offsets, op.output_pad_low, op.output_pad_high
    for axis, (offset, size) in tile.items():
        offsets[op.output_perm[axis]] = affine.add(builder, offset, offsets[op.output_perm[axis]])
        if low and arith.as_size(low[axis]) != 0:
            low[axis] = affine.maximum(builder, 0, affine.subtract(builder, low[axis], offset))
        if high and arith.as_size(high[axis]) != 0:
            past = affine.subtract(builder, affine.add(builder, offset, size, high[axis]), extents[axis])
            high[axis] = affine.maximum(builder, 0, past)
    op.offsets, op.output_pad_low, op.output_pad_high = offsets, low, high


def _shift_positions(op: CompositeOp, tile: Tile) -> None:
    """Keeps the positions that the body sees those in the whole op."""
    if isinstance(op, (linalg_ext.MapLoadOp, linalg_ext.MapStoreOp)):
        positions = list(enumerate(op.body.arguments))
    else:
        own = (index for index in op.find(linalg_ext.IndexOp) if index.enclosing(CompositeOp) is op)
        positions = [(index.loop, index.output) for index in own]
    for loop, position in reversed(positions):
        if loop in tile and (uses := position.uses):
            builder = Builder(location=op.location).after_definition(position)
            shifted = arith.index_value(builder, affine.add(builder, position, tile[loop].offset))
            for user, index in uses:
                user.set_operand(index, shifted)
