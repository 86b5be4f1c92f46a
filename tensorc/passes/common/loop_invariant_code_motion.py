from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.passes import Pass
from tensorc.transforms.licm import hoist_invariants


@dataclass(frozen=True)
class LoopInvariantCodeMotion(Pass, name="loop-invariant-code-motion", anchor=FunctionLike):
    """Moves out of each `scf.for` the scalar and vector ops that give the same value on every trip."""

    keeps_encodings = True

    def run(self, function: FunctionLike) -> None:
        hoist_invariants(function)
