"""Decides which ops get register tiles of their own, and which run inside another's."""

from __future__ import annotations

import math

from tensorc.analysis.structured import body_cost, combines_reductions, footprint
from tensorc.analysis.words import broadcast_join
from tensorc.dialects.iree.lowering_config import CACHE_REDUCTION, VECTOR_LEVELS, VECTOR_PARALLEL, VECTOR_REDUCTION
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.passes.schedule.plan import Plan
from tensorc.passes.schedule.register_tile import RegisterTile
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.transforms.tiling.levels import feeds_inputs
from tensorc.transforms.tiling.reductions import stored_producer
from tensorc.transforms.vector_legality import why_body_stays_scalar

_MOST_RECOMPUTED = 1.25
"""A producer may be computed this many times over."""
_TRIVIAL_BODY = 4
"""In instructions. Such a producer is computed any number of times, except by a contraction."""
_LONGEST_SHARED_EPILOGUE = 40
"""In instructions: enough for one activation, but not for three."""


def choose_register_tiles(plan: Plan) -> None:
    count("structured ops", len(plan.ops))
    placed: set[Op] = set()
    # A pool would otherwise take the epilogue of the depthwise convolution that it follows.
    for op in sorted(plan.reductions_first(), key=lambda op: op not in plan.layers):
        if op in placed or _folds_into_users(plan, op, placed):
            continue
        if reason := why_body_stays_scalar(op):
            report_decline(op, "select-schedule", reason, outcome="given a register tile")
            plan.fill_in(op, VECTOR_PARALLEL, [0] * op.num_loops)
            continue
        placed.add(op)
        if (tile := plan.tile(op)) is None:
            plan.fill_in(op, VECTOR_PARALLEL, [0] * op.num_loops)
            continue
        _record(plan, op, tile)
        if op.reduction_loops and tile.vector_loop in op.parallel_loops:
            _take_epilogue(plan, op, tile.vector_loop, placed)
        _take_producers(plan, op, placed)


def _folds_into_users(plan: Plan, op: StructuredOp, placed: set[Op]) -> bool:
    """A fill does, unless it starts sums that wait in memory between the blocks of a reduction."""
    return isinstance(op, FillOp) and all(
        isinstance(user, StructuredOp) and user in placed and CACHE_REDUCTION not in plan.levels[user]
        for user in op.result.users
    )


def _record(plan: Plan, op: StructuredOp, tile: RegisterTile) -> None:
    nest = plan.nests[op]
    if nest.given.has_register_tile and not tile.is_given:
        misfit = "its own register tile doesn't fit, so it gets another"
        report_decline(op, "select-schedule", misfit, outcome="left as configured")
        levels = plan.schedules[op].levels
        plan.update(op, levels={level: sizes for level, sizes in levels.items() if level not in VECTOR_LEVELS})
    report_rewrite(op, "given a register tile", f"{list(tile.sizes)}, with the lanes along d{tile.vector_loop}")
    plan.update(op, vector_loop=tile.vector_loop)
    plan.fill_in(op, VECTOR_PARALLEL, [n if loop in nest.independent_loops else 0 for loop, n in enumerate(tile.sizes)])
    if op.reduction_loops:
        steps = [n if loop in op.reduction_loops else 0 for loop, n in enumerate(tile.sizes)]
        plan.fill_in(op, VECTOR_REDUCTION, steps)


def _is_free(plan: Plan, op: StructuredOp, placed: set[Op]) -> bool:
    """Whether the op may run in the register tile of another."""
    schedule = plan.schedules[op]
    is_taken = op in placed or schedule.has_register_tile or schedule.staging
    return op.is_elementwise and not is_taken and not why_body_stays_scalar(op)


def _take_epilogue(plan: Plan, op: StructuredOp, vector_loop: int, placed: set[Op]) -> None:
    """Leaves to `op` the elementwise ops on just its results' loops, with their lanes along the same loop."""
    loops = [loop for loop in plan.nests[op].independent_loops if plan.nests[op].static[loop] != 1]

    def fits(other: StructuredOp) -> bool:
        has_same_loops = sum(extent != 1 for extent in plan.nests[other].static) == len(loops)
        return has_same_loops and _is_free(plan, other, placed) and not _crowds_out_sums(other)

    def may_join(producer: StructuredOp, consumer: StructuredOp) -> bool:
        if consumer is op and feeds_inputs(producer, op):
            return False
        return all(each is op or fits(each) for each in (producer, consumer))

    for member, shared in plan.group(op, loops, may_join).members.items():
        plan.update(member, vector_loop=shared[loops.index(vector_loop)])
        placed.add(member)


def _crowds_out_sums(op: StructuredOp) -> bool:
    """Whether the op, as an epilogue, would have LLVM spill inside the loop of the last of its reductions."""
    return body_cost(op) > _LONGEST_SHARED_EPILOGUE and combines_reductions(op)


def _take_producers(plan: Plan, op: StructuredOp, placed: set[Op]) -> None:
    """Leaves to `op` the producers whose elements it reads about once, so that they need no pass of their own."""
    nest, has_stored = plan.nests[op], False
    for index, value in enumerate(op.inputs):
        producer = value.defined_by(StructuredOp)
        join = broadcast_join(op, index, plan.schedules[op].vector_loop)
        is_in_place = join is not None and join.parent is op.parent
        if producer is None or nest.is_relaid(index) or not (is_in_place or plan.are_together(producer, op)):
            continue
        reuse = nest.points(range(op.num_loops)) / footprint(op.input_maps[index], nest.extents)
        if nest.is_packed(index) and (tile := plan.tile(op)):
            # The rows of a register tile share each vector of a panel.
            reuse /= math.prod(tile.sizes[loop] for loop in op.parallel_loops if loop not in op.input_maps[index].dims)
        is_cheap = reuse <= _MOST_RECOMPUTED or (body_cost(producer) <= _TRIVIAL_BODY and not nest.is_contraction)
        is_private = len(producer.results) == 1 and value.has_one_use
        is_stored = bool(op.reduction_loops) and not has_stored and stored_producer(op, index) is not None
        if ((is_private and is_cheap) or is_stored or is_in_place) and _is_free(plan, producer, placed):
            has_stored |= is_stored
            plan.update(producer, vector_loop=None)
            placed.add(producer)
            _take_producers(plan, producer, placed)
