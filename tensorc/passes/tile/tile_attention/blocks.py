"""Many queries: a task is a block of rows, and takes the keys that those see."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tensorc.ir.operation import Value
from tensorc.passes.tile.tile_attention.leaks import Leaks
from tensorc.passes.tile.tile_attention.tiler import Tiler, Values
from tensorc.transforms.tiling.loops import TiledLoop, Update
from tensorc.transforms.tiling.tiles import Span, Tile


def tile_by_blocks(tiler: Tiler, sizes: Mapping[int, int]) -> None:
    attention, spans = tiler.attention, tiler.spans
    is_cut = any(loop in spans.loops and loop in sizes for loop in attention.query_loops)
    may_narrow = is_cut and all(bound.largest_product for bound in tiler.bounds)
    leaks = Leaks(tiler) if may_narrow else None

    def keys_of(rows: Tile) -> Span:
        item = {loop: rows[loop] for loop in attention.item_loops}
        return tiler.widened(spans.of(rows), leaks.of(item), lambda: spans.of(item)) if leaks else spans.of(item)

    def task(rows: Tile, _: Sequence[Value]) -> list[Update]:
        def sweep(takes_all: Value | None) -> Values:
            keys, tiles = tiler.widened(seen, takes_all, lambda: Span(0, spans.count)), Values()
            for op in tiler.sweeping:
                tiler.build(op, rows, keys, tiles)
            return tiles

        seen = keys_of(rows)
        tiles = tiler.sweep_what_counts(sweep)
        for op in tiler.finishing:
            tiler.build(op, rows, None, tiles)
        return [Update(tiles[result], tiler.place_of(result, rows)) for result in tiler.results]

    loops = [TiledLoop(loop, spans.rows[loop], size) for loop, size in sorted(sizes.items())]
    tiler.replace(tiler.tasks(loops, [tiler.storage_for(result) for result in tiler.results], task))
