"""Puts an op's loops in the order of memory, since tiling nests them as they stand."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.analysis.structured import independent_loops, is_weight
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.rescheduling import over_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule
from tensorc.transforms.tiling.sharing import is_tileable


@pattern
def order_loops(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """The parallel loops follow the result. Then the reduction loops follow the input that is least like a filter."""
    if not op.inits or not is_tileable(op):
        return Declined("the op has no result, or uses memory")
    if independent_loops(op) != op.parallel_loops:
        return Declined("iterations of a parallel loop write the same element")
    order, reductions = _along(op.init_maps[0], op.parallel_loops), op.reduction_loops
    if reductions and may_reorder_reduction(op) and (read := [i for i in range(op.num_inputs) if op.reads(i)]):
        lead = max(read, key=lambda i: (not is_weight(op.inputs[i]), len(op.maps[i].dims)))
        reductions = _along(op.maps[lead], reductions)
    order += reductions
    if order == sorted(order):
        return Declined("the loops are in that order already")
    _reorder(op, order)
    rewriter.modified(op)
    return None


def interchange(op: Op, order: Sequence[int]) -> GenericOp | Declined:
    """Gives a generic these of its loops, outermost first. It is changed in place."""
    if not isinstance(op, GenericOp):
        return Declined("the op is not a 'linalg.generic'; generalize it first")
    if sorted(order) != list(range(op.num_loops)):
        return Declined(f"the order {list(order)} doesn't permute the op's {op.num_loops} loops")
    if [loop for loop in order if loop in op.reduction_loops] != op.reduction_loops and not may_reorder_reduction(op):
        return Declined("that would reorder a reduction with no known combiner")
    _reorder(op, list(order))
    return op


def _reorder(op: GenericOp, order: list[int]) -> None:
    """Gives the op these of its old loops, outermost first."""
    set_schedule(op, over_loops(schedule_of(op), order))
    old_loops = AffineMap.projection(op.num_loops, order).inverse()
    op.maps = tuple(map.compose(old_loops) for map in op.maps)
    op.iterators = tuple(op.iterators[loop] for loop in order)
    for index in op.index_ops:
        index.loop = order.index(index.loop)


def _along(map: AffineMap, loops: list[int]) -> list[int]:
    """The loops by the last axis that each indexes. Those that index none come first."""
    last_axis = {loop: axis for axis, result in enumerate(map.results) for loop in result.dims}
    return sorted(loops, key=lambda loop: last_axis.get(loop, -1))
