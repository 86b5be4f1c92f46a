"""Recognizes code that does all its work on a grid of any size, so that one workgroup is enough."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.dialects import affine, arith, scf
from tensorc.dialects.iree.interface import WorkgroupCountOp, WorkgroupIdOp, WorkgroupSizeOp
from tensorc.ir.affine import AffineExpr, Variable, as_expr, symbol
from tensorc.ir.operation import Op, Size, Value

_ZERO, _ONE = as_expr(0), as_expr(1)
_DEEPEST = 12
"""A loop's bounds are a few ops away from the id and the count."""


def strides_over_grid(id: WorkgroupIdOp) -> bool:
    """Whether the id does nothing but start loops of the form `for i = a + k * id to b step k * count`."""
    derived, pending, loops = {id.output}, [id.output], list[scf.ForOp | scf.ForallOp]()
    while pending:
        for user in pending.pop().users:
            if isinstance(user, (scf.ForOp, scf.ForallOp)):
                loops.append(user)
            elif user.is_pure and not (user.regions or user.is_terminator):
                pending += (result for result in user.results if result not in derived)
                derived.update(user.results)
            else:
                return False
    forms = _Forms(id, derived)
    for loop in loops:
        lower, upper, steps = _bounds(loop)
        if not derived.isdisjoint([*upper, *steps, *loop.inits]):
            return False
        for start, step in zip(lower, steps, strict=True):
            if start in derived and not ((k := forms.of(start)) and forms.of(step) == _Form(per_count=k.per_id)):
                return False
    return True


def _bounds(loop: scf.ForOp | scf.ForallOp) -> tuple[list[Size], list[Size], list[Size]]:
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
    def __init__(self, id: WorkgroupIdOp, derived: set[Value]) -> None:
        self._id, self._derived = id, derived
        self._symbols: dict[object, int] = {}

    def of(self, value: Size, depth: int = 0) -> _Form | None:
        """None where the value depends on the id in another way."""
        if (number := arith.constant_int(value)) is not None:
            return _Form(rest=as_expr(number))
        assert isinstance(value, Value)
        op = value.defining_op
        if op is self._id:
            return _Form(per_id=_ONE)
        if isinstance(op, WorkgroupCountOp) and op.dimension == self._id.dimension:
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
