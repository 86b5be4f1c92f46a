"""Simplifies `affine.min` and `affine.max` with what is known about their operands."""

from __future__ import annotations

from tensorc.analysis.integers.queries import bounds_of_expression, is_non_negative
from tensorc.dialects.affine import IndexAlgebra, MaxOp, MinOp
from tensorc.ir.affine import AffineExpr
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def drop_dominated_results(op: MinOp | MaxOp, rewriter: Rewriter) -> Declined | None:
    """min(a, b) -> a, where a <= b"""
    algebra, sign = IndexAlgebra(), 1 if isinstance(op, MinOp) else -1
    results = algebra.results_of(op)
    kept = list(results)

    def is_needless(result: AffineExpr, other: AffineExpr) -> bool:
        if result.is_constant:
            # Vectors and buffers are sized by such a limit, so it goes only where the rest still shows it.
            return bounds_of_expression(other * sign, algebra.values)[1] <= result.constant * sign
        return is_non_negative((result - other) * sign, algebra.values)

    for result in results:
        if any(other is not result and is_needless(result, other) for other in kept):
            kept.remove(result)
    if len(kept) == len(results):
        return Declined("any of the results may be the answer")
    rewriter.replace(op, type(op)(*algebra.as_map(kept)))
    return None


PATTERNS = [drop_dominated_results]
