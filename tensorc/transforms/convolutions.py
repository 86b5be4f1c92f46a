"""Changes the rank and filter layout of convolutions and pools, which are recognized by their maps alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.dialects import tensor
from tensorc.dialects.linalg import PARALLEL, REDUCTION, GenericOp, StructuredOp, TransposeOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.loops import loop_index, rebuild_with_loops, renumbered_loops
from tensorc.transforms.specialization import named_op_for
from tensorc.transforms.tiling.rescheduling import over_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule

FILTER_LAYOUTS = ("fhwc", "hwfc")


class Window(NamedTuple):
    """An axis of the image that is indexed by `position * stride + offset * dilation`."""

    position: int
    offset: int


def windows_of(op: StructuredOp) -> list[Window]:
    """The windows of a convolution or pool: an op on tensors with an image, a filter and one init."""
    if op.num_inputs < 2 or len(op.inits) != 1 or not op.is_on_tensors:
        return []
    image, *others = op.indexing_maps
    if not all(map.is_projected_permutation for map in others):
        return []
    windows = []
    for result in image.results:
        loops = sorted(result.dims, key=lambda loop: op.iterator_types[loop] == REDUCTION)
        if [op.iterator_types[loop] for loop in loops] == [PARALLEL, REDUCTION]:
            windows.append(Window(*loops))
    return windows


@pattern
def drop_unit_window(op: StructuredOp, rewriter: Rewriter, *, any_rank: bool) -> Declined | None:
    """conv_2d(image, filter : 1xK, init : 1xW) -> insert_slice(conv_1d(slices of each), init)"""
    windows, extents = windows_of(op), op.static_extents
    if len(windows) < 2 or not (any_rank or len(windows) == op.num_inputs == 2):
        return Declined("not a plain convolution or pool with two windows, on tensors")
    unit = next((window for window in windows if extents[window.position] == extents[window.offset] == 1), None)
    if unit is None:
        return Declined("no window has both one position and a filter of size 1")

    kept = [loop for loop in range(op.num_loops) if loop not in unit]
    parts = [_part_without(rewriter, *access, unit) for access in zip(op.operands, op.indexing_maps, strict=True)]
    lower = _over_loops(rewriter, op, kept, [part.value for part in parts], [part.map for part in parts])
    named = None if isinstance(op, GenericOp) else named_op_for(lower)
    if named:
        rewriter.replace(lower, named)
    result = (named or lower).result
    rewriter.replace(op, rewriter.emit(tensor.InsertSliceOp(result, op.inits[0], parts[-1].slice)))
    return None


class _Part(NamedTuple):
    value: Value
    map: AffineMap
    slice: Slice


def _part_without(rewriter: Rewriter, value: Value, map: AffineMap, window: Window) -> _Part:
    """An operand without the axes that only the window's loops index."""
    dropped = [axis for axis, result in enumerate(map.results) if result.dims and result.dims <= set(window)]
    origin, sizes = map.evaluate([0] * map.num_dims), sizes_of(rewriter, value)
    axes = range(value.type.rank)
    slice = Slice.of(
        [origin[axis] if axis in dropped else 0 for axis in axes],
        [1 if axis in dropped else sizes[axis] for axis in axes],
    )
    if dropped:
        shape = [slice.shape[axis] for axis in axes if axis not in dropped]
        value = rewriter.emit(tensor.ExtractSliceOp(value, slice, shape))
    return _Part(value, AffineMap(map.num_dims, (map.results[axis] for axis in axes if axis not in dropped)), slice)


def _over_loops(
    rewriter: Rewriter, op: StructuredOp, kept: Sequence[int], operands: Sequence[Value], maps: Sequence[AffineMap]
) -> GenericOp:
    """A generic that takes over `op`'s body, with the loops `kept`, in that order. `maps` are from the old loops."""
    loops = AffineMap(len(kept), renumbered_loops(op.num_loops, kept))
    generic = rebuild_with_loops(
        rewriter,
        op,
        operands,
        [map.compose(loops) for map in maps],
        [op.iterator_types[loop] for loop in kept],
        lambda loop: loop_index(rewriter, kept.index(loop)) if loop in kept else 0,
    )
    set_schedule(generic, over_loops(schedule_of(op), kept))
    return generic


@pattern
def move_filter_channels_last(op: StructuredOp, rewriter: Rewriter, *, layout: str) -> Declined | None:
    """conv(image, filter : HxWxCxF) -> conv(image, transpose(filter) : FxHxWxC)"""
    windows = windows_of(op)
    if not windows:
        return Declined("not a convolution on tensors")
    image, filter, init = op.indexing_maps[0], op.indexing_maps[1], op.indexing_maps[-1]
    roles = "".join(_filter_role(loop, image, init, windows) for loop in filter.projected_dims)
    if "f" not in roles.partition("c")[2]:
        return Declined("no input channel of the filter comes before an output channel")
    batch = init.dims - filter.dims
    if image.positions[0] in filter.dims - init.dims and any(loop in batch for loop in image.positions):
        return Declined("the image's channels come before its batch, so the two would be read in different orders")
    if all(op.static_extents[window.offset] == 1 for window in windows):
        return Declined("the filter has one tap, so the op is a matrix product")

    ranking = "g" + layout.replace("h", "")
    permutation = sorted(range(len(roles)), key=lambda axis: ranking.index(roles[axis]))
    source, filter_loops = op.inputs[1], [filter.projected_dims[axis] for axis in permutation]
    sizes = sizes_of(rewriter, source)
    empty = rewriter.emit(tensor.EmptyOp([sizes[axis] for axis in permutation], source.type.element))
    operands, maps = list(op.operands), list(op.indexing_maps)
    operands[1] = rewriter.emit(TransposeOp(source, empty, permutation))
    maps[1] = AffineMap.projection(op.num_loops, filter_loops)
    # The reductions follow the filter's new order, so that the innermost runs along its rows.
    reductions = [loop for loop in filter_loops if loop in op.reduction_loops]
    order = [loop for loop in range(op.num_loops) if loop not in reductions] + reductions
    rewriter.replace(op, _over_loops(rewriter, op, order, operands, maps))
    return None


def _filter_role(loop: int, image: AffineMap, init: AffineMap, windows: Sequence[Window]) -> str:
    """`w` for a window, `c` for an input channel, `f` for an output channel, and `g` for a group."""
    if any(loop in window for window in windows):
        return "w"
    return "c" if loop not in init.dims else "g" if loop in image.dims else "f"
