"""Writes the cache levels of contractions' tile sizes, inside a task."""

from __future__ import annotations

from functools import partial

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL, CACHE_REDUCTION, is_configured, set_tile_sizes
from tensorc.dialects.linalg import GenericOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.rewrite.observers import report_rewrite
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.layouts.loop_order import interchange
from tensorc.transforms.packing import pack_operand
from tensorc.transforms.structured_analysis import planned_extents
from tensorc.transforms.tiling.cache_blocks import (
    RowBlock,
    is_only_reduction,
    planned_register_tile,
    reduction_block,
    row_block,
)
from tensorc.transforms.tiling.distribution import shared_loops
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.register_tile import RegisterTile, repays_packing
from tensorc.transforms.tiling.sharing import LoopGroup, is_tileable

_BLOCKED = "blocked for the cache"


def select_cache_tiles(root: Op, machine: Machine) -> None:
    ops = [op for op in root.find(StructuredOp) if is_tileable(op) and is_contraction(op)]
    tiles = {op: tile for op in ops if not is_configured(op) and (tile := planned_register_tile(op, machine))}
    while tiles:
        op = next(iter(tiles))
        _, group = shared_loops(op)
        own = {member: tiles[member] for member in group.members if member in tiles}
        if block := row_block(group, own, machine):
            _go_by_rows(group, own, block, machine)
        elif any(sizes := reduction_block(op, tiles[op], machine, is_only_reduction(op, group))):
            set_tile_sizes(op, CACHE_REDUCTION, sizes)
            report_rewrite(op, _BLOCKED, f"its reduction goes in tiles of {sizes}")
        for done in own if block else [op]:
            del tiles[done]


def _go_by_rows(group: LoopGroup, tiles: dict[StructuredOp, RegisterTile], block: RowBlock, machine: Machine) -> None:
    for number, (op, tile) in enumerate(tiles.items()):
        rows = group.members[op][block.position]
        if isinstance(op, GenericOp) and not op.attributes:
            # The panels are made ahead of the group, and so stay outside its loop over rows.
            pack_operand(op, Rewriter().before(op), machine, partial(repays_packing, op, machine))
            if block.streams_panels:
                order = [loop for loop in range(op.num_loops) if loop != rows]
                order.insert(order.index(tile.vector_loop) + 1, rows)
                interchange(op, order)
                rows = order.index(rows)
        if number == 0 and planned_extents(op)[rows] >= 2 * block.rows:
            set_tile_sizes(op, CACHE_PARALLEL, [block.rows if loop == rows else 0 for loop in range(op.num_loops)])
            report_rewrite(op, _BLOCKED, f"it and its consumers take {block.rows} rows at a time")
