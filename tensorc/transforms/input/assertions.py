"""Builds the `cf.assert`s that guard what an op takes for granted."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

from tensorc.dialects import arith, cf
from tensorc.dialects.sizes import size_key
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I1


def compare(builder: Builder, predicate: str, lhs: Size, rhs: Size) -> Value:
    return builder.emit(arith.CmpIOp(predicate, *arith.index_values(builder, (lhs, rhs))))


def all_of(builder: Builder, conditions: Iterable[Value]) -> Value:
    listed = list(conditions) or [arith.constant(builder, True, I1)]
    return reduce(lambda left, right: builder.emit(arith.AndIOp(left, right)), listed)


def any_of(builder: Builder, conditions: Iterable[Value]) -> Value:
    listed = list(conditions) or [arith.constant(builder, False, I1)]
    return reduce(lambda left, right: builder.emit(arith.OrIOp(left, right)), listed)


def require(builder: Builder, condition: Value, message: str) -> None:
    builder.emit_all(cf.AssertOp(condition, message))


def require_equal(builder: Builder, lhs: Size, rhs: Size, message: str) -> None:
    if size_key(lhs) != size_key(rhs):
        require(builder, compare(builder, "eq", lhs, rhs), message)
