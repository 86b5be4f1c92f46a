"""Many queries: a task is a block of rows, and takes the keys that those see."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL
from tensorc.ir.operation import Value
from tensorc.passes.schedule.attention import Blocks
from tensorc.passes.tile.tile_attention.leaks import Leaks
from tensorc.passes.tile.tile_attention.tiler import Tiler, Values
from tensorc.transforms.attention.matching import Attention
from tensorc.transforms.layouts.permutation import layout_class, permute_class, why_order_is_fixed
from tensorc.transforms.tiling.loops import TiledLoop, Update
from tensorc.transforms.tiling.schedule import Schedule, set_schedule
from tensorc.transforms.tiling.tiles import Span, Tile


def tile_by_blocks(tiler: Tiler, blocks: Blocks) -> None:
    attention, spans, sizes = tiler.attention, tiler.spans, blocks.sizes
    if blocks.lanes is not None:
        _put_lanes_along(attention, blocks.lanes, [loop for loop in attention.query_loops if loop not in sizes])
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


def _put_lanes_along(attention: Attention, rows: int, heads: Sequence[int]) -> None:
    """No reduction then merges lanes, and the keys are read as scalars. The heads of a task take turns."""
    for op in filter(attention.is_over_keys, attention.keys):
        for result, map in zip(op.results, op.init_maps, strict=True):
            order = sorted(range(result.type.rank), key=lambda axis: map.positions[axis] == attention.members[op][rows])
            _reorder(result, order)
    for op in attention.conversions:
        # Scalars are read as well from any layout, so nothing need be transposed.
        if op.num_inputs == 1 and op.input_maps[0].is_permutation:
            order = [op.init_maps[0].positions.index(loop) for loop in op.input_maps[0].positions]
            _reorder(op.results[0], order)
    for op in attention.products:
        turns = [attention.members[op][loop] for loop in heads]
        sizes = tuple(int(loop in turns) for loop in range(op.num_loops))
        set_schedule(op, Schedule({CACHE_PARALLEL: sizes}, prefetch=False))


def _reorder(value: Value, order: Sequence[int]) -> None:
    if not why_order_is_fixed(members := layout_class(value)):
        permute_class(members, order)
