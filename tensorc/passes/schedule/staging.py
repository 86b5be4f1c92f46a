"""Chooses the transposes that go through scratch memory, since their rows would collide in the cache."""

from __future__ import annotations

import math
from dataclasses import replace

from tensorc.analysis.structured import pitch_in_bytes
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.copies import copy_nest
from tensorc.passes.schedule.nests import Relayout
from tensorc.passes.schedule.plan import Plan
from tensorc.passes.schedule.register_tile import choose_register_tile
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.tiling.schedule import Staging
from tensorc.transforms.tiling.staging import rows_of, why_not_stageable
from tensorc.transforms.vector_legality import why_body_stays_scalar

_COLLIDING_SETS = 2
"""Rows that have only this many sets of the first-level cache between them collide."""
_LEAST_BLOCKS = 4
"""A tile is staged if it has this many times as many rows and columns as are read at once."""

_STAGED = "scheduled with scratch"


def choose_staging(plan: Plan) -> None:
    for op in plan.ops:
        if plan.schedules[op].staging is not None or (input := _transposed_input(op)) is None:
            continue
        staging = _staging(plan, op, input)
        if isinstance(staging, Declined):
            report_decline(op, "select-schedule", staging.reason, outcome=_STAGED)
        else:
            plan.update(op, staging=staging)
            report_rewrite(op, _STAGED, f"for input {input}, where rows lie multiples of {staging.period} bytes apart")


def _transposed_input(op: StructuredOp) -> int | None:
    inputs = (index for index in range(op.num_inputs) if op.reads(index) and not why_not_stageable(op, index))
    return next((i for i in inputs if op.input_maps[i].positions[-1] != op.init_maps[0].positions[-1]), None)


def _staging(plan: Plan, op: StructuredOp, input: int) -> Staging | Declined:
    nest, machine, rows = plan.nests[op], plan.machine, rows_of(op, input)
    (_, along), (_, across) = rows
    if why_body_stays_scalar(op) or any(plan.are_together(value.defining_op, op) for value in op.operands):
        return Declined("the op stays scalar, or an operand is computed in the same task")
    if min(nest.extents[along], nest.extents[across]) < _LEAST_BLOCKS * machine.streams:
        return Declined("there are too few rows to collide")
    type, period = op.inputs[input].type, machine.l1_way_bytes // _COLLIDING_SETS
    is_bounded = all(span.is_bounded for span in nest.spans)
    if not is_bounded or math.prod(nest.extents) * type.element_bytes > machine.task_bytes or type.element_bytes == 1:
        return Declined("the scratch would not fit in the cache, or a block of bytes has too many rows all the same")
    if any((pitch := pitch_in_bytes(op, *row)) != DYNAMIC and pitch % period for row in rows):
        return Declined("the rows of the input or of the result don't collide")
    tile = choose_register_tile(replace(nest, relayout=Relayout(input, along)))
    if tile is None or tile.vector_loop != along:
        return Declined("the lanes would not be along the result's rows")
    lanes = copy_nest(type, machine).lanes
    block = {across: lanes, along: min(lanes, machine.streams)}
    return Staging(input, period, tuple(block.get(loop, 1) for loop in range(op.num_loops)), tile.sizes)
