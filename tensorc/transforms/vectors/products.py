"""Products, scans and row reductions, as multiply-adds and `vector.multi_reduction`. Most take an optional mask."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from tensorc.dialects import arith, vector
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import Type, VectorType, is_float


def lower_reduction(builder: Builder, op: vector.ReductionOp, mask: Value | None) -> Value:
    lanes = neutralized(builder, op, op.source, mask)
    row = builder.emit(vector.ShapeCastOp(lanes, [lanes.type.count]))
    accumulator = op.accumulator or _identity(builder, op, op.output.type)
    return builder.emit(vector.MultiReductionOp(op.kind, row, accumulator, [0]))


def lower_outer_product(builder: Builder, op: vector.OuterProductOp, mask: Value | None) -> Value:
    shape = op.output.type.shape
    loops = range(len(shape))
    lhs, rhs = _spread(builder, op.lhs, [0], loops, shape), _spread(builder, op.rhs, loops[1:], loops, shape)
    if op.accumulator is None:
        return _multiply(builder, lhs, rhs)
    operands = (extended(builder, value, op.running_type) for value in (lhs, rhs, op.accumulator))
    result = rounded(builder, op, _accumulate(builder, op, *operands))
    return builder.emit(arith.SelectOp(mask, result, op.accumulator)) if mask else result


def lower_contraction(builder: Builder, op: vector.ContractOp, mask: Value | None, *, as_dots: bool = False) -> Value:
    """Extends the operands first, so that no product is rounded or wrapped to their narrower type."""
    *factors, start = (extended(builder, operand, op.running_type) for operand in op.operands)
    last_loops = {map.projected_dims[-1:] for map in op.indexing_maps[:2]}
    is_dot_product = last_loops <= {(loop,) for loop in op.reduction_loops}
    if mask or as_dots or is_dot_product or not isinstance(op.output.type, VectorType):
        return rounded(builder, op, _reduce_products(builder, op, factors, start, mask))
    return rounded(builder, op, _sum_outer_products(builder, op, factors, start))


def lower_scan(builder: Builder, op: vector.ScanOp) -> list[Value]:
    shape, axes = op.source.type.shape, range(op.source.type.rank)
    order = [op.axis, *(axis for axis in axes if axis != op.axis)]
    source = extended(builder, builder.emit(vector.TransposeOp(op.source, order)), op.running_type)
    parts = [builder.emit(vector.ExtractOp(source, [index])) for index in range(shape[op.axis] - (not op.is_inclusive))]
    if not op.is_inclusive:
        start = op.start if op.start.type.rank else builder.emit(vector.ExtractOp(op.start, []))
        parts.insert(0, extended(builder, start, op.running_type))
    scanned = source
    for index, running in enumerate(itertools.accumulate(parts, lambda *pair: builder.emit(op.combiner.op(*pair)))):
        scanned = builder.emit(vector.InsertOp(running, scanned, [index]))
    scanned = rounded(builder, op, scanned)
    last = builder.emit(vector.BroadcastOp(builder.emit(vector.ExtractOp(scanned, [index])), op.start.type.shape))
    return [builder.emit(vector.TransposeOp(scanned, [order.index(axis) for axis in axes])), last]


def neutralized(builder: Builder, op: vector.CombiningOp, lanes: Value, mask: Value | None) -> Value:
    """`lanes`, with the combiner's identity where the mask is off."""
    return builder.emit(arith.SelectOp(mask, lanes, _identity(builder, op, lanes.type))) if mask else lanes


def _sum_outer_products(builder: Builder, op: vector.ContractOp, factors: Sequence[Value], total: Value) -> Value:
    """One multiply-add of the accumulator's shape for each point of the reduction loops."""
    sizes, reduced, kept = op.loop_sizes, op.reduction_loops, op.indexing_maps[2].projected_dims
    operands = []
    for factor, map in zip(factors, op.indexing_maps, strict=False):
        outer, inner = ([loop for loop in group if loop in map.dims] for group in (reduced, kept))
        operands.append((_spread(builder, factor, map.projected_dims, outer + inner, sizes), outer, inner))
    for point in itertools.product(*(range(sizes[loop]) for loop in reduced)):
        at, terms = dict(zip(reduced, point, strict=True)), []
        for factor, outer, inner in operands:
            part = builder.emit(vector.ExtractOp(factor, [at[loop] for loop in outer]))
            terms.append(_spread(builder, part, inner, kept, sizes))
        total = _accumulate(builder, op, terms[0], terms[1], total)
    return total


def _reduce_products(
    builder: Builder, op: vector.ContractOp, factors: Sequence[Value], start: Value, mask: Value | None
) -> Value:
    """Multiplies over all the loops at once, and reduces across lanes."""
    sizes, kept, type = op.loop_sizes, op.indexing_maps[2].projected_dims, op.output.type
    order = [*kept, *op.reduction_loops]
    lhs, rhs = (
        _spread(builder, factor, map.projected_dims, order, sizes)
        for factor, map in zip(factors, op.indexing_maps, strict=False)
    )
    mask = mask and _spread(builder, mask, range(len(sizes)), order, sizes)
    products = neutralized(builder, op, _multiply(builder, lhs, rhs), mask)
    rows = builder.emit(vector.ShapeCastOp(products, [*type.shape, products.type.count // type.count]))
    # Reducing every axis gives a scalar, never a vector of rank 0.
    is_boxed = isinstance(type, VectorType) and not type.rank
    accumulator = builder.emit(vector.ExtractOp(start, [])) if is_boxed else start
    total = builder.emit(vector.MultiReductionOp(op.kind, rows, accumulator, [type.rank]))
    return builder.emit(vector.BroadcastOp(total, ())) if is_boxed else total


def _spread(builder: Builder, value: Value, loops: Sequence[int], wanted: Sequence[int], sizes: Sequence[int]) -> Value:
    """`value`, whose axes run along `loops`, as a vector whose axes run along `wanted`."""
    if loops:
        value = builder.emit(vector.TransposeOp(value, [loops.index(loop) for loop in wanted if loop in loops]))
        padded = [sizes[loop] if loop in loops else 1 for loop in wanted]
        value = builder.emit(vector.ShapeCastOp(value, padded[min(map(wanted.index, loops)) :]))
    return builder.emit(vector.BroadcastOp(value, [sizes[loop] for loop in wanted]))


def extended(builder: Builder, value: Value, element: Type) -> Value:
    kind = arith.ExtFOp if is_float(element) else arith.ExtSIOp
    return value if value.type.element is element else builder.emit(kind(value, element))


def rounded(builder: Builder, op: vector.CombiningOp, value: Value) -> Value:
    element = op.results[0].type.element
    return value if value.type.element is element else builder.emit(arith.TruncFOp(value, element))


def _identity(builder: Builder, op: vector.CombiningOp, type: Type) -> Value:
    return arith.constant(builder, op.combiner.identity(type.element), type)


def _multiply(builder: Builder, lhs: Value, rhs: Value) -> Value:
    return builder.emit((arith.MulFOp if is_float(lhs.type) else arith.MulIOp)(lhs, rhs))


def _accumulate(builder: Builder, op: vector.CombiningOp, lhs: Value, rhs: Value, total: Value) -> Value:
    if op.combiner.op is arith.AddFOp:
        return builder.emit(vector.FMAOp(lhs, rhs, total))
    return builder.emit(op.combiner.op(total, _multiply(builder, lhs, rhs)))
