"""More integer identities. They hold under wrapping, so they drop overflow flags."""

from __future__ import annotations

from tensorc.dialects import arith
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, IntegerType
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter

_MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_NEGATED = {"eq": "ne", "ne": "eq", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}


def _with_relation(predicate: str, relations: dict[str, str]) -> str:
    return predicate[:-2] + relations.get(predicate[-2:], predicate[-2:])


@pattern
def constant_to_the_right(op: arith.CmpIOp, rewriter: Rewriter) -> Declined | None:
    """c < x -> x > c"""
    if arith.constant_int(op.lhs) is None or arith.constant_int(op.rhs) is not None:
        return Declined("the left operand is not the only constant")
    rewriter.replace(op, arith.CmpIOp(_with_relation(op.predicate, _MIRRORED), op.rhs, op.lhs))
    return None


@pattern
def negate_comparison(op: arith.XOrIOp, rewriter: Rewriter) -> Declined | None:
    """not(a < b) -> a >= b"""
    comparison = op.lhs.defined_by(arith.CmpIOp)
    if comparison is None or not arith.constant_int(op.rhs):
        return Declined("the op doesn't negate a comparison of integers")
    rewriter.replace(op, arith.CmpIOp(_with_relation(comparison.predicate, _NEGATED), *comparison.operands))
    return None


def _as_linear(op: Op | None) -> tuple[int, Value, int] | None:
    """The op as `sign * x + constant`."""
    if not isinstance(op, (arith.AddIOp, arith.SubIOp)):
        return None
    sign, (left, right) = 1 if isinstance(op, arith.AddIOp) else -1, map(arith.constant_int, op.operands)
    return (1, op.lhs, sign * right) if right is not None else None if left is None else (sign, op.rhs, left)


@pattern
def merge_added_constants(op: arith.AddIOp | arith.SubIOp, rewriter: Rewriter) -> Declined | None:
    """(x - a) + b -> x + (b - a), b - (a - x) -> x + (b - a), and so on, for constants a and b"""
    outer = _as_linear(op)
    inner = outer and _as_linear(outer[1].defining_op)
    if not (outer and inner):
        return Declined("no constant is added or subtracted twice")
    constant = arith.constant(rewriter, outer[0] * inner[2] + outer[2], op.output.type)
    rewriter.replace(op, arith.AddIOp(inner[1], constant) if outer[0] == inner[0] else arith.SubIOp(constant, inner[1]))
    return None


@pattern
def cancel_inverse(op: arith.AddIOp | arith.XOrIOp, rewriter: Rewriter) -> Declined | None:
    """(x - y) + y -> x, (x ^ y) ^ y -> x"""
    for value, other in (op.operands, op.operands[::-1]):
        inner = value.defining_op
        if isinstance(op, arith.AddIOp) and isinstance(inner, arith.SubIOp) and inner.rhs is other:
            rewriter.replace(op, inner.lhs)
            return None
        if isinstance(op, arith.XOrIOp) and isinstance(inner, arith.XOrIOp) and other in inner.operands:
            rewriter.replace(op, inner.lhs if inner.rhs is other else inner.rhs)
            return None
    return Declined("no operand undoes the op")


@pattern
def simplify_select(op: arith.SelectOp, rewriter: Rewriter) -> Declined | None:
    """select(a == b, a, b) -> b, select(c, select(c, a, _), b) -> select(c, a, b), select(c, 1, 0) -> extui(c)"""
    test, values = op.condition.defined_by(arith.CmpIOp), op.operands[1:]
    if test and test.predicate in ("eq", "ne") and set(test.operands) == set(values):
        rewriter.replace(op, op.false_value if test.predicate == "eq" else op.true_value)
        return None
    for position, value in enumerate(values, 1):
        if (inner := value.defined_by(arith.SelectOp)) and inner.condition is op.condition:
            rewriter.set_operand(op, position, inner.operands[position])
            return None
    type = op.output.type
    is_widened = isinstance(type.element, IntegerType) and type.width > 1 and op.condition.type is type.with_element(I1)
    if not is_widened or list(map(arith.constant_int, values)) != [1, 0]:
        return Declined("the condition says nothing about the values")
    rewriter.replace(op, arith.ExtUIOp(op.condition, type))
    return None


PATTERNS = [constant_to_the_right, negate_comparison, merge_added_constants, cancel_inverse, simplify_select]
