from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.passes import Pass, option
from tensorc.target.record import target_of
from tensorc.transforms.tiling.cache_selection import select_cache_tiles
from tensorc.transforms.tiling.machine import Machine


@dataclass(frozen=True)
class SelectCacheTiles(Pass, name="select-cache-tiles", anchor=FunctionLike):
    """Writes the cache levels of `lowering_config` for contractions that have no tile sizes.

    A long reduction is cut into blocks whose panels fit in the cache. A chain of contractions, such as
    attention, has its operands packed once and then takes a few rows at a time.
    """

    tiny_tiles: bool = option(False, help="Assume a tiny cache, so that small inputs have several blocks.")

    def run(self, function: FunctionLike) -> None:
        select_cache_tiles(function, Machine.of(target_of(function), self.tiny_tiles))
