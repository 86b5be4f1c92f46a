"""Chooses the blocks in which one task goes through its work, so that what it reads again is still in the cache."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.transforms.structured_analysis import independent_loops, planned_extents
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.register_tile import RegisterTile, choose_register_tile, repays_packing
from tensorc.transforms.tiling.sharing import LoopGroup

# How many panels a block must leave room for: weights need two, so that the next can arrive while one is in use. Any
# other operand needs more, since each block of it costs a pass over the other operand.
_WEIGHT_PANELS, _COPIED_PANELS = 2, 4
# Between two contractions, ops on whole rows want several at once.
_FEWEST_ROWS = 8
_ROWS_PER_STREAM = 32


def planned_register_tile(op: StructuredOp, machine: Machine) -> RegisterTile | None:
    """The tile that the op will get, once its operands are packed."""
    return choose_register_tile(op, machine, partial(repays_packing, op, machine))


def reduction_block(op: StructuredOp, tile: RegisterTile, machine: Machine, is_alone: bool) -> list[int]:
    """A size for each loop of a contraction, 0 where it stays whole, that keeps a few panels within the cache.

    A dynamic loop is cut only if the op `is_alone` in its group: otherwise its length was small enough to group by.
    """
    sizes, extents, static = [0] * op.num_loops, planned_extents(op), op.static_extents
    panels = [index for index, map in enumerate(op.input_maps) if tile.vector_loop in map.dims and op.reads(index)]
    if tile.vector_loop in op.reduction_loops or not panels:
        return sizes
    reusing = [loop for loop in op.parallel_loops if loop not in op.input_maps[panels[0]].dims]
    if all(extents[loop] <= tile.sizes[loop] for loop in reusing):
        return sizes
    step_bytes = tile.sizes[tile.vector_loop] * sum(op.inputs[index].type.element_bytes for index in panels)
    steps = max(
        machine.cache_bytes // step_bytes // (_WEIGHT_PANELS if tile.packed_input is None else _COPIED_PANELS), 1
    )
    for loop in reversed(op.reduction_loops):
        if static[loop] == DYNAMIC and is_alone and loop == op.reduction_loops[0] and steps >= extents[loop]:
            sizes[loop] = extents[loop]
        elif steps < extents[loop]:
            sizes[loop] = _equal_parts(extents[loop], steps)
        steps = max(steps // extents[loop], 1)
    return sizes


def _equal_parts(extent: int, most: int) -> int:
    fewest = math.ceil(extent / most)
    return next((extent // n for n in range(fewest, 2 * fewest) if extent % n == 0), math.ceil(extent / fewest))


class RowBlock(NamedTuple):
    position: int
    """Among the group's shared loops."""
    rows: int
    streams_panels: bool
    """Whether the panels may exceed the cache. Each is then read once for a whole block, which has more rows."""


def row_block(group: LoopGroup, tiles: dict[StructuredOp, RegisterTile], machine: Machine) -> RowBlock | None:
    """Where one contraction feeds another, as in attention: a shared loop that no panel depends on, and its step.

    Going through a task in such blocks keeps the values between the ops small, while the panels are packed just once.
    """
    products = {op: tile for op, tile in tiles.items() if is_contraction(op)}
    if len(products) < 2 or not _feeds_another(list(products), group):
        return None
    for position in reversed(range(len(group.members[group.last]))):
        if all(_only_picks_rows(op, group.members[op][position], tile) for op, tile in products.items()):
            rows = math.lcm(*(tile.sizes[group.members[op][position]] for op, tile in products.items()))
            streams = sum(_panel_bytes(op, tile) for op, tile in products.items()) > machine.cache_bytes
            fewest = _ROWS_PER_STREAM if streams else _FEWEST_ROWS
            return RowBlock(position, rows * math.ceil(fewest / rows), streams)
    return None


def _panel_bytes(op: StructuredOp, tile: RegisterTile) -> float:
    """The size of what one row of register tiles is multiplied by; without end if that isn't known."""
    loops = [tile.vector_loop, *op.reduction_loops]
    if any(op.static_extents[loop] == DYNAMIC for loop in loops):
        return math.inf
    return math.prod(op.static_extents[loop] for loop in loops) * op.inputs[1].type.element_bytes


def _only_picks_rows(op: StructuredOp, loop: int, tile: RegisterTile) -> bool:
    shared = [map for map in op.input_maps if {loop, tile.vector_loop} <= map.dims]
    return loop in independent_loops(op) and tile.sizes[loop] > 1 and not shared


def _feeds_another(products: Sequence[StructuredOp], group: LoopGroup) -> bool:
    downstream: set[StructuredOp] = set()
    for op in group.members:
        is_fed = any(value.defining_op in downstream for value in op.inputs)
        if is_fed and op in products:
            return True
        if is_fed or op in products:
            downstream.add(op)
    return False


def is_only_reduction(op: StructuredOp, group: LoopGroup) -> bool:
    return all(other is op or not other.reduction_loops for other in group.members)
