"""Cuts a structured op in two along one loop."""

from __future__ import annotations

from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.dialects import affine, tensor
from tensorc.dialects.arith import as_size
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Size
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.levels import keeps_order
from tensorc.transforms.tiling.loops import GivenLoop, apply_update
from tensorc.transforms.tiling.parts import build_part, destinations_of, loop_extents, why_not_sliceable
from tensorc.transforms.tiling.tiles import Span


def split(op: Op, loop: int, point: Size) -> list[Op] | Declined:
    """Gives the op for the steps before `point` and that for the rest, or `op` alone if no rest is known to be left."""
    point = as_size(point)
    if not isinstance(op, StructuredOp):
        return Declined("only applies to structured ops")
    if not 0 <= loop < op.num_loops:
        return Declined(f"dimension {loop} does not exist in target op")
    if point <= 0 if isinstance(point, int) else not point.dominates(op):
        return Declined("the split point is not positive, or is not defined before the op")
    if isinstance(point, int) and 0 <= op.static_extents[loop] <= point:
        return [op]
    if declined := why_not_sliceable(op, loop, None):
        return declined
    if loop in op.reduction_loops and not (may_reorder_reduction(op) or keeps_order(op, [GivenLoop(loop, 0, point)])):
        return Declined("the parts would reorder a reduction with no known combiner")
    rewriter, parts = Rewriter().before(op), []
    extents, results = loop_extents(rewriter, op), destinations_of(rewriter, op)
    size = affine.minimum(rewriter, point, extents[loop])
    for span in (Span(0, size), Span(size, affine.subtract(rewriter, extents[loop], size))):
        part, updates = build_part(rewriter, op, {loop: span}, extents, results)
        results = [apply_update(rewriter, *pair) for pair in zip(updates, results, strict=True)]
        parts.append(part)
    rewriter.replace(op, [tensor.cast(rewriter, *pair) for pair in zip(results, op.result_types, strict=True)])
    return parts
