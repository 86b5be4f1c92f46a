"""Builds the scalar code that finds, for some rows of attention, the span from their first key to their last."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from tensorc.dialects import affine, arith
from tensorc.dialects.linalg import IndexOp
from tensorc.dialects.linalg.scalars import convert
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I64, INDEX
from tensorc.transforms.attention.hiding import Bound
from tensorc.transforms.attention.matching import Attention
from tensorc.transforms.attention.positions import KeyComparison
from tensorc.transforms.building import extract, for_range, select
from tensorc.transforms.input.assertions import all_of
from tensorc.transforms.tiling.tiles import Span, Tile

_ROOMY_SIZE = 1 << 62


class _Ends(NamedTuple):
    """In i64, which keeps the number of keys from being taken for a bound to allocate scratch by."""

    first: Value
    end: Value


class KeySpans:
    """A tile of rows is given by shared loops. A span is never empty, unless there are no keys."""

    def __init__(self, builder: Builder, attention: Attention, bounds: Sequence[Bound]) -> None:
        self.b, self.attention, self.bounds = builder, attention, bounds
        extents = attention.maximum.extents(builder)
        self.rows = [extents[loop] for loop in attention.members[attention.maximum]]
        self.count = extents[attention.keys[attention.maximum]]
        self.loops = sorted({loop for bound in bounds for loop in bound.test.rows})
        """The shared loops that a span depends on."""

    def of(self, rows: Tile) -> Span:
        if not self.bounds:
            return Span(0, self.count)
        b, count, zero, one = self.b, self._wide(self.count), self._wide(0), self._wide(1)

        def widen(point: Mapping[int, Size], ends: Sequence[Value]) -> list[Value]:
            own = self._of_row(point, _Ends(zero, count))
            return [b.emit(arith.MinSIOp(ends[0], own.first)), b.emit(arith.MaxSIOp(ends[1], own.end))]

        first, end = self._over(self.loops, rows, [count, zero], widen)
        if all(bound.is_end for bound in self.bounds):
            return Span(0, convert(b, b.emit(arith.MinSIOp(b.emit(arith.MaxSIOp(end, one)), count)), INDEX))
        first = b.emit(arith.MaxSIOp(b.emit(arith.MinSIOp(first, b.emit(arith.SubIOp(count, one)))), zero))
        length = b.emit(arith.MaxSIOp(b.emit(arith.SubIOp(end, first)), one))
        return Span(convert(b, first, INDEX), convert(b, b.emit(arith.MinSIOp(length, count)), INDEX))

    def longest(self) -> Size:
        """The most keys in the span of one item."""
        if not (items := [loop for loop in self.attention.item_loops if loop in self.loops]):
            return self.of({}).size

        def longer(point: Mapping[int, Size], most: Sequence[Value]) -> list[Value]:
            own = self.of({loop: Span(at, 1) for loop, at in point.items()}).size
            return [self.b.emit(arith.MaxSIOp(most[0], self._wide(own)))]

        return convert(self.b, self._over(items, {}, [self._wide(0)], longer)[0], INDEX)

    def _over(
        self,
        loops: Sequence[int],
        rows: Tile,
        start: Sequence[Value],
        step: Callable[[Mapping[int, Size], Sequence[Value]], Sequence[Value]],
    ) -> Sequence[Value]:
        def nest(point: dict[int, Size], values: Sequence[Value]) -> Sequence[Value]:
            if len(point) == len(loops):
                return step(point, values)
            loop = loops[len(point)]
            offset, size = rows.get(loop, Span(0, self.rows[loop]))
            if size == 1:
                return nest(point | {loop: offset}, values)
            end = affine.add(self.b, offset, size)
            return for_range(self.b, offset, end, values, lambda at, inner: nest(point | {loop: at}, inner))

        return nest({}, start)

    def _wide(self, number: Size) -> Value:
        return arith.constant(self.b, number, I64) if isinstance(number, int) else convert(self.b, number, I64)

    def _of_row(self, point: Mapping[int, Size], whole: _Ends) -> _Ends:
        b, firsts, ends = self.b, [whole.first], [whole.end]
        for bound in self.bounds:
            threshold, is_sure = self._threshold(bound.test, point, whole.end)
            own = ends if bound.is_end else firsts
            own.append(select(b, is_sure, threshold, own[0]))
        first = reduce(lambda *both: b.emit(arith.MaxSIOp(*both)), firsts)
        return _Ends(first, reduce(lambda *both: b.emit(arith.MinSIOp(*both)), ends))

    def _threshold(self, test: KeyComparison, point: Mapping[int, Size], count: Value) -> tuple[Value, Value]:
        """The first key at which the comparison has changed, and whether no sum wraps, so that it stays so."""
        b = self.b
        offset, fixed = (self._wide(each) for each in self._at_first_key(test, point))
        room = self._wide(min(1 << (test.moving.type.width - 2), _ROOMY_SIZE >> 1))
        least = self._wide(0) if test.is_unsigned else b.emit(arith.SubIOp(self._wide(0), room))
        small = [b.emit(arith.CmpIOp("slt", each, room)) for each in (offset, count)]
        small += [b.emit(arith.CmpIOp("sge", each, least)) for each in (offset, fixed)[: 1 + test.is_unsigned]]
        fixed = b.emit(arith.MaxSIOp(b.emit(arith.MinSIOp(fixed, self._wide(_ROOMY_SIZE))), self._wide(-_ROOMY_SIZE)))
        equal = b.emit(arith.SubIOp(fixed, offset) if test.slope > 0 else arith.SubIOp(offset, fixed))
        is_early = test.holds_for_early_keys == test.holds_at_equality
        return b.emit(arith.AddIOp(equal, self._wide(int(is_early)))), all_of(b, small)

    def _at_first_key(self, test: KeyComparison, point: Mapping[int, Size]) -> list[Value]:
        """Both sides of the comparison."""
        b, op = self.b, test.op
        at = {self.attention.members[op][loop]: position for loop, position in point.items()}
        needed = {test.moving, test.fixed}
        for inner in reversed(op.body.without_terminator()):
            needed.update(() if needed.isdisjoint(inner.results) else inner.operands)
        values: dict[Value, Value] = {}
        for argument, source, map in zip(op.body.arguments, op.inputs, op.input_maps, strict=False):
            if argument in needed:
                indices = arith.index_values(b, [at[loop] for loop in map.projected_dims])
                values[argument] = source if source.type is argument.type else extract(b, source, indices)
        for inner in op.body.without_terminator():
            if isinstance(inner, IndexOp) and inner.output in needed:
                values[inner.output] = arith.index_value(b, at.get(inner.loop, 0))
            elif not needed.isdisjoint(inner.results):
                b.insert(inner.clone(values))
        return [values.get(side, side) for side in (test.moving, test.fixed)]
