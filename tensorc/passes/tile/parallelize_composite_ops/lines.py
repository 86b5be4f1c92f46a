"""Finds the first entries of a part of one line, in order. That is one task's share of a sort or a top-k."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from tensorc.analysis.orders import Order
from tensorc.dialects import affine, arith, vector
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I1, INDEX, VectorType
from tensorc.passes.schedule.ordering import choose_sort_block, sort_lanes
from tensorc.passes.tile.parallelize_composite_ops.entries import (
    Entry,
    Packing,
    Slots,
    allocated,
    first_lanes,
    keys_of,
    largest,
    or_last,
)
from tensorc.passes.tile.parallelize_composite_ops.loops import Loops, greatest, least
from tensorc.passes.tile.parallelize_composite_ops.merging import Merger, Run
from tensorc.transforms.numerics.expression import Expr

_SAMPLED_ROWS = 16


class Lines(NamedTuple):
    """The lines of a tensor along its last axis."""

    loops: Loops
    source: Value
    length: Size
    order: Order
    packing: Packing

    @property
    def lanes(self) -> int:
        """Of a register of words."""
        return sort_lanes(self.packing.word, self.loops.machine)

    @property
    def block(self) -> int:
        return choose_sort_block(self.packing.word, self.packing.words, self.length, self.loops.machine)

    @contextmanager
    def ranked(self, line: Sequence[Value], span: Run, most: Size, count: Size | None) -> Iterator[tuple[Slots, Run]]:
        """The first `count` entries, or else all, of a span of up to `most` elements."""
        loops, builder, pair = self.loops, self.loops.builder, 2 * self.block
        room = loops.rounded_up(most, pair)
        if count is not None:
            count = affine.maximum(builder, affine.minimum(builder, count, most), 1)
            reserve = loops.rounded_up(affine.add(builder, count, count, 2 * self.lanes), pair)
            if isinstance(room, int) and isinstance(reserve, int) and room <= reserve:
                count = None
            else:
                room = reserve
        area = affine.add(builder, room, pair)
        with allocated(loops, self.packing, affine.multiply(builder, area, 2)) as slots:
            merger, length = Merger(slots, self.block), span.end - span.start
            if count is not None:
                yield slots, self._select(merger, line, span, *map(loops.index, (count, room, area)))
                return

            def read(offset: Expr) -> Entry:
                start = span.start + offset
                return self._entries(self._keys(line, start, span.end, pair), start, span.end)

            start = merger.sort(read, length, loops.index(0), loops.index(area), may_merge=room != pair)
            yield slots, Run(start, start + length)

    def _is_whole(self, start: Expr, end: Expr, lanes: int) -> Expr | bool:
        """Whether a vector lies within a span. One that isn't a line's last is made of whole pairs of blocks."""
        if isinstance(self.length, int) and (self.length % lanes == 0 or self.length < lanes):
            return self.length >= lanes
        return end >= start + lanes

    def _keys(self, line: Sequence[Value], start: Expr, end: Expr, lanes: int) -> Expr:
        read, types = partial(self._read, line, start, lanes), [VectorType([lanes], self.source.type.element)]
        is_whole = self._is_whole(start, end, lanes)
        (elements,) = self.loops.either(is_whole, types, read, lambda: read(first_lanes(end - start, lanes).value))
        return keys_of(elements, self.order)

    def _read(self, line: Sequence[Value], start: Expr, lanes: int, mask: Value | None = None) -> list[Expr]:
        along = AffineMap.projection(self.source.type.rank, [len(line)])
        padding = self.loops.constant(0, self.source.type.element).value
        return [
            self.loops.emit(vector.TransferReadOp(self.source, [*line, start.value], along, [lanes], padding, mask))
        ]

    def _entries(self, keys: Expr, start: Expr, end: Expr) -> Entry:
        entries, lanes = self.packing.entries(self.loops, keys, start), keys.type.count
        if self._is_whole(start, end, lanes) is True:
            return entries
        return or_last(first_lanes(end - start, lanes), entries)

    def _select(self, merger: Merger, line: Sequence[Value], span: Run, count: Expr, room: Expr, area: Expr) -> Run:
        """Collects the entries whose keys are within a limit. When the room is full, a sort lowers the limit."""
        loops, slots, packing = self.loops, merger.slots, self.packing
        lanes = 2 * min(self.lanes, self.block)

        def fill_and_sort(start: Expr, base: Expr, end: Expr, limit: Expr) -> list[Expr]:
            limits, last_end = loops.splat(limit, lanes), base + room - lanes

            def offer(start: Expr, end: Expr) -> list[Expr]:
                keys = self._keys(line, start, span.end, lanes)

                def collect() -> list[Expr]:
                    slots.store(self._entries(keys, start, span.end), end)
                    return loops.each(end, end + lanes, 1, [end], keep_if_within)

                nothing = loops.constant(0, I1).value
                has_any = loops.emit(vector.MultiReductionOp("or", (limits >= keys).value, nothing, [0]))
                return [start + lanes, *loops.either(has_any, [INDEX], collect, lambda: [end])]

            def keep_if_within(slot: Expr, end: Expr) -> list[Expr]:
                entry = slots.entry(slot)
                slots.store(entry, end)
                return [end + (limit >= packing.key_of(entry)).to_integer(packing.word).cast(arith.IndexCastOp, INDEX)]

            start, end = loops.as_long_as(lambda at, end: (at < span.end) & (last_end >= end), [start, end], offer)
            found = end - base
            base = merger.sort(lambda at: slots.block(base + at, end, 2 * self.block), found, base, area - base)
            end = base + least(found, count)
            # Whatever comes later loses a tie.
            worst = packing.key_of(slots.entry(end - 1))
            return [start, base, end, greatest(worst, -largest(worst.type)) - 1]

        zero, limit = loops.index(0), self._first_limit(merger, line, span, count, room, area)
        state = loops.as_long_as(lambda start, *_: start < span.end, [span.start, zero, zero, limit], fill_and_sort)
        return Run(*state[1:3])

    def _first_limit(
        self, merger: Merger, line: Sequence[Value], span: Run, count: Expr, room: Expr, area: Expr
    ) -> Expr:
        """A key that `count` elements are within, from the best of each column of some rows of samples.

        The rows are spread over the span up to its very end, so a line that keeps getting better passes few entries.
        """
        loops, packing, pair = self.loops, self.packing, 2 * self.block
        stride = greatest((span.end - span.start).apply(arith.DivUIOp, _SAMPLED_ROWS), room)

        def best_of_columns(column: Expr) -> Entry:
            def sample(distance: Expr, best: Expr) -> list[Expr]:
                (elements,) = self._read(line, span.end - distance + column, pair)
                return [least(best, keys_of(elements, self.order))]

            no_limit = loops.constant(largest(packing.key), VectorType([pair], packing.key))
            (best,) = loops.each(room, span.end - span.start + 1, stride, [no_limit], sample)
            return packing.entries(loops, best, column)

        start = merger.sort(best_of_columns, room, loops.index(0), area)
        return packing.key_of(merger.slots.entry(start + count - 1))
