"""Recognizes indices that count up by one, such as `arange(n) + offset`. Those name a slice."""

from __future__ import annotations

import operator
from typing import NamedTuple

from tensorc.dialects import arith, linalg
from tensorc.frontends.arrays.arrays import Array
from tensorc.frontends.arrays.dtypes import I64
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.scalars import Scalar, scalar
from tensorc.frontends.arrays.sizes import Dim, as_dim
from tensorc.ir.operation import Value
from tensorc.ir.types import INDEX

_MOST_STEPS = 32
"""How many values the search looks at."""


class _Line(NamedTuple):
    """`start + step * position`, which wraps around as the elements do."""

    start: Scalar
    step: int


def start_of_run(indices: Array) -> Dim | None:
    """The first element of a vector in which each is one more than the last."""
    if indices.rank != 1 or indices.dtype is not I64:
        return None
    if (listed := indices.listed) is not None:
        starts = {(base, offset - at) for at, (base, offset) in enumerate(_as_sum(each.value) for each in listed)}
        return as_dim(listed[0]) if len(starts) == 1 else None
    if indices.constant is not None or indices.view.axes != (0,):
        return None
    line = _Tracer(indices.graph).of_tensor(indices.view.tensor)
    return as_dim(line.start) if line and line.step == 1 else None


def _as_sum(value: Value) -> tuple[Value | None, int]:
    """An unknown, if there is one, and a constant."""
    if (number := arith.constant_int(value)) is not None:
        return None, number
    op = value.defining_op
    if isinstance(op, arith.AddIOp):
        for unknown, known in (op.operands, op.operands[::-1]):
            if (number := arith.constant_int(known)) is not None:
                return unknown, number
    if isinstance(op, arith.SubIOp) and (number := arith.constant_int(op.operands[1])) is not None:
        return op.operands[0], -number
    return value, 0


class _Tracer:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._steps = graph, 0

    def of_tensor(self, value: Value) -> _Line | None:
        op = value.defined_by(linalg.GenericOp)
        if op is None or op.num_loops != 1 or not all(map.is_permutation for map in op.maps):
            return None
        return self._of_element(op.yielded[value.index], op)

    def _of_element(self, value: Value, owner: linalg.GenericOp) -> _Line | None:
        op, self._steps = value.defining_op, self._steps + 1
        if value.type not in (I64, INDEX) or self._steps > _MOST_STEPS:
            return None
        if value.block is not owner.body:
            return _Line(Scalar(self._graph, value), 0)
        if op is None:
            return self.of_tensor(owner.operands[value.index])
        if isinstance(op, linalg.IndexOp):
            return _Line(scalar(self._graph, 0, I64), 1)
        if isinstance(op, arith.IndexCastOp):
            return self._of_element(op.operand, owner)
        if not isinstance(op, (arith.AddIOp, arith.SubIOp)):
            return None
        left, right = (self._of_element(operand, owner) for operand in op.operands)
        if left is None or right is None:
            return None
        combine = operator.add if isinstance(op, arith.AddIOp) else operator.sub
        return _Line(combine(left.start, right.start), combine(left.step, right.step))
