"""Moves the users of an `scf.forall`'s results into it, so that each trip goes on with the tile that it made."""

from __future__ import annotations

from tensorc.analysis.integers.queries import known_factor
from tensorc.dialects import affine, scf, tensor
from tensorc.dialects.linalg import PackOp, StructuredOp, UnpackOp
from tensorc.dialects.sizes import size_key, size_of
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.composites import has_scaled_axes, nest_of
from tensorc.transforms.tiling.loops import Update
from tensorc.transforms.tiling.parts import (
    build_part,
    destinations_of,
    is_independent,
    loop_extents,
    why_not_sliceable,
    why_not_tileable,
)
from tensorc.transforms.tiling.tiles import Span, Tile


def add_output(loop: scf.ForallOp, init: Value) -> Value:
    """Gives the loop one more result, and gives its shared output."""
    loop.inits = [*loop.inits, init]
    loop.define_results([init.type])
    return loop.body.add_argument(init.type)


def write_output(rewriter: Rewriter, loop: scf.ForallOp, update: Update, shared_out: Value) -> None:
    assert update.slice is not None
    rewriter.before(loop.body.terminator)
    value = tensor.cast(rewriter, update.value, update.value.type.with_shape(update.slice.shape))
    with rewriter.inside(loop.in_parallel):
        rewriter.insert(tensor.ParallelInsertSliceOp(value, shared_out, update.slice))


def _tile_written(loop: scf.ForallOp, result: Value) -> tensor.ParallelInsertSliceOp:
    (insert,) = loop.inserts_into(loop.shared_outs[result.index])
    return insert


def _cut_axes(loop: scf.ForallOp, result: Value) -> dict[int, Span]:
    """The axes of which a trip has only a part."""
    insert = _tile_written(loop, result)
    spans = enumerate(map(Span, insert.offsets, insert.sizes))
    return {axis: span for axis, span in spans if span.offset != 0 or size_key(span.size) != size_key((result, axis))}


def _loops_along(op: Op, position: int) -> list[int | None] | None:
    """For each axis of an input, the loop that runs along it. One of a relayout may take larger steps."""
    if isinstance(op, StructuredOp):
        map = op.indexing_maps[position]
        return list(map.positions) if map.is_projected_permutation else None
    if isinstance(op, PackOp):
        return [op.outer_axes.index(axis) for axis in range(op.source.type.rank)]
    if isinstance(op, UnpackOp):
        return [*op.outer_axes, *[None] * len(op.tiles)]
    nest = None if has_scaled_axes(op) else nest_of(op)
    return list(nest.operands[position]) if nest and position in nest.operands else None


def _tile_of_consumer(loop: scf.ForallOp, op: Op) -> Tile | Declined:
    """In elements of the operands that the loop gives."""
    tiles = []
    for position, value in enumerate(op.operands):
        if value.defining_op is not loop:
            continue
        loops, spans = _loops_along(op, position), _cut_axes(loop, value)
        tile = {at: span for axis, span in spans.items() if loops and (at := loops[axis]) is not None}
        if len(tile) < len(spans) or not all(is_independent(op, at) for at in tile):
            return Declined("the op needs more of the loop's result than one trip makes")
        tiles.append(tile)
    if any(tile != tiles[0] for tile in tiles) or not tiles[0]:
        return Declined("the loop's results are not cut alike")
    if isinstance(op, PackOp):
        for axis, width in zip(op.tiled_axes, op.tiles, strict=True):
            span = tiles[0].get(op.outer_axes.index(axis))
            if span and not (isinstance(width, int) and known_factor(span.offset) % width == 0):
                return Declined("a trip's part doesn't start at one of the pack's tiles")
    return next(filter(None, (why_not_sliceable(op, at, None) for at in tiles[0])), tiles[0])


def _in_steps_of_loops(rewriter: Rewriter, op: Op, tile: Tile) -> Tile:
    scaled = dict(tile)
    for axis, width in zip(op.tiled_axes, op.tiles, strict=True) if isinstance(op, (PackOp, UnpackOp)) else ():
        if isinstance(op, PackOp) and (span := tile.get(at := op.outer_axes.index(axis))):
            scaled[at] = Span(
                affine.floor_divide(rewriter, span.offset, width), affine.ceil_divide(rewriter, span.size, width)
            )
        elif isinstance(op, UnpackOp) and (span := tile.get(axis)):
            offset, size = (affine.multiply(rewriter, each, width) for each in span)
            rest = affine.subtract(rewriter, extent := size_of(rewriter, op.dest, axis), offset)
            is_whole = isinstance(width, int) and known_factor(extent) % width == 0
            scaled[axis] = Span(offset, size if is_whole else affine.minimum(rewriter, size, rest))
    return scaled


def fuse_consumer(loop: scf.ForallOp, op: Op) -> Op | Declined:
    """Gives the tile of `op` that is now in the loop.

    The two must be in one block, and each of the loop's results must be written once, all over.
    """
    users = (loop.block.ancestor_of(user) for result in loop.results for user in result.users)
    is_first = all(user and not user.is_before(op) for user in users)
    inits = [op.operands[at] for result in op.results if (at := op.tied_operand(result)) is not None]
    is_held = any(value.defining_op is loop for value in (*inits, *op.captured_values()))
    if not (is_first and op.is_pure and loop.is_pure and op.results) or is_held:
        return Declined("the loop can't move down to the op, or the op needs its result whole")
    tile = why_not_tileable(op) or _tile_of_consumer(loop, op)
    if isinstance(tile, Declined):
        return tile
    loop.move_before(op)
    # Sizes are asked of the inits, which are at hand before the loop.
    given = {position: value for position, value in enumerate(op.operands) if value.defining_op is loop}
    for position, value in given.items():
        op.set_operand(position, loop.inits[value.index])
    rewriter = Rewriter().before(loop)
    extents, destinations = loop_extents(rewriter, op), destinations_of(rewriter, op)
    shared_outs = [add_output(loop, destination) for destination in destinations]
    rewriter.before(loop.body.terminator)
    part, updates = build_part(rewriter, op, _in_steps_of_loops(rewriter, op, tile), extents, shared_outs)
    for position, value in given.items():
        sliced, made = part.operands[position], _tile_written(loop, value).source
        part.set_operand(position, tensor.cast(rewriter.before(part), made, sliced.type))
        rewriter.erase_if_dead(sliced.defining_op)
    for update, shared_out in zip(updates, shared_outs, strict=True):
        write_output(rewriter, loop, update, shared_out)
    rewriter.replace(op, loop.results[-len(op.results) :])
    return part
