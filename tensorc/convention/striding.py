"""Recognizes code that does all its work on a grid of any size, so that one workgroup is enough."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.dialects import affine, arith, scf
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.interface import WorkgroupCountOp, WorkgroupIdOp, WorkgroupOp, WorkgroupSizeOp
from tensorc.ir.affine import AffineExpr, Variable, as_expr, symbol
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import TensorType

_ZERO, _ONE = as_expr(0), as_expr(1)
_DEEPEST = 12
"""A loop's bounds are a few ops away from the id and the count."""
_Loop = scf.ForOp | scf.ForallOp


def strides_over_grid(queries: Sequence[WorkgroupOp]) -> bool:
    """Whether the ids and counts of one axis do nothing but make loops `for i = a + k * id to b step k * count`."""
    if not any(isinstance(op, WorkgroupIdOp) for op in queries):
        return False
    derived, loops = {op.output for op in queries}, set[_Loop]()
    pending = list(derived)
    while pending:
        for user in pending.pop().users:
            if isinstance(user, _Loop):
                loops.add(user)
            elif user.is_pure and not (user.regions or user.is_terminator):
                pending += (result for result in user.results if result not in derived)
                derived.update(user.results)
            else:
                return False
    # Of two such loops in a nest, each workgroup would run only a diagonal. A call may hide a nest.
    if len({loop.enclosing(FunctionLike) for loop in loops}) > 1:
        return False
    if not all(loops.isdisjoint(loop.ancestors()) for loop in loops):
        return False
    forms = _Forms(queries[0].dimension, derived)
    return all(_shares_out(loop, derived, forms) for loop in loops)


def _shares_out(loop: _Loop, derived: set[Value], forms: _Forms) -> bool:
    """Whether the workgroups together take the same trips, however many they are."""
    lower, upper, steps = _bounds(loop)
    # A number that goes round the loop shows which trips one workgroup took.
    if not (derived.isdisjoint(upper) and all(isinstance(init.type, TensorType) for init in loop.inits)):
        return False
    strided = [pair for pair in zip(lower, steps, strict=True) if not derived.isdisjoint(pair)]
    if len(strided) != 1 or not derived.isdisjoint(loop.inits):
        return False
    start, step = map(forms.of, strided[0])
    return start is not None and start.per_count == _ZERO and step == _Form(per_count=start.per_id)


def _bounds(loop: _Loop) -> tuple[list[Size], list[Size], list[Size]]:
    if isinstance(loop, scf.ForOp):
        return [loop.lower], [loop.upper], [loop.step]
    return list(loop.lower), list(loop.upper), list(loop.steps)


class _Form(NamedTuple):
    """A linear function of the id and the count: their factors, and the rest."""

    per_id: AffineExpr = _ZERO
    per_count: AffineExpr = _ZERO
    rest: AffineExpr = _ZERO


def _sum(a: _Form | None, b: _Form | None) -> _Form | None:
    return a and b and _Form(*(x + y for x, y in zip(a, b, strict=True)))


def _product(a: _Form | None, b: _Form | None) -> _Form | None:
    for factor, other in ((a, b), (b, a)):
        if factor and other and factor == _Form(rest=factor.rest):
            return _Form(*(part * factor.rest for part in other))
    return None


class _Forms:
    def __init__(self, axis: int, derived: set[Value]) -> None:
        self._axis, self._derived = axis, derived
        self._symbols: dict[object, int] = {}

    def of(self, value: Size, depth: int = 0) -> _Form | None:
        """None where the value depends on the id or the count in another way."""
        if (number := arith.constant_int(value)) is not None:
            return _Form(rest=as_expr(number))
        assert isinstance(value, Value)
        op = value.defining_op
        if isinstance(op, WorkgroupIdOp) and op.dimension == self._axis:
            return _Form(per_id=_ONE)
        if isinstance(op, WorkgroupCountOp) and op.dimension == self._axis:
            return _Form(per_count=_ONE)
        form = self._computed(op, depth + 1) if depth < _DEEPEST else None
        if form or value in self._derived:
            return form
        key = op.dimension if isinstance(op, WorkgroupSizeOp) else value
        return _Form(rest=symbol(self._symbols.setdefault(key, len(self._symbols))))

    def _computed(self, op: Op | None, depth: int) -> _Form | None:
        if not isinstance(op, (arith.AddIOp, arith.MulIOp, affine.ApplyOp)):
            return None
        operands = [self.of(value, depth) for value in op.operands]
        if isinstance(op, affine.ApplyOp):
            return _applied(op.map.results[0], operands, op.map.num_dims)
        return (_sum if isinstance(op, arith.AddIOp) else _product)(*operands)


def _applied(expression: AffineExpr, operands: list[_Form | None], dims: int) -> _Form | None:
    total: _Form | None = _Form(rest=as_expr(expression.constant))
    for atom, coefficient in expression.terms:
        if isinstance(atom, Variable):
            term = operands[atom.position + dims * (atom.kind == "s")]
        elif atom.operator == "*":
            term = _product(_applied(atom.lhs, operands, dims), _applied(atom.rhs, operands, dims))
        else:
            return None
        total = _sum(total, _product(term, _Form(rest=as_expr(coefficient))))
    return total
