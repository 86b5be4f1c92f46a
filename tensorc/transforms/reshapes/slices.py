"""Restates a slice for a tensor whose axes have been split or merged."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.integers.queries import known_factor
from tensorc.dialects import affine
from tensorc.dialects.arith import as_size, index_value
from tensorc.dialects.shaped import Reassociation, Slice, SliceLike
from tensorc.dialects.sizes import size_key
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, static_size
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.reshapes.axes import Factor, Splits, build_factor, groups_of, linearize


class SplitSlice(NamedTuple):
    slice: Slice
    shape: list[int]
    """The shape of the part, without the axes that the slice drops."""
    part_splits: Splits


def covers_axis(slice: Slice, axis: int, whole: Factor) -> bool:
    offset, size, stride = (values[axis] for values in slice)
    return as_size(offset) == 0 and as_size(stride) == 1 and size_key(size) == size_key(whole)


def _row_length(factors: Sequence[Factor], pivot: int) -> int | None:
    """The elements in one step along `pivot`, where they are known and only unit axes lie outside it."""
    inner = [factor for factor in factors[pivot + 1 :] if isinstance(factor, int) and factor > 0]
    is_known = len(inner) == len(factors) - pivot - 1
    return math.prod(inner) if is_known and all(factor == 1 for factor in factors[:pivot]) else None


def _takes_whole_rows(slice: Slice, axis: int, row: int) -> bool:
    offset, size, stride = (values[axis] for values in slice)
    return as_size(stride) == 1 and known_factor(offset) % row == 0 and known_factor(size) % row == 0


def _pivot(slice: Slice, axis: int, factors: Sequence[Factor]) -> tuple[int, int] | None:
    """The one new axis of which the slice takes a part, and its row length."""
    rows = ((pivot, _row_length(factors, pivot)) for pivot in range(len(factors)))
    return next(((pivot, row) for pivot, row in rows if row and _takes_whole_rows(slice, axis, row)), None)


def _misaligned(axis: int) -> Declined:
    return Declined(f"the slice of axis {axis} is not provably a whole number of the rows that the reshape makes")


def splits_of_whole(op: SliceLike, whole: Sequence[Factor], part_splits: Splits) -> Splits | Declined:
    """The splits of a tensor of the sizes `whole` under which the op's part splits as given."""
    splits, slice = {}, op.slice
    for part_axis, factors in part_splits.items():
        axis = op.kept_axes[part_axis]
        size = whole[axis]
        if covers_axis(slice, axis, size):
            splits[axis] = factors
            continue
        for pivot in range(len(factors)):
            row = _row_length(factors, pivot)
            if (
                row
                and _takes_whole_rows(slice, axis, row)
                and (row == 1 or (isinstance(size, int) and size % row == 0))
            ):
                splits[axis] = (*factors[:pivot], size // row if isinstance(size, int) else size, *factors[pivot + 1 :])
                break
        else:
            return _misaligned(axis)
    return splits


def why_slice_cannot_split(op: SliceLike, whole: Sequence[Factor], splits: Splits) -> Declined | None:
    slice = op.slice
    for axis, factors in splits.items():
        if not covers_axis(slice, axis, whole[axis]) and _pivot(slice, axis, factors) is None:
            return _misaligned(axis)
    return None


def split_slice(builder: Builder, op: SliceLike, whole: Sequence[Factor], splits: Splits) -> SplitSlice:
    """The op's slice after the splits, which `why_slice_cannot_split` must allow."""
    offsets: list[Size] = []
    sizes: list[Size] = []
    strides: list[Size] = []
    for axis, (offset, size, stride) in enumerate(zip(*op.slice, strict=True)):
        new_sizes = [build_factor(builder, factor) for factor in splits.get(axis, (size,))]
        new_offsets: list[Size] = [0] * len(new_sizes) if axis in splits else [offset]
        if axis in splits and not covers_axis(op.slice, axis, whole[axis]):
            found = _pivot(op.slice, axis, splits[axis])
            assert found is not None
            pivot, row = found
            new_offsets[pivot] = affine.floor_divide(builder, offset, row)
            rows = affine.floor_divide(builder, size, row)
            new_sizes[pivot] = rows if isinstance(size, int) else index_value(builder, rows)
        offsets += new_offsets
        sizes += new_sizes
        strides += [stride] * len(new_sizes)
    groups = groups_of(splits, len(whole))
    kept = [[sizes[member] for member in groups[axis]] for axis in op.kept_axes]
    part_splits: Splits = {axis: tuple(group) for axis, group in enumerate(kept) if len(group) > 1}
    shape = [static_size(size) for group in kept for size in group]
    return SplitSlice(Slice.of(offsets, sizes, strides), shape, part_splits)


def groups_of_whole(op: SliceLike, part_groups: Reassociation) -> Reassociation:
    """The groups of the whole's axes that merge as the part's do, with any dropped axes that lie within one."""
    kept, groups, axis = op.kept_axes, [], 0
    ends = {kept[group[0]]: kept[group[-1]] for group in part_groups}
    while axis < op.whole_type.rank:
        groups.append(tuple(range(axis, ends.get(axis, axis) + 1)))
        axis = groups[-1][-1] + 1
    return tuple(groups)


def why_slice_cannot_merge(slice: Slice, whole: Sequence[Factor], groups: Reassociation) -> Declined | None:
    for group in groups:
        spanned = [axis for axis in group if slice.sizes[axis] != 1]
        if len(group) > 1 and spanned:
            inner_are_whole = all(covers_axis(slice, axis, whole[axis]) for axis in group if axis > spanned[0])
            if not inner_are_whole or as_size(slice.strides[spanned[0]]) != 1:
                return Declined(f"the slice of the axes {list(group)} is not contiguous")
    return None


def merged_size(builder: Builder, sizes: Sequence[Size]) -> Size:
    """The product, which is dynamic if any of `sizes` is, as a collapse's type has it."""
    product = affine.multiply(builder, *sizes)
    return product if all(isinstance(size, int) for size in sizes) else index_value(builder, product)


def merge_slice(builder: Builder, slice: Slice, whole: Sequence[Size], groups: Reassociation) -> Slice:
    """The slice after the groups are merged, which `why_slice_cannot_merge` must allow."""
    return Slice.of(
        [linearize(builder, [slice.offsets[a] for a in group], [whole[a] for a in group]) for group in groups],
        [merged_size(builder, [slice.sizes[axis] for axis in group]) for group in groups],
        [slice.strides[group[0]] if len(group) == 1 else 1 for group in groups],
    )
