"""Reads a comparison of integers as a limit on the position of a key."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.dialects import affine, arith
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.ir.operation import Value
from tensorc.transforms.attention.matching import Attention

_NARROWEST_POSITION = 32
_CASTS = (arith.IndexCastOp, arith.TruncIOp, arith.ExtSIOp)


class KeyComparison(NamedTuple):
    """Holds on one side of a threshold. `moving` is `slope * key + offset`, and `fixed` is the same for all keys."""

    op: StructuredOp
    comparison: arith.CmpIOp
    moving: Value
    fixed: Value
    slope: int
    """1 or -1"""
    rows: frozenset[int]
    """The shared loops that the threshold depends on."""

    @property
    def holds_for_early_keys(self) -> bool:
        return (self.comparison.predicate[1] == "l") == ((self.moving is self.comparison.lhs) == (self.slope > 0))

    @property
    def holds_at_equality(self) -> bool:
        return self.comparison.predicate[2] == "e"

    @property
    def is_unsigned(self) -> bool:
        return self.comparison.predicate[0] == "u"


class Body:
    """How the scalars of one op over keys depend on its loops."""

    def __init__(self, attention: Attention, op: StructuredOp) -> None:
        self.op, self.key = op, attention.keys[op]
        self._names: dict[int, int] = {loop: at for at, loop in enumerate(attention.members[op])}
        self._loops: dict[Value, frozenset[int]] = {}
        given = zip(op.body.arguments, op.inputs, strict=False)
        self._computed = set(op.body.arguments) - {
            x for x, value in given if value.defining_op not in attention.members
        }
        """What is not known before attention runs."""
        self._slopes: dict[Value, int] = {}
        self._positions: set[Value] = set()
        """The key's own position, in any type."""
        for argument, map in zip(op.body.arguments, op.indexing_maps, strict=True):
            self._loops[argument] = frozenset(map.dims)
        for inner in op.body.without_terminator():
            used = list(inner.used_values())
            loops = {each.loop for each in inner.walk() if isinstance(each, IndexOp)}
            self._loops.update(dict.fromkeys(inner.results, frozenset(loops.union(*(self.loops(v) for v in used)))))
            if inner.regions or not self._computed.isdisjoint(used):
                self._computed.update(inner.results)
            elif len(inner.results) == 1:
                self._follow_key(inner.result)

    def loops(self, value: Value) -> frozenset[int]:
        return self._loops.get(value, frozenset())

    def is_same_for_all_keys(self, value: Value) -> bool:
        return self.key not in self.loops(value)

    def is_known_ahead(self, value: Value) -> bool:
        return value not in self._computed

    def _slope(self, value: Value) -> int | None:
        return 0 if self.is_same_for_all_keys(value) else self._slopes.get(value)

    def _follow_key(self, value: Value) -> None:
        """Sums wrap alike in all types, so they may be narrowed. Only the bare position may be widened."""
        op = value.defining_op
        assert op is not None
        slopes = [slope for each in op.operands if (slope := self._slope(each)) is not None]
        if self.is_same_for_all_keys(value) or len(slopes) < len(op.operands):
            return
        if isinstance(op, IndexOp):
            self._slopes[value] = 1
            self._positions.add(value)
        elif isinstance(op, _CASTS) and value.type.width >= _NARROWEST_POSITION:
            if op.operand in self._positions:
                self._positions.add(value)
            if value in self._positions or value.type.width <= op.operand.type.width:
                self._slopes[value] = slopes[0]
        elif isinstance(op, (arith.AddIOp, arith.SubIOp)):
            self._slopes[value] = slopes[0] + (slopes[1] if isinstance(op, arith.AddIOp) else -slopes[1])
        elif isinstance(op, affine.ApplyOp) and op.map.results[0].is_linear:
            dims, (result,) = op.map.num_dims, op.map.results
            self._slopes[value] = result.evaluate(slopes[:dims], slopes[dims:]) - result.constant

    def comparisons(self) -> list[KeyComparison]:
        found = []
        for op in self.op.body:
            if not isinstance(op, arith.CmpIOp) or op.predicate in ("eq", "ne") or op.output in self._computed:
                continue
            moving, fixed = sorted(op.operands, key=self.is_same_for_all_keys)
            slope, loops = self._slope(moving), self.loops(op.output) - {self.key}
            is_ramp = slope == 1 or (slope == -1 and op.predicate[0] == "s")
            if slope and is_ramp and self.is_same_for_all_keys(fixed) and loops <= self._names.keys():
                rows = frozenset(at for loop, at in self._names.items() if loop in loops)
                found.append(KeyComparison(self.op, op, moving, fixed, slope, rows))
        return found
