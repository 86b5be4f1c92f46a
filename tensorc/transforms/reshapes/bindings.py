"""Folds reshapes into the loads and stores of a dispatch, by seeing the binding or buffer in another shape."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from tensorc.dialects import affine, arith, memref
from tensorc.dialects.iree.dispatch_tensor import (
    DispatchAccessOp,
    DispatchLoadOp,
    DispatchStoreOp,
    LoadFromBufferOp,
    StoreToBufferOp,
)
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.shaped import Reassociation, Slice, dynamic_values
from tensorc.dialects.tensor import CollapseShapeOp, ExpandShapeOp, cast
from tensorc.ir.operation import Size, Value, static_size
from tensorc.ir.types import DYNAMIC, MemRefType
from tensorc.rewrite.patterns import Declined, Pattern, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.axes import Factor, Splits, build_factor, factors_of, split_sizes, splits_between
from tensorc.transforms.reshapes.bitcasts import BITCAST_BINDING_PATTERNS
from tensorc.transforms.reshapes.propagation import place_for_expanded
from tensorc.transforms.reshapes.slices import (
    covers_axis,
    groups_of_whole,
    merge_slice,
    merged_size,
    split_slice,
    splits_of_whole,
    why_slice_cannot_merge,
)

_View = tuple[Value, list[Value], Slice]
"""A binding, its dynamic sizes, and a slice of it: the operands of a load or store."""

ANY_SLICE_HELP = "Unlike IREE, also fold into a partial load, and into any partial or dynamic store that allows it."

_NOT_A_SUBSPAN = Declined("the binding is not a subspan, so its shape is fixed by the function's signature")
_PARTIAL = Declined("the access takes only a part of the binding, and any-slice is off")


def takes_whole_binding(access: DispatchAccessOp) -> bool:
    return all(covers_axis(access.slice, axis, size) for axis, size in enumerate(access.whole_sizes))


def _reshaped_view(rewriter: Rewriter, access: DispatchAccessOp, sizes: Sequence[Size], slice: Slice) -> _View:
    subspan = access.binding.defined_by(SubspanOp)
    assert subspan is not None
    type, dynamic = access.binding.type.with_shape(map(static_size, sizes)), dynamic_values(sizes)
    reshaped = SubspanOp.create([subspan.byte_offset, dynamic], [type], **subspan.properties)
    reshaped.attributes.update(subspan.attributes)
    rewriter.insert(reshaped)
    if all(size.dominates(subspan) for size in dynamic):
        reshaped.move_before(subspan)
    return reshaped.output, dynamic, slice


def binding_splits(access: DispatchAccessOp, part_splits: Splits) -> Splits | Declined:
    """The splits of the binding under which the loaded or stored tensor splits as given."""
    if not access.binding.defined_by(SubspanOp):
        return _NOT_A_SUBSPAN
    return splits_of_whole(access, access.whole_sizes, part_splits)


def _split_view(rewriter: Rewriter, access: DispatchAccessOp, splits: Splits) -> tuple[_View, list[int]]:
    splits = {axis: tuple(build_factor(rewriter, factor) for factor in factors) for axis, factors in splits.items()}
    slice, shape, _ = split_slice(rewriter, access, access.whole_sizes, splits)
    return _reshaped_view(rewriter, access, split_sizes(rewriter, access.whole_sizes, splits), slice), shape


def _unknowns(factors: Sequence[Factor]) -> int:
    return sum(not isinstance(factor, int) for factor in factors)


def _sized_by_binding(rewriter: Rewriter, access: DispatchAccessOp, splits: Splits) -> Splits:
    """Gets the one unknown size of each split from the binding's size, so that no tensor is kept for its shape."""
    sized = dict(splits)
    for axis, factors in splits.items():
        known, whole = math.prod(factor for factor in factors if isinstance(factor, int)), access.whole_sizes[axis]
        if _unknowns(factors) == 1 and known and isinstance(whole, Value):
            # The division is exact. These are the two ways in which IREE spells it.
            if isinstance(access, DispatchStoreOp) and not access.drops_axes:
                size = arith.index_value(rewriter, affine.ceil_divide(rewriter, whole, known))
            else:
                size = rewriter.emit(arith.DivSIOp(whole, arith.index_value(rewriter, known)))
            sized[axis] = tuple(factor if isinstance(factor, int) else size for factor in factors)
    return sized


def _binding_groups(access: DispatchAccessOp, part_groups: Reassociation) -> Reassociation | Declined:
    if not access.binding.defined_by(SubspanOp):
        return _NOT_A_SUBSPAN
    groups = groups_of_whole(access, part_groups)
    return why_slice_cannot_merge(access.slice, access.whole_sizes, groups) or groups


def _merged_view(rewriter: Rewriter, access: DispatchAccessOp, groups: Reassociation) -> _View:
    whole = access.whole_sizes
    sizes = [merged_size(rewriter, [whole[axis] for axis in group]) for group in groups]
    slice = merge_slice(rewriter, access.slice, whole, groups)
    # One value for a size of both shows later passes that the access takes the whole axis.
    is_covered = [all(covers_axis(access.slice, axis, whole[axis]) for axis in group) for group in groups]
    lengths = (
        size if covered and isinstance(size, Value) and isinstance(length, Value) else length
        for size, length, covered in zip(sizes, slice.sizes, is_covered, strict=True)
    )
    return _reshaped_view(rewriter, access, sizes, slice._replace(sizes=tuple(lengths)))


def _only_drops_unit_axes(wide: Value, groups: Reassociation) -> bool:
    return not splits_between(wide, groups, ignore_unit_dims=True)


@pattern
def fold_collapse_into_load(op: CollapseShapeOp, rewriter: Rewriter, *, any_slice: bool) -> Declined | None:
    """collapse(load(binding)) -> load(collapsed binding), or a load that drops the unit axes itself"""
    load = op.source.defined_by(DispatchLoadOp)
    if load is None:
        return Declined("the source is not a dispatch tensor load")
    if not (any_slice or takes_whole_binding(load)):
        return _PARTIAL
    groups = _binding_groups(load, op.groups)
    # The new load takes the old one's place, since a store between the two may change the binding.
    if not isinstance(groups, Declined):
        view = _merged_view(rewriter.before(load), load, groups)
    elif _only_drops_unit_axes(op.source, op.groups):
        view = load.binding, load.binding_sizes, load.slice
    else:
        return groups
    rewriter.replace(op, rewriter.before(load).insert(DispatchLoadOp(*view, op.output.type.shape)))
    return None


@pattern
def fold_expand_into_load(op: ExpandShapeOp, rewriter: Rewriter, *, any_slice: bool) -> Declined | None:
    """expand(load(binding)) -> load(expanded binding)"""
    load, part_splits = op.source.defined_by(DispatchLoadOp), splits_between(op.output, op.groups)
    if load is None or not part_splits:
        return Declined("the source is not a dispatch tensor load with an axis to split")
    if not (any_slice or takes_whole_binding(load)):
        return _PARTIAL
    splits = binding_splits(load, part_splits)
    if isinstance(splits, Declined):
        return splits
    place = place_for_expanded(load, op, part_splits)
    if isinstance(place, Declined):
        return place
    rewriter.before(place)
    view, shape = _split_view(rewriter, load, splits if any_slice else _sized_by_binding(rewriter, load, splits))
    rewriter.replace(op, cast(rewriter, rewriter.emit(DispatchLoadOp(*view, shape)), op.output.type))
    return None


@pattern
def fold_collapse_into_store(op: DispatchStoreOp, rewriter: Rewriter, *, any_slice: bool) -> Declined | None:
    """store(collapse(x), binding) -> store(x, expanded binding)"""
    collapse = op.value.defined_by(CollapseShapeOp)
    if collapse is None or not collapse.groups:
        return Declined("the value is not a collapse with an axis to split")
    splits = binding_splits(op, splits_between(collapse.source, collapse.groups))
    if isinstance(splits, Declined):
        return splits
    if not any_slice and any(_unknowns(factors) > 1 for factors in splits.values()):
        return Declined("an axis of the binding would split into several dynamic sizes, and any-slice is off")
    view, shape = _split_view(rewriter, op, splits if any_slice else _sized_by_binding(rewriter, op, splits))
    rewriter.replace(op, DispatchStoreOp(cast(rewriter, collapse.source, op.value.type.with_shape(shape)), *view))
    return None


@pattern
def fold_expand_into_store(op: DispatchStoreOp, rewriter: Rewriter, *, any_slice: bool) -> Declined | None:
    """store(expand(x), binding) -> store(x, collapsed binding), or a store that adds the unit axes itself"""
    expand = op.value.defined_by(ExpandShapeOp)
    if expand is None:
        return Declined("the value is not an expansion")
    if not (any_slice or takes_whole_binding(op)):
        return _PARTIAL
    groups = _binding_groups(op, expand.groups)
    if not isinstance(groups, Declined):
        view = _merged_view(rewriter, op, groups)
    elif _only_drops_unit_axes(op.value, expand.groups):
        view = op.binding, op.binding_sizes, op.slice
    else:
        return groups
    rewriter.replace(op, DispatchStoreOp(expand.source, *view))
    return None


def _why_buffer_cannot_follow(buffer: Value, tensor: Value, merged: Reassociation) -> Declined | None:
    """Why a buffer that holds `tensor` can't be reshaped like it, with the groups in `merged` becoming one axis."""
    type = buffer.type
    assert isinstance(type, MemRefType)
    if type.shape != tensor.type.shape:
        return Declined(f"{type} and {tensor.type} differ in which sizes are static")
    for group in merged if type.layout else ():
        axes = [axis for axis in group if type.shape[axis] != 1]
        for outer, inner in pairwise(axes):
            size, stride = type.shape[inner], type.strides[inner]
            if DYNAMIC in (size, stride) or type.strides[outer] != size * stride:
                return Declined(f"the axes {list(group)} of {type} are not provably contiguous")
    return None


def _expanded_buffer(rewriter: Rewriter, buffer: Value, groups: Reassociation, like: Value) -> Value:
    sizes = split_sizes(rewriter, factors_of(buffer), splits_between(like, groups)) if groups else like.type.shape
    return rewriter.emit(memref.ExpandShapeOp(buffer, groups, sizes))


@pattern
def fold_reshape_into_buffer_load(op: CollapseShapeOp | ExpandShapeOp, rewriter: Rewriter) -> Declined | None:
    """reshape(load_from_buffer(buffer)) -> load_from_buffer(reshape(buffer))"""
    load = op.source.defined_by(LoadFromBufferOp)
    if load is None:
        return Declined("the source is not a load_from_buffer")
    merged = op.groups if isinstance(op, CollapseShapeOp) else ()
    if declined := _why_buffer_cannot_follow(load.buffer, op.source, merged):
        return declined
    if isinstance(op, CollapseShapeOp):
        buffer = rewriter.before(load).emit(memref.CollapseShapeOp(load.buffer, op.groups))
    else:
        place = place_for_expanded(load, op, splits_between(op.output, op.groups))
        if isinstance(place, Declined):
            return place
        buffer = _expanded_buffer(rewriter.before(place), load.buffer, op.groups, op.output)
    rewriter.replace(op, rewriter.insert(LoadFromBufferOp(buffer)))
    return None


@pattern
def fold_reshape_into_buffer_store(op: StoreToBufferOp, rewriter: Rewriter) -> Declined | None:
    """store_to_buffer(reshape(x), buffer) -> store_to_buffer(x, inverse reshape(buffer))"""
    reshape = op.value.defining_op
    if not isinstance(reshape, (CollapseShapeOp, ExpandShapeOp)):
        return Declined("the value is not a reshape")
    merges = isinstance(reshape, ExpandShapeOp)
    if declined := _why_buffer_cannot_follow(op.buffer, op.value, reshape.groups if merges else ()):
        return declined
    if merges:
        buffer = rewriter.emit(memref.CollapseShapeOp(op.buffer, reshape.groups))
    else:
        buffer = _expanded_buffer(rewriter, op.buffer, reshape.groups, reshape.source)
    rewriter.replace(op, StoreToBufferOp(reshape.source, buffer))
    return None


def binding_patterns(any_slice: bool = True) -> list[Pattern]:
    accesses = (fold_collapse_into_load, fold_expand_into_load, fold_collapse_into_store, fold_expand_into_store)
    buffers = (fold_reshape_into_buffer_load, fold_reshape_into_buffer_store)
    return [*(fold.bind(any_slice=any_slice) for fold in accesses), *buffers, *BITCAST_BINDING_PATTERNS]
