"""Shapes the register tiles of ops that pass over their operands once: elementwise ops, transposes, plain reductions.

Nothing is reused in such a tile. It is only as large as hides the latency of its body, and uses whole cache lines.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from tensorc.analysis.gathers import picks_columns
from tensorc.analysis.structured import body_cost, is_long_loop, is_wide, pitch_in_bytes
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op
from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.nests import Nest
from tensorc.target.cpu import LINE_BYTES

LONG_BODY = 12
"""A body of more instructions than this needs the registers that more accumulators would take."""
_CHAINS = 4
"""In vectors. A core overlaps long chains of instructions well only if they come interleaved."""
_ROWS_MERGED_TOGETHER = 4
"""Rows that are reduced together share the shuffles that merge their lanes."""
_LARGEST_TRANSPOSED_BLOCK = 16
"""In rows, each of which takes a register."""
_CROWDED_SETS = 4
"""Rows that have only this many sets of the first-level cache between them evict each other."""


class StreamTile(NamedTuple):
    vectors: int
    row_loop: int | None = None
    rows: int = 1


def choose_stream_tile(nest: Nest, loop: int, row_loop: int | None) -> StreamTile:
    """`loop` is the lanes. `row_loop` is that of the rows: for an elementwise op, only if an operand is transposed."""
    op, extents, lanes = nest.op, nest.extents, nest.lanes
    needed = math.ceil(extents[loop] / lanes)
    if op.reduction_loops:
        return _reduction_tile(nest, loop, row_loop, needed)
    if row_loop is not None:
        return StreamTile(1, row_loop, _transposed_rows(nest, loop, row_loop))
    if is_wide(op):
        # The results are chains enough, and the inputs need the registers.
        return StreamTile(1)
    if gathers_along(op, loop):
        # Columns are picked by permuting whole vectors of 32-bit lanes, however wide their indices are.
        return StreamTile(max(nest.machine.vector_bytes // 4 // lanes, 1) if picks_columns(op, loop) else 1)
    if op.inits and not any(loop in map.dims for map in op.input_maps):
        # A wide input that is the same for a whole row, such as the index of a lookup, doesn't make the vectors narrow.
        filled = nest.machine.vector_bytes // (lanes * max(init.type.element_bytes for init in op.inits))
        if filled > 1 and body_cost(op) <= 2 * LONG_BODY:
            return StreamTile(2 * _CHAINS)
    outer = [other for other in nest.independent_loops if other != loop and extents[other] > 1]
    if outer and body_cost(op) > LONG_BODY and 2 * needed <= _CHAINS:
        return StreamTile(needed, outer[-1], nest.even_rows(outer[-1], _CHAINS // needed))
    return StreamTile(_CHAINS)


def gathers_along(op: StructuredOp, loop: int) -> bool:
    """Whether the body extracts elements at places that may not be evenly spaced along a loop."""
    moving = {index.output for index in op.index_ops if index.loop == loop}
    uneven = {argument for argument, map in zip(op.body.arguments, op.indexing_maps, strict=True) if loop in map.dims}
    for inner in op.body:
        is_uneven, is_moving = (not values.isdisjoint(inner.operands) for values in (uneven, moving))
        if is_uneven and isinstance(inner, tensor.ExtractOp):
            return True
        if is_uneven or is_moving:
            (moving if _is_linear(inner) and not is_uneven else uneven).update(inner.results)
    return False


def _is_linear(op: Op) -> bool:
    if isinstance(op, affine.ApplyOp):
        return op.map.results[0].is_linear
    if isinstance(op, arith.MulIOp):
        return any(arith.constant_int(factor) is not None for factor in op.operands)
    return isinstance(op, (arith.AddIOp, arith.SubIOp, arith.IndexCastOp))


def _transposed_rows(nest: Nest, loop: int, row_loop: int) -> int:
    """A square block, unless an input's lines would be evicted before the next row of blocks used the rest of them."""
    op, rows = nest.op, nest.lanes
    for index, map in enumerate(op.input_maps):
        if map.is_permutation and nest.stride(index, row_loop) == 1:
            pitch = pitch_in_bytes(op, index, loop)
            if pitch != DYNAMIC and pitch * _CROWDED_SETS % nest.machine.l1_way_bytes == 0:
                rows = max(rows, LINE_BYTES // op.operands[index].type.element_bytes)
    return min(rows, _LARGEST_TRANSPOSED_BLOCK)


def _reduction_tile(nest: Nest, loop: int, row_loop: int | None, needed: int) -> StreamTile:
    op = nest.op
    accumulators = min(nest.machine.registers // 2, 2 * _CHAINS) // (2 if _cost_with_producers(op) > LONG_BODY else 1)
    chains = max(accumulators // len(op.inits), 1)
    # A long row is work enough for a task.
    available = 1 if row_loop is None or is_long_loop(op, loop) else nest.extents[row_loop]
    if loop in op.reduction_loops:
        rows = min(available, max(chains // 2, 1), _ROWS_MERGED_TOGETHER)
        vectors = 1 << ((chains // rows).bit_length() - 1)
    else:
        vectors = 1 << (chains.bit_length() - 1)
    rows = max(1, chains // min(vectors, needed))
    return StreamTile(vectors, row_loop, 1 if row_loop is None else nest.even_rows(row_loop, rows))


def _cost_with_producers(op: StructuredOp) -> int:
    """Elementwise producers are likely to run in the same loop."""
    producers = filter(None, (value.defined_by(StructuredOp) for value in op.inputs))
    whole = [each for each in producers if each.is_elementwise and each.num_loops == op.num_loops]
    return sum(map(body_cost, (op, *whole)))
