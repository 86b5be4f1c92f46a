"""Rewrites one op to work on tensors of higher rank, between reshapes that give its old operands and results.

Each `plan_` function gets the splits of one of the op's tensors, and changes nothing. It declines, or gives a function
that builds the new op and returns the values that replace the old one's results.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.dialects.arith import as_size
from tensorc.dialects.iree.inner_tiled import InnerTiledOp
from tensorc.dialects.linalg import FillOp, GenericOp, StructuredOp
from tensorc.dialects.tensor import ExtractSliceOp, InsertSliceOp, PadOp
from tensorc.ir.affine import AffineExpr, AffineMap, dim
from tensorc.ir.operation import Op, Size, Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.destinations import is_loop_destination
from tensorc.transforms.reshapes.axes import (
    Splits,
    build_factor,
    factors_of,
    groups_of,
    linearize,
    merge_axes,
    split_axes,
)
from tensorc.transforms.reshapes.loops import loop_index, rebuild_with_loops
from tensorc.transforms.reshapes.slices import split_slice, splits_of_whole, why_slice_cannot_split
from tensorc.transforms.tiling.rescheduling import over_split_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule

Expansion = Callable[[Rewriter], Sequence[Value]]

# A dynamic or unit axis can be split without end, so a cycle of reshapes needs a bound.
_MOST_AXES = 12


def plan_expansion(op: Op, value: Value, position: int | None, splits: Splits) -> Expansion | Declined:
    """Plans for `value`, which is the operand at `position`, or else a result."""
    if value.type.rank + sum(len(factors) - 1 for factors in splits.values()) > _MOST_AXES:
        return Declined(f"the op would have more than {_MOST_AXES} axes")
    if isinstance(op, StructuredOp) and not isinstance(op, FillOp):
        return _plan_structured(op, op.tied_operand(value) if position is None else position, splits)
    if isinstance(op, InnerTiledOp):
        return _plan_inner_tiled(op, len(op.inputs) + value.index if position is None else position, splits)
    if isinstance(op, ExtractSliceOp):
        return _plan_extract_slice(op, splits, of_part=position is None)
    if isinstance(op, InsertSliceOp):
        return _plan_insert_slice(op, splits, of_part=position == 0)
    if isinstance(op, PadOp):
        return _plan_pad(op, splits)
    return Declined(f"reshapes don't move through '{op.name}'")


def _plan_structured(op: StructuredOp, position: int, splits: Splits) -> Expansion | Declined:
    maps = op.indexing_maps
    if not isinstance(op, GenericOp) and not all(map.is_projected_permutation for map in maps):
        return Declined("a named op with a window keeps its name")
    loops = {loop: factors for axis, factors in splits.items() if (loop := maps[position].positions[axis]) is not None}
    if len(loops) < len(splits):
        return Declined("an axis that the reshape splits has no loop of its own")
    if any(index.dim is None and index.dims & loops.keys() for map in maps for index in map.results):
        return Declined("a loop that the reshape splits is part of a compound index, such as a window's")
    groups = groups_of(loops, op.num_loops)
    count = sum(map(len, groups))
    if count > _MOST_AXES:
        return Declined(f"the op would have more than {_MOST_AXES} loops")

    def new_indices(index: AffineExpr) -> list[AffineExpr]:
        if index.dim is not None:
            return [dim(loop) for loop in groups[index.dim]]
        return [index.substitute([dim(group[0]) for group in groups])]

    def build(rewriter: Rewriter) -> list[Value]:
        sizes = {loop: tuple(build_factor(rewriter, factor) for factor in factors) for loop, factors in loops.items()}
        operand_splits: list[Splits] = [
            {axis: sizes[loop] for axis, loop in enumerate(map.positions) if loop in sizes} for map in maps
        ]
        generic = rebuild_with_loops(
            rewriter,
            op,
            [split_axes(rewriter, *operand) for operand in zip(op.operands, operand_splits, strict=True)],
            [AffineMap(count, (new for index in map.results for new in new_indices(index))) for map in maps],
            [kind for kind, group in zip(op.iterator_types, groups, strict=True) for _ in group],
            lambda loop: linearize(rewriter, [loop_index(rewriter, new) for new in groups[loop]], sizes.get(loop, [1])),
        )
        set_schedule(generic, over_split_loops(schedule_of(op), groups, generic.static_extents))
        results = zip(op.results, generic.results, operand_splits[op.num_inputs :], strict=True)
        return [merge_axes(rewriter, new, result_splits, old.type) for old, new, result_splits in results]

    return build


def _plan_inner_tiled(op: InnerTiledOp, position: int, splits: Splits) -> Expansion | Declined:
    maps = op.indexing_maps
    if max(splits) >= len(maps[position].results):
        return Declined("the reshape splits an axis of the instruction's tile")
    loops = {maps[position].projected_dims[axis]: factors for axis, factors in splits.items()}
    groups = groups_of(loops, len(op.iterator_types))

    def build(rewriter: Rewriter) -> list[Value]:
        operand_splits: list[Splits] = [
            {axis: loops[loop] for axis, loop in enumerate(map.projected_dims) if loop in loops} for map in maps
        ]
        new = op.clone()
        for index, operand in enumerate(zip(op.operands, operand_splits, strict=True)):
            new.set_operand(index, split_axes(rewriter, *operand))
        for result, init in zip(new.results, new.inits, strict=True):
            result.type = init.type
        new.iterator_types = tuple(kind for kind, group in zip(op.iterator_types, groups, strict=True) for _ in group)
        new.indexing_maps = tuple(
            AffineMap.projection(
                len(new.iterator_types), (each for loop in map.projected_dims for each in groups[loop])
            )
            for map in maps
        )
        results = zip(op.results, rewriter.insert(new).results, operand_splits[len(op.inputs) :], strict=True)
        return [merge_axes(rewriter, wide, result_splits, old.type) for old, wide, result_splits in results]

    return build


def _whole_splits(op: ExtractSliceOp | InsertSliceOp, whole: Value, splits: Splits, of_part: bool) -> Splits | Declined:
    if of_part:
        return splits_of_whole(op, factors_of(whole), splits)
    return why_slice_cannot_split(op, factors_of(whole), splits) or splits


def _plan_extract_slice(op: ExtractSliceOp, given: Splits, of_part: bool) -> Expansion | Declined:
    if of_part and is_loop_destination(op.source):
        return Declined("the slice is of a loop-carried tensor, whose shape is the loop's")
    splits = _whole_splits(op, op.source, given, of_part)
    if isinstance(splits, Declined):
        return splits

    def build(rewriter: Rewriter) -> list[Value]:
        slice, shape, part_splits = split_slice(rewriter, op, factors_of(op.source), splits)
        part = rewriter.emit(ExtractSliceOp(split_axes(rewriter, op.source, splits), slice, shape))
        return [merge_axes(rewriter, part, part_splits, op.output.type)]

    return build


def _plan_insert_slice(op: InsertSliceOp, given: Splits, of_part: bool) -> Expansion | Declined:
    if is_loop_destination(op.dest):
        return Declined("the destination is a loop-carried tensor, whose shape is the loop's")
    splits = _whole_splits(op, op.dest, given, of_part)
    if isinstance(splits, Declined):
        return splits

    def build(rewriter: Rewriter) -> list[Value]:
        slice, _, part_splits = split_slice(rewriter, op, factors_of(op.dest), splits)
        source, dest = split_axes(rewriter, op.source, part_splits), split_axes(rewriter, op.dest, splits)
        return [merge_axes(rewriter, rewriter.emit(InsertSliceOp(source, dest, slice)), splits, op.output.type)]

    return build


def _plan_pad(op: PadOp, splits: Splits) -> Expansion | Declined:
    padding = op.padding_value
    if padding is None or op.nofold:
        return Declined("the padding is not one value, or the pad is marked nofold")
    if any(as_size(side[axis]) != 0 for axis in splits for side in (op.low, op.high)):
        return Declined("an axis that the reshape splits is padded")

    def build(rewriter: Rewriter) -> list[Value]:
        source, groups = split_axes(rewriter, op.source, splits), groups_of(splits, op.source.type.rank)
        low: list[Size] = [0 if axis in splits else op.low[axis] for axis, group in enumerate(groups) for _ in group]
        high: list[Size] = [0 if axis in splits else op.high[axis] for axis, group in enumerate(groups) for _ in group]
        shape = [
            source.type.shape[member] if axis in splits else op.output.type.shape[axis]
            for axis, group in enumerate(groups)
            for member in group
        ]
        padded = rewriter.emit(PadOp(source, low, high, padding, source.type.with_shape(shape)))
        return [merge_axes(rewriter, padded, splits, op.output.type)]

    return build
