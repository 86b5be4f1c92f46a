"""Decides which ops get register tiles of their own, and which run inside another's."""

from __future__ import annotations

import math

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects.iree.lowering_config import (
    VECTOR_INNER,
    VECTOR_LEVELS,
    VECTOR_LOOP,
    VECTOR_PARALLEL,
    VECTOR_REDUCTION,
    set_tile_sizes,
    tile_sizes,
)
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.transforms.structured_analysis import body_cost, independent_loops, reuse_of
from tensorc.transforms.tiling.levels import feeds_inputs, has_register_tile
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.reductions import stored_producer
from tensorc.transforms.tiling.register_tile import choose_register_tile
from tensorc.transforms.tiling.sharing import find_loop_group, is_tileable
from tensorc.transforms.vectorization.legality import MOST_UNROLLED_POINTS, why_body_stays_scalar

# A producer may be computed this many times over, or more where it has only this many instructions.
_MOST_RECOMPUTED = 1.25
_CHEAP_BODY = 4


def select_register_tiles(root: Op, machine: Machine, most_lanes: int) -> None:
    ops = [op for op in root.find(StructuredOp) if is_tileable(op) and not op.enclosing(StructuredOp)]
    count("structured ops", len(ops))
    for op in ops:
        if has_register_tile(op) and not _fits_registers(op, most_lanes):
            misfit = "its own register tile doesn't fit, so it gets another"
            report_decline(op, "select-register-tiles", misfit, outcome="left as configured")
            for level in VECTOR_LEVELS:
                set_tile_sizes(op, level, None)
    placed: set[Op] = {op for op in ops if has_register_tile(op)}
    # Consumers come before their producers, which they may take in.
    ops.reverse()
    for op in sorted(ops, key=lambda op: not op.reduction_loops):
        if op in placed or (isinstance(op, FillOp) and all(user in placed for user in op.result.users)):
            continue
        if reason := why_body_stays_scalar(op):
            report_decline(op, "select-register-tiles", reason, outcome="given a register tile")
            set_tile_sizes(op, VECTOR_PARALLEL, [0] * op.num_loops)
            continue
        _select(op, machine, placed)


def _select(op: StructuredOp, machine: Machine, placed: set[Op]) -> None:
    tile, independent = choose_register_tile(op, machine), independent_loops(op)
    placed.add(op)
    if tile is None:
        set_tile_sizes(op, VECTOR_PARALLEL, [0] * op.num_loops)
        return
    report_rewrite(op, "given a register tile", f"{list(tile.sizes)}, with the lanes along d{tile.vector_loop}")
    op.attributes[VECTOR_LOOP] = tile.vector_loop
    set_tile_sizes(op, VECTOR_PARALLEL, [size if loop in independent else 0 for loop, size in enumerate(tile.sizes)])
    if op.reduction_loops:
        set_tile_sizes(
            op, VECTOR_REDUCTION, [0 if loop in op.parallel_loops else n for loop, n in enumerate(tile.sizes)]
        )
    if op.reduction_loops and tile.vector_loop in independent:
        _take_epilogue(op, tile.vector_loop, placed)
    _take_producers(op, placed)


def _take_epilogue(op: StructuredOp, vector_loop: int, placed: set[Op]) -> None:
    """Leaves to `op` the elementwise ops on just its results' loops, with their lanes along the same loop."""
    loops = [loop for loop in independent_loops(op) if op.static_extents[loop] != 1]

    def fits(other: StructuredOp) -> bool:
        has_same_loops = sum(extent != 1 for extent in other.static_extents) == len(loops)
        return other not in placed and other.is_elementwise and has_same_loops and not why_body_stays_scalar(other)

    def may_join(producer: StructuredOp, consumer: StructuredOp) -> bool:
        if consumer is op and feeds_inputs(producer, op):
            return False
        return all(each is op or fits(each) for each in (producer, consumer))

    for member, shared in find_loop_group(op, loops, may_join).members.items():
        member.attributes[VECTOR_LOOP] = shared[loops.index(vector_loop)]
        placed.add(member)


def _take_producers(op: StructuredOp, placed: set[Op]) -> None:
    """Leaves to `op` the producers whose elements it reads about once, so that they need no pass of their own."""
    has_stored = False
    for index, value in enumerate(op.inputs):
        producer = value.defining_op
        if not isinstance(producer, StructuredOp) or producer in placed or producer.parent is not op.parent:
            continue
        is_private = producer.is_elementwise and len(producer.results) == 1 and value.has_one_use
        is_trivial = body_cost(producer) <= _CHEAP_BODY and not is_contraction(op)
        is_cheap = reuse_of(op, index) <= _MOST_RECOMPUTED or is_trivial
        is_stored = bool(op.reduction_loops) and not has_stored and stored_producer(op, index) is not None
        if ((is_private and is_cheap) or is_stored) and not why_body_stays_scalar(producer):
            has_stored |= is_stored
            placed.add(producer)
            _take_producers(producer, placed)


def _fits_registers(op: StructuredOp, most_lanes: int) -> bool:
    """Whether the op's own sizes leave a tile that can be vectorized as it is."""
    sizes = op.static_extents
    for level in (VECTOR_PARALLEL, VECTOR_REDUCTION, VECTOR_INNER):
        for loop, size in zip(range(op.num_loops), tile_sizes(op, level) or (), strict=False):
            if size:
                sizes[loop] = size if sizes[loop] == DYNAMIC else min(size, sizes[loop])
    parallel, steps = (math.prod(sizes[loop] for loop in loops) for loops in (op.parallel_loops, op.reduction_loops))
    return DYNAMIC not in sizes and parallel <= most_lanes and steps <= MOST_UNROLLED_POINTS
