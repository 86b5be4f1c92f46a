"""Rebuilds a structured op over other loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.dialects.arith import index_value
from tensorc.dialects.linalg import GenericOp, IndexOp, StructuredOp
from tensorc.ir.affine import AffineExpr, AffineMap, as_expr, dim
from tensorc.ir.operation import Size, Value
from tensorc.rewrite.rewriter import Rewriter


def loop_index(rewriter: Rewriter, loop: int) -> Value:
    return rewriter.insert(IndexOp(loop)).output


def renumbered_loops(count: int, kept: Sequence[int]) -> list[AffineExpr]:
    """Each old loop in terms of the new ones, where the loops that aren't kept stay at 0."""
    return [dim(kept.index(loop)) if loop in kept else as_expr(0) for loop in range(count)]


def rebuild_with_loops(
    rewriter: Rewriter,
    op: StructuredOp,
    operands: Sequence[Value],
    maps: Sequence[AffineMap],
    iterators: Sequence[str],
    old_index: Callable[[int], Size],
) -> GenericOp:
    """Inserts a generic that takes over `op`'s body. The caller then replaces `op`.

    `old_index` builds, inside the body, the position in one of the old loops.
    """
    with rewriter.detour():
        for index in op.index_ops:
            rewriter.before(index)
            rewriter.replace(index, index_value(rewriter, old_index(index.loop)))
    count = op.num_inputs
    generic = GenericOp(operands[:count], operands[count:], maps, iterators, op.regions[0].take())
    generic.location = op.location
    generic.attributes.update(op.attributes)
    return rewriter.insert(generic)
