"""Computes affine expressions with arith ops."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce

from tensorc.dialects import affine, arith
from tensorc.ir.affine import AffineExpr, Atom, Variable
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def expand_map(op: affine.AffineOp, rewriter: Rewriter) -> None:
    """affine.apply, affine.min or affine.max -> arith ops"""
    variables = {"d": op.arguments[: op.map.num_dims], "s": op.arguments[op.map.num_dims :]}
    values = [_Expander(rewriter, variables).sum(result) for result in op.map.results]
    choice = arith.MinSIOp if isinstance(op, affine.MinOp) else arith.MaxSIOp
    rewriter.replace(op, reduce(lambda left, right: rewriter.insert(choice(left, right)).result, values))


class _Expander:
    def __init__(self, builder: Builder, variables: Mapping[str, Sequence[Value]]) -> None:
        self.builder, self.variables = builder, variables

    def sum(self, expression: AffineExpr) -> Value:
        total = None
        for atom, factor in expression.terms:
            term = self._atom(atom)
            if factor != 1:
                term = self._op(arith.MulIOp(term, self._number(factor)))
            total = self._op(arith.AddIOp(total, term)) if total else term
        if total is None:
            return self._number(expression.constant)
        return self._op(arith.AddIOp(total, self._number(expression.constant))) if expression.constant else total

    def _atom(self, atom: Atom) -> Value:
        if isinstance(atom, Variable):
            return self.variables[atom.kind][atom.position]
        lhs, rhs = self.sum(atom.lhs), self.sum(atom.rhs)
        if atom.operator == "*":
            return self._op(arith.MulIOp(lhs, rhs))
        return {"mod": self._modulo, "floordiv": self._floor, "ceildiv": self._ceiling}[atom.operator](lhs, rhs)

    def _modulo(self, lhs: Value, rhs: Value) -> Value:
        rest = self._op(arith.RemSIOp(lhs, rhs))
        is_negative = self._op(arith.CmpIOp("slt", rest, self._number(0)))
        return self._op(arith.SelectOp(is_negative, self._op(arith.AddIOp(rest, rhs)), rest))

    def _floor(self, lhs: Value, rhs: Value) -> Value:
        """For a < 0, a floordiv b = -1 - (-1 - a) / b."""
        zero, minus_one = self._number(0), self._number(-1)
        is_negative = self._op(arith.CmpIOp("slt", lhs, zero))

        def mirrored(value: Value) -> Value:
            return self._op(arith.SelectOp(is_negative, self._op(arith.SubIOp(minus_one, value)), value))

        return mirrored(self._op(arith.DivSIOp(mirrored(lhs), rhs)))

    def _ceiling(self, lhs: Value, rhs: Value) -> Value:
        """a ceildiv b = -(-a / b) for a <= 0, and otherwise (a - 1) / b + 1."""
        zero, one = self._number(0), self._number(1)
        is_low = self._op(arith.CmpIOp("sle", lhs, zero))
        negated, before = self._op(arith.SubIOp(zero, lhs)), self._op(arith.SubIOp(lhs, one))
        quotient = self._op(arith.DivSIOp(self._op(arith.SelectOp(is_low, negated, before)), rhs))
        negated, after = self._op(arith.SubIOp(zero, quotient)), self._op(arith.AddIOp(quotient, one))
        return self._op(arith.SelectOp(is_low, negated, after))

    def _op(self, op: Op) -> Value:
        return self.builder.insert(op).result

    def _number(self, number: int) -> Value:
        return arith.index_value(self.builder, number)
