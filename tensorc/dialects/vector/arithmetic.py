"""Vector ops that combine lanes."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.combiners import KINDS, Combiner, combiner_named
from tensorc.dialects.elementwise import FASTMATH, NO_FLAGS, SameTypeOp
from tensorc.ir import kinds
from tensorc.ir.fields import A_VECTOR, Attr, Constraint, Operand, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import Type, VectorType, is_float

COMBINING_KIND = kinds.enum(*KINDS, mnemonic="vector.kind")


class FMAOp(SameTypeOp, name="vector.fma"):
    """`lhs * rhs + addend`. It rounds once where the target has the instruction, and twice elsewhere."""

    lhs = Operand()
    rhs = Operand()
    addend = Operand()
    output = Result()
    syntax = "$lhs `,` $rhs `,` $addend attr-dict `:` type($output)"
    accepts = Constraint("a vector of floats", lambda type: isinstance(type, VectorType) and is_float(type))


class CombiningOp(Op):
    """Combines lanes in any order with the op that `kind` names."""

    kind = Attr(COMBINING_KIND, "add")
    effect = Effect.NONE
    is_speculatable = True

    @property
    def combiner(self) -> Combiner:
        combiner = combiner_named(self.kind, self.result.type)
        if combiner is None:
            raise self.error(f"can't combine {self.result.type.element} with <{self.kind}>")
        return combiner


class MultiReductionOp(CombiningOp, name="vector.multi_reduction"):
    """Reduces some axes, and combines the outcome with the accumulator. Reducing all of them gives a scalar."""

    kind = Attr(COMBINING_KIND)
    source = Operand(A_VECTOR)
    accumulator = Operand()
    axes = Attr(kinds.INTS, key="reduction_dims")
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result()
    syntax = "` ` $kind `,` $source `,` $accumulator attr-dict ` ` $axes `:` type($source) `to` type($output)"

    def __init__(self, kind: str, source: Value, accumulator: Value, axes: Sequence[int]) -> None:
        super().__init__([source, accumulator], [accumulator.type], kind=kind, axes=tuple(axes))

    def verify(self) -> None:
        source = self.source.type
        if len(set(self.axes)) != len(self.axes) or not set(self.axes) <= set(range(source.rank)):
            raise self.error(f"reduces the axes {list(self.axes)}, which are not different axes of {source}")
        kept = [size for axis, size in enumerate(source.shape) if axis not in self.axes]
        expected: Type = source.with_shape(kept) if kept else source.element
        if self.output.type is not expected or self.accumulator.type is not expected:
            raise self.error(f"needs an accumulator and a result of type {expected}")
        _ = self.combiner
