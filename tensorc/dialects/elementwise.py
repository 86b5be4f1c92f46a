"""Bases for the ops that act on each element alone, whether of a scalar, a vector or a tensor."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, Self

from tensorc.ir import kinds
from tensorc.ir.fields import ANY, FLOAT_LIKE, INTEGER_LIKE, Attr, Constraint, Operand, Result
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import I32, Type

FASTMATH = kinds.flag_set("arith.fastmath", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast")
FASTMATH_SYNTAX = "(`fastmath` $fastmath^)?"
NO_FLAGS: frozenset[str] = frozenset()
ROUNDING = kinds.optional(
    kinds.enum("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away", type=I32)
)


@lru_cache(maxsize=1024)
def _accepts(constraint: Constraint, type: Type) -> bool:
    return constraint.accepts(type)


class ElementwiseOp(Op):
    """Never fails: what MLIR leaves undefined gives the value that docs/numbers.md lists."""

    effect = Effect.NONE
    is_speculatable = True

    def size_of(self, value: Value, axis: int) -> Size | tuple[Value, int] | None:
        return self.operands[-1], axis

    def rebuilt(self, operands: Sequence[Value], result_types: Sequence[Type]) -> Self:
        """The same op on other operands, which may have another shape."""
        op = self.from_flat(operands, None, result_types, (), (), dict(self.properties))
        op.attributes.update(self.attributes)
        op.location = self.location
        return op


class SameTypeOp(ElementwiseOp):
    """All operands and results have one type, which `accepts` constrains."""

    accepts: ClassVar[Constraint] = ANY

    def __init__(self, *operands: Value) -> None:
        super().__init__(operands, [operands[0].type])

    def verify(self) -> None:
        type = self.results[0].type
        if not _accepts(self.accepts, type):
            raise self.error(f"has the type {type}, but takes {self.accepts.description}")
        for value in (*self.operands, *self.results):
            if value.type is not type:
                raise self.error(f"needs operands and results of one type, but has {value.type} and {type}")


class UnaryOp(SameTypeOp):
    operand = Operand()
    output = Result()
    syntax = "$operand attr-dict `:` type($output)"


class BinaryOp(SameTypeOp):
    lhs = Operand()
    rhs = Operand()
    output = Result()
    syntax = "$lhs `,` $rhs attr-dict `:` type($output)"


class IntegerUnaryOp(UnaryOp):
    accepts = INTEGER_LIKE


class IntegerBinaryOp(BinaryOp):
    accepts = INTEGER_LIKE


class FloatUnaryOp(UnaryOp):
    fastmath = Attr(FASTMATH, NO_FLAGS)
    syntax = f"$operand {FASTMATH_SYNTAX} attr-dict `:` type($output)"
    accepts = FLOAT_LIKE


class FloatBinaryOp(BinaryOp):
    fastmath = Attr(FASTMATH, NO_FLAGS)
    syntax = f"$lhs `,` $rhs {FASTMATH_SYNTAX} attr-dict `:` type($output)"
    accepts = FLOAT_LIKE
