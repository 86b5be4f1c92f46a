"""Compares products of sizes factor by factor, since multiplying them out takes exponential time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from tensorc.dialects import affine, arith
from tensorc.dialects.size_tracing import Traced, size_key
from tensorc.dialects.tensor import CollapseShapeOp
from tensorc.ir.affine import AffineExpr, Binary
from tensorc.ir.operation import Value

_MOST_FACTORS = 64


def have_equal_products(left: Iterable[Traced], right: Iterable[Traced]) -> bool:
    """Whether the two products are provably equal."""
    return product_key(left) == product_key(right)


def product_key(factors: Iterable[Traced]) -> tuple[int, Hashable]:
    """A product as its constant and its unknown terms, whatever their order."""
    constant, unknown, pending = 1, Counter[Hashable](), list(factors)
    for _ in range(_MOST_FACTORS):
        if not pending:
            break
        key = size_key(pending.pop())
        if isinstance(key, int):
            constant *= key
        elif (terms := _terms_of(key)) is not None:
            pending += terms
        else:
            unknown[key] += 1
    return constant, frozenset((unknown + Counter(pending)).items())


def _terms_of(key: Hashable) -> Sequence[Traced] | None:
    """The factors of a size that is itself a product."""
    if isinstance(key, tuple):
        collapse = key[0].defined_by(CollapseShapeOp)
        return [(collapse.source, axis) for axis in collapse.groups[key[1]]] if collapse else None
    op = key.defining_op if isinstance(key, Value) else None
    if isinstance(op, affine.ApplyOp):
        return _terms_of_expression(op.map.results[0], op)
    return op.operands if isinstance(op, arith.MulIOp) else None


def _terms_of_expression(expression: AffineExpr, op: affine.ApplyOp) -> list[Traced] | None:
    if expression.constant or len(expression.terms) != 1:
        return None
    ((atom, coefficient),) = expression.terms
    if not isinstance(atom, Binary):
        return [coefficient, op.arguments[atom.position + (op.map.num_dims if atom.kind == "s" else 0)]]
    lhs, rhs = _terms_of_expression(atom.lhs, op), _terms_of_expression(atom.rhs, op)
    return [coefficient, *lhs, *rhs] if atom.operator == "*" and lhs and rhs else None
