"""Polynomials with integer coefficients, over atoms that are numbered in the order of their creation."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

Monomial = tuple[int, ...]
"""The atoms of a product, in order. It is empty for the constant term."""


class Polynomial:
    __slots__ = ("atoms", "terms")

    def __init__(self, terms: Iterable[tuple[Monomial, int]] = ()) -> None:
        summed: dict[Monomial, int] = {}
        for monomial, coefficient in terms:
            summed[monomial] = summed.get(monomial, 0) + coefficient
        self._hold({monomial: coefficient for monomial, coefficient in summed.items() if coefficient})

    def _hold(self, terms: dict[Monomial, int]) -> Polynomial:
        self.terms = terms
        self.atoms: set[int] = set().union(*terms)
        return self

    @staticmethod
    def of(value: Polynomial | int) -> Polynomial:
        return _number(value) if isinstance(value, int) else value

    @staticmethod
    def of_atom(atom: int) -> Polynomial:
        return _of_terms({(atom,): 1})

    @property
    def number(self) -> int | None:
        """The value, where it is a constant."""
        return None if self.atoms else self.terms.get((), 0)

    @property
    def degree(self) -> int:
        return max(map(len, self.terms), default=0)

    def primitive(self) -> Polynomial:
        """This polynomial, divided by the greatest common divisor of its coefficients."""
        common = math.gcd(*self.terms.values())
        return Polynomial((monomial, coefficient // common) for monomial, coefficient in self.terms.items())

    def split(self, atom: int) -> tuple[Polynomial, Polynomial]:
        """`factor` and `rest` such that this is `factor * atom + rest`, with the atom not in `rest`."""
        factor, rest = {}, {}
        for monomial, coefficient in self.terms.items():
            if atom in monomial:
                factor[_without(monomial, atom)] = coefficient
            else:
                rest[monomial] = coefficient
        return _of_terms(factor), _of_terms(rest)

    def factors(self) -> list[Polynomial]:
        """Polynomials whose product this is. It finds the linear sums that share no atom with the other factors."""
        if len(self.terms) > 1 and self.degree > 1:
            for atom in sorted(self.atoms, reverse=True):
                # Where the atom is in one linear factor only, the derivative is a multiple of the others.
                others = Polynomial((_without(m, atom), c * m.count(atom)) for m, c in self.terms.items() if atom in m)
                others = others.primitive()
                if others.atoms and (own := self.divided_by(others)) is not None:
                    return [*others.factors(), *own.factors()]
        return [self]

    def substitute(self, atom: int, value: Polynomial) -> Polynomial:
        if atom not in self.atoms:
            return self
        factor, rest = self.split(atom)
        return factor.substitute(atom, value) * value + rest

    def divided_by(self, divisor: Polynomial) -> Polynomial | None:
        """The quotient, where the division leaves nothing over."""
        if not divisor.terms:
            return None
        leading = max(divisor.terms, key=_graded)
        quotient, rest = ZERO, self
        while rest.terms:
            monomial = max(rest.terms, key=_graded)
            coefficient, remainder = divmod(rest.terms[monomial], divisor.terms[leading])
            if remainder or Counter(leading) - Counter(monomial):
                return None
            term = Polynomial([(tuple((Counter(monomial) - Counter(leading)).elements()), coefficient)])
            quotient, rest = quotient + term, rest - term * divisor
        return quotient

    def __add__(self, other: Polynomial | int) -> Polynomial:
        return self._plus(Polynomial.of(other), 1)

    __radd__ = __add__

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, int):
            return self if other == 1 else _of_terms({m: c * other for m, c in self.terms.items() if other})
        if not other.atoms:
            return self * other.terms.get((), 0)
        if not self.atoms:
            return other * self.terms.get((), 0)
        return Polynomial((tuple(sorted(m + n)), c * d) for m, c in self.terms.items() for n, d in other.terms.items())

    __rmul__ = __mul__

    def __neg__(self) -> Polynomial:
        return self * -1

    def __sub__(self, other: Polynomial | int) -> Polynomial:
        return self._plus(Polynomial.of(other), -1)

    def _plus(self, other: Polynomial, sign: int) -> Polynomial:
        if not other.terms:
            return self
        terms = self.terms.copy()
        for monomial, coefficient in other.terms.items():
            terms[monomial] = total = terms.get(monomial, 0) + sign * coefficient
            if not total:
                del terms[monomial]
        return _of_terms(terms)

    def __rsub__(self, other: int) -> Polynomial:
        return -self + other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))


def _of_terms(terms: dict[Monomial, int]) -> Polynomial:
    """For terms that are summed already, and of which none is zero. A proof makes thousands of polynomials."""
    return object.__new__(Polynomial)._hold(terms)


@lru_cache(maxsize=1024, typed=True)
def _number(value: int) -> Polynomial:
    return Polynomial([((), value)])


ZERO, ONE = Polynomial(), Polynomial.of(1)


def _without(monomial: Monomial, atom: int) -> Monomial:
    position = monomial.index(atom)
    return monomial[:position] + monomial[position + 1 :]


def _graded(monomial: Monomial) -> tuple[int, Monomial]:
    """An order that multiplying by a monomial keeps, so that long division ends."""
    return len(monomial), monomial
