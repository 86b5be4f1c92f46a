from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.passes import Pass, option
from tensorc.target.record import target_of
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.register_selection import select_register_tiles


@dataclass(frozen=True)
class SelectRegisterTiles(Pass, name="select-register-tiles", anchor=FunctionLike):
    """Writes the vector levels of `lowering_config`, and the loop that becomes the lanes.

    An op keeps the sizes that it has if they fit in registers. An elementwise op that can run inside a reduction's
    register tile gets none, so that tiling fuses it there.
    """

    tiny_tiles: bool = option(False, help="Choose tiny tiles, so that small inputs have main loops and tails.")

    def run(self, function: FunctionLike) -> None:
        cpu = target_of(function)
        select_register_tiles(function, Machine.of(cpu, self.tiny_tiles), Machine.of(cpu).most_lanes)
