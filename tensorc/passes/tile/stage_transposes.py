from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.target.record import target_of
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.staging import stage_colliding_transpose


@dataclass(frozen=True)
class StageTransposes(Pass, name="stage-transposes", anchor=FunctionLike):
    """Transposes a task's input into padded scratch first, if its rows and the result's lie multiples of 2 KiB apart.

    Where those distances are dynamic, an `scf.if` decides.
    """

    tiny_tiles: bool = option(False, help="Stage all rows of even length, so that small inputs are staged.")

    def run(self, function: FunctionLike) -> None:
        machine = Machine.of(target_of(function), self.tiny_tiles)
        apply_once(function, [stage_colliding_transpose.bind(machine=machine, is_tiny=self.tiny_tiles)])
