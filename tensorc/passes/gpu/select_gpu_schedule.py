from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.passes.gpu.schedule.attention import schedule_attention
from tensorc.passes.gpu.schedule.general import schedule_any_op
from tensorc.passes.gpu.schedule.plan import Model, Plan
from tensorc.passes.gpu.schedule.products import schedule_product
from tensorc.passes.gpu.schedule.reductions import schedule_streamed_reduction
from tensorc.passes.gpu.schedule.transposes import schedule_transpose
from tensorc.passes.gpu.schedule.windows import schedule_windows
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.target.record import gpu_of
from tensorc.transforms.tiling.schedule import schedule_of

FIRST_MODELS: dict[str, Model] = {
    "scheduled as attention": schedule_attention,
    "tiled in shared memory": schedule_product,
}
"""Each in turn is asked about every op, since a later one would take away an op that it needs."""
MODELS: dict[str, Model] = {
    "turned over in shared memory": schedule_transpose,
    "reduced by threads together": schedule_streamed_reduction,
    "given its windows in shared memory": schedule_windows,
    "scheduled thread by thread": schedule_any_op,
}
"""By what `--explain` says of an op that each takes. The first that doesn't decline decides; the last never does."""


@dataclass(frozen=True)
class SelectGPUSchedule(Pass, name="select-gpu-schedule", anchor=FunctionLike):
    """Writes each op's tiles for blocks and threads as an `#iree_gpu.lowering_config`, around the sizes that it has.

    Ops that share blocks have the `workgroup` sizes on one of them. An op with no sizes runs in a neighbour's threads.
    """

    fast_math: bool = option(False, help="Multiply f32 matrices on the tensor cores, as TF32.")

    def run(self, function: FunctionLike) -> None:
        plan = Plan(function, gpu_of(function), fast_math=self.fast_math)
        for op in plan.pending:
            # This reports sizes that don't fit the op.
            schedule_of(op)
        for outcome, model in FIRST_MODELS.items():
            self._ask({outcome: model}, plan)
        self._ask(MODELS, plan)

    def _ask(self, models: dict[str, Model], plan: Plan) -> None:
        for op in plan.in_turn(plan.pending):
            for outcome, model in models.items():
                if op not in plan.pending:
                    break
                if declined := model(op, plan):
                    report_decline(op, self.name, declined.reason, outcome=outcome)
                else:
                    report_rewrite(op, outcome)
