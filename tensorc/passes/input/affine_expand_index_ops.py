from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import affine, arith
from tensorc.dialects.affine_indices import DelinearizeIndexOp, LinearizeIndexOp
from tensorc.ir.affine import dim
from tensorc.ir.operation import Op, Size
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def expand_linearize(op: LinearizeIndexOp, rewriter: Rewriter) -> None:
    """linearize [i, j, k] by (_, m, n) -> (i * m + j) * n + k"""
    position: Size = op.coordinates[0]
    for size, coordinate in zip(op.inner_sizes, op.coordinates[1:], strict=True):
        position = affine.apply(rewriter, dim(0) * dim(1) + dim(2), [position, size, coordinate])
    rewriter.replace(op, arith.index_value(rewriter, position))


@pattern
def expand_delinearize(op: DelinearizeIndexOp, rewriter: Rewriter) -> None:
    """delinearize p into (_, m, n) -> p floordiv n floordiv m, p floordiv n mod m, p mod n"""
    rest: Size = op.position
    inner: list[Size] = []
    for size in reversed(op.inner_sizes):
        inner.insert(0, affine.apply(rewriter, dim(0) % dim(1), [rest, size]))
        rest = affine.floor_divide(rewriter, rest, size)
    rewriter.replace(op, arith.index_values(rewriter, [rest, *inner]))


@dataclass(frozen=True)
class AffineExpandIndexOps(Pass, name="affine-expand-index-ops", anchor=Op):
    """Rewrites affine.linearize_index and delinearize_index as affine.apply."""

    def run(self, op: Op) -> None:
        apply_once(op, [expand_linearize, expand_delinearize])
