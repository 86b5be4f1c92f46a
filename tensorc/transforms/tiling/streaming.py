"""Shapes the register tiles of ops that pass over their operands once: elementwise ops, transposes, plain reductions.

Nothing is reused in such a tile. It is only as large as hides the latency of its body, and uses whole cache lines.
"""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import NamedTuple

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, static_product
from tensorc.target.cpu import LINE_BYTES
from tensorc.transforms.structured_analysis import body_cost, element_stride, independent_loops, planned_extents
from tensorc.transforms.tiling.machine import Machine

# A body of more instructions than this needs the registers that more accumulators would take.
LONG_BODY = 12
# A core overlaps long chains of instructions well only if they come interleaved.
_CHAINS = 4
# Rows that are reduced together share the shuffles that merge their lanes.
_ROWS_MERGED_TOGETHER = 4
_LARGEST_TRANSPOSED_BLOCK = 16
# Rows this far apart have only four sets of the first-level cache between them.
_CROWDED_BYTES = 1024
_LINEAR_OPS = (arith.AddIOp, arith.SubIOp, arith.IndexCastOp)
# A smaller reduction stays in the cache, in whatever order it is read.
_MANY_POINTS = 1 << 17


class StreamTile(NamedTuple):
    vectors: int
    row_loop: int | None = None
    rows: int = 1


def is_streaming(op: StructuredOp) -> bool:
    """Whether the op is neither a contraction nor a reduction over windows."""
    has_windows = any(len(result.dims) > 1 for map in op.input_maps for result in map.results)
    return not op.reduction_loops or not (has_windows or is_contraction(op))


def choose_stream_tile(op: StructuredOp, machine: Machine, loop: int, row_loop: int | None) -> StreamTile:
    """`loop` is the lanes. `row_loop` is that of the rows: for an elementwise op, only if an operand is transposed."""
    extents, lanes = planned_extents(op), machine.lanes(op)
    needed = math.ceil(extents[loop] / lanes)
    if op.reduction_loops:
        return _reduction_tile(op, machine, loop, row_loop, needed)
    if row_loop is not None:
        return StreamTile(1, row_loop, _transposed_rows(op, machine, loop, row_loop))
    if _gathers_along(op, loop):
        return StreamTile(1)
    if op.inits and not any(loop in map.dims for map in op.input_maps):
        # A wide input that is the same for a whole row, such as the index of a lookup, doesn't make the vectors narrow.
        filled = machine.vector_bytes // (lanes * max(init.type.element_bytes for init in op.inits))
        if filled > 1 and body_cost(op) <= 2 * LONG_BODY:
            return StreamTile(2 * _CHAINS)
    outer = [other for other in independent_loops(op) if other != loop and extents[other] > 1]
    if outer and body_cost(op) > LONG_BODY and 2 * needed <= _CHAINS:
        return StreamTile(needed, outer[-1], even_rows(op, outer[-1], _CHAINS // needed))
    return StreamTile(_CHAINS)


def _gathers_along(op: StructuredOp, loop: int) -> bool:
    """Whether the body extracts elements at places that may not be evenly spaced along a loop."""
    moving = {index.output for index in op.index_ops if index.loop == loop}
    uneven = {argument for argument, map in zip(op.body.arguments, op.indexing_maps, strict=True) if loop in map.dims}
    for inner in op.body:
        is_uneven, is_moving = (not values.isdisjoint(inner.operands) for values in (uneven, moving))
        if is_uneven and isinstance(inner, tensor.ExtractOp):
            return True
        is_linear = isinstance(inner, _LINEAR_OPS) or (
            isinstance(inner, affine.ApplyOp) and inner.map.results[0].is_linear
        )
        if is_uneven or is_moving:
            (moving if is_linear and not is_uneven else uneven).update(inner.results)
    return False


def _transposed_rows(op: StructuredOp, machine: Machine, loop: int, row_loop: int) -> int:
    """A square block, unless an input's lines would be evicted before the next row of blocks used the rest of them."""
    rows = machine.lanes(op)
    for index, map in enumerate(op.input_maps):
        if map.is_permutation and element_stride(op, index, row_loop) == 1:
            pitch = pitch_in_bytes(op, index, loop)
            if pitch != DYNAMIC and pitch % _CROWDED_BYTES == 0:
                rows = max(rows, LINE_BYTES // op.operands[index].type.element_bytes)
    return min(rows, _LARGEST_TRANSPOSED_BLOCK)


def inner_axes(op: StructuredOp, operand: int, loop: int) -> tuple[Value, range]:
    """The tensor that an operand is a tile of, and its axes after the one that `loop` indexes."""
    whole, axis = op.operands[operand], op.indexing_maps[operand].positions.index(loop)
    while slice := whole.defined_by(tensor.ExtractSliceOp):
        whole, axis = slice.source, slice.kept_axes[axis]
    return whole, range(axis + 1, whole.type.rank)


def pitch_in_bytes(op: StructuredOp, operand: int, loop: int) -> int:
    """How far apart the iterations of a loop are in an operand's memory. It may be `DYNAMIC`."""
    whole, axes = inner_axes(op, operand, loop)
    return static_product([whole.type.element_bytes, *(whole.type.shape[axis] for axis in axes)])


def _reduction_tile(op: StructuredOp, machine: Machine, loop: int, row_loop: int | None, needed: int) -> StreamTile:
    accumulators = min(machine.registers // 2, 2 * _CHAINS) // (2 if _cost_with_producers(op) > LONG_BODY else 1)
    chains = max(accumulators // len(op.inits), 1)
    available = 1 if row_loop is None else planned_extents(op)[row_loop]
    if loop in op.reduction_loops:
        rows = min(available, max(chains // 2, 1), _ROWS_MERGED_TOGETHER)
        vectors = 1 << ((chains // rows).bit_length() - 1)
    else:
        vectors = 1 << (chains.bit_length() - 1)
    rows = max(1, chains // min(vectors, needed))
    return StreamTile(vectors, row_loop, 1 if row_loop is None else even_rows(op, row_loop, rows))


def _cost_with_producers(op: StructuredOp) -> int:
    """Elementwise producers are likely to run in the same loop."""
    producers = filter(None, (value.defined_by(StructuredOp) for value in op.inputs))
    whole = [each for each in producers if each.is_elementwise and each.num_loops == op.num_loops]
    return sum(map(body_cost, (op, *whole)))


def reads_thin_strips(op: StructuredOp, loops: Collection[int]) -> bool:
    """Whether tasks that share out only `loops` would go down narrow strips of the rows that a reduction reads."""
    is_small = DYNAMIC not in op.static_extents and math.prod(op.static_extents) < _MANY_POINTS
    if not op.reduction_loops or not is_streaming(op) or is_small:
        return False
    whole = [index for index, map in enumerate(op.input_maps) if map.is_permutation and op.reads(index)]
    return bool(whole) and all(element_stride(op, index, loop) == 1 for index in whole for loop in loops)


def even_rows(op: StructuredOp, loop: int, most: int) -> int:
    """Rows of equal height leave no thin tail."""
    extent = op.static_extents[loop]
    return most if extent == DYNAMIC else math.ceil(extent / math.ceil(extent / most))
