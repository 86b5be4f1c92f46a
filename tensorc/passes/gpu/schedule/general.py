"""The schedule that suits any op: each thread computes a few neighbouring results, and reduces them by itself."""

from __future__ import annotations

import math
from collections.abc import Mapping

from tensorc.analysis.contractions import match_contraction
from tensorc.analysis.structured import body_cost, footprint, planned_extents, reuse_of
from tensorc.dialects.iree.gpu_config import LANE, SERIAL, THREAD, WORKGROUP
from tensorc.dialects.iree.lowering_config import tile_sizes
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.passes.gpu.schedule.plan import Plan, only_reader, shared_out_loops
from tensorc.target.gpu import WARP, GPUMachine
from tensorc.transforms.tiling.levels import has_own_threads
from tensorc.transforms.tiling.sharing import LoopGroup
from tensorc.transforms.vector_legality import vector_loop, why_body_stays_scalar

_CHEAP_BODY = 8
"""In instructions. Each thread computes such a producer again, which costs less than a barrier and a read."""
_LOADS_UNDER_WAY = 4
"""So many loads of a reduction are under way at once."""
_PRODUCT_ROWS = 4
"""A thread of a large product uses each element that it loads for this many results."""

Tile = dict[int, int]


def schedule_any_op(root: StructuredOp, plan: Plan) -> None:
    if _is_recomputed(root):
        plan.settle([root])
        return
    group = plan.widest_group(root)
    tiles = choose_threads(group, plan)
    if sizes := block_tile(root, group, tiles, _threads_for_shared_loops(group, tiles, plan.machine)):
        plan.fill_in(root, WORKGROUP, sizes)
    plan.settle(group.members)


def choose_threads(group: LoopGroup, plan: Plan) -> dict[StructuredOp, Tile]:
    """Gives a thread's tile to each of the group's ops that can't run in another's, and returns those tiles."""
    tiles: dict[StructuredOp, Tile] = {}
    placed = set(filter(_is_recomputed, group.members))
    for op in plan.in_turn(group.members):
        if op in placed and not has_own_threads(op):
            continue
        given = tile_sizes(op, THREAD) or tile_sizes(op, LANE)
        tiles[op] = {loop: size for loop, size in enumerate(given) if size} if given else _thread_tile(op, plan.machine)
        if not given and op.num_loops:
            plan.fill_in(op, THREAD, tiles[op])
        if op.reduction_loops and not why_body_stays_scalar(op):
            plan.fill_in(op, SERIAL, dict.fromkeys(op.reduction_loops, 1) | {op.reduction_loops[-1]: _LOADS_UNDER_WAY})
        placed.update(_in_tile_of(op, group, plan))
    return tiles


def _in_tile_of(anchor: StructuredOp, group: LoopGroup, plan: Plan) -> list[StructuredOp]:
    loops = shared_out_loops(anchor)

    def may_join(*edge: StructuredOp) -> bool:
        others = (op for op in edge if op is not anchor)
        return all(
            op in group.members and op.is_elementwise and len(shared_out_loops(op)) == len(loops) for op in others
        )

    return list(plan.group(anchor, loops, may_join).members)


def _is_recomputed(op: StructuredOp) -> bool:
    reader = only_reader(op)
    if reader is None or has_own_threads(op) or tile_sizes(op, WORKGROUP):
        return False
    return body_cost(op) <= _CHEAP_BODY or reuse_of(reader, reader.operands.index(op.result)) <= 1


def _thread_tile(op: StructuredOp, machine: GPUMachine) -> Tile:
    loops, inner = shared_out_loops(op), vector_loop(op)
    tile = dict.fromkeys(loops, 1)
    if inner is None or inner not in loops or why_body_stays_scalar(op):
        return tile
    extents, planned = op.static_extents, planned_extents(op)
    moving = [value for value, map in zip(op.operands, op.indexing_maps, strict=True) if inner in map.dims]
    lanes = max(machine.vector_bytes // max(value.type.element_bytes for value in moving), 1)
    if extents[inner] != DYNAMIC and len(loops) > 1:
        # Any more would leave the starts of rows unaligned.
        lanes = math.gcd(lanes, extents[inner])
    # A reduction takes long in each thread, so it keeps all of them until every multiprocessor has a block.
    spare = math.prod(planned[loop] for loop in loops) // (machine.multiprocessors * machine.block_threads)
    if op.reduction_loops and spare < lanes:
        return tile
    tile[inner] = lanes
    if (product := match_contraction(op)) and spare >= lanes * _PRODUCT_ROWS:
        rows = product.rows if inner in product.columns else product.columns if inner in product.rows else []
        rows = [loop for loop in rows if loop in loops and extents[loop] != DYNAMIC]
        tile |= {loop: math.gcd(_PRODUCT_ROWS, extents[loop]) for loop in rows[-1:]}
    return tile


def block_tile(root: StructuredOp, group: LoopGroup, tiles: Mapping[StructuredOp, Tile], threads: int) -> Tile:
    """Spends these threads on the shared loops, from the one along which memory is contiguous outwards."""
    shared, planned, sizes = group.members[root], planned_extents(root), {}
    order = sorted(range(len(shared)), key=lambda position: (shared[position] == vector_loop(root), position))
    for position in reversed(order):
        loop = shared[position]
        step = math.lcm(*(tile.get(group.members[op][position], 1) for op, tile in tiles.items()))
        needed, is_static = math.ceil(planned[loop] / step), root.static_extents[loop] != DYNAMIC
        # A square block of a product loads least, and an unknown row may be short.
        is_limited = position != order[0] and (not is_static or match_contraction(root) is not None)
        most = min(threads, WARP) if is_limited else threads
        count = _even_share(needed, most) if is_static else min(needed, most)
        sizes[loop], threads = count * step, threads // count
    return sizes


def _even_share(needed: int, most: int) -> int:
    """A divisor leaves no tail, and is worth some idle threads."""
    return next((count for count in range(min(needed, most), most // 2, -1) if needed % count == 0), min(needed, most))


def _threads_for_shared_loops(group: LoopGroup, tiles: Mapping[StructuredOp, Tile], machine: GPUMachine) -> int:
    """Enough to occupy the block in its widest op, and more for the narrow ones while the temporaries fit."""
    widths, held = [], 0
    for op, tile in tiles.items():
        extents = [1 if loop in group.members[op] else extent for loop, extent in enumerate(planned_extents(op))]
        widths.append(math.prod(math.ceil(extents[loop] / size) for loop, size in tile.items()))
        results = zip(op.init_maps, op.inits, strict=True)
        held += sum(footprint(map, extents) * init.type.element_bytes for map, init in results)
    for_narrow_ops = min(machine.block_threads // min(widths), machine.scratch_bytes // max(held, 1), WARP)
    return 1 << max(machine.block_threads // max(widths), for_narrow_ops, 1).bit_length() - 1
