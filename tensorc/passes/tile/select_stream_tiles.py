from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.passes import Pass, option
from tensorc.target.record import target_of
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.stream_caches import select_stream_tiles


@dataclass(frozen=True)
class SelectStreamTiles(Pass, name="select-stream-tiles", anchor=FunctionLike):
    """Writes the cache levels of `lowering_config` for reductions whose speed is that of memory.

    A reduction across rows, or a product of a few rows with an unpacked matrix, takes a few whole rows at a time. Ops
    that pass over the same rows in turn, as those of a softmax do, take as many as stay in the first-level cache. An op
    that has tile sizes keeps them.
    """

    tiny_tiles: bool = option(False, help="Assume a tiny cache, so that small inputs have several tiles.")

    def run(self, function: FunctionLike) -> None:
        select_stream_tiles(function, Machine.of(target_of(function), self.tiny_tiles))
