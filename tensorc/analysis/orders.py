"""Finds the order that a comparator puts numbers in, however its body spells it."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import NamedTuple

from tensorc.dialects import arith, math
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import BF16, F16, F32, F64, I1, I8, I16, I32, I64, is_float

_KEYED_TYPES = (I8, I16, I32, I64, F16, BF16, F32, F64)
_NAN = float("nan")
_RELATIONS: dict[str, Callable[[float, float], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}
_LOGIC: dict[type[Op], Callable[..., bool]] = {
    arith.AndIOp: operator.and_,
    arith.OrIOp: operator.or_,
    arith.XOrIOp: operator.xor,
    arith.SelectOp: lambda condition, chosen, other: chosen if condition else other,
}


class Order(NamedTuple):
    """Equal numbers tie, and so do all NaNs."""

    pair: int
    """Which pair of the body's arguments is compared."""
    is_descending: bool
    is_unsigned: bool
    puts_nan_first: bool | None
    """None where a NaN ties with every number, so that there is an order only without them."""


def order_of(body: Block) -> Order | None:
    """A body that only compares two numbers can tell just a few cases apart, so it is tried on one of each."""
    pairs = {argument.index // 2 for argument in body.arguments if argument.is_used}
    if len(pairs) != 1:
        return None
    (pair,) = pairs
    compared = body.arguments[2 * pair : 2 * pair + 2]
    signs = {op.predicate[0] for op in body if isinstance(op, arith.CmpIOp)} & {"s", "u"}
    if compared[0].type not in _KEYED_TYPES or len(signs) > 1 or not _only_compares(body, compared):
        return None

    def lead(left: float, right: float) -> int:
        """1 if `left` goes first, -1 if `right` does, and 0 for a tie."""
        forward, backward = (dict(zip(compared, each, strict=True)) for each in ((left, right), (right, left)))
        return _answer(body, forward) - _answer(body, backward)

    if not lead(0, 1):
        return None
    nan_lead = lead(_NAN, 0) if is_float(compared[0].type) else 1
    return Order(pair, lead(0, 1) < 0, "u" in signs, nan_lead > 0 if nan_lead else None)


def _only_compares(body: Block, compared: list[Value]) -> bool:
    def is_truth(value: Value) -> bool:
        return value.type is I1 and (value.block is body or arith.constant_int(value) is not None)

    def is_understood(op: Op) -> bool:
        if isinstance(op, (arith.CmpFOp, arith.CmpIOp, math.IsNaNOp)):
            return set(op.operands) <= set(compared)
        is_logic = type(op) in _LOGIC or op.is_terminator or isinstance(op, arith.ConstantOp)
        return is_logic and all(map(is_truth, op.operands))

    return all(map(is_understood, body))


def _answer(body: Block, numbers: dict[Value, float]) -> bool:
    truths: dict[Value, bool] = {}

    def truth(value: Value) -> bool:
        return truths.get(value, bool(arith.constant_int(value)))

    for op in body:
        if isinstance(op, math.IsNaNOp):
            truths[op.result] = numbers[op.operand] is _NAN
        elif isinstance(op, (arith.CmpFOp, arith.CmpIOp)):
            truths[op.result] = _holds(op.predicate, numbers[op.lhs], numbers[op.rhs])
        elif type(op) in _LOGIC:
            truths[op.result] = _LOGIC[type(op)](*map(truth, op.operands))
    return truth(body.terminator.operands[0])


def _holds(predicate: str, left: float, right: float) -> bool:
    if left is _NAN or right is _NAN:
        return predicate[0] == "u" or predicate == "true"
    relation = _RELATIONS.get(predicate[-2:])
    return relation(left, right) if relation else predicate in ("ord", "true")
