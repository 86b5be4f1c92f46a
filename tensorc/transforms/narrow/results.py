"""Builds the ops that give a contraction's result from sums of another type."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.analysis.structured import is_filled_with_zeros
from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import PARALLEL, FillOp, GenericOp, YieldOp
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, as_expr, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import Type, is_float
from tensorc.transforms.fusion.operands import add_input
from tensorc.transforms.narrow.factors import cast_chain


def filled(builder: Builder, sizes: Sequence[Size], number: float, element: Type) -> Value:
    empty = builder.insert(tensor.EmptyOp(sizes, element)).output
    return builder.insert(FillOp(arith.constant(builder, number, element), empty)).result


def resized(builder: Builder, value: Value, type: Type, is_signed: bool = True) -> Value:
    """A number in a wider or narrower type of its own kind."""
    if value.type is type:
        return value
    if type.width < value.type.width:
        return builder.emit((arith.TruncFOp if is_float(type) else arith.TruncIOp)(value, type.element))
    return builder.emit(
        (arith.ExtFOp if is_float(type) else arith.ExtSIOp if is_signed else arith.ExtUIOp)(value, type.element)
    )


def added(builder: Builder, lhs: Value, rhs: Value) -> Value:
    return builder.emit((arith.AddFOp if is_float(lhs.type) else arith.AddIOp)(lhs, rhs))


class Epilogue:
    """An elementwise op on the axes of a contraction's result. Its body is built with `builder`."""

    def __init__(self, outside: Builder, contraction: GenericOp) -> None:
        init, self.contraction = contraction.inits[0], contraction
        axes, rank = contraction.init_maps[0].projected_dims, init.type.rank
        loops = [dim(axes.index(loop)) if loop in axes else as_expr(0) for loop in range(contraction.num_loops)]
        self._loops = AffineMap(rank, loops)
        empty = outside.insert(tensor.EmptyOp(sizes_of(outside, init), init.type.element)).output
        self._op = outside.insert(GenericOp([], [empty], [AffineMap.identity(rank)], [PARALLEL] * rank))
        self.builder = Builder(self._op.body, contraction.location)

    def read(self, source: Value, map: AffineMap | None = None) -> Value:
        """An element of `source`. `map` is from the contraction's loops, and by default that of its result."""
        return add_input(self._op, source, (map or self.contraction.init_maps[0]).compose(self._loops))

    def recompute(self, value: Value) -> Value:
        """A scalar of the contraction's body that is only cast from what its reduction loops don't change."""
        source, casts = cast_chain(self.contraction, value)
        if source.block is self.contraction.body:
            source = (
                self.builder.emit(source.defining_op.clone())
                if source.defining_op
                else self.read(self.contraction.inputs[source.index], self.contraction.maps[source.index])
            )
        for cast in casts:
            source = self.builder.emit(cast.clone({cast.operands[0]: source}))
        return source

    def finish(self, element: Value) -> Value:
        self.builder.insert(YieldOp([element]))
        return self._op.result

    def finish_with_init(self, total: Value) -> Value:
        """Gives `total` plus the contraction's init, in the init's type."""
        init = self.contraction.inits[0]
        type = init.type.element
        if not is_filled_with_zeros(init):
            wider = max(type, total.type, key=lambda type: type.width)
            total = added(self.builder, *(resized(self.builder, each, wider) for each in (self.read(init), total)))
        return self.finish(resized(self.builder, total, type))
