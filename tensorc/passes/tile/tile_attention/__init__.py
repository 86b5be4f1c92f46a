from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.passes.schedule.attention import AttentionSizes, Parts
from tensorc.passes.tile.tile_attention.blocks import tile_by_blocks
from tensorc.passes.tile.tile_attention.parts import tile_by_parts
from tensorc.passes.tile.tile_attention.tiler import Tiler
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.target.record import machine_of
from tensorc.transforms.attention.hiding import find_bounds
from tensorc.transforms.attention.matching import marked_attentions


@dataclass(frozen=True)
class TileAttention(Pass, name="tile-attention", anchor=FunctionLike):
    """Makes the tasks of the attention that `find-attention` has marked, over just the keys that its masks leave.

    With many queries a task is a block of them, and takes the keys from their first to their last. With few it is a
    part of the keys, and each reduction is merged before the ops that need it. `select-schedule` plans the rest.
    """

    def run(self, function: FunctionLike) -> None:
        machine = machine_of(function)
        for attention in marked_attentions(function.walk()):
            bounds, sizes = find_bounds(attention), AttentionSizes(attention, machine)
            if (tasks := sizes.choose(bounds)) is None:
                report_decline(attention.maximum, self.name, "all keys count, for many queries", outcome="tiled")
            elif isinstance(tasks, Parts):
                report_rewrite(attention.maximum, "tiled", f"in parts of {tasks.keys} keys")
                tile_by_parts(Tiler(attention, bounds, machine, sizes.reads_in_place), tasks.keys)
            else:
                report_rewrite(attention.maximum, "tiled", "in blocks of queries, each with its own keys")
                tile_by_blocks(Tiler(attention, bounds, machine, sizes.reads_in_place), tasks)
