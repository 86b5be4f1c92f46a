from __future__ import annotations

from dataclasses import dataclass, replace

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import DISTRIBUTION, VECTOR_PARALLEL
from tensorc.dialects.linalg import GenericOp, StructuredOp, as_generic
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.packing import panel_layout, read_packed, why_not_packable, write_packed
from tensorc.transforms.tiling.rescheduling import over_loops
from tensorc.transforms.tiling.schedule import PACKING_LEVELS, register_schedule, schedule_of, set_schedule


@pattern(outcome="given a packed operand")
def pack_scheduled_operand(op: StructuredOp, rewriter: Rewriter, *, before: str) -> Declined | None:
    schedule = schedule_of(op)
    packing, loop = schedule.packing, schedule.vector_loop
    if not packing or PACKING_LEVELS.index(packing.before or VECTOR_PARALLEL) > PACKING_LEVELS.index(before):
        return Declined("its schedule packs nothing at this level", is_routine=True)
    if loop is None or not packing.width or not packing.copy_tile:
        return Declined("its schedule is not complete: select-schedule must run first")
    if declined := why_not_packable(op, packing.input, loop):
        return declined
    if not isinstance(op, GenericOp):
        named, op = op, as_generic(op)
        rewriter.replace(named, op)
    layout, read = panel_layout(op, packing.input, loop, packing.width), op.maps[packing.input].projected_dims
    copy, written = write_packed(op.inputs[packing.input], layout, rewriter.before(op))
    own = register_schedule(packing.copy_tile, loop)
    own = own.with_sizes(DISTRIBUTION, packing.copy_tasks) if packing.copy_tasks else own
    set_schedule(copy, over_loops(own, [read[written.index(each)] for each in range(copy.num_loops)]))
    set_schedule(op, replace(schedule, packing=None))
    read_packed(op, packing.input, copy.result, layout, rewriter)
    return None


@dataclass(frozen=True)
class PackOperands(Pass, name="pack-operands", anchor=FunctionLike):
    """Copies into panels the input that a contraction's `tensorc.packing` names. A producer writes them itself."""

    before: str = option(
        VECTOR_PARALLEL, help="Make the copies that are due ahead of this level.", choices=PACKING_LEVELS
    )

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [pack_scheduled_operand.bind(before=self.before)])
