"""Describes how axes are split or dropped, and builds the reshapes that do it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tensorc.dialects import affine, arith
from tensorc.dialects.shaped import Reassociation, collapsed_shape
from tensorc.dialects.size_tracing import trace_size
from tensorc.dialects.sizes import dim_op
from tensorc.dialects.tensor import CollapseShapeOp, ExpandShapeOp, cast
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value, static_size
from tensorc.ir.types import DYNAMIC, Type

Factor = Size | tuple[Value, int]
"""A size, or the tensor axis that has it, so that a pattern can name it before it may build anything."""

Splits = dict[int, tuple[Factor, ...]]
"""For each axis that becomes several, their sizes from the outermost in."""


def factors_of(value: Value) -> list[Factor]:
    return [(value, axis) if size == DYNAMIC else size for axis, size in enumerate(value.type.shape)]


def build_factor(builder: Builder, factor: Factor) -> Size:
    """The size, as a value wherever the axis is dynamic, so that types and `size_key` stay as they were."""
    if not isinstance(factor, tuple):
        return factor
    size = trace_size(*factor)
    if isinstance(size, tuple):
        return builder.insert(dim_op(size[0], arith.index_value(builder, size[1]))).output
    return arith.index_value(builder, size)


def splits_between(wide: Value, groups: Reassociation, ignore_unit_dims: bool = False) -> Splits:
    """How a reshape's narrow side splits into `wide`."""
    factors = factors_of(wide)
    members = ([factors[axis] for axis in group if not (ignore_unit_dims and factors[axis] == 1)] for group in groups)
    return {axis: tuple(group) for axis, group in enumerate(members) if len(group) > 1}


def groups_of(splits: Splits, rank: int) -> Reassociation:
    """The axes that each of `rank` axes becomes."""
    groups, start = [], 0
    for axis in range(rank):
        count = len(splits[axis]) if axis in splits else 1
        groups.append(tuple(range(start, start + count)))
        start += count
    return tuple(groups)


def groups_by_owner(owners: Sequence[int | None]) -> Reassociation:
    """Groups wide axes by the narrow axis that owns each. A unit axis with no owner joins a neighbour."""
    groups: dict[int, list[int]] = {owner: [] for owner in owners if owner is not None}
    current = next(iter(groups), None)
    for axis, owner in enumerate(owners):
        current = current if owner is None else owner
        if current is not None:
            groups[current].append(axis)
    return tuple(map(tuple, groups.values()))


def split_sizes(builder: Builder, factors: Sequence[Factor], splits: Splits) -> list[Size]:
    """The sizes of a shape after the splits."""
    return [build_factor(builder, part) for axis, whole in enumerate(factors) for part in splits.get(axis, (whole,))]


def split_axes(builder: Builder, value: Value, splits: Splits) -> Value:
    if not splits:
        return value
    groups, sizes = groups_of(splits, value.type.rank), split_sizes(builder, factors_of(value), splits)
    # Operands of one op may differ in which of their equal sizes are static.
    value = cast(builder, value, value.type.with_shape(collapsed_shape([static_size(size) for size in sizes], groups)))
    return builder.emit(ExpandShapeOp(value, groups, sizes))


def merge_axes(builder: Builder, value: Value, splits: Splits, type: Type) -> Value:
    """Undoes `split_axes` of a value of `type`."""
    merged = builder.emit(CollapseShapeOp(value, groups_of(splits, type.rank))) if splits else value
    return cast(builder, merged, type)


def unit_axes(type: Type) -> list[int]:
    return [axis for axis, size in enumerate(type.shape) if size == 1]


def _groups_without(axes: Collection[int], rank: int) -> Reassociation:
    return groups_by_owner([None if axis in axes else axis for axis in range(rank)])


def drop_axes(builder: Builder, value: Value, axes: Collection[int]) -> Value:
    """`value` without some of its unit axes."""
    return builder.emit(CollapseShapeOp(value, _groups_without(axes, value.type.rank))) if axes else value


def restore_axes(builder: Builder, value: Value, axes: Collection[int]) -> Value:
    """Undoes `drop_axes`."""
    if not axes:
        return value
    rank, kept = value.type.rank + len(axes), iter(factors_of(value))
    sizes = [1 if axis in axes else build_factor(builder, next(kept)) for axis in range(rank)]
    return builder.emit(ExpandShapeOp(value, _groups_without(axes, rank), sizes))


def linearize(builder: Builder, indices: Sequence[Size], sizes: Sequence[Size]) -> Size:
    """The row-major position of `indices` in a shape."""
    position = indices[0]
    for index, size in zip(indices[1:], sizes[1:], strict=True):
        position = affine.add(builder, affine.multiply(builder, position, size), index)
    return position
