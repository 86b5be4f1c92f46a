"""Answers single questions about index values, for rewrites that don't visit their function in order.

A question describes just the history of its values to a new prover. Rewrites ask about the same few histories over and
over, so the answers are kept.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Container, Sequence
from functools import lru_cache

from tensorc.analysis.integers.divisibility import Divisibility
from tensorc.analysis.integers.facts import Integers
from tensorc.analysis.integers.origins import History, Origins, Step
from tensorc.analysis.integers.polynomials import Polynomial
from tensorc.analysis.integers.prover import LARGEST_SUM
from tensorc.dialects.arith import as_size
from tensorc.dialects.size_tracing import Traced
from tensorc.ir.affine import UNBOUNDED, AffineExpr, AffineMap, Interval, as_expr, symbol
from tensorc.ir.operation import Size

_LARGEST_USEFUL_BOUND = 2**32
"""A larger one comes from the range of a type or the limit on sizes, and says nothing about the work to plan for."""
_KEPT_ANSWERS = 4096


def bounds_of(size: Size) -> Interval:
    """Inclusive bounds on an index value."""
    size = as_size(size)
    return (size, size) if isinstance(size, int) else _bounds(_history_of(size))


def upper_bound(size: Size) -> int | None:
    low, high = bounds_of(size)
    return int(high) if high < _LARGEST_USEFUL_BOUND or low == high else None


def tight_upper_bound(size: Size) -> int | None:
    """As `upper_bound`, but it takes a few proofs to see what cancels, as in `i + 8 - max(i - 1, 0)`."""

    def is_bound(number: int) -> bool:
        return is_non_negative(as_expr(number) - symbol(0), [size])

    high = upper_bound(size)
    return high if high is None or not is_bound(high - 1) else bisect_left(range(high), True, key=is_bound)


def is_positive(size: Size) -> bool:
    """Whether a size is provably at least 1, as that of a clamped tile is."""
    size = as_size(size)
    return size > 0 if isinstance(size, int) else _is_at_least(_history_of(size), 1)


def known_factor(size: Size) -> int:
    """A number that the value is always a multiple of. It is 0 for the value 0, a multiple of everything."""
    size = as_size(size)
    return abs(size) if isinstance(size, int) else _factor(_history_of(size))


def known_remainders(size: Size, divisor: int) -> frozenset[int] | None:
    """All the values that `size mod divisor` can have, where they are few, as for the size of a clamped tile."""
    return _remainders(_history_of(size), divisor)


def bounds_of_expression(expression: AffineExpr, symbols: Sequence[Traced], sizes: Container[int] = ()) -> Interval:
    """Symbol `i` stands for `symbols[i]`, and isn't negative if `i` is among `sizes`."""
    return _bounds(_history_of_expression(expression, symbols, sizes))


def is_non_negative(expression: AffineExpr, symbols: Sequence[Traced], sizes: Container[int] = ()) -> bool:
    """The arguments are those of `bounds_of_expression`. This sees more: that a variable is below its loop's bound."""
    if expression.is_constant:
        return expression.constant >= 0
    return _is_at_least(_history_of_expression(expression, symbols, sizes), 0)


def _history_of(size: Size) -> History:
    origins = Origins()
    origins.trace(size)
    return origins.history


def _history_of_expression(expression: AffineExpr, symbols: Sequence[Traced], sizes: Container[int]) -> History:
    origins, operands = Origins(), []
    used, map = _over_used_symbols(expression)
    for position in used:
        step = origins.trace(symbols[position])
        operands.append(origins.add(Step("size", None, (step,))) if position in sizes else step)
    origins.add(Step("min", map, tuple(operands)))
    return origins.history


@lru_cache(_KEPT_ANSWERS)
def _over_used_symbols(expression: AffineExpr) -> tuple[list[int], AffineMap]:
    used = sorted({variable.position for variable in expression.variables})
    renumbered = expression.substitute((), {old: symbol(new) for new, old in enumerate(used)})
    return used, AffineMap(0, [renumbered], len(used))


@lru_cache(_KEPT_ANSWERS)
def _bounds(history: History) -> Interval:
    facts = _Replay(history)
    low, high = facts.interval(facts.value)
    if low >= LARGEST_SUM or high <= -LARGEST_SUM:
        # Affine arithmetic was taken not to wrap, and this may have.
        return UNBOUNDED
    return (low if low > -LARGEST_SUM else -math.inf), (high if high < LARGEST_SUM else math.inf)


@lru_cache(_KEPT_ANSWERS)
def _is_at_least(history: History, least: int) -> bool:
    facts = _Replay(history)
    return facts.interval(facts.value)[0] < LARGEST_SUM and facts.proves(facts.value - least)


@lru_cache(_KEPT_ANSWERS)
def _factor(history: History) -> int:
    facts = _Replay(history)
    return Divisibility(facts).factor(facts.value)


@lru_cache(_KEPT_ANSWERS)
def _remainders(history: History, divisor: int) -> frozenset[int] | None:
    facts = _Replay(history)
    found = Divisibility(facts).remainders(facts.value, divisor)
    return None if found is None else frozenset(found)


class _Replay(Integers):
    """What holds wherever all the values of a history are at hand."""

    def __init__(self, history: History) -> None:
        super().__init__(sizes_may_wrap=True)
        self._remainders: dict[Polynomial, Polynomial] = {}
        values: list[Polynomial] = []
        for step in history:
            values.append(self.shortened(self._value_of(step, [values[number] for number in step.operands])))
        self.value = values[-1]

    def _value_of(self, step: Step, operands: Sequence[Polynomial]) -> Polynomial:
        match step.kind:
            case "number":
                return Polynomial.of(step.detail)
            case "size" if operands:
                self.assume(operands[0])
                return operands[0]
            case "size":
                return self.atom(0, LARGEST_SUM)
            case "position":
                return self.atom(0, max(step.detail - 1, 0))
            case "induction":
                return self.induction(*operands)
            case "min" | "max":
                symbols = operands[step.detail.num_dims :]
                results = [self.evaluate_exactly(result, operands, symbols) for result in step.detail.results]
                return self.maximum(results) if step.kind == "max" else self.minimum(results)
            case "arith" if (value := self.binary(step.detail, *operands)) is not None:
                return self.wrapped(value)
        return self.any_index()

    def is_at_most(self, left: Polynomial, right: Polynomial) -> bool:
        """By intervals alone, so that a minimum keeps the bound that each of its operands shows."""
        return self.interval(left)[1] <= self.interval(right)[0]

    def remainder(self, dividend: Polynomial, divisor: int) -> Polynomial:
        """An atom of its own, since the interval of `x - x floordiv d * d` is as wide as that of `x`."""
        exact = dividend - self.floor_divide(dividend, divisor) * divisor
        low, high = self.interval(exact)
        if low >= 0 and high < divisor:
            return exact
        if exact not in self._remainders:
            self._remainders[exact] = self.atom(0, divisor - 1, definition=(exact, low, high))
        return self._remainders[exact]
