"""Chooses the blocks in which a task goes through its contractions, so that what it rereads is still in the cache."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL, CACHE_REDUCTION
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.plan import Plan
from tensorc.passes.schedule.register_tile import RegisterTile
from tensorc.rewrite.observers import report_rewrite
from tensorc.transforms.tiling.sharing import LoopGroup

# How many panels a block must leave room for: weights need two, so that the next can arrive while one is in use. Any
# other operand needs more, since each block of it costs a pass over the other operand.
_WEIGHT_PANELS, _COPIED_PANELS = 2, 4
# The fewest rows of a block. Between two contractions, ops on whole rows want several at once, and panels that come
# from beyond the cache want more to serve.
_FEWEST_ROWS, _ROWS_PER_STREAM = 8, 32

_BLOCKED = "blocked for the cache"


class RowBlock(NamedTuple):
    position: int
    """Among the group's shared loops."""
    rows: int
    streams_panels: bool
    """Whether the panels may exceed the cache. Each is then read once for a whole block, which has more rows."""


def choose_contraction_blocks(plan: Plan) -> set[StructuredOp]:
    """Gives the contractions that go by blocks of rows together."""
    tiles = {op: tile for op in plan.ops if plan.nests[op].is_contraction and (tile := plan.tile(op))}
    chained: set[StructuredOp] = set()
    for op, tile in tiles.items():
        if op in chained or plan.sizes(op, CACHE_REDUCTION) != plan.nests[op].given.levels.get(CACHE_REDUCTION):
            continue
        _, group = plan.widest_group(op)
        own = {member: tiles[member] for member in group.members if member in tiles and member not in chained}
        if not plan.is_in_strips(op) and (block := row_block(group, plan.nests, own)):
            _go_by_rows(plan, group, own, block)
            chained.update(own)
        elif plan.sizes(op, CACHE_REDUCTION) is None and any(sizes := reduction_block(plan.nests[op], tile, group)):
            plan.fill_in(op, CACHE_REDUCTION, sizes)
            report_rewrite(op, _BLOCKED, f"its reduction goes in tiles of {sizes}")
    return chained


def _go_by_rows(plan: Plan, group: LoopGroup, tiles: Mapping[StructuredOp, RegisterTile], block: RowBlock) -> None:
    for op, tile in tiles.items():
        rows = group.members[op][block.position]
        if block.streams_panels and plan.schedules[op].loop_order is None:
            order = [loop for loop in range(op.num_loops) if loop != rows]
            order.insert(order.index(tile.vector_loop) + 1, rows)
            plan.update(op, loop_order=tuple(order))
    first = next(iter(tiles))
    rows, is_given = group.members[first][block.position], any(plan.sizes(op, CACHE_PARALLEL) for op in group.members)
    if plan.nests[first].extents[rows] >= 2 * block.rows and not is_given:
        plan.fill_in(first, CACHE_PARALLEL, [block.rows if loop == rows else 0 for loop in range(first.num_loops)])
        report_rewrite(first, _BLOCKED, f"it and its consumers take {block.rows} rows at a time")


def reduction_block(nest: Nest, tile: RegisterTile, group: LoopGroup) -> list[int]:
    """A size for each loop of a contraction, 0 where it stays whole, that keeps a few panels within the cache."""
    op, extents = nest.op, nest.extents
    if (given := nest.given.levels.get(CACHE_REDUCTION)) is not None:
        return list(given)
    sizes, panels = [0] * op.num_loops, [i for i in nest.read_inputs if tile.vector_loop in op.input_maps[i].dims]
    if tile.vector_loop in op.reduction_loops or not panels:
        return sizes
    reusing = [loop for loop in op.parallel_loops if loop not in op.input_maps[panels[0]].dims]
    if all(extents[loop] <= tile.sizes[loop] for loop in reusing):
        return sizes
    step_bytes = tile.width * sum(op.inputs[index].type.element_bytes for index in panels)
    held = _WEIGHT_PANELS if tile.packed_input is None else _COPIED_PANELS
    steps = max(nest.machine.task_bytes // step_bytes // held, 1)
    # Next to another reduction, a dynamic loop was short enough to group by.
    is_alone = all(other is op or not other.reduction_loops for other in group.members)
    for loop in reversed(op.reduction_loops):
        if nest.static[loop] == DYNAMIC and is_alone and loop == op.reduction_loops[0] and steps >= extents[loop]:
            sizes[loop] = extents[loop]
        elif steps < extents[loop]:
            sizes[loop] = _equal_parts(extents[loop], steps)
        steps = max(steps // extents[loop], 1)
    return sizes


def _equal_parts(extent: int, most: int) -> int:
    fewest = math.ceil(extent / most)
    return next((extent // n for n in range(fewest, 2 * fewest) if extent % n == 0), math.ceil(extent / fewest))


def row_block(
    group: LoopGroup, nests: Mapping[StructuredOp, Nest], tiles: Mapping[StructuredOp, RegisterTile]
) -> RowBlock | None:
    """Where one contraction feeds another, as in attention: a shared loop that no panel depends on, and its step.

    Going through a task in such blocks keeps the values between the ops small, while the panels are packed just once.
    """
    products = {op: tile for op, tile in tiles.items() if nests[op].is_contraction}
    if len(products) < 2 or not _feeds_another(products, group):
        return None
    for position in reversed(range(len(group.members[group.last]))):
        if all(_only_picks_rows(nests[op], group.members[op][position], tile) for op, tile in products.items()):
            rows = math.lcm(*(tile.sizes[group.members[op][position]] for op, tile in products.items()))
            held = sum(_panel_bytes(nests[op], tile) for op, tile in products.items())
            streams = held > nests[group.last].machine.task_bytes
            fewest = _ROWS_PER_STREAM if streams else _FEWEST_ROWS
            return RowBlock(position, rows * math.ceil(fewest / rows), streams)
    return None


def _panel_bytes(nest: Nest, tile: RegisterTile) -> float:
    """The size of what one row of register tiles is multiplied by; without end if that isn't known."""
    loops = [tile.vector_loop, *nest.op.reduction_loops]
    if any(nest.static[loop] == DYNAMIC for loop in loops):
        return math.inf
    return nest.points(loops) * nest.op.inputs[1].type.element_bytes


def _only_picks_rows(nest: Nest, loop: int, tile: RegisterTile) -> bool:
    shared = [map for map in nest.op.input_maps if {loop, tile.vector_loop} <= map.dims]
    return loop in nest.independent_loops and tile.sizes[loop] > 1 and loop != tile.vector_loop and not shared


def _feeds_another(products: Collection[StructuredOp], group: LoopGroup) -> bool:
    downstream: set[StructuredOp] = set()
    for op in group.members:
        is_fed = any(value.defining_op in downstream for value in op.inputs)
        if is_fed and op in products:
            return True
        if is_fed or op in products:
            downstream.add(op)
    return False
