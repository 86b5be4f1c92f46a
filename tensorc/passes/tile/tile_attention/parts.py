"""Few queries: a task is a part of one item's keys, which it reads in place and once for all of them."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.analysis.structured import extent_bound
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.iree.lowering_config import DISTRIBUTION, set_tile_sizes
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.dialects.shaped import Slice
from tensorc.ir.operation import Size, Value
from tensorc.passes.schedule.attention import merge_schedule
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.tile.tile_attention.tiler import Tiler, Values
from tensorc.transforms.tiling.loops import TiledLoop, Update
from tensorc.transforms.tiling.partials import combiners_of, merge
from tensorc.transforms.tiling.schedule import set_schedule
from tensorc.transforms.tiling.tiles import OperandTile, Span, Tile

_PART_OF_KEYS = -1
"""Stands for the loop over parts, among the shared loops."""


def tile_by_parts(tiler: Tiler, length: int) -> None:
    longest = tiler.spans.longest()
    wholes = tiler.sweep_what_counts(lambda takes_all: _Sweeper(tiler, length, longest, takes_all).sweep_all())
    for op in tiler.finishing:
        _keep_on_one_thread(tiler.build(op, {}, None, wholes))
    tiler.replace(wholes[result] for result in tiler.results)


def _keep_on_one_thread(op: StructuredOp) -> None:
    """A few rows are done before other threads would have started."""
    if all(extent_bound(op, loop) is not None for loop in op.parallel_loops):
        set_tile_sizes(op, DISTRIBUTION, [0] * op.num_loops)


class _Sweeper:
    """A sweep is one parallel loop. What it computes for each key is stored if a later one needs it."""

    def __init__(self, tiler: Tiler, length: int, longest: Size, takes_all: Value | None) -> None:
        self.tiler, self.b, self.attention = tiler, tiler.b, tiler.attention
        self.length, self.takes_all = length, takes_all
        self.longest = tiler.widened(Span(0, longest), takes_all, self._all_keys).size
        self.wholes = Values()
        self.stored = Values()
        """Their keys count from the first that their item sees."""

    def _all_keys(self) -> Span:
        return Span(0, self.tiler.spans.count)

    def sweep_all(self) -> Values:
        pending = list(self.tiler.sweeping)
        while pending:
            swept: list[StructuredOp] = []
            for op in list(pending):
                needed = (value.defining_op for value in op.operands)
                if any(each in pending or (each in swept and each in self.attention.reductions) for each in needed):
                    continue
                pending.remove(op)
                if op in self.attention.keys:
                    swept.append(op)
                else:
                    _keep_on_one_thread(self.tiler.build(op, {}, None, self.wholes))
            self._sweep(swept)
        return self.wholes

    def _sweep(self, ops: Sequence[StructuredOp]) -> None:
        b, tiler, attention = self.b, self.tiler, self.attention
        reductions = [op for op in ops if op in attention.reductions]
        kept = [r for op in ops if op not in reductions for r in op.results if any(u not in ops for u in r.users)]
        totals = [result for op in reductions for result in op.results]
        parts = affine.ceil_divide(b, self.longest, self.length)
        sizes = [tiler.place_of(result, {}, Span(0, self.longest)).sizes for result in kept]
        sizes += [(parts, *tiler.place_of(result, {}).sizes) for result in totals]
        homes = [b.emit(tensor.EmptyOp(own, each.type.element)) for own, each in zip(sizes, kept + totals, strict=True)]
        loops = [TiledLoop(loop, tiler.spans.rows[loop], 1) for loop in attention.item_loops]

        def task(tile: Tile, _: Sequence[Value]) -> list[Update]:
            rows = {loop: span for loop, span in tile.items() if loop != _PART_OF_KEYS}
            local, keys = self._keys_of(rows, tile[_PART_OF_KEYS])
            tiles = {
                old: b.emit(tensor.ExtractSliceOp(new, tiler.place_of(old, rows, local)))
                for old, new in self.stored.items()
                if any(user in ops for user in old.users)
            }
            for op in ops:
                self._build(op, rows, keys, tiles)
            updates = [Update(tiles[result], tiler.place_of(result, rows, local)) for result in kept]
            part = affine.floor_divide(b, tile[_PART_OF_KEYS].offset, self.length)
            for result in totals:
                place = tiler.place_of(result, rows)
                updates.append(Update(tiles[result], Slice.of([part, *place.offsets], [1, *place.sizes])))
            return updates

        results = tiler.tasks([*loops, TiledLoop(_PART_OF_KEYS, self.longest, self.length)], homes, task)
        self.stored.update(zip(kept, results, strict=False))
        partials = dict(zip(totals, results[len(kept) :], strict=True))
        for op in reductions:
            for result, init, combiner in zip(op.results, op.inits, combiners_of(op), strict=True):
                merged = merge(b, partials[result], self._start(init, result), combiner, [0])
                set_schedule(merged, merge_schedule(Nest.of(merged, tiler.machine)))
                _keep_on_one_thread(merged)
                self.wholes[result] = merged.result

    def _start(self, init: Value, result: Value) -> Value:
        whole = OperandTile(self.tiler.place_of(result, {}), is_whole=True)
        return self.wholes.get(init) or self.tiler.producers.take(init, whole)

    def _keys_of(self, item: Tile, part: Span) -> tuple[Span, Span]:
        """A part of the item's span, from the start of that and from the first key. It is empty beyond the span."""
        b, spans = self.b, self.tiler.spans
        seen = self.tiler.widened(spans.of(item), self.takes_all, self._all_keys)
        if any(loop in spans.loops for loop in item):
            start = affine.minimum(b, part.offset, seen.size)
            part = Span(start, affine.minimum(b, affine.subtract(b, seen.size, start), self.length))
        return part, Span(affine.add(b, seen.offset, part.offset), part.size)

    def _build(self, op: StructuredOp, rows: Tile, keys: Span, tiles: Values) -> None:
        b, tiler, attention, inits = self.b, self.tiler, self.attention, list[Value]()
        if op in attention.reductions:
            for result, combiner in zip(op.results, combiners_of(op), strict=True):
                element = result.type.element
                empty = b.emit(tensor.EmptyOp(tiler.place_of(result, rows).sizes, element))
                inits.append(b.emit(FillOp(arith.constant(b, combiner.identity(element), element), empty)))
        tiler.build(op, rows, keys, tiles, self.wholes, inits)
