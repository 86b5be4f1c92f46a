"""Reductions that stream their input. Threads share the steps, so that a warp always reads neighbouring bytes."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

from tensorc.analysis.structured import extent_bound, footprint, planned_extents
from tensorc.dialects.iree.gpu_config import PARTIAL_REDUCTION, PROMOTED, SERIAL, THREAD, WORKGROUP
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.passes.gpu.schedule.general import Tile, block_tile, choose_threads
from tensorc.passes.gpu.schedule.plan import Plan, only_reader, shared_out_loops
from tensorc.rewrite.patterns import Declined
from tensorc.target.gpu import SECTOR_BYTES, GPUMachine
from tensorc.transforms.gpu.streams import Stream, stream_of
from tensorc.transforms.tiling.partials import why_not_splittable
from tensorc.transforms.tiling.sharing import LoopGroup, find_loop_group
from tensorc.transforms.vector_legality import why_body_stays_scalar

_VECTORS_OF_A_LANE = 8
"""A warp keeps a row to itself, and needs no barrier to merge it, until each lane would have more than this."""
_LINE_BYTES = 4 * SECTOR_BYTES
"""A block reads this much of each row of its columns."""
_UNROLLED_ROWS = 4
"""So many loads of a column are under way at once."""


class Shares(NamedTuple):
    loop: int
    width: int
    """The consecutive steps of one thread."""
    threads: int
    tile: Tile


def schedule_streamed_reduction(root: StructuredOp, plan: Plan) -> Declined | None:
    if not root.reduction_loops or gpu_config(root).entries:
        return Declined("the op doesn't reduce, or has a schedule")
    if isinstance(own := choose_shares(root, plan.machine), Declined):
        return own
    group = plan.widest_group(root) if shared_out_loops(root) else _group_in_one_block(root, plan)
    reductions = [op for op in group.members if op.reduction_loops]
    if not all(map(stream_of, reductions)):
        return Declined("the op shares its blocks with a product or a window")
    for op in reductions:
        if not gpu_config(op).entries and isinstance(shares := choose_shares(op, plan.machine), Shares):
            give_shares(op, shares, plan)
    sizes = block_tile(root, group, choose_threads(group, plan), max(plan.machine.block_threads // own.threads, 1))
    give_blocks(root, sizes, plan)
    _keep_rows(group, [sizes[loop] for loop in group.members[root]], plan.machine)
    plan.settle(group.members)
    return None


def give_blocks(root: StructuredOp, sizes: Tile, plan: Plan) -> None:
    """With no loop to share out, the size of a reduction loop asks for one block."""
    plan.fill_in(root, WORKGROUP, sizes or {root.reduction_loops[0]: planned_extents(root)[root.reduction_loops[0]]})


def give_shares(op: StructuredOp, shares: Shares, plan: Plan) -> None:
    plan.fill_in(op, PARTIAL_REDUCTION, {shares.loop: shares.width * shares.threads})
    plan.fill_in(op, THREAD, shares.tile | {shares.loop: shares.width})
    plan.fill_in(op, SERIAL, {})


def choose_shares(op: StructuredOp, machine: GPUMachine) -> Shares | Declined:
    if why_not_splittable(op) or why_body_stays_scalar(op):
        return Declined("the op has no known combiner for each result, or its body stays scalar")
    if (stream := stream_of(op)) is None:
        return Declined("the op uses each element of its inputs several times")
    shares = (_along_rows if stream.loop in op.reduction_loops else _down_columns)(op, stream, machine)
    return shares if shares.threads > 1 else Declined("the reduction is short, or its results alone fill the GPU")


def _lanes(op: StructuredOp, stream: Stream, machine: GPUMachine) -> int:
    return max(machine.vector_bytes // op.inputs[stream.input].type.element_bytes, 1)


def _along_rows(op: StructuredOp, stream: Stream, machine: GPUMachine) -> Shares:
    extents, width, warp = planned_extents(op), _lanes(op, stream, machine), machine.cluster_lanes
    length, rows = extents[stream.loop], math.prod(extents[loop] for loop in op.parallel_loops)
    if length < width * warp * 2 and op.static_extents[stream.loop] != DYNAMIC:
        # Too much of such a row would come before and after its aligned vectors.
        width = math.gcd(width, length)
    vectors = length // width
    is_long = vectors > warp * _VECTORS_OF_A_LANE or (rows < machine.multiprocessors and vectors >= 2 * warp)
    most = max(machine.block_threads, warp) if is_long else warp
    threads = min(1 << (vectors - 1).bit_length(), 1 << most.bit_length() - 1)
    return Shares(stream.loop, width, threads, dict.fromkeys(op.parallel_loops, 1))


def _down_columns(op: StructuredOp, stream: Stream, machine: GPUMachine) -> Shares:
    extents, lanes = planned_extents(op), _lanes(op, stream, machine)
    loop, columns = max(reversed(op.reduction_loops), key=extents.__getitem__), extents[stream.loop]
    if op.static_extents[stream.loop] != DYNAMIC:
        lanes = math.gcd(lanes, columns)
    line = max(_LINE_BYTES // op.inputs[stream.input].type.element_bytes // lanes, 1)
    across = min(math.ceil(columns / lanes), line, max(machine.block_threads // 2, 1))
    # The threads of a warp take neighbouring rows if those are shorter than a line.
    width = _UNROLLED_ROWS if across == line else 1
    threads = min(machine.block_threads // across, extents[loop] // _UNROLLED_ROWS)
    if (
        math.prod(extents[each] for each in op.parallel_loops)
        >= lanes * machine.multiprocessors * machine.block_threads
    ):
        threads = 1
    return Shares(loop, width, threads, dict.fromkeys(op.parallel_loops, 1) | {stream.loop: lanes})


def _group_in_one_block(root: StructuredOp, plan: Plan) -> LoopGroup:
    """An op with one result has one block, and so do the small ops around it."""

    def may_join(*edge: StructuredOp) -> bool:
        bounds = ([extent_bound(op, loop) for loop in range(op.num_loops)] for op in edge if op is not root)
        is_small = all(
            None not in each and math.prod(filter(None, each)) <= plan.machine.block_points for each in bounds
        )
        return is_small and all(op in plan.pending for op in edge)

    return find_loop_group(root, [], may_join)


def _keep_rows(group: LoopGroup, tile: list[int], machine: GPUMachine) -> None:
    """An input that several ops pass over is loaded once, into shared memory, if it fits beside their results."""
    reads, sizes, held = Counter[object](), {}, 0
    for op, loops in group.members.items():
        bounds = [extent_bound(op, loop) for loop in range(op.num_loops)]
        extents = [dict(zip(loops, tile, strict=True)).get(loop, bound or 0) for loop, bound in enumerate(bounds)]
        if 0 in extents:
            return
        for position, (value, map) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
            size = footprint(map, extents) * value.type.element_bytes
            if position >= op.num_inputs:
                held += size * (not only_reader(op) and any(user in group.members for user in op.results[0].users))
            elif _is_row(op, position):
                reads[value], sizes[value] = reads[value] + 1, size
    kept = [value for value in sizes if reads[value] > 1]
    if held + sum(sizes[value] for value in kept) <= machine.scratch_bytes:
        for op in group.members:
            positions = tuple(at for at, value in enumerate(op.inputs) if value in kept and _is_row(op, at))
            if positions and PROMOTED not in gpu_config(op).entries:
                set_gpu_entry(op, PROMOTED, positions)


def _is_row(op: StructuredOp, position: int) -> bool:
    value = op.inputs[position]
    is_whole = value.type.rank > 0 and op.input_maps[position].is_permutation
    return is_whole and op.reads(position) and not value.defined_by(StructuredOp)
