"""Chooses where the copy into panels is made that a contraction's register tile asks for, and that copy's schedule."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import replace

from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL, CACHE_REDUCTION, DISTRIBUTION, VECTOR_PARALLEL
from tensorc.dialects.linalg import StructuredOp
from tensorc.passes.schedule.copies import copy_nest
from tensorc.passes.schedule.nests import Nest, Relayout
from tensorc.passes.schedule.plan import Plan
from tensorc.passes.schedule.register_tile import RegisterTile, choose_register_tile
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.transforms.packing import packing_producer, why_not_packable
from tensorc.transforms.tiling.schedule import Packing, Schedule

_PACKED = "scheduled with panels"


def packs_input(nest: Nest, tile: RegisterTile) -> bool:
    """False where the tile asks for no panels, or all of its input is one already."""
    input, loop = tile.packed_input, tile.vector_loop
    if input is None or why_not_packable(nest.op, input, loop):
        return False
    return nest.stride(input, loop) != 1 or not 0 < nest.op.static_extents[loop] <= _width(nest, tile)


def _width(nest: Nest, tile: RegisterTile) -> int:
    return (nest.given.packing and nest.given.packing.width) or tile.width


def choose_shared_packing(plan: Plan) -> None:
    """Settles the copies for all tasks that the user asked for, since tasks must then take whole panels."""
    for op in plan.ops:
        if (given := plan.nests[op].given.packing) and given.before == DISTRIBUTION:
            pack_input(plan, op, DISTRIBUTION)


def choose_packing(plan: Plan, chained: Collection[StructuredOp]) -> None:
    """Packs inside each block, or ahead of the blocks if they all read the same panels."""
    for op in plan.ops:
        nest = plan.nests[op]
        if not nest.is_contraction or nest.relayout:
            continue
        tile, blocks = plan.tile(op), plan.sizes(op, CACHE_PARALLEL) or ()
        read = op.input_maps[tile.packed_input].dims if tile and tile.packed_input is not None else frozenset()
        are_alike = any(blocks) and not any(blocks[loop] for loop in read) and not plan.sizes(op, CACHE_REDUCTION)
        chosen = CACHE_PARALLEL if op in chained or are_alike else VECTOR_PARALLEL
        pack_input(plan, op, (nest.given.packing and nest.given.packing.before) or chosen)


def pack_input(plan: Plan, op: StructuredOp, before: str) -> None:
    """From here on the op's lanes and the width of its tile are those of the panels."""
    nest, tile = plan.nests[op], plan.tile(op)
    if tile is None or tile.packed_input is None or not packs_input(nest, tile):
        if nest.panel is None:
            report_decline(op, "select-schedule", "its register tile gains nothing from a copy", outcome=_PACKED)
        # No later tile may count on panels either.
        plan.nests[op] = replace(nest, given=replace(nest.given, packing=False))
        plan.update(op, packing=False if plan.schedules[op].packing is False else None)
        return
    input, loop, given = tile.packed_input, tile.vector_loop, nest.given.packing or Packing(tile.packed_input)
    width = _width(nest, tile)
    copy_tile = given.copy_tile if _fits(nest, given, loop, width) else _copy_tile(nest, input, loop, width)
    tasks = _copy_tasks(nest, input, copy_tile, loop, width) if before == DISTRIBUTION else ()
    plan.nests[op] = replace(nest, relayout=Relayout(input, loop, width))
    plan.update(op, packing=Packing(input, width, before, copy_tile, tasks and (given.copy_tasks or tasks)))
    report_rewrite(op, _PACKED, f"input {input} is copied {width} wide, ahead of the level {before}")


def _fits(nest: Nest, given: Packing, loop: int, width: int) -> bool:
    """Whether the user gave the copy a register tile that can be vectorized."""
    sizes = [given.copy_tile[each] for each in nest.op.input_maps[given.input].dims] if given.copy_tile else [0]
    return 0 < math.prod(sizes) <= nest.machine.most_lanes and width % given.copy_tile[loop] == 0


def _copy_tile(nest: Nest, input: int, loop: int, width: int) -> tuple[int, ...]:
    source, read = nest.op.inputs[input], nest.op.input_maps[input].projected_dims
    producer = packing_producer(source, read.index(loop))
    copy = Nest.of(producer, nest.machine) if producer else copy_nest(source.type, nest.machine)
    # The copy's loop for each of the op's.
    own = dict(zip(read, copy.op.init_maps[0].projected_dims, strict=True))
    copy = replace(copy, given=Schedule(), relayout=Relayout(copy.op.num_inputs, own[loop], width))
    tile = choose_register_tile(copy.with_spans({own[each]: nest.spans[each] for each in read}))
    return tuple((tile.sizes[own[each]] if tile else 1) if each in own else 0 for each in range(nest.op.num_loops))


def _copy_tasks(nest: Nest, input: int, copy_tile: tuple[int, ...], loop: int, width: int) -> tuple[int, ...]:
    """Cuts the input's outer axes first, so that each task reads long runs of it."""
    sizes, wanted = [0] * nest.op.num_loops, nest.machine.parallelism
    for each in nest.op.input_maps[input].projected_dims:
        extent, granule = nest.extents[each], width if each == loop else copy_tile[each]
        if wanted > 1 and extent > granule:
            sizes[each] = math.ceil(extent / wanted / granule) * granule
            wanted //= math.ceil(extent / sizes[each])
    return tuple(sizes)
