from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL, CACHE_REDUCTION, DISTRIBUTION
from tensorc.passes.schedule.cache_blocks import choose_contraction_blocks
from tensorc.passes.schedule.copies import schedule_pads
from tensorc.passes.schedule.packing import choose_packing, choose_shared_packing
from tensorc.passes.schedule.plan import Plan
from tensorc.passes.schedule.prefetch import choose_prefetches
from tensorc.passes.schedule.register_groups import choose_register_tiles
from tensorc.passes.schedule.resizes import choose_resize_blocks
from tensorc.passes.schedule.staging import choose_staging
from tensorc.passes.schedule.stream_blocks import choose_stream_blocks
from tensorc.passes.schedule.tasks import choose_tasks
from tensorc.rewrite.passes import Pass
from tensorc.target.record import machine_of


@dataclass(frozen=True)
class SelectSchedule(
    Pass,
    name="select-schedule",
    anchor=FunctionLike,
    aliases=["select-task-tiles", "select-stream-tiles", "select-cache-tiles", "select-register-tiles"],
):
    """Writes each op's whole schedule: tasks, cache blocks, register tile, unrolling, packing and prefetch.

    It changes only attributes, and fills in around what an op has already. Later passes apply the schedule.
    """

    def run(self, function: FunctionLike) -> None:
        plan = Plan(function, machine_of(function))
        choose_shared_packing(plan)
        choose_tasks(plan)
        plan.descend(DISTRIBUTION)

        choose_stream_blocks(plan)
        choose_resize_blocks(plan)
        choose_packing(plan, chained=choose_contraction_blocks(plan))
        tasks = dict(plan.nests)
        plan.descend(CACHE_PARALLEL)
        plan.descend(CACHE_REDUCTION)

        choose_staging(plan)
        choose_register_tiles(plan)
        choose_prefetches(plan, tasks)
        plan.record()
        schedule_pads(function, plan.machine)
