from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL, CACHE_REDUCTION, is_configured, set_tile_sizes
from tensorc.dialects.linalg import StructuredOp
from tensorc.rewrite.passes import Pass, option
from tensorc.target.record import target_of
from tensorc.transforms.structured_analysis import is_contraction, planned_extents
from tensorc.transforms.tiling.cache_blocks import is_only_reduction, planned_register_tile, reduction_block, row_block
from tensorc.transforms.tiling.distribution import shared_loops
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.sharing import is_tileable


@dataclass(frozen=True)
class SelectCacheTiles(Pass, name="select-cache-tiles", anchor=FunctionLike):
    """Writes the cache levels of `lowering_config` for contractions that have no tile sizes.

    A long reduction is cut into blocks whose panels fit in the cache. A chain of contractions goes by rows.
    """

    tiny_tiles: bool = option(False, help="Assume a tiny cache, so that small inputs have several blocks.")

    def run(self, function: FunctionLike) -> None:
        machine = Machine.of(target_of(function), self.tiny_tiles)
        ops = [op for op in function.find(StructuredOp) if is_tileable(op) and is_contraction(op)]
        tiles = {op: tile for op in ops if not is_configured(op) and (tile := planned_register_tile(op, machine))}
        for op, tile in tiles.items():
            loops, group = shared_loops(op)
            own = {member: tiles[member] for member in group.members if member in tiles}
            if op is next(iter(own)) and (block := row_block(group, own)):
                loop, rows = loops[block[0]], block[1]
                if planned_extents(op)[loop] >= 2 * rows:
                    set_tile_sizes(op, CACHE_PARALLEL, [rows if each == loop else 0 for each in range(op.num_loops)])
            if any(sizes := reduction_block(op, tile, machine, is_only_reduction(op, group))):
                set_tile_sizes(op, CACHE_REDUCTION, sizes)
