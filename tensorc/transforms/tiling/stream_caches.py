"""Chooses the cache tiles of a task's streaming ops, so that memory is read once and in long runs."""

from __future__ import annotations

import math

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL, CACHE_REDUCTION, is_configured, set_tile_sizes
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.structured_analysis import element_stride, footprint, independent_loops, planned_extents
from tensorc.transforms.tiling.cache_blocks import planned_register_tile
from tensorc.transforms.tiling.distribution import shared_loops
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.register_tile import choose_register_tile
from tensorc.transforms.tiling.sharing import LoopGroup, is_tileable
from tensorc.transforms.tiling.skinny import streamed_matrix
from tensorc.transforms.tiling.streaming import is_streaming

# Prefetchers follow this many runs at once, and their lines fit in one set of the first-level cache.
_ROWS_AT_ONCE = 8
# The part of `Machine.cache_bytes` that one operand's rows may take and stay in the first-level cache.
_FIRST_LEVEL_SHARE = 32


def select_stream_tiles(root: Op, machine: Machine) -> None:
    covered: set[Op] = set()
    for op in root.find(StructuredOp):
        is_candidate = op.reduction_loops and (is_streaming(op) or is_contraction(op))
        if is_candidate and is_tileable(op) and not is_configured(op) and (declined := _select(op, machine, covered)):
            report_decline(op, "select-stream-tiles", declined.reason)


def _select(op: StructuredOp, machine: Machine, covered: set[Op]) -> Declined | None:
    if is_contraction(op):
        # The blocks would take in a reduction that feeds them, and cut it into slivers.
        is_fed = any(_follows_reduction(value) for value in op.inputs)
        return Declined("an operand is reduced in the same task") if is_fed else _block_matrix_rows(op, machine)
    loops, group = shared_loops(op)
    is_first = op not in covered and not any(map(is_configured, group.members))
    covered.update(group.members)
    if not all(map(is_streaming, group.members)):
        return Declined("the op shares its loops with a contraction or a pool")
    declined = _block_columns(op, machine)
    return _block_rows(op, loops, group, machine) if declined and is_first else declined


def _follows_reduction(value: Value) -> bool:
    pending, seen = [value], set[Op]()
    while pending:
        if (producer := pending.pop().defined_by(StructuredOp)) and producer not in seen:
            if producer.reduction_loops:
                return True
            seen.add(producer)
            pending += producer.inputs
    return False


def _block_columns(op: StructuredOp, machine: Machine) -> Declined | None:
    """A reduction across rows takes a few whole rows at a time, instead of going down a narrow strip of all of them."""
    tile = choose_register_tile(op, machine)
    if tile is None or tile.vector_loop in op.reduction_loops:
        return Declined("the lanes are not along the results")
    extents, loop = planned_extents(op), tile.vector_loop
    rows = [each for each in op.reduction_loops if extents[each] > 1]
    read = [index for index in range(op.num_inputs) if op.reads(index) and op.input_maps[index].dims.intersection(rows)]
    if not read or any(element_stride(op, index, loop) not in (0, 1) for index in read):
        return Declined("the rows are not contiguous")
    if extents[loop] <= tile.sizes[loop] or (len(rows) == 1 and extents[rows[0]] <= 2 * _ROWS_AT_ONCE):
        return Declined("one register tile spans the rows, or there are only a few")
    length = extents[rows[-1]]
    height = next((n for n in range(_ROWS_AT_ONCE, _ROWS_AT_ONCE // 2 - 1, -1) if length % n == 0), _ROWS_AT_ONCE)
    set_tile_sizes(
        op, CACHE_REDUCTION, [height if each == rows[-1] else int(each in rows) for each in range(op.num_loops)]
    )
    outer = [each for each in independent_loops(op) if each != loop and extents[each] > 1]
    if outer:
        set_tile_sizes(op, CACHE_PARALLEL, [int(each in outer) for each in range(op.num_loops)])
    return None


def _block_matrix_rows(op: StructuredOp, machine: Machine) -> Declined | None:
    """The same for a contraction that reads a large matrix in place, for a few rows of results."""
    tile = planned_register_tile(op, machine)
    matrix = streamed_matrix(op, tile.vector_loop) if tile and tile.packed_input is None else None
    extents = planned_extents(op)
    if tile is None or matrix is None or extents[tile.vector_loop] <= tile.sizes[tile.vector_loop]:
        return Declined("it doesn't read a large matrix in place, whose rows are wider than a register tile")
    loops = range(op.num_loops)
    set_tile_sizes(op, CACHE_REDUCTION, [_ROWS_AT_ONCE if loop in op.reduction_loops else 0 for loop in loops])
    batch = op.input_maps[matrix].dims - {tile.vector_loop, *op.reduction_loops}
    if any(extents[loop] > 1 for loop in batch):
        set_tile_sizes(op, CACHE_PARALLEL, [int(loop in batch) for loop in loops])
    return None


def _block_rows(root: StructuredOp, loops: list[int], group: LoopGroup, machine: Machine) -> Declined | None:
    """Ops that each pass over the same rows take only as many at a time as stay in the first-level cache."""
    if not any(op is not root and op.num_loops >= root.num_loops for op in group.members):
        return Declined("no other op passes over the rows")
    tile = choose_register_tile(root, machine)
    if tile is None or tile.vector_loop not in root.reduction_loops:
        return Declined("the lanes are not along the rows")
    extents = planned_extents(root)
    sizes = [extents[loop] for loop in loops]
    for position, loop in enumerate(loops):
        granule = tile.sizes[loop]
        while _held_bytes(group, sizes) > machine.cache_bytes // _FIRST_LEVEL_SHARE and sizes[position] > granule:
            sizes[position] = math.ceil(sizes[position] / granule / 2) * granule
    chosen = {loop: size for loop, size in zip(loops, sizes, strict=True) if size < extents[loop]}
    if not chosen:
        return Declined("all of the rows fit")
    set_tile_sizes(root, CACHE_PARALLEL, [chosen.get(loop, 0) for loop in range(root.num_loops)])
    return None


def _held_bytes(group: LoopGroup, sizes: list[int]) -> int:
    """The largest part of one operand that a tile of the shared loops touches."""
    held = 0
    for op, shared in group.members.items():
        chosen = dict(zip(shared, sizes, strict=True))
        tile = [chosen.get(loop, extent) for loop, extent in enumerate(planned_extents(op))]
        for value, map in zip(op.operands, op.indexing_maps, strict=True):
            held = max(held, footprint(map, tile) * value.type.element_bytes)
    return held
