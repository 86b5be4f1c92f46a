"""Ops for narrow and block-scaled floats."""

from __future__ import annotations

from typing import ClassVar

from tensorc.dialects.arith.casts import CastOp
from tensorc.dialects.directed import HasRoundingMode
from tensorc.dialects.elementwise import FASTMATH, FASTMATH_SYNTAX, NO_FLAGS, ROUNDING, ElementwiseOp, FloatUnaryOp
from tensorc.ir.fields import FLOAT_LIKE, Attr, Operand, Result
from tensorc.ir.types import FloatType

SCALE_TYPE = FloatType("f8E8M0FNU")
"""Holds a power of two. A scale of another type counts by the exponent bits that it has as an f32."""

_SCALING_TYPES = "attr-dict `:` type($operand) `,` type($scale) `to` type($output)"


class ConvertFOp(CastOp, name="arith.convertf"):
    """Rounds a float to another format of the same width, to nearest with ties to even."""

    fastmath = Attr(FASTMATH, NO_FLAGS, shows_default=False)
    syntax = f"$operand {FASTMATH_SYNTAX} attr-dict `:` type($operand) `to` type($output)"
    converts = FLOAT_LIKE, FLOAT_LIKE
    width_change = "as wide"


class FlushDenormalsOp(FloatUnaryOp, name="arith.flush_denormals"):
    """Replaces a subnormal by the zero of its sign."""


class ScalingOp(ElementwiseOp):
    operand = Operand(FLOAT_LIKE)
    scale = Operand(FLOAT_LIKE)
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result(FLOAT_LIKE)
    syntax = f"$operand `,` $scale {FASTMATH_SYNTAX} {_SCALING_TYPES}"
    widens: ClassVar[bool]

    def verify(self) -> None:
        source, scale, target = self.operand.type, self.scale.type, self.output.type
        if any(source.with_element(type.element) is not type for type in (scale, target)):
            raise self.error(f"needs a scale and a result shaped as {source}, but has {scale} and {target}")
        if target.width == source.width or (target.width > source.width) != self.widens:
            raise self.error(
                f"casts {source} to {target}, but the result must be {'wider' if self.widens else 'narrower'}"
            )


class ScalingExtFOp(ScalingOp, name="arith.scaling_extf"):
    """Widens a float and multiplies it by a power of two, rounding once."""

    widens = True


class ScalingTruncFOp(ScalingOp, HasRoundingMode, name="arith.scaling_truncf"):
    """Divides a float by a power of two and narrows it, rounding once."""

    rounding = Attr(ROUNDING, None, key="roundingmode")
    syntax = f"$operand `,` $scale ($rounding^)? {FASTMATH_SYNTAX} {_SCALING_TYPES}"
    widens = False
