"""Proves inequalities between polynomials over the integers, from facts that are assumed in nested scopes.

Each fact belongs to the newest atom in it, and so bounds that atom by older ones. A proof eliminates the newest atom
of its goal with each of these bounds in turn, until intervals settle the goal. Failing to prove says nothing.

A question takes a bounded time, however long the program is: a polynomial that grows too long gets an atom of its
own, an atom keeps only so many facts, and a proof takes only so many steps.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from tensorc.analysis.integers.polynomials import ONE, Monomial, Polynomial

LARGEST_SIZE = 2**40
"""A tensor with a larger size is an impossible allocation. A product of sizes is bounded only where a fact says so."""
LARGEST_SUM = 2**60
"""Sums and multiples of a few sizes stay below this, and so can't wrap."""

_MOST_STEPS = 120
_TERMS_IN_A_STEP = 8
_MOST_TERMS = 12
_HIGHEST_DEGREE = 64
_MOST_GOAL_TERMS = 4 * _MOST_TERMS
_FIRST_FACTS, _LATEST_FACTS = 4, 12
"""An atom keeps the facts that define it, and those of the innermost scopes."""
_MOST_INNER_QUOTIENTS = 16
_MOST_PRODUCTS = 32
_ABSENT = object()


class Case(NamedTuple):
    """One of the values that an atom may have, and polynomials that are not negative when it does."""

    value: Polynomial
    facts: tuple[Polynomial, ...] = ()


class Atom(NamedTuple):
    low: int
    high: int
    facts: tuple[Polynomial, ...] = ()
    """Polynomials that are not negative, each a constant times this atom plus older atoms."""
    cases: tuple[Case, ...] = ()
    quotient: tuple[Polynomial, int] | None = None
    """The dividend and divisor, where the atom is a quotient rounded down that later equalities may simplify."""
    quotients: int = 0
    """How many such quotients spelling the atom out would show."""
    definition: tuple[Polynomial, int, int] | None = None
    """The polynomial that the atom stands for, and the bounds that follow from that alone."""


class Prover:
    def __init__(self) -> None:
        self.atoms: dict[int, Atom] = {}
        self._equal: dict[int, Polynomial] = {}
        self._known: dict[Hashable, Polynomial] = {}
        self._highest: dict[Monomial, int] = {}
        """The bounds that facts put on products of atoms."""
        self._products_with: dict[int, tuple[Monomial, ...]] = {}
        self._undo: list[tuple[dict[Any, Any], Any, Any]] = []
        self._steps = 0

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Forgets afterwards what was assumed or remembered inside."""
        start = len(self._undo)
        try:
            yield
        finally:
            while len(self._undo) > start:
                table, key, old = self._undo.pop()
                if old is _ABSENT:
                    del table[key]
                else:
                    table[key] = old

    def remember(self, table: dict[Any, Any], key: Hashable, value: object) -> None:
        """Sets an entry of a table until the current scope ends."""
        self._undo.append((table, key, table.get(key, _ABSENT)))
        table[key] = value

    # Atoms.

    def atom(self, low: int, high: int, **details: Any) -> Polynomial:
        if low == high:
            return Polynomial.of(low)
        self.atoms[len(self.atoms)] = Atom(low, high, **details)
        return Polynomial.of_atom(len(self.atoms) - 1)

    def shortened(self, value: Polynomial) -> Polynomial:
        """The value itself, unless it is too long to compute with."""
        return value if len(value.terms) <= _MOST_TERMS and value.degree <= _HIGHEST_DEGREE else self._atom_for(value)

    def _atom_for(self, value: Polynomial) -> Polynomial:
        if value not in self._known:
            low, high = self.interval(value)
            self.remember(self._known, value, self.atom(low, high, definition=(value, low, high)))
        return self._known[value]

    def product(self, factors: Iterable[Polynomial]) -> Polynomial:
        """It is multiplied out only if that leaves it short. Otherwise an atom stands for each sum."""
        listed = list(factors)
        sums = [len(factor.terms) for factor in listed if len(factor.terms) > 1]
        if len(sums) > 1 and math.prod(sums) > _MOST_TERMS:
            listed = [self._atom_for(factor) if len(factor.terms) > 1 else factor for factor in listed]
        return math.prod(listed, start=ONE)

    def one_of(self, cases: Sequence[Case]) -> Polynomial:
        intervals = []
        for case in cases:
            with self.scope():
                self.assume(*case.facts)
                intervals.append(self.interval(self.normalize(case.value)))
        return self.atom(min(low for low, _ in intervals), max(high for _, high in intervals), cases=tuple(cases))

    def minimum(self, values: Sequence[Polynomial]) -> Polynomial:
        return self._extremum(values, 1)

    def maximum(self, values: Sequence[Polynomial]) -> Polynomial:
        return self._extremum(values, -1)

    def is_at_most(self, left: Polynomial, right: Polynomial) -> bool:
        """Whether a minimum of the two needs no atom."""
        return self.proves(right - left)

    def _extremum(self, values: Sequence[Polynomial], sign: int) -> Polynomial:
        kept = list(dict.fromkeys(values))
        for value in list(kept):
            if any(other is not value and self.is_at_most(other * sign, value * sign) for other in kept):
                kept.remove(value)
        if len(kept) == 1:
            return kept[0]
        key = sign, frozenset(kept)
        if key not in self._known:
            facts = [tuple((other - value) * sign for other in kept if other is not value) for value in kept]
            result = self.one_of(list(map(Case, kept, facts)))
            self.assume(*((value - result) * sign for value in kept))
            self.remember(self._known, key, result)
        return self._known[key]

    def floor_divide(self, dividend: Polynomial, divisor: int) -> Polynomial:
        """The quotient by a positive constant, rounded down."""
        constant = dividend.terms.get((), 0) // divisor
        whole = Polynomial((m, c // divisor) for m, c in dividend.terms.items() if m and c % divisor == 0) + constant
        rest = dividend - whole * divisor
        low, high = (end // divisor for end in self.interval(rest))
        if low == high:
            return whole + low
        quotients = [atom for atom in rest.atoms if self.atoms[atom].quotient]
        # Merging one of several would lengthen the dividend at each level of a chain.
        if len(quotients) == 1:
            (atom,) = quotients
            factor, others = rest.split(atom)
            if factor.number == 1 and (inner := self.atoms[atom].quotient):
                # (a floordiv b + c) floordiv d = (a + b * c) floordiv (b * d)
                return whole + self.floor_divide(inner[0] + others * inner[1], inner[1] * divisor)
        if (rest, divisor) not in self._known:
            inside = sum(self.atoms[atom].quotients for atom in quotients)
            is_shallow = inside < _MOST_INNER_QUOTIENTS and len(rest.terms) <= _MOST_GOAL_TERMS
            details = {"quotient": (rest, divisor), "quotients": inside + 1} if is_shallow else {}
            quotient = self.atom(low, high, **details)
            self.assume(rest - quotient * divisor, quotient * divisor + divisor - 1 - rest)
            self.remember(self._known, (rest, divisor), quotient)
        return whole + self._known[rest, divisor]

    # Facts.

    def assume(self, *non_negative: Polynomial) -> None:
        for fact in map(self.normalize, non_negative):
            if not fact.atoms:
                continue
            if fact.degree > 1:
                self._bound_products(fact)
            newest = max(fact.atoms)
            atom, (factor, rest) = self.atoms[newest], fact.split(newest)
            if factor.number is None or fact in atom.facts:
                continue
            most = self.interval(rest)[1] // abs(factor.number)
            low, high = (max(atom.low, -most), atom.high) if factor.number > 0 else (atom.low, min(atom.high, most))
            facts = (*atom.facts, fact) if rest.atoms else atom.facts
            facts = facts[:_FIRST_FACTS] + facts[_FIRST_FACTS:][-_LATEST_FACTS:]
            self.remember(self.atoms, newest, atom._replace(low=low, high=high, facts=facts))

    def _bound_products(self, fact: Polynomial) -> None:
        most = self.interval(fact)[1]
        for monomial, coefficient in fact.terms.items():
            if len(monomial) > 1 and coefficient < 0:
                low, high = self._product_interval(monomial)
                if (bound := low + most // -coefficient) < high:
                    for atom in () if monomial in self._highest else set(monomial):
                        products = (*self._products_with.get(atom, ()), monomial)
                        self.remember(self._products_with, atom, products[-_MOST_PRODUCTS:])
                    self.remember(self._highest, monomial, bound)

    def assume_size(self, size: Polynomial) -> None:
        low, high = self.interval(self.normalize(size))
        self.assume(*([size] if low < 0 else []), *([LARGEST_SIZE - size] if high > LARGEST_SUM else []))

    def assume_equal(self, left: Polynomial, right: Polynomial) -> None:
        difference = self.normalize(left - right)
        if not difference.atoms:
            return
        difference = difference.primitive()
        newest = max(difference.atoms)
        atom, (factor, rest) = self.atoms[newest], difference.split(newest)
        if factor.number not in (1, -1) or atom.quotient or len(rest.terms) > _MOST_TERMS:
            self.remember(self._known, frozenset((difference, -difference)), difference)
            self.assume(difference, -difference)
            return
        value = -(rest * factor)
        self.remember(self._equal, newest, value)
        self.assume(value - atom.low, atom.high - value, *atom.facts)
        self.assume(*(self._highest[m] - Polynomial([(m, 1)]) for m in self._products_with.get(newest, ())))
        if atom.definition:
            self.assume(value - atom.definition[0], atom.definition[0] - value)

    # Questions.

    def normalize(self, value: Polynomial) -> Polynomial:
        """The same value over the oldest atoms that equalities allow."""
        if not self._equal:
            return value
        for atom in sorted(value.atoms, reverse=True):
            if atom in self._equal:
                value = self._substituted(value, atom, self._equal_to(atom))
            elif (parts := self.atoms[atom].quotient) and (dividend := self.normalize(parts[0])) != parts[0]:
                value = self._substituted(value, atom, self.floor_divide(dividend, parts[1]))
        return value

    def _equal_to(self, atom: int) -> Polynomial:
        """The normal form of an atom that equals older ones. Each link of a chain of those is followed only once."""
        pending, settled = [atom], set()
        while pending:
            value = self._equal[pending[-1]]
            if later := [other for other in value.atoms if other in self._equal and other not in settled]:
                pending += later
                continue
            if (normal := self.normalize(value)) is not value:
                self.remember(self._equal, pending[-1], self.shortened(normal))
            settled.add(pending.pop())
        return self._equal[atom]

    def _substituted(self, value: Polynomial, atom: int, replacement: Polynomial) -> Polynomial:
        count = len(replacement.terms)
        if count > 1 and sum(count ** m.count(atom) for m in value.terms if atom in m) > _MOST_GOAL_TERMS:
            replacement = self._atom_for(replacement)
        return value.substitute(atom, replacement)

    def interval(self, value: Polynomial) -> tuple[int, int]:
        low = high = 0
        for monomial, coefficient in value.terms.items():
            least, most = self._product_interval(monomial)
            low += coefficient * (least if coefficient > 0 else most)
            high += coefficient * (most if coefficient > 0 else least)
        return low, high

    def _product_interval(self, monomial: Monomial) -> tuple[int, int]:
        low = high = 1
        for atom in monomial:
            factor = self.atoms[atom]
            corners = low * factor.low, low * factor.high, high * factor.low, high * factor.high
            low, high = min(corners), max(corners)
        return low, min(high, self._highest.get(monomial, high))

    def proves(self, *goals: Polynomial) -> bool:
        """Whether none of the polynomials can be negative."""
        return all(self._starts_proof(goal) for goal in goals)

    def proves_equal(self, left: Polynomial, right: Polynomial) -> bool:
        difference = self.normalize(left - right)
        if not difference.atoms:
            return difference.number == 0
        reduced = difference.primitive()
        return frozenset((reduced, -reduced)) in self._known or self.proves(difference, -difference)

    def _starts_proof(self, goal: Polynomial) -> bool:
        self._steps = _MOST_STEPS
        return self._proves(goal)

    def _proves(self, goal: Polynomial) -> bool:
        goal = self.normalize(goal)
        low, high = self.interval(goal)
        self._steps -= 1 + len(goal.terms) // _TERMS_IN_A_STEP
        if low >= 0 or high < 0 or self._steps < 0 or len(goal.terms) > _MOST_GOAL_TERMS:
            return low >= 0
        newest = max(goal.atoms)
        if any(map(self._proves, self._without(goal, newest))):
            return True
        cases = self.atoms[newest].cases
        return bool(cases) and all(self._proves_case(goal, newest, case) for case in cases)

    def _proves_case(self, goal: Polynomial, atom: int, case: Case) -> bool:
        with self.scope():
            self.assume(*case.facts)
            low, high = self.interval(self.normalize(case.value))
            is_ruled_out = high < self.atoms[atom].low or low > self.atoms[atom].high
            return is_ruled_out or self._proves(self._substituted(goal, atom, case.value))

    def _without(self, goal: Polynomial, newest: int) -> Iterable[Polynomial]:
        """Goals without the atom, each of which implies this one."""
        atom, (factor, _) = self.atoms[newest], goal.split(newest)
        low, high = self.interval(factor)
        if newest in factor.atoms or low < 0 < high:
            return
        sign, variable = 1 if low >= 0 else -1, Polynomial.of_atom(newest)
        facts = list(reversed(atom.facts))
        if atom.definition:
            facts.append((variable - atom.definition[0]) * sign)
        if not atom.definition or atom.definition[1:] != (atom.low, atom.high):
            facts.append(variable - atom.low if sign > 0 else atom.high - variable)
        for fact in facts:
            scale = fact.terms[newest,] * sign
            if scale > 0:
                # An integer is not negative if `scale` times it is above `-scale`.
                yield _rounded(goal * scale - fact * factor * sign + (scale - 1))


def _rounded(goal: Polynomial) -> Polynomial:
    """An equivalent goal with the smallest coefficients."""
    common = math.gcd(*(coefficient for monomial, coefficient in goal.terms.items() if monomial))
    return Polynomial((m, c // common) for m, c in goal.terms.items()) if common > 1 else goal
