from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass

from tensorc.dialects import arith, math, scf, vector
from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32, F64
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter

_CUTS = (math.FloorOp, math.CeilOp, math.TruncOp, arith.FPToSIOp, arith.FPToUIOp)


@pattern(outcome="made a product")
def multiply_by_reciprocal(op: arith.DivFOp, rewriter: Rewriter, *, cut: Container[Value]) -> Declined | None:
    """x / y -> x * (1 / y), where one reciprocal serves many quotients"""
    if op.output.type.element not in (F32, F64):
        return Declined("the reciprocal of a narrow float is too coarse, and overflows too soon")
    if op.output in cut:
        return Declined("the quotient's fraction is cut off, so a whole one must stay exact")
    scalar, loop = vector.splat_source(op.rhs), op.enclosing(scf.ForOp)
    divisor = scalar or op.rhs
    is_invariant = loop is not None and not loop.contains(divisor.block.terminator)
    if not (scalar or is_invariant or divisor.defined_by(arith.ConstantOp)):
        return Declined("each quotient has a divisor of its own")
    rewriter.after_definition(divisor)
    reciprocal = rewriter.emit(arith.DivFOp(arith.constant(rewriter, 1.0, divisor.type), divisor))
    if scalar:
        reciprocal = rewriter.emit(vector.BroadcastOp(reciprocal, op.output.type.shape))
    rewriter.before(op).replace(op, arith.MulFOp(op.lhs, reciprocal))
    return None


def _values_that_are_cut(function: Op) -> set[Value]:
    """Those from which a whole number is cut, as a resize's positions are: 41 * (1 / 41) would give 0."""
    found = set[Value]()
    for op in reversed(function.walk()):
        # Rounding to the nearest, as a quantization does, puts a whole quotient right again.
        passes_on = not found.isdisjoint(op.results) and not isinstance(op, (math.RoundOp, math.RoundEvenOp))
        if passes_on or isinstance(op, _CUTS):
            found.update(op.operands)
    return found


@dataclass(frozen=True)
class MultiplyByReciprocals(Pass, name="multiply-by-reciprocals", anchor=FunctionLike):
    """Multiplies by the reciprocal of a divisor that is a constant, or the same for all lanes or all trips of a loop.

    That rounds twice, and gives an infinity for a divisor so small that its reciprocal overflows.
    """

    changes_formulas = True

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [multiply_by_reciprocal.bind(cut=_values_that_are_cut(function))])
