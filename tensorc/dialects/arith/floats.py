"""Floating-point arithmetic. Each op rounds to its type, and keeps NaN, infinities, signed zeros and subnormals."""

from __future__ import annotations

import math
from typing import ClassVar

from tensorc.dialects.arith.constants import ConstantOp, constant_float
from tensorc.dialects.directed import HasRoundingMode
from tensorc.dialects.elementwise import FASTMATH_SYNTAX, ROUNDING, FloatBinaryOp, FloatUnaryOp
from tensorc.ir.fields import Attr
from tensorc.ir.operation import Op, Value


class _FoldingOp(FloatBinaryOp):
    identity: ClassVar[float | None] = None
    """The right operand that gives the left one back, signed zeros included."""

    def compute(self, lhs: float, rhs: float) -> float | None:
        """The result for finite operands. Rounding it once more, from f64 to a narrower type, changes nothing."""
        return None

    def fold(self) -> Value | Op | None:
        lhs, rhs = self.operands
        left, right = constant_float(lhs), constant_float(rhs)
        if right is None:
            return self.rebuilt([rhs, lhs], [lhs.type]) if left is not None and self.is_commutative else None
        if left is not None and math.isfinite(left) and math.isfinite(right):
            value = self.compute(left, right)
            return None if value is None else ConstantOp.of(value, lhs.type)
        return lhs if self.identity is not None and right.hex() == self.identity.hex() else None


class _RoundingOp(_FoldingOp, HasRoundingMode):
    rounding = Attr(ROUNDING, None, key="roundingmode")
    syntax = f"$lhs `,` $rhs ($rounding^)? {FASTMATH_SYNTAX} attr-dict `:` type($output)"


class AddFOp(_RoundingOp, name="arith.addf"):
    """The sum."""

    is_commutative = True
    identity = -0.0

    def compute(self, lhs: float, rhs: float) -> float:
        return lhs + rhs


class SubFOp(_RoundingOp, name="arith.subf"):
    """The difference."""

    identity = 0.0

    def compute(self, lhs: float, rhs: float) -> float:
        return lhs - rhs


class MulFOp(_RoundingOp, name="arith.mulf"):
    """The product."""

    is_commutative = True
    identity = 1.0

    def compute(self, lhs: float, rhs: float) -> float:
        return lhs * rhs


class DivFOp(_RoundingOp, name="arith.divf"):
    """The quotient."""

    identity = 1.0

    def compute(self, lhs: float, rhs: float) -> float | None:
        return lhs / rhs if rhs else None


class RemFOp(FloatBinaryOp, name="arith.remf"):
    """The remainder with the sign of the dividend, as C's `fmod`."""


def _signed_order(number: float) -> tuple[float, float]:
    """Puts -0.0 before 0.0."""
    return number, math.copysign(1, number)


class MaximumFOp(_FoldingOp, name="arith.maximumf", older_names=["arith.maxf"]):
    """The maximum; NaN if either operand is. -0 is below +0."""

    is_commutative = True
    identity = -math.inf

    def compute(self, lhs: float, rhs: float) -> float:
        return max(lhs, rhs, key=_signed_order)


class MinimumFOp(_FoldingOp, name="arith.minimumf", older_names=["arith.minf"]):
    """The minimum; NaN if either operand is. -0 is below +0."""

    is_commutative = True
    identity = math.inf

    def compute(self, lhs: float, rhs: float) -> float:
        return min(lhs, rhs, key=_signed_order)


class MaxNumFOp(_FoldingOp, name="arith.maxnumf"):
    """The maximum; the other operand if one is NaN. -0 is below +0."""

    is_commutative = True


class MinNumFOp(_FoldingOp, name="arith.minnumf"):
    """The minimum; the other operand if one is NaN. -0 is below +0."""

    is_commutative = True


class MaximumNumFOp(_FoldingOp, name="arith.maximumnumf"):
    """Like `arith.maxnumf`, but MLIR too promises that -0 is below +0."""

    is_commutative = True


class MinimumNumFOp(_FoldingOp, name="arith.minimumnumf"):
    """Like `arith.minnumf`, but MLIR too promises that -0 is below +0."""

    is_commutative = True


class NegFOp(FloatUnaryOp, name="arith.negf"):
    """Flips the sign."""

    def fold(self) -> Value | Op | None:
        if inner := self.operand.defined_by(NegFOp):
            return inner.operand
        value = constant_float(self.operand)
        return None if value is None or math.isnan(value) else ConstantOp.of(-value, self.output.type)
