"""Vectorizes one op with the vector sizes given, masking the lanes beyond its extents."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.integers.queries import is_positive, upper_bound
from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.dialects import arith, cf, tensor, vector
from tensorc.dialects.linalg import RelayoutOp, StructuredOp
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC, spell_sizes
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.relayouts import lower_relayout
from tensorc.transforms.vector_legality import MOST_UNROLLED_POINTS, VectorPlan, parallel_axes, why_not_vectors
from tensorc.transforms.vectorization.vectorizer import build_vector_ops

_MOST_LANES = 1 << 24
_MOST_ORDERED_POINTS = 1024
"""Of a reduction whose order must stay, and whose points are therefore done one after another."""


def vectorize(op: Op, sizes: Sequence[int] = ()) -> list[Op] | Declined:
    """Replaces a structured op, a pad, a pack or an unpack by vector ops, and gives the new ops.

    `sizes` has the lanes for each loop, and is needed where an extent is dynamic. If that may exceed its lanes, the
    program asserts that it doesn't.
    """
    block, before, after = op.block, op.previous, op.next
    if declined := _vectorize(op, sizes):
        return declined
    new, each = [], before.next if before else block.first
    while each is not None and each is not after:
        new.append(each)
        each = each.next
    return new


def _vectorize(op: Op, sizes: Sequence[int]) -> Declined | None:
    if isinstance(op, StructuredOp):
        return _vectorize_structured(op, sizes)
    if isinstance(op, tensor.PadOp):
        return _vectorize_pad(op, sizes)
    if not isinstance(op, RelayoutOp) or not op.results:
        return Declined("Unsupported Op, cannot vectorize")
    if not (op.source.type.is_static and op.dest.type.is_static):
        return Declined("a pack or unpack of dynamic sizes must be lowered first")
    for part in lower_relayout(op):
        if isinstance(part, (StructuredOp, tensor.PadOp)):
            _vectorize(part, ())
    return None


def _lanes_for(extents: Sequence[int], sizes: Sequence[int]) -> Sequence[int] | Declined:
    if not sizes:
        sizes = extents
        if DYNAMIC in extents:
            return Declined("an extent is dynamic, and no vector sizes are given")
    if len(sizes) != len(extents) or any(size < max(extent, 1) for size, extent in zip(sizes, extents, strict=True)):
        return Declined(
            f"the vector sizes are {list(sizes)} and the extents {spell_sizes(extents)}, but each loop needs a"
            " size that is positive and no less than its extent"
        )
    if math.prod(sizes) > _MOST_LANES:
        return Declined(f"a vector would have more than {_MOST_LANES} lanes")
    return sizes


def _assert_fits(builder: Builder, size: Size, lanes: int) -> None:
    if (bound := upper_bound(size)) is None or bound > lanes:
        fits = builder.emit(arith.CmpIOp("sle", *arith.index_values(builder, [size, lanes])))
        builder.insert(cf.AssertOp(fits, f"an extent exceeds its vector size of {lanes}"))


def _vectorize_structured(op: StructuredOp, sizes: Sequence[int]) -> Declined | None:
    static, is_plain = op.static_extents, all(map.is_projected_permutation for map in op.indexing_maps)
    lanes = _lanes_for(static, sizes)
    if isinstance(lanes, Declined):
        return lanes
    if declined := why_not_vectors(op):
        return declined
    if not (op.is_on_tensors or is_plain):
        return Declined("an operand is a memref that is not indexed by distinct loops")
    if not all(result.is_linear for map in op.init_maps for result in map.results):
        return Declined("an init lies in panels")
    axes, reduced = parallel_axes(op), [loop for loop in op.reduction_loops if static[loop] != 1]
    points = DYNAMIC if any(static[k] == DYNAMIC for k in reduced) else math.prod(static[k] for k in reduced)
    # A short contraction is a chain of multiply-adds on the result's vector, which is what a register tile needs.
    is_chain = bool(axes) and is_contraction(op) and 0 < points <= MOST_UNROLLED_POINTS
    if may_reorder_reduction(op) and not is_chain:
        axes += reduced
    elif not 0 < points <= _MOST_ORDERED_POINTS:
        return Declined("the reduction has no known combiner, and is too long to do point by point")
    rewriter = Rewriter().before(op)
    extents = op.extents(rewriter)
    # Work that all lanes share is done unmasked, so it must be harmless where no lane is on.
    is_harmless = is_plain and not any(isinstance(inner, (tensor.ExtractOp, cf.AssertOp)) for inner in op.body)
    if not is_harmless and not all(map(is_positive, extents)):
        rewriter.erase_if_dead(*(extent.defining_op for extent in extents if isinstance(extent, Value)))
        return Declined("an extent may be zero, and the op reads or asserts in ways that a mask doesn't cover")
    masked = {loop: arith.index_value(rewriter, extents[loop]) for loop in axes if static[loop] != lanes[loop]}
    for loop in masked:
        _assert_fits(rewriter, extents[loop], lanes[loop])
    unrolled = {loop: static[loop] for loop in op.reduction_loops if loop not in axes}
    build_vector_ops(op, VectorPlan(axes, [lanes[loop] for loop in axes], {**masked}, unrolled), rewriter)
    return None


def _vectorize_pad(op: tensor.PadOp, sizes: Sequence[int]) -> Declined | None:
    """A masked read gives the padding in the lanes beyond the source."""
    type, padding = op.output.type, op.padding_value
    lanes = _lanes_for(type.shape, sizes)
    if isinstance(lanes, Declined):
        return lanes
    if padding is None or not type.rank or any(arith.as_size(low) != 0 for low in op.low):
        return Declined("only a pad at the high end, with one padding value, can be vectorized")
    rewriter, map = Rewriter().before(op), AffineMap.identity(type.rank)
    origin, whole = arith.index_values(rewriter, [0] * type.rank), sizes_of(rewriter, op.output)
    for size, count in zip(whole, lanes, strict=True):
        _assert_fits(rewriter, size, count)
    source_mask, result_mask = (
        None
        if each == list(lanes)
        else rewriter.insert(vector.CreateMaskOp(arith.index_values(rewriter, each), lanes)).output
        for each in (sizes_of(rewriter, op.source), whole)
    )
    read = rewriter.insert(vector.TransferReadOp(op.source, origin, map, lanes, padding, source_mask)).output
    rewriter.replace(op, vector.TransferWriteOp(read, tensor.empty_like(rewriter, op.output), origin, map, result_mask))
    return None
