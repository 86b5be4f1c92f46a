"""Chooses the cache blocks of a task's streaming ops, so that memory is read once and in long runs."""

from __future__ import annotations

import math

from tensorc.analysis.pools import pool_windows
from tensorc.analysis.structured import is_streaming
from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL, CACHE_REDUCTION
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value
from tensorc.passes.schedule.plan import Plan
from tensorc.passes.schedule.register_tile import RegisterTile
from tensorc.passes.schedule.skinny import streamed_matrix
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.tiling.sharing import LoopGroup

_STREAMED = "blocked as a stream"


def choose_stream_blocks(plan: Plan) -> None:
    covered: set[Op] = set()
    for op in plan.ops:
        if pool_windows(op):
            _block_pools(plan, op)
        elif op.reduction_loops and (is_streaming(op) or plan.nests[op].is_contraction):
            if declined := _choose(plan, op, covered):
                report_decline(op, "select-schedule", declined.reason, outcome=_STREAMED)
            else:
                report_rewrite(op, _STREAMED, "it takes a few whole rows at a time")


def _choose(plan: Plan, op: StructuredOp, covered: set[Op]) -> Declined | None:
    if plan.nests[op].is_contraction:
        # The blocks would take in a reduction that feeds them, and cut it into slivers.
        is_fed = any(_follows_reduction(plan, op, value) for value in op.inputs)
        return Declined("an operand is reduced in the same task") if is_fed else _block_matrix_rows(plan, op)
    loops, group = plan.widest_group(op)
    has_blocks = any(
        plan.sizes(member, level) for member in group.members for level in (CACHE_PARALLEL, CACHE_REDUCTION)
    )
    is_first = op not in covered and not has_blocks
    covered.update(group.members)
    if not all(map(is_streaming, group.members)):
        return Declined("the op shares its loops with a contraction or a pool")
    declined = _block_columns(plan, op)
    return _block_rows(plan, op, loops, group) if declined and is_first else declined


def _follows_reduction(plan: Plan, op: StructuredOp, value: Value) -> bool:
    pending, seen = [value], set[Op]()
    while pending:
        producer = pending.pop().defined_by(StructuredOp)
        if producer is not None and producer not in seen and plan.are_together(producer, op):
            if producer.reduction_loops:
                return True
            seen.add(producer)
            pending += producer.inputs
    return False


def _block_columns(plan: Plan, op: StructuredOp) -> Declined | None:
    """A reduction across rows takes a few whole rows at a time, instead of going down a narrow strip of all of them."""
    nest, tile, streams = plan.nests[op], plan.tile(op), plan.machine.streams
    if tile is None or tile.vector_loop in op.reduction_loops:
        return Declined("the lanes are not along the results")
    extents, loop, loops = nest.extents, tile.vector_loop, range(op.num_loops)
    rows = [each for each in op.reduction_loops if extents[each] > 1]
    read = [index for index in nest.read_inputs if op.input_maps[index].dims.intersection(rows)]
    if not read or any(nest.stride(index, loop) not in (0, 1) for index in read):
        return Declined("the rows are not contiguous")
    if extents[loop] <= tile.width or (len(rows) == 1 and extents[rows[0]] <= 2 * streams):
        return Declined("one register tile spans the rows, or there are only a few")
    height = next((n for n in range(streams, max(streams // 2 - 1, 1), -1) if extents[rows[-1]] % n == 0), streams)
    plan.fill_in(op, CACHE_REDUCTION, [height if each == rows[-1] else int(each in rows) for each in loops])
    if outer := [each for each in nest.independent_loops if each != loop and extents[each] > 1]:
        plan.fill_in(op, CACHE_PARALLEL, [int(each in outer) for each in loops])
    return None


def _block_matrix_rows(plan: Plan, op: StructuredOp) -> Declined | None:
    """The same for a contraction that reads a large matrix in place, for a few rows of results."""
    nest, tile, loops = plan.nests[op], plan.tile(op), range(op.num_loops)
    matrix = streamed_matrix(nest, tile.vector_loop) if tile and tile.packed_input is None else None
    if tile is None or matrix is None or nest.extents[tile.vector_loop] <= tile.width:
        return Declined("it doesn't read a large matrix in place, whose rows are wider than a register tile")
    plan.fill_in(op, CACHE_REDUCTION, [plan.machine.streams if loop in op.reduction_loops else 0 for loop in loops])
    batch = op.input_maps[matrix].dims - {tile.vector_loop, *op.reduction_loops}
    if any(nest.extents[loop] > 1 for loop in batch):
        plan.fill_in(op, CACHE_PARALLEL, [int(loop in batch) for loop in loops])
    return None


def _block_rows(plan: Plan, root: StructuredOp, loops: list[int], group: LoopGroup) -> Declined | None:
    """Ops that each pass over the same rows take only as many at a time as stay in the first-level cache."""
    if not any(op is not root and op.num_loops >= root.num_loops for op in group.members):
        return Declined("no other op passes over the rows")
    tile = plan.tile(root)
    if tile is None or tile.vector_loop not in root.reduction_loops:
        return Declined("the lanes are not along the rows")
    return None if _fit_rows(plan, root, tile, loops, group) else Declined("all of the rows fit")


def _block_pools(plan: Plan, op: StructuredOp) -> None:
    """The passes of a separated pool take only as many rows at a time as stay in the first-level cache."""
    loops, group = plan.widest_group(op)
    pools = [member for member in group.members if pool_windows(member)]
    tile = plan.tile(op) if len(pools) > 1 and op is pools[-1] else None
    # Rows of unknown length may be short, and a load must not follow the stores that it straddles too closely.
    if tile and plan.nests[op].spans[tile.vector_loop].is_static and _fit_rows(plan, op, tile, loops, group):
        report_rewrite(op, _STREAMED, "it takes a few whole rows at a time")


def _fit_rows(plan: Plan, root: StructuredOp, tile: RegisterTile, loops: list[int], group: LoopGroup) -> bool:
    """False where the whole task fits."""
    extents = plan.nests[root].extents
    sizes = [extents[loop] for loop in loops]
    for position, loop in enumerate(loops):
        granule = tile.sizes[loop]
        # One op reads a block while it writes another.
        while 2 * _held_bytes(plan, group, sizes) > plan.machine.l1_bytes and sizes[position] > granule:
            sizes[position] = math.ceil(sizes[position] / granule / 2) * granule
    chosen = {loop: size for loop, size in zip(loops, sizes, strict=True) if size < extents[loop]}
    if chosen:
        plan.fill_in(root, CACHE_PARALLEL, [chosen.get(loop, 0) for loop in range(root.num_loops)])
    return bool(chosen)


def _held_bytes(plan: Plan, group: LoopGroup, sizes: list[int]) -> int:
    """The largest part of one operand that a tile of the shared loops touches."""
    return max(
        plan.nests[op].bytes(operand, dict(zip(shared, sizes, strict=True)))
        for op, shared in group.members.items()
        for operand in range(len(op.operands))
    )
