"""Reads affine maps and integer sets."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from tensorc.ir.affine import AffineExpr, AffineMap, Atom, IntegerSet, as_expr, dim, symbol
from tensorc.ir.limits import MOST_AFFINE_DIVISIONS
from tensorc.syntax.context import ContextScanner
from tensorc.syntax.scanner import SPACE

_PLAIN_MAP = re.compile(rf"(affine_map<[^>/]*->[^>/]*+>){SPACE}")

_Sum = tuple[AffineExpr, list[Atom]]
"""With the order of its terms in the text."""
_Variable = Callable[[], AffineExpr | None]


class AffineParser(ContextScanner):
    _divisions = 0

    def affine_map(self) -> AffineMap:
        return self.remembered(_PLAIN_MAP, self._affine_map)

    def _affine_map(self) -> AffineMap:
        self.expect("affine_map", "<")
        map = self.bare_affine_map()
        self.expect(">")
        return map

    def bare_affine_map(self) -> AffineMap:
        """`(d0)[s0] -> (d0 + s0)`"""
        num_dims, names = self._variables()
        self.expect("->")
        return _map_of(num_dims, len(names), self.delimited("(", lambda: self._affine_sum(partial(self._named, names))))

    def integer_set(self) -> IntegerSet:
        def constraint() -> tuple[_Sum, bool]:
            lhs, lhs_order = self._affine_sum(partial(self._named, names))
            sign = self.accept_one_of("=", ">", "<")
            if sign is None:
                raise self.expected("'>=', '<=' or '=='")
            self.expect("=")
            rhs, rhs_order = self._affine_sum(partial(self._named, names))
            difference = (rhs - lhs, rhs_order + lhs_order) if sign == "<" else (lhs - rhs, lhs_order + rhs_order)
            return difference, sign == "="

        self.expect("affine_set", "<")
        num_dims, names = self._variables()
        self.expect(":")
        constraints = self.delimited("(", constraint) or [((as_expr(0), []), True)]
        self.expect(">")
        map = _map_of(num_dims, len(names), [difference for difference, _ in constraints])
        return IntegerSet(map, tuple(is_equality for _, is_equality in constraints))

    def affine_expression(self, variable: _Variable) -> AffineExpr:
        """`variable` reads the variable that comes next, if one does."""
        self._divisions = 0
        return self._affine_sum(variable)[0]

    def _variables(self) -> tuple[int, dict[str, AffineExpr]]:
        """The number of dimensions, and all the variables by name."""
        start = self.position
        dims = self.delimited("(", self.word)
        symbols = self.delimited("[", self.word) if self.peek("[") else []
        names = {name: dim(i) for i, name in enumerate(dims)} | {name: symbol(i) for i, name in enumerate(symbols)}
        if len(names) != len(dims) + len(symbols):
            raise self.error("an affine map's dimensions and symbols must have different names", start)
        self._divisions = 0
        return len(dims), names

    def _named(self, names: dict[str, AffineExpr]) -> AffineExpr | None:
        if self.peek_word() is None:
            return None
        start, name = self.position, self.word()
        if name not in names:
            raise self.error(f"expected one of the map's variables ({', '.join(names)}), found {name!r}", start)
        return names[name]

    def _affine_sum(self, variable: _Variable) -> _Sum:
        total = self._affine_product(variable)
        order = [atom for atom, _ in total.terms]
        while sign := self.accept_one_of("+", "-"):
            term = self._affine_product(variable)
            total += term * (1 if sign == "+" else -1)
            order += [atom for atom, _ in term.terms]
        return total, order

    def _affine_product(self, variable: _Variable) -> AffineExpr:
        lhs = self._affine_factor(variable)
        while operator := self.accept_one_of("*", "floordiv", "ceildiv", "mod"):
            start, rhs = self.position, self._affine_factor(variable)
            self._divisions += operator != "*" or not (lhs.is_constant or rhs.is_constant)
            if self._divisions > MOST_AFFINE_DIVISIONS:
                raise self.error(f"the map has more than {MOST_AFFINE_DIVISIONS} divisions and products", start)
            if operator == "*":
                lhs *= rhs
                if any(abs(number) > 2**63 for number in (lhs.constant, *(factor for _, factor in lhs.terms))):
                    raise self.error("the product does not fit in 64 bits", start)
            elif rhs.is_constant and rhs.constant <= 0:
                raise self.error(f"the divisor of '{operator}' must be positive, found {rhs}", start)
            else:
                lhs = lhs // rhs if operator == "floordiv" else lhs % rhs if operator == "mod" else lhs.ceildiv(rhs)
        return lhs

    def _affine_factor(self, variable: _Variable) -> AffineExpr:
        if self.accept("-"):
            return -self.nested(lambda: self._affine_factor(variable))
        if self.accept("("):
            inner, _ = self.nested(lambda: self._affine_sum(variable))
            self.expect(")")
            return inner
        return variable() or as_expr(self.integer())


def _map_of(num_dims: int, num_variables: int, results: list[_Sum]) -> AffineMap:
    map = AffineMap(num_dims, (total for total, _ in results), num_variables - num_dims)
    map.written_orders = [order for _, order in results]
    return map
