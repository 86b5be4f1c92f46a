"""The math dialect: elementary functions. They follow C at special values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, copysign, floor, isfinite

from tensorc.dialects.arith.constants import ConstantOp, constant_float
from tensorc.dialects.directed import HasRoundingMode
from tensorc.dialects.elementwise import (
    FASTMATH,
    FASTMATH_SYNTAX,
    NO_FLAGS,
    ROUNDING,
    ElementwiseOp,
    FloatBinaryOp,
    FloatUnaryOp,
    IntegerBinaryOp,
    IntegerUnaryOp,
    SameTypeOp,
)
from tensorc.ir.fields import BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE, Attr, Operand, Result
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, Type


def _fold_rounding(op: FloatUnaryOp, to_whole: Callable[[float], int]) -> Op | None:
    number = constant_float(op.operand)
    if number is None or not isfinite(number):
        return None
    return ConstantOp.of(copysign(to_whole(number), number), op.output.type)


class AbsFOp(FloatUnaryOp, name="math.absf", older_names=["math.abs"]):
    """The absolute value."""


class AcosOp(FloatUnaryOp, name="math.acos"):
    """The arc cosine."""


class AcoshOp(FloatUnaryOp, name="math.acosh"):
    """The inverse hyperbolic cosine."""


class AsinOp(FloatUnaryOp, name="math.asin"):
    """The arc sine."""


class AsinhOp(FloatUnaryOp, name="math.asinh"):
    """The inverse hyperbolic sine."""


class AtanOp(FloatUnaryOp, name="math.atan"):
    """The arc tangent."""


class AtanhOp(FloatUnaryOp, name="math.atanh"):
    """The inverse hyperbolic tangent."""


class CbrtOp(FloatUnaryOp, name="math.cbrt"):
    """The cube root."""


class CeilOp(FloatUnaryOp, name="math.ceil"):
    """Rounds up."""

    def fold(self) -> Op | None:
        return _fold_rounding(self, ceil)


class CosOp(FloatUnaryOp, name="math.cos"):
    """The cosine."""


class CoshOp(FloatUnaryOp, name="math.cosh"):
    """The hyperbolic cosine."""


class ErfOp(FloatUnaryOp, name="math.erf"):
    """The error function."""


class ErfcOp(FloatUnaryOp, name="math.erfc"):
    """`1 - erf(x)`."""


class ExpOp(FloatUnaryOp, name="math.exp"):
    """`e ** x`."""


class Exp2Op(FloatUnaryOp, name="math.exp2"):
    """`2 ** x`."""


class ExpM1Op(FloatUnaryOp, name="math.expm1"):
    """`e ** x - 1`."""


class FloorOp(FloatUnaryOp, name="math.floor"):
    """Rounds down."""

    def fold(self) -> Op | None:
        return _fold_rounding(self, floor)


class LogOp(FloatUnaryOp, name="math.log"):
    """The natural logarithm."""


class Log10Op(FloatUnaryOp, name="math.log10"):
    """The logarithm to base 10."""


class Log1pOp(FloatUnaryOp, name="math.log1p"):
    """`log(1 + x)`."""


class Log2Op(FloatUnaryOp, name="math.log2"):
    """The logarithm to base 2."""


class RoundOp(FloatUnaryOp, name="math.round"):
    """Rounds to nearest, ties away from zero."""


class RoundEvenOp(FloatUnaryOp, name="math.roundeven"):
    """Rounds to nearest, ties to even."""


class RsqrtOp(FloatUnaryOp, name="math.rsqrt"):
    """`1 / sqrt(x)`."""


class SinOp(FloatUnaryOp, name="math.sin"):
    """The sine."""


class SinhOp(FloatUnaryOp, name="math.sinh"):
    """The hyperbolic sine."""


class SqrtOp(FloatUnaryOp, name="math.sqrt"):
    """The square root."""


class TanOp(FloatUnaryOp, name="math.tan"):
    """The tangent."""


class TanhOp(FloatUnaryOp, name="math.tanh"):
    """The hyperbolic tangent."""


class TruncOp(FloatUnaryOp, name="math.trunc"):
    """Rounds toward zero."""


class Atan2Op(FloatBinaryOp, name="math.atan2"):
    """The angle of the point `(rhs, lhs)`."""


class CopySignOp(FloatBinaryOp, name="math.copysign"):
    """The magnitude of `lhs` with the sign of `rhs`."""


class PowFOp(FloatBinaryOp, name="math.powf"):
    """`lhs ** rhs`."""


class AbsIOp(IntegerUnaryOp, name="math.absi"):
    """The absolute value. The least integer gives itself."""


class CountLeadingZerosOp(IntegerUnaryOp, name="math.ctlz"):
    """The number of leading zero bits."""


class CountTrailingZerosOp(IntegerUnaryOp, name="math.cttz"):
    """The number of trailing zero bits."""


class CtPopOp(IntegerUnaryOp, name="math.ctpop"):
    """The number of set bits."""


class IPowIOp(IntegerBinaryOp, name="math.ipowi"):
    """`lhs ** rhs`, signed. A negative power is 0 unless `lhs` is 1 or -1."""


class FmaOp(SameTypeOp, HasRoundingMode, name="math.fma"):
    """`lhs * rhs + addend`, rounded once."""

    lhs = Operand()
    rhs = Operand()
    addend = Operand()
    rounding = Attr(ROUNDING, None, key="roundingmode")
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result()
    syntax = f"$lhs `,` $rhs `,` $addend ($rounding^)? {FASTMATH_SYNTAX} attr-dict `:` type($output)"
    accepts = FLOAT_LIKE


class ClampFOp(SameTypeOp, name="math.clampf"):
    """`maximumf(minimumf(operand, high), low)`."""

    operand = Operand()
    low = Operand()
    high = Operand()
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result()
    syntax = f"$operand `to` ` ` `[` $low `,` $high `]` {FASTMATH_SYNTAX} attr-dict `:` type($output)"
    accepts = FLOAT_LIKE


class SinCosOp(SameTypeOp, name="math.sincos"):
    """The sine and the cosine."""

    operand = Operand()
    fastmath = Attr(FASTMATH, NO_FLAGS)
    sine = Result()
    cosine = Result()
    syntax = f"$operand {FASTMATH_SYNTAX} attr-dict `:` type($operand)"
    accepts = FLOAT_LIKE
    name_hint = ("sin", "cos")

    def __init__(self, operand: Value) -> None:
        ElementwiseOp.__init__(self, [operand], [operand.type] * 2)

    def infer_types(self) -> Sequence[Type]:
        return [self.operand.type] * 2


class FPowIOp(ElementwiseOp, name="math.fpowi"):
    """A float to a signed integer power."""

    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(INTEGER_LIKE)
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result(FLOAT_LIKE)
    syntax = f"$lhs `,` $rhs {FASTMATH_SYNTAX} attr-dict `:` type($lhs) `,` type($rhs)"

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__([lhs, rhs], [lhs.type])

    def infer_types(self) -> Sequence[Type]:
        return [self.lhs.type]

    def verify(self) -> None:
        base, power = self.lhs.type, self.rhs.type
        if power.with_element(base.element) is not base or self.output.type is not base:
            raise self.error(f"needs a power and a result shaped as {base}, but has {power} and {self.output.type}")


class ClassifyOp(ElementwiseOp):
    operand = Operand(FLOAT_LIKE)
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result(BOOL_LIKE)
    syntax = f"$operand {FASTMATH_SYNTAX} attr-dict `:` type($operand)"

    def __init__(self, operand: Value) -> None:
        super().__init__([operand], [operand.type.with_element(I1)])

    def infer_types(self) -> Sequence[Type]:
        return [self.operand.type.with_element(I1)]

    def verify(self) -> None:
        if self.result_types != self.infer_types():
            raise self.error(f"result is {self.output.type}, but must be {self.infer_types()[0]}")


class IsNaNOp(ClassifyOp, name="math.isnan"):
    """Whether the operand is NaN."""


class IsInfOp(ClassifyOp, name="math.isinf"):
    """Whether the operand is infinite."""


class IsFiniteOp(ClassifyOp, name="math.isfinite"):
    """Whether the operand is neither infinite nor NaN."""


class IsNormalOp(ClassifyOp, name="math.isnormal"):
    """Whether the operand is finite, and neither zero nor subnormal."""
