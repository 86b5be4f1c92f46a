from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import affine, arith, vector
from tensorc.dialects.affine_indices import DelinearizeIndexOp, LinearizeIndexOp
from tensorc.ir.affine import dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import VectorType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def expand_linearize(op: LinearizeIndexOp, rewriter: Rewriter) -> None:
    """linearize [i, j, k] by (_, m, n) -> (i * m + j) * n + k"""
    if isinstance(op.output.type, VectorType):
        rewriter.replace(op, _linearize_lanes(rewriter, op))
        return
    position: Size = op.coordinates[0]
    for size, coordinate in zip(op.inner_sizes, op.coordinates[1:], strict=True):
        position = affine.apply(rewriter, dim(0) * dim(1) + dim(2), [position, size, coordinate])
    rewriter.replace(op, arith.index_value(rewriter, position))


@pattern
def expand_delinearize(op: DelinearizeIndexOp, rewriter: Rewriter) -> None:
    """delinearize p into (_, m, n) -> p floordiv n floordiv m, p floordiv n mod m, p mod n"""
    if isinstance(op.position.type, VectorType):
        rewriter.replace(op, _delinearize_lanes(rewriter, op))
        return
    rest: Size = op.position
    inner: list[Size] = []
    for size in reversed(op.inner_sizes):
        inner.insert(0, affine.apply(rewriter, dim(0) % dim(1), [rest, size]))
        rest = affine.floor_divide(rewriter, rest, size)
    rewriter.replace(op, arith.index_values(rewriter, [rest, *inner]))


def _spread(builder: Builder, size: Size, like: Value) -> Value:
    return builder.emit(vector.BroadcastOp(arith.index_value(builder, size), like.type.shape))


def _linearize_lanes(builder: Builder, op: LinearizeIndexOp) -> Value:
    position = op.coordinates[0]
    for size, coordinate in zip(op.inner_sizes, op.coordinates[1:], strict=True):
        scaled = builder.emit(arith.MulIOp(position, _spread(builder, size, position)))
        position = builder.emit(arith.AddIOp(scaled, coordinate))
    return position


def _delinearize_lanes(builder: Builder, op: DelinearizeIndexOp) -> list[Value]:
    coordinates = [op.position]
    for size in reversed(op.inner_sizes):
        rest, divisor = coordinates[0], _spread(builder, size, op.position)
        quotient = builder.emit(arith.FloorDivSIOp(rest, divisor))
        coordinates[:1] = [quotient, builder.emit(arith.SubIOp(rest, builder.emit(arith.MulIOp(quotient, divisor))))]
    return coordinates


@dataclass(frozen=True)
class AffineExpandIndexOps(Pass, name="affine-expand-index-ops", anchor=Op):
    """Rewrites affine.linearize_index and delinearize_index as affine.apply, or on vectors as arithmetic."""

    def run(self, op: Op) -> None:
        apply_once(op, [expand_linearize, expand_delinearize])
