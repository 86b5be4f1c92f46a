"""Moves a slice above the elementwise op that it is taken from, so that the op can fuse with the slice's users."""

from __future__ import annotations

from tensorc.dialects import affine
from tensorc.dialects.linalg import PARALLEL, GenericOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.tensor import ExtractSliceOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Size, Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.loops import loop_index, rebuild_with_loops
from tensorc.transforms.tiling.rescheduling import over_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule


@pattern
def slice_before_producer(op: ExtractSliceOp, rewriter: Rewriter) -> Declined | None:
    """extract_slice(generic(x)) -> generic(extract_slice(x))"""
    producer = op.source.defined_by(GenericOp)
    if producer is None or not producer.is_elementwise or len(producer.results) > 1:
        return Declined("the source is not an elementwise generic with one result")
    if not op.source.has_one_use or producer.block is not op.block:
        return Declined("the producer has other users or is in another block, so its work would be repeated")
    if not producer.is_pure:
        return Declined("the producer's effects would be lost for the elements outside the slice")
    if any(None in map.positions for map in producer.maps):
        return Declined("an operand of the producer has an index that is not one loop")
    if any(_is_about_to_fuse(*read) for read in zip(producer.inputs, producer.input_maps, strict=True)):
        return Declined("the producer is to fuse with its own first, or each slice would pass every op of the chain")

    # The new loops are the axes of the slice's result, and `axes` gives the sliced axis of each old loop.
    axes, kept, slice = producer.init_maps[0].inverse().projected_dims, op.kept_axes, op.slice
    operands, maps = [], []
    for value, map in zip(producer.operands, producer.maps, strict=True):
        sliced = [axes[loop] for loop in map.positions if loop is not None]
        operands.append(_slice_of(rewriter, value, slice, sliced, kept))
        maps.append(AffineMap.projection(len(kept), (kept.index(axis) for axis in sliced if axis in kept)))

    def old_index(loop: int) -> Size:
        axis = axes[loop]
        step = loop_index(rewriter, kept.index(axis)) if axis in kept else 0
        return affine.add(rewriter, slice.offsets[axis], affine.multiply(rewriter, step, slice.strides[axis]))

    sliced_op = rebuild_with_loops(rewriter, producer, operands, maps, [PARALLEL] * len(kept), old_index)
    set_schedule(sliced_op, over_loops(schedule_of(producer), [axes.index(axis) for axis in kept]))
    rewriter.replace(op, sliced_op)
    rewriter.erase(producer)
    return None


def _is_about_to_fuse(value: Value, map: AffineMap) -> bool:
    op = value.defined_by(GenericOp)
    return op is not None and op.is_elementwise and value.has_one_use and map.is_permutation


def _slice_of(rewriter: Rewriter, value: Value, slice: Slice, axes: list[int], kept: list[int]) -> Value:
    """The part of an operand whose axes are sliced like `axes` of the result."""
    if not axes:
        return value
    part = Slice.of(*([values[axis] for axis in axes] for values in slice))
    return rewriter.emit(ExtractSliceOp(value, part, [slice.shape[axis] for axis in axes if axis in kept]))
