"""Affine expressions and maps.

An expression is kept in one canonical form, a sum of `coefficient * atom` plus a constant, so that equal linear
expressions compare equal and analyses read coefficients off directly.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from tensorc.ir.limits import MOST_AFFINE_DIVISIONS

Operator = Literal["floordiv", "ceildiv", "mod", "*"]
Interval = tuple[float, float]
"""Inclusive bounds; an unknown one is infinite."""

UNBOUNDED: Interval = (-math.inf, math.inf)

# What an expression that a pass makes may hold. Composing without a limit would repeat every earlier term in each sum
# of a chain, double each product of one, and nest more deeply than the parser reads.
_LONGEST = 32
_MOST_VARIABLES = 8

_REMEMBERED_MAPS = 4096


class Variable(NamedTuple):
    kind: Literal["d", "s"]
    position: int

    def __str__(self) -> str:
        return f"{self.kind}{self.position}"


class Binary(NamedTuple):
    """A division, a remainder, or a product of two expressions that are not constant."""

    operator: Operator
    lhs: AffineExpr
    rhs: AffineExpr

    def __str__(self) -> str:
        lhs, rhs = (str(e) if e.variable or e.is_constant else f"({e})" for e in (self.lhs, self.rhs))
        return f"{lhs} {self.operator} {rhs}"


Atom = Variable | Binary


def _term_order(term: tuple[Atom, int]) -> tuple[str, int, str]:
    atom = term[0]
    if isinstance(atom, Variable):
        return atom.kind, atom.position, ""
    first = min(atom.lhs.variables | atom.rhs.variables, default=Variable("s", 0))
    return first.kind, first.position, str(atom)


class AffineExpr:
    __slots__ = ("_dims", "_hash", "constant", "dim", "length", "terms", "variables")

    def __init__(self, terms: Iterable[tuple[Atom, int]] = (), constant: int = 0) -> None:
        kept = [term for term in terms if term[1]]
        if len(kept) > 1:
            kept.sort(key=_term_order)
        self.terms = tuple(kept)
        self.constant = constant
        self._hash = hash((self.terms, constant))
        variables: set[Variable] = set()
        self.length = len(kept)
        """How many variables, operators and constant operands the expression has, at any depth."""
        for atom, _ in kept:
            if isinstance(atom, Variable):
                variables.add(atom)
            else:
                variables.update(atom.lhs.variables, atom.rhs.variables)
                self.length += (atom.lhs.length or 1) + (atom.rhs.length or 1)
        self.variables: frozenset[Variable] = frozenset(variables)
        self._dims: frozenset[int] | None = None
        only = self.variable
        self.dim: int | None = only.position if only and only.kind == "d" else None
        """The position, where the expression is just one dimension."""

    @property
    def variable(self) -> Variable | None:
        if len(self.terms) == 1 and self.constant == 0:
            atom, coefficient = self.terms[0]
            if coefficient == 1 and isinstance(atom, Variable):
                return atom
        return None

    @property
    def is_constant(self) -> bool:
        return not self.terms

    @property
    def is_linear(self) -> bool:
        return all(isinstance(atom, Variable) for atom, _ in self.terms)

    @property
    def has_valid_numbers(self) -> bool:
        """Whether the numbers fit in 64 bits and the constant divisors are positive, as the syntax demands."""
        for atom, factor in self.terms:
            if abs(factor) > 2**63:
                return False
            if isinstance(atom, Binary):
                is_divisor_valid = not atom.rhs.is_constant or atom.rhs.constant > 0
                if not (is_divisor_valid and atom.lhs.has_valid_numbers and atom.rhs.has_valid_numbers):
                    return False
        return -(2**63) <= self.constant < 2**63

    @property
    def is_short(self) -> bool:
        """Whether a pass may make this expression."""
        return self.length <= _LONGEST and len(self.variables) <= _MOST_VARIABLES and self.has_valid_numbers

    @property
    def dims(self) -> frozenset[int]:
        if self._dims is None:
            self._dims = frozenset(variable.position for variable in self.variables if variable.kind == "d")
        return self._dims

    def coefficient(self, position: int) -> int:
        """The factor of a dimension in the linear part."""
        return next((factor for atom, factor in self.terms if atom == ("d", position)), 0)

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        if isinstance(other, int):
            return AffineExpr(self.terms, self.constant + other) if other else self
        return total((self, other))

    __radd__ = __add__

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        if isinstance(other, int):
            return self if other == 1 else AffineExpr(((a, c * other) for a, c in self.terms), self.constant * other)
        if other.is_constant:
            return self * other.constant
        if self.is_constant:
            return other * self.constant
        return AffineExpr([(Binary("*", self, other), 1)])

    __rmul__ = __mul__

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -other

    def __rsub__(self, other: int) -> AffineExpr:
        return -self + other

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return self._divide("floordiv", as_expr(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return self._divide("mod", as_expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return self._divide("ceildiv", as_expr(other))

    def _divide(self, operator: Operator, rhs: AffineExpr) -> AffineExpr:
        divisor = rhs.constant
        if not rhs.is_constant or divisor <= 0:
            return AffineExpr([(Binary(operator, self, rhs), 1)])
        # (k * divisor + rest) / divisor = k + rest / divisor
        rest = AffineExpr((term for term in self.terms if term[1] % divisor), self.constant)
        whole = AffineExpr((atom, factor // divisor) for atom, factor in self.terms if factor % divisor == 0)
        if rest.is_constant:
            part = as_expr(_compute(operator, rest.constant, divisor))
        elif rest.constant % divisor == 0:
            part = AffineExpr([(Binary(operator, AffineExpr(rest.terms), rhs), 1)])
            whole += rest.constant // divisor
        else:
            part = AffineExpr([(Binary(operator, rest, rhs), 1)])
        return part if operator == "mod" else whole + part

    def substitute(
        self, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr] | Mapping[int, AffineExpr] | None = None
    ) -> AffineExpr:
        """Replaces each dimension, and each symbol unless `symbols` is None."""
        if self.dim is not None:
            return dims[self.dim]
        merged: dict[Atom, int] = {}
        constant = self.constant
        for atom, factor in self.terms:
            if isinstance(atom, Binary):
                lhs, rhs = atom.lhs.substitute(dims, symbols), atom.rhs.substitute(dims, symbols)
                part = lhs * rhs if atom.operator == "*" else lhs._divide(atom.operator, rhs)
            elif atom.kind == "d":
                part = dims[atom.position]
            else:
                part = symbol(atom.position) if symbols is None else symbols[atom.position]
            constant += part.constant * factor
            for inner, coefficient in part.terms:
                merged[inner] = merged.get(inner, 0) + coefficient * factor
        return AffineExpr(merged.items(), constant)

    def evaluate(self, dims: Sequence[Any], symbols: Sequence[Any] = ()) -> Any:
        """The value at a point. The coordinates may be integers or NumPy arrays."""
        total: Any = self.constant
        for atom, factor in self.terms:
            if isinstance(atom, Binary):
                value = _compute(atom.operator, atom.lhs.evaluate(dims, symbols), atom.rhs.evaluate(dims, symbols))
            else:
                value = (dims if atom.kind == "d" else symbols)[atom.position]
            total = total + value * factor
        return total

    def bounds(self, dims: Sequence[Interval], symbols: Sequence[Interval] = ()) -> Interval:
        """An interval that holds every value, given one for each variable."""
        low: float = self.constant
        high: float = self.constant
        for atom, factor in self.terms:
            if isinstance(atom, Binary):
                least, most = _binary_bounds(atom, dims, symbols)
            else:
                least, most = (dims if atom.kind == "d" else symbols)[atom.position]
            low += factor * (least if factor > 0 else most)
            high += factor * (most if factor > 0 else least)
        return low, high

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AffineExpr) and self.constant == other.constant and self.terms == other.terms

    def __hash__(self) -> int:
        return self._hash

    def _shown_terms(self, written: Sequence[Atom]) -> Sequence[tuple[Atom, int]]:
        """MLIR keeps the order of the text, but puts symbols last, and sorts two plain variables that start a sum."""
        if len(self.terms) < 2 or not written:
            return self.terms
        places = {atom: place for place, atom in enumerate(dict.fromkeys(written))}
        terms = sorted(self.terms, key=lambda term: (_term_order(term)[0], places.get(term[0], 0)))
        if all(isinstance(atom, Variable) and factor == 1 for atom, factor in terms[:2]):
            terms[:2] = sorted(terms[:2], key=_term_order)
        return terms

    def __str__(self) -> str:
        return self.spell()

    def spell(self, written: Sequence[Atom] = ()) -> str:
        text = ""
        for atom, factor in self._shown_terms(written):
            name = str(atom) if isinstance(atom, Variable) or factor == 1 else f"({atom})"
            if not text:
                text = {1: name, -1: f"-{name}"}.get(factor, f"{name} * {factor}")
            else:
                text += f" {'+' if factor > 0 else '-'} {name}{f' * {abs(factor)}' if abs(factor) != 1 else ''}"
        if not text:
            return str(self.constant)
        return f"{text} {'+' if self.constant > 0 else '-'} {abs(self.constant)}" if self.constant else text

    __repr__ = __str__


def _compute(operator: Operator, lhs: Any, rhs: Any) -> Any:
    if operator == "*":
        return lhs * rhs
    # As for arith's divisions, x / 0 is 0 and x mod 0 is x.
    is_zero = rhs == 0
    quotient = (-(-lhs // (rhs + is_zero)) if operator == "ceildiv" else lhs // (rhs + is_zero)) * (rhs != 0)
    return lhs - quotient * rhs if operator == "mod" else quotient


def _binary_bounds(atom: Binary, dims: Sequence[Interval], symbols: Sequence[Interval]) -> Interval:
    low, high = atom.lhs.bounds(dims, symbols)
    if atom.operator == "*":
        least, most = atom.rhs.bounds(dims, symbols)
        if low < 0 or least < 0:
            return UNBOUNDED
        return low * least, (high * most if high and most else 0)
    divisor = atom.rhs.constant
    if not atom.rhs.is_constant or divisor <= 0:
        return UNBOUNDED
    if atom.operator == "mod":
        within_one_period = math.isfinite(low) and math.isfinite(high) and low // divisor == high // divisor
        return (low % divisor, high % divisor) if within_one_period else (0, divisor - 1)
    least, most = (_compute(atom.operator, end, divisor) if math.isfinite(end) else end for end in (low, high))
    return least, most


@cache
def dim(position: int) -> AffineExpr:
    return AffineExpr([(Variable("d", position), 1)])


@cache
def symbol(position: int) -> AffineExpr:
    return AffineExpr([(Variable("s", position), 1)])


def total(addends: Iterable[AffineExpr]) -> AffineExpr:
    """The sum, without the partial sums that `sum` would sort one by one."""
    merged: dict[Atom, int] = {}
    constant = 0
    for addend in addends:
        constant += addend.constant
        for atom, factor in addend.terms:
            merged[atom] = merged.get(atom, 0) + factor
    return AffineExpr(merged.items(), constant)


def are_short(results: Sequence[AffineExpr]) -> bool:
    """Whether a pass may make a map with these results."""
    # Each division or product adds at least 2 to the length.
    is_each_short = all(result.dim is not None or result.is_short for result in results)
    return is_each_short and sum(result.length for result in results) <= 2 * MOST_AFFINE_DIVISIONS


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return AffineExpr((), value) if isinstance(value, int) else value


class AffineMap:
    written_orders: Sequence[Sequence[Atom]] = ()
    """For each result of a map that was parsed, the order of its terms in the text. Only printing uses it."""

    def __init__(self, num_dims: int, results: Iterable[AffineExpr | int], num_symbols: int = 0) -> None:
        self.num_dims = num_dims
        self.num_symbols = num_symbols
        self.results = tuple(map(as_expr, results))
        self._hash: int | None = None

    @staticmethod
    @cache
    def identity(rank: int) -> AffineMap:
        return AffineMap.projection(rank, range(rank))

    @staticmethod
    def projection(num_dims: int, positions: Iterable[int]) -> AffineMap:
        """The map whose results are these dimensions, in this order."""
        return _projection(num_dims, tuple(positions))

    @cached_property
    def positions(self) -> tuple[int | None, ...]:
        """For each result, the dimension that it is, or None where it is any other expression."""
        return tuple(result.dim for result in self.results)

    @cached_property
    def plain_axes(self) -> tuple[tuple[int, int], ...]:
        """The position of each result that is just a dimension, with that dimension."""
        return tuple((axis, position) for axis, position in enumerate(self.positions) if position is not None)

    @cached_property
    def dims(self) -> frozenset[int]:
        """The dimensions that some result uses."""
        return frozenset(position for result in self.results for position in result.dims)

    @cached_property
    def is_projected_permutation(self) -> bool:
        return None not in self.positions and len(set(self.positions)) == len(self.positions)

    @property
    def is_permutation(self) -> bool:
        return len(self.results) == self.num_dims and self.is_projected_permutation

    @cached_property
    def is_identity(self) -> bool:
        return self.positions == tuple(range(self.num_dims))

    @property
    def projected_dims(self) -> tuple[int, ...]:
        """The dimension of each result of a projected permutation."""
        assert self.is_projected_permutation, f"{self} is not a projected permutation"
        return tuple(position for position in self.positions if position is not None)

    def inverse(self) -> AffineMap:
        """The map from results back to dimensions. Each dimension must be a result."""
        return _inverse(self)

    def compose(self, inner: AffineMap) -> AffineMap:
        """The map `x -> self(inner(x))`. This map must have no symbols."""
        return _composed(self, inner)

    def evaluate(self, dims: Sequence[Any], symbols: Sequence[Any] = ()) -> list[Any]:
        return [result.evaluate(dims, symbols) for result in self.results]

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, AffineMap)
            and self.results == other.results
            and (self.num_dims, self.num_symbols) == (other.num_dims, other.num_symbols)
        )

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.num_dims, self.num_symbols, self.results))
        return self._hash

    @property
    def bare_text(self) -> str:
        """The spelling without `affine_map<...>`."""
        dims = ", ".join(f"d{position}" for position in range(self.num_dims))
        symbols = f"[{', '.join(f's{position}' for position in range(self.num_symbols))}]" if self.num_symbols else ""
        results = map(AffineExpr.spell, self.results, self.written_orders or [()] * len(self.results))
        return f"({dims}){symbols} -> ({', '.join(results)})"

    def __str__(self) -> str:
        return f"affine_map<{self.bare_text}>"

    __repr__ = __str__


@dataclass(frozen=True)
class IntegerSet:
    """The points at which each result of a map is zero, or else is not negative."""

    constraints: AffineMap
    is_equality: tuple[bool, ...]

    def __str__(self) -> str:
        map = self.constraints
        variables = AffineMap(map.num_dims, (), map.num_symbols).bare_text.removesuffix(" -> ()")
        results = zip(map.results, map.written_orders or [()] * len(map.results), self.is_equality, strict=True)
        listed = ", ".join(f"{result.spell(order)} {'==' if is_zero else '>='} 0" for result, order, is_zero in results)
        return f"affine_set<{variables} : ({listed})>"


# The equal layers of a model ask for the same maps. Getting the same objects, they also share what those have cached.


@lru_cache(maxsize=_REMEMBERED_MAPS)
def _projection(num_dims: int, positions: tuple[int, ...]) -> AffineMap:
    return AffineMap(num_dims, map(dim, positions))


@lru_cache(maxsize=_REMEMBERED_MAPS)
def _inverse(of: AffineMap) -> AffineMap:
    return _projection(len(of.results), tuple(map(of.positions.index, range(of.num_dims))))


@lru_cache(maxsize=_REMEMBERED_MAPS)
def _composed(outer: AffineMap, inner: AffineMap) -> AffineMap:
    composed = AffineMap(inner.num_dims, (r.substitute(inner.results) for r in outer.results), inner.num_symbols)
    is_projection = composed.is_projected_permutation and not composed.num_symbols
    return _projection(composed.num_dims, composed.projected_dims) if is_projection else composed
