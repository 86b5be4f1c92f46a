"""Shortens the code of clamps, and of conversions that a clamp makes exact. No result changes."""

from __future__ import annotations

from dataclasses import dataclass
from math import copysign

from tensorc.analysis.floats import as_clamp, float_bounds, known_float
from tensorc.dialects import arith
from tensorc.dialects.elementwise import BinaryOp
from tensorc.ir.operation import Op
from tensorc.ir.types import F32, F64, TensorType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter

# By whether it is a maximum, and whether it skips NaN.
_EXTREMA: dict[tuple[bool, bool], type[BinaryOp]] = {
    (True, False): arith.MaximumFOp,
    (True, True): arith.MaxNumFOp,
    (False, False): arith.MinimumFOp,
    (False, True): arith.MinNumFOp,
}


@pattern
def select_to_extremum(op: arith.SelectOp, rewriter: Rewriter) -> Declined | None:
    """select(x > c, x, c) -> max(x, c), and likewise for the other orders"""
    clamp, compare = as_clamp(op), op.condition.defining_op
    if clamp is None or compare is None or op.output.type.element not in (F32, F64):
        return Declined("it doesn't choose between an f32 or f64 and a constant that it compares it with")
    number = known_float(clamp.bound)
    if number == 0 and clamp.bound_wins_tie != ((copysign(1, number) > 0) == clamp.is_maximum):
        return Declined("it doesn't take -0.0 to be less than 0.0")
    rewriter.replace(op, _EXTREMA[clamp.is_maximum, clamp.skips_nan](clamp.value, clamp.bound))
    if not compare.result.is_used:
        rewriter.erase(compare)
    return None


@pattern
def skip_integer_round_trip(op: arith.SIToFPOp | arith.UIToFPOp, rewriter: Rewriter) -> Declined | None:
    """float(integer(x)) -> x + 0.0, for a whole x that the integer can hold. The sum turns -0.0 into 0.0."""
    cast = op.operand.defining_op
    if not isinstance(cast, (arith.FPToSIOp, arith.FPToUIOp)) or cast.operand.type is not op.output.type:
        return Declined("the integer doesn't come from a float of the result's type")
    if op.output.type.element not in (F32, F64) or isinstance(op.output.type, TensorType):
        return Declined("the float is not a scalar or vector of f32 or f64")
    bounds, width = float_bounds(cast.operand), op.operand.type.width
    fits = all(bounds.fits_integer(width, not each.is_unsigned) for each in (cast, op))
    if bounds.may_be_nan or not bounds.is_whole or not fits:
        return Declined("the conversion to an integer may change the number")
    rewriter.replace(op, arith.AddFOp(cast.operand, arith.constant(rewriter, 0.0, op.output.type)))
    if not cast.output.is_used:
        rewriter.erase(cast)
    return None


@dataclass(frozen=True)
class SimplifyClamps(Pass, name="simplify-clamps", anchor=Op):
    """Rewrites a compare and select against a constant as the minimum or maximum that gives the same bits.

    A number that is rounded and clamped to an integer type's range skips a conversion to that type and back.
    """

    def run(self, op: Op) -> None:
        apply_once(op, [select_to_extremum, skip_integer_round_trip])
