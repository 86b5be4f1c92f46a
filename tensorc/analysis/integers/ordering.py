"""Orders index expressions that may share variables, such as a loop's bound and its induction variable."""

from __future__ import annotations

import math

from tensorc.analysis.integers.ranges import bounds_of, known_factor, loop_range
from tensorc.dialects.affine import IndexAlgebra
from tensorc.ir.affine import AffineExpr, Variable, symbol


def is_non_negative(algebra: IndexAlgebra, expression: AffineExpr) -> bool:
    """Whether an expression over `algebra`'s values is provably at least 0."""
    if expression.is_constant:
        return expression.constant >= 0
    if _least(algebra, expression) >= 0:
        return True
    at_last_trip = _at_last_trip(algebra, expression)
    return at_last_trip is not expression and _least(algebra, at_last_trip) >= 0


def _least(algebra: IndexAlgebra, expression: AffineExpr) -> float:
    used = {variable.position for variable in expression.variables}
    intervals = [bounds_of(value if position in used else 0) for position, value in enumerate(algebra.values)]
    return expression.bounds((), intervals)[0]


def _at_last_trip(algebra: IndexAlgebra, expression: AffineExpr) -> AffineExpr:
    """A lower bound in which each induction variable that is subtracted has its largest value."""
    lowest = expression
    for atom, factor in expression.terms:
        if isinstance(atom, Variable) and factor < 0 and (loop := loop_range(algebra.values[atom.position])):
            # The variable is below the upper bound, and both are multiples of this.
            gap = math.gcd(*map(known_factor, loop)) or 1
            lowest += (algebra.of(loop[1]) - gap - symbol(atom.position)) * factor
    return lowest
