"""What the probes call while a case is recorded, to tell whether a mutant would have changed anything there.

A mutant's mark is raised ahead of its expression, and lowered again if the mutant has proved harmless. So an exception,
or a value of an unknown kind, leaves it infected.
"""

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from types import NoneType

effects = 0
"""Counts what has run of the places that effects.py finds."""

_STUCK = 255
_ORDERED = (int, bool, float, Fraction, str, set, frozenset)
_PLAIN_TRUTH = (*_ORDERED, tuple, list, dict, range, NoneType)
_last_term: object = None


def note_effect() -> None:
    global effects
    effects += 1


def lent(value: object) -> object:
    """Reading changes an iterator or a defaultdict."""
    if hasattr(type(value), "__next__") or hasattr(type(value), "__missing__"):
        note_effect()
    return value


class Watch:
    """One evaluation of the expression of one mutant."""

    __slots__ = ("_effects", "_marks", "_number", "_previous")

    def __init__(self, marks: bytearray, number: int) -> None:
        self._marks, self._number, self._effects, self._previous = marks, number, effects, _last_term
        if marks[number] < _STUCK:
            marks[number] += 1

    def clear_if(self, is_harmless: bool) -> None:
        if is_harmless and 0 < self._marks[self._number] < _STUCK:
            self._marks[self._number] -= 1

    def fixed(self, value: bool, truth: bool) -> bool:
        """The mutant evaluates the condition, and then takes it to be `truth`."""
        self.clear_if(value is truth)
        return value

    def dropped(self, value: object, truth: bool) -> object:
        """The mutant takes it to be `truth` without evaluating it."""
        self.clear_if(self._effects == effects and _truth(value) is truth)
        return value

    def dropped_last(self, value: object) -> object:
        """The mutant gives the value of the term before."""
        self.clear_if(self._effects == effects and value is self._previous)
        return value

    def extreme(self, function: Callable) -> Callable:
        """Of equals, both `min` and `max` give the first."""

        def call(*arguments: object, key: Callable | None = None, **options: object) -> object:
            keys = []

            def noted(item: object) -> object:
                keys.append(item if key is None else key(item))
                return keys[-1]

            result = function(*arguments, key=noted, **options)
            self.clear_if(len(keys) < 2 or (_is_ordered(keys) and keys.count(keys[0]) == len(keys)))
            return result

        return call if function in (min, max) else function

    def quantifier(self, function: Callable) -> Callable:
        """Where one has to look at every item, the other says the same after the first."""

        def call(items: Iterable) -> bool:
            is_empty = True

            def noted(item: object) -> object:
                nonlocal is_empty
                is_empty = False
                return item

            result = function(map(noted, items))
            self.clear_if(not is_empty and result is (function is all) and self._effects == effects)
            return result

        return call if function in (any, all) else function

    def rounding(self, function: Callable) -> Callable:
        def call(value: object) -> int:
            result = function(value)
            self.clear_if(type(value) in _ORDERED and result == value)
            return result

        return call if function in (math.floor, math.ceil) else function


def before_last(value: object) -> object:
    global _last_term
    _last_term = value
    return value


def _comparing(function: Callable) -> Callable:
    return lambda left, right: left.apply(function, right, _differ(left.value, right.value))


def _adding(function: Callable) -> Callable:
    return lambda left, right: left.apply(
        function, right, type(left.value) is type(right.value) is int and not right.value
    )


class Operand:
    """Stands on each side of an operator, so that a chain of comparisons still stops where it did."""

    __slots__ = ("_marks", "_number", "value")

    def __init__(self, marks: bytearray, number: int, value: object) -> None:
        self._marks, self._number, self.value = marks, number, value

    def apply(self, function: Callable, right: "Operand", is_harmless: bool) -> object:
        if not is_harmless:
            right._marks[right._number] = _STUCK
        return function(self.value, right.value)

    __lt__, __le__, __gt__, __ge__ = map(_comparing, (operator.lt, operator.le, operator.gt, operator.ge))
    __add__, __sub__ = map(_adding, (operator.add, operator.sub))


def _truth(value: object) -> bool | None:
    """None where finding out would run code."""
    kind = type(value)
    return bool(value) if kind in _PLAIN_TRUTH or not (hasattr(kind, "__bool__") or hasattr(kind, "__len__")) else None


def _is_ordered(value: object) -> bool:
    return type(value) in _ORDERED or (type(value) in (tuple, list) and all(map(_is_ordered, value)))


def _differ(left: object, right: object) -> bool:
    return _is_ordered(left) and _is_ordered(right) and left != right
