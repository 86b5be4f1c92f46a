"""Reads affine maps."""

from __future__ import annotations

import re

from tensorc.ir.affine import AffineExpr, AffineMap, Atom, as_expr, dim, symbol
from tensorc.ir.limits import MOST_AFFINE_DIVISIONS
from tensorc.syntax.context import ContextScanner
from tensorc.syntax.scanner import SPACE

_PLAIN_MAP = re.compile(rf"(affine_map<[^>/]*->[^>/]*+>){SPACE}")


class AffineParser(ContextScanner):
    _divisions = 0

    def affine_map(self) -> AffineMap:
        return self.remembered(_PLAIN_MAP, self._affine_map)

    def _affine_map(self) -> AffineMap:
        start = self.position
        self.expect("affine_map", "<")
        dims = self.delimited("(", self.word)
        symbols = self.delimited("[", self.word) if self.peek("[") else []
        names = {name: dim(i) for i, name in enumerate(dims)} | {name: symbol(i) for i, name in enumerate(symbols)}
        if len(names) != len(dims) + len(symbols):
            raise self.error("an affine map's dimensions and symbols must have different names", start)
        self.expect("->")
        self._divisions = 0
        results = self.delimited("(", lambda: self._affine_sum(names))
        self.expect(">")
        map = AffineMap(len(dims), (total for total, _ in results), len(symbols))
        map.written_orders = [order for _, order in results]
        return map

    def _affine_sum(self, names: dict[str, AffineExpr]) -> tuple[AffineExpr, list[Atom]]:
        """The sum, and the order of its terms."""
        total = self._affine_product(names)
        order = [atom for atom, _ in total.terms]
        while sign := self.accept_one_of("+", "-"):
            term = self._affine_product(names)
            total += term * (1 if sign == "+" else -1)
            order += [atom for atom, _ in term.terms]
        return total, order

    def _affine_product(self, names: dict[str, AffineExpr]) -> AffineExpr:
        lhs = self._affine_factor(names)
        while operator := self.accept_one_of("*", "floordiv", "ceildiv", "mod"):
            start, rhs = self.position, self._affine_factor(names)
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

    def _affine_factor(self, names: dict[str, AffineExpr]) -> AffineExpr:
        if self.accept("-"):
            return -self.nested(lambda: self._affine_factor(names))
        if self.accept("("):
            inner, _ = self.nested(lambda: self._affine_sum(names))
            self.expect(")")
            return inner
        if self.peek_word() is None:
            return as_expr(self.integer())
        start, name = self.position, self.word()
        if name not in names:
            raise self.error(f"expected one of the map's variables ({', '.join(names)}), found {name!r}", start)
        return names[name]
