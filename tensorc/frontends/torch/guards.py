"""Checks in each call what tracing took for granted about sizes and integer inputs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import sympy
import torch
from torch.utils._sympy.printers import PythonPrinter

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.decisions import ASSUMED_LEAST_SIZE, Decision
from tensorc.frontends.torch.nodes import location_at
from tensorc.frontends.torch.symbols import Expression, Symbols, symbol_of, symbols_of

_LAYOUT_CODE = (torch._prims_common.__file__, torch._ops.__file__)
"""Where PyTorch asks whether a size is 1 to work out strides. Its C++ is called from the second."""
_REMEDY = "export it again for these sizes"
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
        self._knows_decisions = False
        self._asserted = _TRACED_ASSERTIONS.setdefault(self._environment, frozenset(map(id, self._assertions())))

    def _assertions(self) -> list[Any]:
        return [each for listed in self._environment.deferred_runtime_asserts.values() for each in listed]

    def bind(
        self, numbers: Sequence[Given], ranges: Mapping[Expression, Any], decisions: Sequence[Decision] | None = None
    ) -> None:
        """Gives the symbols their values, from plain sizes where there are such. `decisions` is None if unknown."""
        for given in sorted(numbers, key=lambda each: (symbol_of(each.traced) is None, len(symbols_of(each.traced)))):
            known = [self._origins[symbol] for symbol in symbols_of(given.traced) if symbol in self._origins]
            wanted = f"fit {known[0].place}" if known else f"have the form {_with_letters(given.traced)}"
            self._symbols.match(given.found, given.traced, f"{given.place} must {wanted}, as the module was exported")
            for symbol in symbols_of(given.traced) - self._origins.keys():
                self._origins[symbol] = given
                self._check_range(symbol, ranges.get(symbol) or self._environment.var_to_range[symbol], given)
        self._knows_decisions = decisions is not None
        self._check_decisions(decisions or [])
        self.check("the module was exported")

    def _check_decisions(self, decisions: Sequence[Decision]) -> None:
        """One about a size that data gives is left out, since only the module's own assertions can settle that."""
        graph, evaluate = self._symbols.graph, self._symbols.evaluate
        outer = graph.location
        for question, answer, place, excuses in decisions:
            if self._symbols.can_evaluate(question):
                graph.location = location_at(place, "decision") if place else outer
                holds = evaluate(question) if answer else ~evaluate(question)
                for size, small in excuses:
                    holds |= evaluate(size) == small
                wanted = f"{self._spelt(question)} is {answer}"
                ar.require(holds, f"the module was exported on the condition that {wanted}; {_REMEDY}")
        graph.location = outer

    def _check_range(self, symbol: Expression, bounds: Any, given: Given) -> None:
        value = self._symbols.evaluate(symbol)
        if value.dtype is not ar.I64:
            return
        # Only a named `Dim` states this bound. For any other it is tracing's own, and PyTorch too runs 0 and 1.
        sources, named = self._environment.var_to_sources.get(symbol, []), self._environment.source_name_to_debug_name
        is_stated = not self._are_ours or given.axis is None or any(source.name in named for source in sources)
        is_assumed = not is_stated and bounds.lower == ASSUMED_LEAST_SIZE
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
        due = [
            each for each in guards if can_evaluate(each.expr) and not (self._knows_decisions and _is_for_layout(each))
        ]
        if environment.num_deferred_runtime_asserts > len(self._asserted):
            assertions = [e for e in self._assertions() if id(e) not in self._asserted and can_evaluate(e.expr)]
            self._asserted |= frozenset(map(id, assertions))
            due += assertions
        for each in due:
            message = f"{what} on the condition that {self._spelt(each.expr)}; {_REMEDY}"
            ar.require(self._symbols.evaluate(each.expr), message)

    def is_assumed_bound(self, message: str) -> bool:
        """Whether an assertion only passes the assumed least size of an input on to an equal size that data gives."""
        for size, equal in self._environment.replacements.items():
            is_bounded = re.search(rf"expression {size} >= \d+ on node", message)
            if is_bounded and equal.free_symbols <= self._origins.keys():
                stated = (each.expr for each in self._assertions() if each.expr.free_symbols == {size})
                return all(each.subs(size, 0) for each in stated)
        return False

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


def _is_for_layout(guard: Any) -> bool:
    """Such a guard only takes a computed size to be no 1, as tracing does with the inputs' sizes.

    It also stands for any later question of the module's with the same words, so it may only go if those are known.
    """
    file, condition = getattr(guard.sloc.framework_loc, "filename", None), guard.expr
    is_above_one = isinstance(condition, (sympy.Lt, sympy.Gt)) and condition.lts == 1
    return file in _LAYOUT_CODE and (is_above_one or (isinstance(condition, sympy.Ne) and condition.rhs == 1))


def _with_letters(size: Any) -> str:
    return re.sub(r"\b[su]\d+", "n", str(size))
