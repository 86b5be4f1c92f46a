"""Tiles for products of a few rows with a matrix that is read in place, where packing would cost more than it saves."""

from __future__ import annotations

import math

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.transforms.structured_analysis import element_stride, independent_loops, planned_extents
from tensorc.transforms.tiling.machine import ROWS_THAT_REPAY_PACKING, Machine
from tensorc.transforms.tiling.streaming import even_rows

_LARGE_MATRIX_BYTES = 128 << 10
# Prefetchers need runs this long to get ahead.
_RUN_BYTES = 2048
_MOST_DOT_ROWS = 4


def streamed_matrix(op: StructuredOp, vector_loop: int) -> int | None:
    """The input of a contraction that is a large matrix with the lanes along its rows, if few rows of results use it.

    Unless it is packed, such a contraction is a weighted sum of the matrix's rows, and memory sets its speed.
    """
    extents = planned_extents(op)
    if not is_contraction(op) or vector_loop in op.reduction_loops or len(op.reduction_loops) != 1:
        return None
    along = [index for index, map in enumerate(op.input_maps) if {vector_loop, *op.reduction_loops} <= map.dims]
    if len(along) != 1 or not all(map.is_projected_permutation for map in op.input_maps):
        return None
    size = extents[vector_loop] * extents[op.reduction_loops[0]] * op.inputs[along[0]].type.element_bytes
    rows = math.prod(extents[loop] for loop in op.parallel_loops if loop not in op.input_maps[along[0]].dims)
    is_streamed = (
        size >= _LARGE_MATRIX_BYTES
        and rows < ROWS_THAT_REPAY_PACKING
        and element_stride(op, along[0], vector_loop) == 1
    )
    return along[0] if is_streamed else None


def dot_tile(op: StructuredOp, machine: Machine, loop: int) -> dict[int, int] | None:
    """With the lanes along a contraction's reduction: sizes that multiply some rows of each operand by the other's."""
    extents, read = planned_extents(op), [map.dims for index, map in enumerate(op.input_maps) if op.reads(index)]
    if not is_contraction(op) or loop not in op.reduction_loops or len(read) != 2 or machine.adds_dots_apart(op):
        return None
    own = [[each for each in independent_loops(op) if each not in dims and extents[each] > 1] for dims in read]
    if not all(own):
        return None
    few, many = sorted((loops[-1] for loops in own), key=extents.__getitem__)
    rows = even_rows(op, few, min(_MOST_DOT_ROWS, machine.accumulators))
    # The rows of one operand stay in registers beside the accumulators.
    others = min((machine.registers - 1) // (rows + 1), _MOST_DOT_ROWS)
    return {loop: machine.lanes(op), few: rows, many: max(others, 1)}


def least_task_width(op: StructuredOp, vector_loop: int, width: int) -> int:
    """A multiple of a register tile's width that gives long runs of a `streamed_matrix`, but leaves a few tasks."""
    if (matrix := streamed_matrix(op, vector_loop)) is None:
        return width
    extent, run = op.static_extents[vector_loop], _RUN_BYTES // op.inputs[matrix].type.element_bytes
    return math.ceil((run if extent == DYNAMIC else min(run, extent / 2)) / width) * width
