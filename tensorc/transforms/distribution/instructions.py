"""Gives a matrix instruction on whole tiles to the lanes of a subgroup, where the layouts are the instruction's."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tensorc.dialects.fragments import count_of
from tensorc.dialects.iree.inner_tiled import InnerTiledOp
from tensorc.dialects.iree.tile_kinds import KindError, Tile, semantics_of, tiles_of
from tensorc.ir.attributes import OpaqueAttr
from tensorc.ir.operation import Value
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.distribution.layouts import Axis, Layout, factors_of, has_distinct_holders
from tensorc.transforms.distribution.threads import Thread


def _layout_of_tile(whole: Tile, own: Tile) -> Layout:
    """It has an axis for each digit of an element's position in the tile."""
    axes = {digit: Axis(elements=digit.size) for digit in own.digits}
    for at, digit in enumerate(own.lanes):
        axes[digit] = Axis(threads=digit.size, thread_stride=count_of(own.lanes[at + 1 :]))
    return tuple(
        axes[digit]
        for name, size, step in whole.digits
        for digit in sorted(axes, key=lambda digit: -digit.step)
        if digit.axis == name and step <= digit.step < step * size
    )


def why_not_the_instructions(
    op: InnerTiledOp, outer: Layout, layouts: Sequence[Layout], subgroup_size: int | None
) -> Declined | None:
    """`outer` has an axis for each of the op's loops."""
    try:
        tiles = tiles_of(op.kind, True)
    except KindError:
        tiles = ()
    if not (tiles and tiles[0].lanes) or subgroup_size not in (None, count_of(tiles[0].lanes)):
        return Declined("the instruction has no layout for a subgroup of this size")
    pairs = zip(outer, op.iterator_types, strict=True)
    is_shared = any(axis.threads > 1 or (axis.subgroups > 1 and kind == "reduction") for axis, kind in pairs)
    if is_shared or not has_distinct_holders(outer):
        return Declined("each tile of the result is not summed by one whole subgroup")
    for at, (whole, own, layout) in enumerate(zip(op.tiles, tiles, layouts, strict=True)):
        if factors_of(tuple(layout[axis] for axis in op.tile_axes(at))) != factors_of(_layout_of_tile(whole, own)):
            return Declined(f"the layout of operand {at} is not the instruction's")
    return None


def multiply_parts(b: Thread, op: InnerTiledOp, parts: Iterable[Value], layouts: Sequence[Layout]) -> Value:
    new, is_opaque = op.clone(), semantics_of(op.semantics)[1]
    for at, (part, layout, tile) in enumerate(zip(parts, layouts, tiles_of(op.kind, True), strict=True)):
        new.set_operand(at, b.in_order(part, layout))
        shape = new.operands[at].type.shape
        is_opaque |= [shape[axis] for axis in op.tile_axes(at) if shape[axis] > 1] != [n for n in tile.shape if n > 1]
    new.semantics = OpaqueAttr(op.semantics.name, f"distributed = true, opaque = {str(is_opaque).lower()}")
    new.result.type = new.inits[0].type
    return b.by_level(b.insert(new).result, layouts[-1])
