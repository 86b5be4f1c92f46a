"""Integer identities that look past one op. They all hold under wrapping, so they drop overflow flags."""

from __future__ import annotations

from tensorc.analysis.integers.queries import bounds_of
from tensorc.dialects import arith
from tensorc.ir.affine import Interval
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I1, I64, INDEX
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def cancel_equal_operands(op: arith.SubIOp | arith.XOrIOp, rewriter: Rewriter) -> Declined | None:
    """x - x -> 0, x ^ x -> 0"""
    if op.lhs is not op.rhs or not op.output.type.is_static:
        return Declined("the operands differ, or have dynamic sizes")
    rewriter.replace(op, arith.ConstantOp.of(0, op.output.type))
    return None


@pattern
def cancel_added_term(op: arith.SubIOp, rewriter: Rewriter) -> Declined | None:
    """(x + y) - y -> x"""
    added = op.lhs.defined_by(arith.AddIOp)
    if added is None or op.rhs not in added.operands:
        return Declined("the left operand is not a sum with the right one")
    rewriter.replace(op, added.lhs if added.rhs is op.rhs else added.rhs)
    return None


@pattern
def merge_constant_operands(op: arith.AddIOp | arith.MulIOp | arith.XOrIOp, rewriter: Rewriter) -> Declined | None:
    """(x + a) + b -> x + (a + b) for constants a and b, and likewise for * and ^. So not(not(x)) is x."""
    kind = type(op)
    inner = op.lhs.defined_by(kind)
    if inner is None or arith.constant_int(op.rhs) is None or arith.constant_int(inner.rhs) is None:
        return Declined("the op is not applied twice with constants")
    rewriter.replace(op, kind(inner.lhs, rewriter.emit(kind(inner.rhs, op.rhs))))
    return None


@pattern
def select_on_negation(op: arith.SelectOp, rewriter: Rewriter) -> Declined | None:
    """select(not(c), a, b) -> select(c, b, a)"""
    negation = op.condition.defined_by(arith.XOrIOp)
    if negation is None or not arith.constant_int(negation.rhs):
        return Declined("the condition is not a negation")
    rewriter.replace(op, arith.SelectOp(negation.lhs, op.false_value, op.true_value))
    return None


@pattern
def select_of_booleans(op: arith.SelectOp, rewriter: Rewriter) -> Declined | None:
    """select(c, true, x) -> c | x, select(c, x, false) -> c & x, select(c, false, true) -> not(c)"""
    if op.condition.type is not op.output.type:
        return Declined("the values don't have the condition's type")
    when_true, when_false = arith.constant_int(op.true_value), arith.constant_int(op.false_value)
    if when_true:
        rewriter.replace(op, arith.OrIOp(op.condition, op.false_value))
    elif when_false == 0:
        rewriter.replace(op, arith.AndIOp(op.condition, op.true_value))
    elif when_true == 0 and when_false:
        rewriter.replace(op, arith.XOrIOp(op.condition, op.false_value))
    else:
        return Declined("no one logical op does the same")
    return None


@pattern
def compare_by_bounds(op: arith.CmpIOp, rewriter: Rewriter) -> Declined | None:
    """Decides a comparison of indices whose ranges settle it."""
    lhs, rhs = _as_index(op.lhs), _as_index(op.rhs)
    if lhs is None or rhs is None:
        return Declined("the operands are not indices")
    left, right = bounds_of(lhs), bounds_of(rhs)
    if op.predicate.startswith("u") and min(left[0], right[0]) < 0:
        return Declined("an operand may be negative, and so large when unsigned")
    outcome = _outcome(op.predicate[-2:], left, right)
    if outcome is None:
        return Declined("the operands' ranges overlap")
    rewriter.replace(op, arith.ConstantOp.of(outcome, I1))
    return None


def _as_index(value: Value) -> Size | None:
    """Front ends cast positions to i64, which loses nothing, and compare them there."""
    if value.type is not I64:
        return value if value.type is INDEX else None
    cast = value.defined_by(arith.IndexCastOp)
    return cast.operand if cast else arith.constant_int(value)


def _outcome(relation: str, left: Interval, right: Interval) -> bool | None:
    if relation in ("eq", "ne"):
        return relation == "ne" if left[1] < right[0] or right[1] < left[0] else None
    if relation in ("gt", "ge"):
        left, right = right, left
    if relation in ("lt", "gt"):
        return True if left[1] < right[0] else False if left[0] >= right[1] else None
    return True if left[1] <= right[0] else False if left[0] > right[1] else None


@pattern
def extremum_by_bounds(op: arith.MinSIOp | arith.MaxSIOp, rewriter: Rewriter) -> Declined | None:
    """min(a, b) -> a and max(a, b) -> b, where a <= b"""
    is_ordered = _outcome("le", bounds_of(op.lhs), bounds_of(op.rhs)) if op.lhs.type is INDEX else None
    if is_ordered is None:
        return Declined("the operands are not indices in a known order")
    rewriter.replace(op, op.lhs if is_ordered == isinstance(op, arith.MinSIOp) else op.rhs)
    return None


PATTERNS = [
    cancel_equal_operands,
    cancel_added_term,
    merge_constant_operands,
    select_on_negation,
    select_of_booleans,
    compare_by_bounds,
    extremum_by_bounds,
]
