"""Whether a structured op can become vector code, and which of its loops become which axes."""

from __future__ import annotations

import math
from typing import NamedTuple

from tensorc.analysis.integers.queries import is_positive, upper_bound
from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.analysis.structured import independent_loops, panel_of
from tensorc.dialects import affine, cf, tensor
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.iree.lowering_config import VECTOR_LOOP
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.dialects.sizes import DimLike, size_key
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import DYNAMIC, ComplexType, is_scalar
from tensorc.rewrite.patterns import Declined

_BODY_OPS = (ElementwiseOp, IndexOp, affine.AffineOp, tensor.ExtractOp, cf.AssertOp, DimLike)
MOST_UNROLLED_POINTS = 32


class VectorPlan(NamedTuple):
    axes: list[int]
    """The loop along each axis of the vectors."""
    shape: list[int]
    dynamic_sizes: dict[int, Size]
    """The extents of the loops that need a mask."""
    unrolled: dict[int, int]
    """The extents of the reduction loops whose points are done one after another."""


def why_body_stays_scalar(op: StructuredOp) -> str | None:
    values = [*op.body.arguments, *(result for inner in op.body for result in inner.results)]
    if any(isinstance(value.type, ComplexType) or not is_scalar(value.type) for value in values):
        return "the body has values that are not real numbers"
    other = next((o for o in op.body.without_terminator() if not (o.is_constant or isinstance(o, _BODY_OPS))), None)
    return f"the body has '{other.name}'" if other else None


def vector_loop(op: StructuredOp) -> int | None:
    """The loop that was chosen for the lanes; failing that, the innermost one of the first init."""
    chosen = op.attributes.get(VECTOR_LOOP)
    if isinstance(chosen, int):
        return chosen
    return next(reversed(parallel_axes(op)), None)


def parallel_axes(op: StructuredOp) -> list[int]:
    """The parallel loops of more than one trip, in the order of the first init's axes."""
    extents, independent = op.static_extents, independent_loops(op)
    written = [loop for map in op.init_maps[:1] for result in map.results for loop in result.dims]
    ordered = list(reversed(dict.fromkeys(reversed(written)))) if op.inits else independent
    return [loop for loop in ordered if loop in independent and extents[loop] != 1]


def why_not_vectors(op: StructuredOp) -> Declined | None:
    """What stands in the way at any sizes."""
    if reason := why_body_stays_scalar(op):
        return Declined(reason)
    extents, axes = op.static_extents, parallel_axes(op)
    if any(extents[loop] != 1 and loop not in axes for loop in op.parallel_loops):
        return Declined("iterations of a parallel loop write the same element")
    if any(map.dims.intersection(loop for loop in op.reduction_loops if extents[loop] != 1) for map in op.init_maps):
        return Declined("an init is indexed by a reduction loop")
    return None


def plan_vectors(op: StructuredOp, most_lanes: int) -> VectorPlan | Declined:
    if not op.is_on_tensors or 0 in op.static_extents:
        return Declined("the op is on memrefs, or has a loop that never runs")
    if declined := why_not_vectors(op):
        return declined
    extents, axes, lanes = op.static_extents, parallel_axes(op), vector_loop(op)
    if lanes in axes or (lanes in op.reduction_loops and extents[lanes] != 1 and may_reorder_reduction(op)):
        axes = [*(loop for loop in axes if loop != lanes), lanes]
    unrolled = {loop: extents[loop] for loop in op.reduction_loops if loop not in axes}
    if DYNAMIC in unrolled.values() or math.prod(unrolled.values()) > MOST_UNROLLED_POINTS:
        return Declined("the reduction is too long to unroll")
    shape, dynamic_sizes = [], dict[int, Size]()
    for loop in axes:
        size = size_key(op.loop_axes(loop)[0]) if extents[loop] == DYNAMIC else extents[loop]
        # With at least one lane on, work that all lanes share may be done unmasked.
        if not isinstance(size, (int, Value)) or (bound := upper_bound(size)) is None or not is_positive(size):
            return Declined("a dynamic extent may be zero, or has no bound")
        shape.append(bound)
        if isinstance(size, Value):
            dynamic_sizes[loop] = size
    if math.prod(shape) > most_lanes:
        return Declined(f"vectors of the shape {shape} would not fit in registers")
    for map in op.init_maps:
        if (panel := panel_of(map)) and panel[0] in axes and shape[axes.index(panel[0])] > panel[1]:
            return Declined("the tile spans several panels of an init")
    return VectorPlan(axes, shape, dynamic_sizes, unrolled)
