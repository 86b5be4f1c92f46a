"""What a polynomial over a prover's atoms is a multiple of, and which remainders it can leave."""

from __future__ import annotations

import math

from tensorc.analysis.integers.polynomials import Polynomial
from tensorc.analysis.integers.prover import Prover

_MOST_CASES = 16
"""How many times one question may look into an atom that has one of several values."""


class Divisibility:
    def __init__(self, prover: Prover) -> None:
        self._atoms, self._cases_left = prover.atoms, _MOST_CASES

    def factor(self, value: Polynomial) -> int:
        """A number that the value is always a multiple of. It is 0 for the value 0, a multiple of everything."""
        terms = value.terms.items()
        return math.gcd(*(coefficient * math.prod(map(self._factor_of, monomial)) for monomial, coefficient in terms))

    def _factor_of(self, atom: int) -> int:
        return math.gcd(*map(self.factor, values)) if (values := self._values_of(atom)) else 1

    def remainders(self, value: Polynomial, divisor: int) -> set[int] | None:
        """All the values that `value mod divisor` can have, where the cases of its atoms tell."""
        value = Polynomial((monomial, coefficient % divisor) for monomial, coefficient in value.terms.items())
        if value.number is not None:
            return {value.number}
        newest = max(value.atoms)
        found = [self.remainders(value.substitute(newest, each), divisor) for each in self._values_of(newest)]
        return set().union(*filter(None, found)) if found and all(found) else None

    def _values_of(self, number: int) -> list[Polynomial]:
        """Polynomials over older atoms, of which the atom equals one. There are none if it may be anything."""
        atom = self._atoms[number]
        values = [atom.definition[0]] if atom.definition else [case.value for case in atom.cases]
        self._cases_left -= bool(values)
        return values if self._cases_left >= 0 else []
