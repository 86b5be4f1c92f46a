from __future__ import annotations

from dataclasses import astuple, dataclass, replace

from tensorc.analysis.words import broadcast_join
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.fusion.elementwise import fuse, plan_fusion
from tensorc.transforms.tiling.levels import is_left_to_consumer
from tensorc.transforms.tiling.schedule import Prefetch, schedule_of, set_schedule


@pattern(outcome="given words in place")
def join_in_body(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """dot(words[m, k], b) -> dot(join(a[m, 2 k], a[m, 2 k + 1]), b)"""
    schedule, inputs = schedule_of(op), op.inputs
    joins = (broadcast_join(op, input, schedule.vector_loop) for input in range(op.num_inputs))
    join = next((each for each in joins if each and is_left_to_consumer(each)), None)
    if join is None:
        return Declined("it broadcasts no words that were left for it to join", is_routine=True)
    if isinstance(fusion := plan_fusion(join, op), Declined):
        return fusion
    fuse(fusion, rewriter)
    if schedule.prefetch:
        moved = {old: op.inputs.index(value) for old, value in enumerate(inputs) if value in op.inputs}
        kept = (tuple(moved[old] for old in kind if old in moved) for kind in astuple(schedule.prefetch))
        set_schedule(op, replace(schedule, prefetch=Prefetch(*kept)))
    return None


@dataclass(frozen=True)
class JoinInRegisters(Pass, name="join-in-registers", anchor=FunctionLike):
    """Has the register tile of a contraction read the words that it broadcasts where their parts lie, with no copy."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [join_in_body])
