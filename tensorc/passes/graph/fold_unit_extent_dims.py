"""Removes loops and axes of size 1.

Each op is rewritten alone, between reshapes that drop and restore the axes. Those of neighbouring ops then cancel.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

from tensorc.dialects.arith import as_size
from tensorc.dialects.linalg import GenericOp
from tensorc.dialects.shaped import ReshapeLike, Slice
from tensorc.dialects.sizes import size_key
from tensorc.dialects.tensor import (
    CastOp,
    ExpandShapeOp,
    ExtractOp,
    ExtractSliceOp,
    InsertSliceOp,
    PadOp,
    ParallelInsertSliceOp,
    cast,
)
from tensorc.ir.affine import AffineExpr, AffineMap
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, on_the_side, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical import reshapes
from tensorc.transforms.destinations import is_loop_destination
from tensorc.transforms.reshapes.axes import Factor, build_factor, drop_axes, factors_of, restore_axes, unit_axes
from tensorc.transforms.reshapes.loops import loop_index, rebuild_with_loops, renumbered_loops
from tensorc.transforms.tiling.rescheduling import over_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule

T = TypeVar("T")


def _without(items: Sequence[T], positions: Collection[int]) -> list[T]:
    return [item for position, item in enumerate(items) if position not in positions]


class _Plan(NamedTuple):
    kept: list[int]
    maps: list[AffineMap]
    """From the kept loops to all the axes of each operand."""
    dropped: list[list[int]]
    """The axes that each operand loses."""
    squeezed: list[AffineMap]
    """From the kept loops to the other axes."""


@lru_cache(maxsize=1024)
def _plan(extents: tuple[int, ...], old: tuple[AffineMap, ...], shapes: tuple[tuple[int, ...], ...]) -> _Plan:
    """Equal layers share one."""
    kept = [loop for loop, extent in enumerate(extents) if extent != 1]
    loops = AffineMap(len(kept), renumbered_loops(len(extents), kept))
    maps = [map.compose(loops) for map in old]
    dropped = [_unit_axes_of(*operand) for operand in zip(shapes, old, maps, strict=True)]
    squeezed = [AffineMap(len(kept), _without(map.results, axes)) for map, axes in zip(maps, dropped, strict=True)]
    return _Plan(kept, maps, dropped, squeezed)


@pattern
def drop_unit_loops(op: GenericOp, rewriter: Rewriter, *, use_slices: bool = False) -> Declined | None:
    """generic(x : 1xN) -> expand(generic(collapse(x) : N))"""
    if not op.is_on_tensors:
        return Declined("the op is on buffers")
    shapes = tuple([value.type.shape for value in op.operands])
    kept, maps, dropped, squeezed = _plan(tuple(op.static_extents), op.maps, shapes)
    if len(kept) == op.num_loops and not any(dropped):
        return Declined("no loop or operand axis has size 1")
    trims = [_trims(op, position, map, kept) for position, map in enumerate(maps)]
    if any(trims[op.num_inputs :]):
        return Declined("a loop would index an axis of an init that may be longer than it")

    parts = [_trim(rewriter, value, trim) for value, trim in zip(op.operands, trims, strict=True)]
    parts = [_with_static_units(rewriter, value, axes) for value, axes in zip(parts, dropped, strict=True)]
    squeeze = _slice_off_axes if use_slices else drop_axes
    generic = rebuild_with_loops(
        rewriter,
        op,
        [squeeze(rewriter, value, axes) for value, axes in zip(parts, dropped, strict=True)],
        squeezed,
        [op.iterators[loop] for loop in kept],
        lambda loop: loop_index(rewriter, kept.index(loop)) if loop in kept else 0,
    )
    set_schedule(generic, over_loops(schedule_of(op), kept))
    results = []
    for old, new in zip(op.results, generic.results, strict=True):
        init, axes = parts[op.tied_operand(old)], dropped[op.tied_operand(old)]
        if use_slices and axes:
            restored = rewriter.emit(InsertSliceOp(new, init, _whole(rewriter, init)))
        else:
            restored = restore_axes(rewriter, new, axes)
        results.append(cast(rewriter, restored, old.type))
    rewriter.replace(op, results)
    return None


def _unit_axes_of(shape: Sequence[int], old: AffineMap, new: AffineMap) -> list[int]:
    """The axes that are only read at 0, and have size 1 by their type or because a unit loop runs over them."""
    axes = enumerate(zip(shape, old.positions, new.results, strict=True))
    return [axis for axis, (size, loop, index) in axes if index == AffineExpr() and (size == 1 or loop is not None)]


def _trims(op: GenericOp, position: int, new: AffineMap, kept: Sequence[int]) -> dict[int, Factor]:
    """The axes to cut to their loop's extent: `d0 + d1` allows spare elements, but the `d0` that it becomes doesn't."""
    trims, extents = {}, op.static_extents
    for axis, (before, after) in enumerate(zip(op.maps[position].positions, new.positions, strict=True)):
        if before is None and after is not None:
            loop = kept[after]
            extent: Factor = op.loop_axes(loop)[0] if extents[loop] == DYNAMIC else extents[loop]
            if size_key(extent) != size_key((op.operands[position], axis)):
                trims[axis] = extent
    return trims


def _trim(rewriter: Rewriter, value: Value, trims: dict[int, Factor]) -> Value:
    if not trims:
        return value
    sizes = [build_factor(rewriter, trims.get(axis, size)) for axis, size in enumerate(factors_of(value))]
    return rewriter.emit(ExtractSliceOp(value, Slice.whole(sizes)))


def _with_static_units(rewriter: Rewriter, value: Value, axes: Collection[int]) -> Value:
    if not axes:
        return value
    shape = [1 if axis in axes else size for axis, size in enumerate(value.type.shape)]
    return cast(rewriter, value, value.type.with_shape(shape))


def _whole(rewriter: Rewriter, value: Value) -> Slice:
    return Slice.whole([build_factor(rewriter, size) for size in factors_of(value)])


def _slice_off_axes(rewriter: Rewriter, value: Value, axes: Collection[int]) -> Value:
    if not axes:
        return value
    return rewriter.emit(ExtractSliceOp(value, _whole(rewriter, value), _without(value.type.shape, axes)))


def _why_unit_axes_stay(op: Op, has_unit_axes: object) -> Declined | None:
    """An op that only moves data follows its neighbours: on its own, it would just add reshapes."""
    if not has_unit_axes:
        return Declined("it has no unit axis to drop")
    neighbours = [value.defining_op for value in op.operands] + [user for r in op.results for user in r.users]
    if not any(isinstance(neighbour, ReshapeLike) for neighbour in neighbours):
        return Declined("no reshape is next to it")
    return None


def _slice_without(slice: Slice, axes: Collection[int]) -> Slice:
    return Slice.of(*(_without(values, axes) for values in slice))


def _covered_unit_axes(whole: Value, sizes: Sequence[Size]) -> list[int]:
    return [axis for axis in unit_axes(whole.type) if sizes[axis] == 1]


@pattern
def drop_unit_axes_of_extract_slice(op: ExtractSliceOp, rewriter: Rewriter) -> Declined | None:
    """extract_slice(x : 1xN) : 1xM -> expand(extract_slice(collapse(x) : N) : M)"""
    outer = _covered_unit_axes(op.source, op.sizes) if op.source.defined_by(ReshapeLike) else []
    inner = unit_axes(op.output.type)
    if declined := _why_unit_axes_stay(op, outer or inner):
        return declined
    source, shape = drop_axes(rewriter, op.source, outer), _without(op.output.type.shape, inner)
    part = rewriter.emit(ExtractSliceOp(source, _slice_without(op.slice, outer), shape))
    rewriter.replace(op, restore_axes(rewriter, part, inner))
    return None


@pattern
def drop_unit_axes_of_insert_slice(op: InsertSliceOp, rewriter: Rewriter) -> Declined | None:
    """insert_slice(x : 1xM, y : 1xN) -> expand(insert_slice(collapse(x) : M, collapse(y) : N))"""
    outer = [] if is_loop_destination(op.dest) else _covered_unit_axes(op.dest, op.sizes)
    inner = unit_axes(op.source.type)
    if declined := _why_unit_axes_stay(op, outer or inner):
        return declined
    source, dest = drop_axes(rewriter, op.source, inner), drop_axes(rewriter, op.dest, outer)
    updated = rewriter.emit(InsertSliceOp(source, dest, _slice_without(op.slice, outer)))
    rewriter.replace(op, restore_axes(rewriter, updated, outer))
    return None


@pattern
def drop_unit_axes_of_parallel_insert(op: ParallelInsertSliceOp, rewriter: Rewriter) -> Declined | None:
    """parallel_insert_slice(x : 1xM, y) -> parallel_insert_slice(collapse(x) : M, y)"""
    axes = unit_axes(op.source.type)
    if declined := _why_unit_axes_stay(op, axes):
        return declined
    assert op.parent_op is not None
    rewriter.set_operand(op, 0, drop_axes(rewriter.before(op.parent_op), op.source, axes))
    return None


@pattern
def drop_unit_axes_of_pad(op: PadOp, rewriter: Rewriter) -> Declined | None:
    """pad(x : 1xN) -> expand(pad(collapse(x) : N)), for the unit axes that get no padding"""
    shape = op.output.type.shape
    axes = [axis for axis in unit_axes(op.source.type) if shape[axis] == 1]
    if declined := _why_unit_axes_stay(op, axes):
        return declined
    if op.padding_value is None or op.nofold:
        return Declined("the padding is not one value, or the pad is marked nofold")
    source, type = drop_axes(rewriter, op.source, axes), op.output.type.with_shape(_without(shape, axes))
    padded = rewriter.emit(PadOp(source, _without(op.low, axes), _without(op.high, axes), op.padding_value, type))
    rewriter.replace(op, restore_axes(rewriter, padded, axes))
    return None


@pattern
def drop_unit_axes_of_cast(op: CastOp, rewriter: Rewriter) -> Declined | None:
    """cast(x : 1x?) : 1xN -> expand(cast(collapse(x) : ?) : N)"""
    shape = op.output.type.shape
    axes = _covered_unit_axes(op.source, shape)
    if declined := _why_unit_axes_stay(op, axes):
        return declined
    narrow = cast(rewriter, drop_axes(rewriter, op.source, axes), op.output.type.with_shape(_without(shape, axes)))
    rewriter.replace(op, restore_axes(rewriter, narrow, axes))
    return None


@pattern
def drop_unit_axes_of_extract(op: ExtractOp, rewriter: Rewriter) -> Declined | None:
    """extract(expand(x) : 1xN)[0, i] -> extract(x)[i]"""
    expand = op.source.defined_by(ExpandShapeOp)
    axes = [axis for axis in unit_axes(op.source.type) if as_size(op.indices[axis]) == 0]
    if expand is None or not axes:
        return Declined("it doesn't read position 0 of a unit axis of an expansion")
    with rewriter.detour():
        source = drop_axes(rewriter.after(expand), op.source, axes)
    rewriter.replace(op, ExtractOp(source, _without(op.indices, axes)))
    return None


DATA_MOVEMENT_PATTERNS = (
    drop_unit_axes_of_extract_slice,
    drop_unit_axes_of_insert_slice,
    drop_unit_axes_of_parallel_insert,
    drop_unit_axes_of_pad,
    drop_unit_axes_of_cast,
    drop_unit_axes_of_extract,
)


@dataclass(frozen=True)
class FoldUnitExtentDims(Pass, name="fold-unit-extent-dims", anchor=Op, aliases=["linalg-fold-unit-extent-dims"]):
    """Removes loops and axes of size 1 from generics, and from the fills, pads and slices between them."""

    use_rank_reducing_slices: bool = option(False, help="Drop and restore the axes with slices instead of reshapes.")

    def run(self, root: Op) -> None:
        if self.use_rank_reducing_slices:
            apply_greedily(root, [drop_unit_loops.bind(use_slices=True)])
        else:
            apply_greedily(root, [drop_unit_loops, *DATA_MOVEMENT_PATTERNS, *on_the_side(*reshapes.PATTERNS)])
