"""What constants, clamps, roundings and conversions tell of the numbers that a float value may hold."""

from __future__ import annotations

from math import ceil, floor, inf, isfinite, isnan
from typing import NamedTuple

from tensorc.dialects import arith, math
from tensorc.dialects.vector import splat_source
from tensorc.ir.operation import Value

NOT_POSITIVE = "tensorc.not_positive"
"""The attribute of a `math.exp` whose operand is never above zero."""

_DEEPEST_CHAIN = 6
_ROUNDINGS = (math.RoundEvenOp, math.RoundOp, math.FloorOp, math.CeilOp, math.TruncOp)
_MAXIMA = (arith.MaximumFOp, arith.MaxNumFOp)
_MINIMA = (arith.MinimumFOp, arith.MinNumFOp)


class FloatBounds(NamedTuple):
    """Every lane is between `low` and `high`, or is NaN."""

    low: float = -inf
    high: float = inf
    may_be_nan: bool = True
    is_whole: bool = False
    """No lane has a fraction."""

    def fits_integer(self, width: int, is_signed: bool) -> bool:
        """Whether every lane that is a number converts without saturating or wrapping."""
        least, limit = (-(1 << (width - 1)), 1 << (width - 1)) if is_signed else (0, 1 << width)
        return least <= self.low and self.high < limit


def known_float(value: Value) -> float | None:
    """The number in every lane, where that is known at compile time."""
    number = arith.constant_scalar(splat_source(value) or value)
    return None if number is None else number.real


def float_bounds(value: Value, depth: int = _DEEPEST_CHAIN) -> FloatBounds:
    op, number = value.defining_op, known_float(value)
    if number is not None:
        return FloatBounds() if isnan(number) else FloatBounds(number, number, False, float(number).is_integer())
    if op is None or depth == 0:
        return FloatBounds()
    if isinstance(op, _ROUNDINGS):
        low, high, may_be_nan, _ = float_bounds(op.operands[0], depth - 1)
        return FloatBounds(
            floor(low) if isfinite(low) else low, ceil(high) if isfinite(high) else high, may_be_nan, True
        )
    if isinstance(op, (*_MAXIMA, *_MINIMA)):
        lhs, rhs = (float_bounds(operand, depth - 1) for operand in op.operands)
        return _extremum(lhs, rhs, isinstance(op, _MAXIMA), isinstance(op, (arith.MaxNumFOp, arith.MinNumFOp)))
    if isinstance(op, arith.SelectOp):
        return _selection(op, depth)
    return FloatBounds()


def _extremum(lhs: FloatBounds, rhs: FloatBounds, is_maximum: bool, skips_nan: bool) -> FloatBounds:
    pick = max if is_maximum else min
    ranges = [(pick(lhs.low, rhs.low), pick(lhs.high, rhs.high))]
    if skips_nan:
        ranges += [(kept.low, kept.high) for kept, skipped in ((lhs, rhs), (rhs, lhs)) if skipped.may_be_nan]
    lows, highs = zip(*ranges, strict=True)
    may_be_nan = (all if skips_nan else any)((lhs.may_be_nan, rhs.may_be_nan))
    return FloatBounds(min(lows), max(highs), may_be_nan, lhs.is_whole and rhs.is_whole)


class Clamp(NamedTuple):
    """A select between `value` and a constant that it is compared with."""

    value: Value
    bound: Value
    is_maximum: bool
    skips_nan: bool
    bound_wins_tie: bool


def as_clamp(op: arith.SelectOp) -> Clamp | None:
    compare = op.condition.defined_by(arith.CmpFOp)
    if compare is None or compare.predicate[1:] not in ("gt", "ge", "lt", "le"):
        return None
    value, bound = sorted(compare.operands, key=lambda operand: known_float(operand) is not None)
    number = known_float(bound)
    picks_value = op.true_value is value
    kept, other = (op.true_value, op.false_value) if picks_value else (op.false_value, op.true_value)
    # The text tells -0.0 from 0.0.
    if number is None or isnan(number) or kept is not value or repr(known_float(other)) != repr(number):
        return None
    holds_on_nan, holds_on_tie = compare.predicate[0] == "u", compare.predicate[2] == "e"
    holds_above = (compare.predicate[1] == "g") == (compare.lhs is value)
    return Clamp(value, other, holds_above == picks_value, holds_on_nan != picks_value, holds_on_tie != picks_value)


def _selection(op: arith.SelectOp, depth: int) -> FloatBounds:
    if (clamp := as_clamp(op)) is None:
        return FloatBounds()
    return _extremum(float_bounds(clamp.value, depth - 1), float_bounds(clamp.bound), clamp.is_maximum, clamp.skips_nan)
