"""Forms `vector.contract` from a sum of products, and takes contractions and reductions apart as a script chooses."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import arith, vector
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.vectors import products
from tensorc.transforms.vectors.guards import vector_pattern
from tensorc.transforms.vectors.lanes import stack
from tensorc.transforms.vectors.products import extended, rounded


def _kept_axes(op: vector.MultiReductionOp) -> list[int]:
    return [axis for axis in range(op.source.type.rank) if axis not in op.axes]


@vector_pattern
def sum_of_products_to_contract(op: vector.MultiReductionOp, rewriter: Rewriter) -> Declined | None:
    """multi_reduction<add>(a * b, c) -> contract(a, b, c)"""
    product, rank = op.source.defining_op, op.source.type.rank
    if op.kind != "add" or not op.axes or not isinstance(product, (arith.MulFOp, arith.MulIOp)):
        return Declined("the op is not a sum of products")
    contract = vector.ContractOp.create(
        [*product.operands, op.accumulator],
        op.result_types,
        indexing_maps=(AffineMap.identity(rank), AffineMap.identity(rank), AffineMap.projection(rank, _kept_axes(op))),
        iterator_types=tuple("reduction" if axis in op.axes else "parallel" for axis in range(rank)),
    )
    rewriter.replace(op, contract)
    return None


def _loops_of_source(op: vector.ContractOp, at: int) -> Sequence[int] | None:
    """The loops along which the operand of a factor's transpose or broadcast runs, if the op can take it."""
    maker, loops = op.operands[at].defining_op, op.indexing_maps[at].projected_dims
    if isinstance(maker, vector.TransposeOp):
        return [loops[maker.permutation.index(axis)] for axis in range(len(loops))]
    if isinstance(maker, vector.BroadcastOp):
        added, others = len(loops) - maker.source.type.rank, op.indexing_maps[1 - at].dims
        # A loop needs a factor to give its size, and MLIR needs a sum along both.
        is_contraction = others.issuperset(loops[:added]) and others.intersection(loops[added:], op.reduction_loops)
        if is_contraction and maker.output.type.shape[added:] == maker.source.type.shape:
            return loops[added:]
    return None


@vector_pattern
def fold_moves_into_contract(op: vector.ContractOp, rewriter: Rewriter) -> Declined | None:
    """Takes a factor's transpose, or its broadcast along leading axes, into its map."""
    for at in range(2):
        if (loops := _loops_of_source(op, at)) is not None and (maker := op.operands[at].defining_op):
            maps = list(op.indexing_maps)
            maps[at] = AffineMap.projection(len(op.iterator_types), loops)
            op.indexing_maps = tuple(maps)
            rewriter.set_operand(op, at, maker.operands[0])
            return None
    return Declined("no factor is a transpose or a broadcast that a map can stand for")


@vector_pattern
def fold_extensions_into_contract(op: vector.ContractOp, rewriter: Rewriter) -> Declined | None:
    """contract(ext(a), ext(b), c) -> contract(a, b, c)"""
    makers = [
        each for factor in (op.lhs, op.rhs) if isinstance(each := factor.defining_op, (arith.ExtFOp, arith.ExtSIOp))
    ]
    if len(makers) < 2:
        return Declined("the factors are not both extended, as floats or as signed")
    for at, maker in enumerate(makers):
        rewriter.set_operand(op, at, maker.operands[0])
    return None


@vector_pattern
def contract_by_dots(op: vector.ContractOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, products.lower_contraction(rewriter, op, None, as_dots=True))


@vector_pattern
def contract_by_arithmetic(op: vector.ContractOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, products.lower_contraction(rewriter, op, None))


@vector_pattern
def contract_by_outer_products(op: vector.ContractOp, rewriter: Rewriter) -> Declined | None:
    *loops, kept = (list(map.projected_dims) for map in op.indexing_maps)
    reduced = op.reduction_loops
    # First comes the factor that runs along the result's first axis.
    order = [0, 1] if set(kept[:1]) <= set(loops[0]) else [1, 0]
    wanted = dict(zip(order, [reduced + kept[:1], reduced + kept[1:]], strict=True))
    if len(reduced) != 1 or len(kept) not in (1, 2) or any(set(loops[at]) != set(wanted[at]) for at in order):
        return Declined("the op is not a product of a matrix with a matrix or a row")
    *factors, total = (extended(rewriter, operand, op.running_type) for operand in op.operands)
    rows = [rewriter.emit(vector.TransposeOp(factors[at], [*map(loops[at].index, wanted[at])])) for at in order]
    for step in range(op.loop_sizes[reduced[0]]):
        lhs, rhs = (rewriter.emit(vector.ExtractOp(each, [step])) for each in rows)
        total = rewriter.emit(vector.OuterProductOp([lhs, rhs, total], [total.type], kind=op.kind))
    rewriter.replace(op, rounded(rewriter, op, total))
    return None


@vector_pattern
def reduce_by_rows(op: vector.MultiReductionOp, rewriter: Rewriter, *, within_rows: bool) -> None:
    """Makes the source a matrix, and reduces each row to a lane, or else combines the rows."""
    kept, type = _kept_axes(op), op.output.type
    within_rows, count = within_rows or not kept, type.count
    order = [*kept, *sorted(op.axes)] if within_rows else [*sorted(op.axes), *kept]
    sizes = [count, op.source.type.count // count]
    source = rewriter.emit(vector.TransposeOp(op.source, order))
    matrix = rewriter.emit(vector.ShapeCastOp(source, sizes if within_rows else sizes[::-1]))
    matrix = matrix if within_rows else extended(rewriter, matrix, op.running_type)
    rows = [rewriter.emit(vector.ExtractOp(matrix, [at])) for at in range(matrix.type.shape[0])]

    def reduced(row: Value, start: Value) -> Value:
        return rewriter.emit(vector.ReductionOp([row, start], [type.element], kind=op.kind, fastmath=op.fastmath))

    if not kept:
        rewriter.replace(op, reduced(rows[0], op.accumulator))
        return
    total = rewriter.emit(vector.ShapeCastOp(op.accumulator, [count]))
    if within_rows:
        starts = [rewriter.emit(vector.ExtractOp(total, [at])) for at in range(count)]
        total = stack(rewriter, [*map(reduced, rows, starts)])
    else:
        total = extended(rewriter, total, op.running_type)
        for row in rows:
            total = rewriter.emit(op.combiner.op(row, total))
    rewriter.replace(op, rewriter.emit(vector.ShapeCastOp(rounded(rewriter, op, total), type.shape)))
