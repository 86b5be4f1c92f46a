"""Checks in each call what tracing took for granted about sizes and integer inputs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from torch.utils._sympy.printers import PythonPrinter

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.symbols import Expression, Symbols, symbol_of, symbols_of

_ASSUMED_LEAST_SIZE = 2
"""Tracing takes each dynamic size to be this or more, but PyTorch itself then runs the program on 0 and 1 too."""
_TRACED_ASSERTIONS: WeakKeyDictionary[Any, frozenset[int]] = WeakKeyDictionary()
"""For each environment of shapes, the assertions that its graph has nodes for. Importing may add others."""


class Given(NamedTuple):
    """A number that a call gives: the size of an input's axis, or else an input itself."""

    found: ar.Scalar
    traced: Any
    name: str
    axis: int | None

    @property
    def place(self) -> str:
        return f"'{self.name}'" if self.axis is None else f"axis {self.axis} of '{self.name}'"


@contextmanager
def recording_guards(environment: Any) -> Iterator[None]:
    """After tracing, PyTorch freezes its environment of shapes, which then drops what a decomposition assumes."""
    was_frozen, environment.frozen = environment.frozen, False
    try:
        with environment.ignore_fresh_unbacked_symbols():
            yield
    finally:
        environment.frozen = was_frozen


class Guards:
    """Unless `are_ours`, the caller checks the guards, and the ranges are only checked so that they are known."""

    def __init__(self, symbols: Symbols, *, are_ours: bool) -> None:
        self._symbols, self._environment, self._are_ours = symbols, symbols.environment, are_ours
        self._origins: dict[Expression, Given] = {}
        self._guard_count = 0
        self._asserted = _TRACED_ASSERTIONS.setdefault(self._environment, frozenset(map(id, self._assertions())))

    def _assertions(self) -> list[Any]:
        return [each for listed in self._environment.deferred_runtime_asserts.values() for each in listed]

    def bind(self, numbers: Sequence[Given], ranges: Mapping[Expression, Any]) -> None:
        """Gives the symbols their values, from plain sizes where there are such."""
        for given in sorted(numbers, key=lambda each: (symbol_of(each.traced) is None, len(symbols_of(each.traced)))):
            known = [self._origins[symbol] for symbol in symbols_of(given.traced) if symbol in self._origins]
            wanted = f"fit {known[0].place}" if known else f"have the form {_with_letters(given.traced)}"
            self._symbols.match(given.found, given.traced, f"{given.place} must {wanted}, as the module was exported")
            for symbol in symbols_of(given.traced) - self._origins.keys():
                self._origins[symbol] = given
                self._check_range(symbol, ranges.get(symbol) or self._environment.var_to_range[symbol], given)
        self.check("the module was exported")

    def _check_range(self, symbol: Expression, bounds: Any, given: Given) -> None:
        value = self._symbols.evaluate(symbol)
        if value.dtype is not ar.I64:
            return
        is_assumed = self._are_ours and given.axis is not None and bounds.lower == _ASSUMED_LEAST_SIZE
        for word, bound in (("least", None if is_assumed else bounds.lower), ("most", bounds.upper)):
            if bound is not None and bound.is_Integer and abs(bound) < 1 << 63:
                verb = "be" if given.axis is None else "have a size of"
                limit = f"at {word} {given.traced.node.expr.subs(symbol, bound)}"
                holds = value >= int(bound) if word == "least" else value <= int(bound)
                ar.require(holds, f"{given.place} must {verb} {limit}, as the module was exported")

    def check(self, what: str) -> None:
        """Checks the conditions that are new since the last time. `what` says who assumed them."""
        environment, can_evaluate = self._environment, self._symbols.can_evaluate
        guards = environment.guards[self._guard_count :] if self._are_ours else []
        self._guard_count = len(environment.guards)
        # The others are about strides and offsets, which a call's values don't depend on.
        due = [each for each in guards if can_evaluate(each.expr)]
        if environment.num_deferred_runtime_asserts > len(self._asserted):
            assertions = [e for e in self._assertions() if id(e) not in self._asserted and can_evaluate(e.expr)]
            self._asserted |= frozenset(map(id, assertions))
            due += assertions
        for each in due:
            ar.require(self._symbols.evaluate(each.expr), f"{what} on the condition that {self._spelt(each.expr)}")

    @contextmanager
    def region(self) -> Iterator[None]:
        """What is checked in a branch is checked again after it, since PyTorch takes it to hold from then on."""
        checked = self._guard_count, self._asserted
        try:
            yield
        finally:
            self._guard_count, self._asserted = checked

    def _spelt(self, condition: Expression) -> str:
        names = {
            str(symbol): given.name if given.axis is None else f"{given.name}.shape[{given.axis}]"
            for symbol, given in self._origins.items()
            if symbol_of(given.traced) == symbol
        }
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), PythonPrinter().doprint(condition))


def _with_letters(size: Any) -> str:
    return re.sub(r"\b[su]\d+", "n", str(size))
