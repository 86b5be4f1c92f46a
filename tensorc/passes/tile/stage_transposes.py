from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.tiling.staging import stage_colliding_transpose


@dataclass(frozen=True)
class StageTransposes(Pass, name="stage-transposes", anchor=FunctionLike):
    """Transposes into padded scratch the input that an op's `tensorc.staging` names.

    Where the distance between rows is dynamic, an `scf.if` decides whether they collide in the cache.
    """

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [stage_colliding_transpose])
