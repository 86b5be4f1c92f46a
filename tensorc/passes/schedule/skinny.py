"""Tiles for products of a few rows with a matrix that is read in place, where packing would cost more than it saves."""

from __future__ import annotations

import math

from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.outer_product import adds_dots_apart
from tensorc.target.machine import Machine

_ROWS_THAT_REPAY_PACKING = 24
"""Fewer rows of results read a run-time matrix in place."""
_LARGE_MATRIX_BYTES = 128 << 10
"""A smaller matrix is as fast in any order."""
RUN_BYTES = 2048
"""Prefetchers need runs this long to get ahead."""
_MOST_DOT_ROWS = 4
"""Of each operand, in a tile whose lanes run along the reduction."""


def rows_that_repay_packing(machine: Machine) -> int:
    return min(_ROWS_THAT_REPAY_PACKING, machine.accumulators * 2)


def streamed_matrix(nest: Nest, vector_loop: int) -> int | None:
    """The input of a contraction that is a large matrix with the lanes along its rows, if few rows of results use it.

    Unless it is packed, such a contraction is a weighted sum of the matrix's rows, and memory sets its speed.
    """
    op = nest.op
    if not nest.is_contraction or vector_loop in op.reduction_loops or len(op.reduction_loops) != 1:
        return None
    along = [index for index, map in enumerate(op.input_maps) if {vector_loop, *op.reduction_loops} <= map.dims]
    if len(along) != 1 or nest.panel or not all(map.is_projected_permutation for map in op.input_maps):
        return None
    (matrix,) = along
    size = nest.points((vector_loop, *op.reduction_loops)) * op.inputs[matrix].type.element_bytes
    rows = nest.points(loop for loop in op.parallel_loops if loop not in op.input_maps[matrix].dims)
    is_streamed = size >= _LARGE_MATRIX_BYTES and rows < _ROWS_THAT_REPAY_PACKING
    return matrix if is_streamed and nest.stride(matrix, vector_loop) == 1 else None


def dot_tile(nest: Nest, loop: int) -> dict[int, int] | None:
    """With the lanes along a contraction's reduction: sizes that multiply some rows of each operand by the other's."""
    op, machine, extents = nest.op, nest.machine, nest.extents
    read = [op.input_maps[index].dims for index in nest.read_inputs]
    if not nest.is_contraction or loop not in op.reduction_loops or len(read) != 2 or adds_dots_apart(nest):
        return None
    own = [[each for each in nest.independent_loops if each not in dims and extents[each] > 1] for dims in read]
    if not all(own):
        return None
    few, many = sorted((loops[-1] for loops in own), key=extents.__getitem__)
    rows = nest.even_rows(few, min(_MOST_DOT_ROWS, machine.accumulators))
    # The rows of one operand stay in registers beside the accumulators.
    others = min((machine.registers - 1) // (rows + 1), _MOST_DOT_ROWS)
    return {loop: nest.lanes, few: rows, many: max(others, 1)}


def least_task_width(nest: Nest, vector_loop: int, width: int) -> int:
    """A multiple of a register tile's width that gives long runs of a `streamed_matrix`, but leaves a few tasks."""
    if (matrix := streamed_matrix(nest, vector_loop)) is None:
        return width
    extent, run = nest.static[vector_loop], RUN_BYTES // nest.op.inputs[matrix].type.element_bytes
    if 2 * nest.bytes(matrix) > nest.machine.l3_bytes and len(nest.op.input_maps[matrix].dims) == 2:
        # A matrix that is not cut into bands comes from memory faster in whole pages.
        run *= 2
    return math.ceil((run if extent == DYNAMIC else min(run, extent / 2)) / width) * width
