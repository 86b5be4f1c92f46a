from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FuncOp
from tensorc.passes.buffer.plan_arena.arena import plan_arenas
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class PlanArena(Pass, name="plan-arena", anchor=FuncOp):
    """Makes the heap temporaries of a call, or of an `scf.forall` iteration, views of one allocation.

    Those with dynamic sizes share one for each set of such sizes.
    """

    def run(self, function: FuncOp) -> None:
        plan_arenas(function)
