"""Chooses the reductions whose parallel loops give too few tasks, and the parts that they are split into.

The size of a part follows from the op and the target, so the result doesn't depend on the number of threads.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from tensorc.analysis.structured import column_loops, is_decoded_weight, is_streaming, is_weight
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC, static_product
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.skinny import RUN_BYTES, streamed_matrix
from tensorc.rewrite.patterns import Declined

_LEAST_PARTS = 8
"""A reduction across rows is split only into at least this many."""
_PRODUCT_SHARE = 16
"""A part of a deep product has this many times fewer steps than `part_size`, and at most as many results as steps."""
_LEAST_ROWS_OF_A_PART = 64
"""With this many rows in each, merging the parts costs little beside reading them."""
_LEAST_STEPS_OF_A_BAND = 256
"""The same for a band of a matrix, for each row of results. Its sums are written once more than a plain reduction's."""
_ROWS_OF_A_CACHED_STRIP = 1024
"""A strip of up to this many rows stays in the cache."""


class Parts(NamedTuple):
    loop: int
    length: int
    position: int = 0
    """Of the new loop over the parts, among the parallel loops."""


def choose_parts(nest: Nest, part_size: int, most_results: int) -> Parts | Declined:
    """`part_size` is about how many elements a part reduces into one."""
    op, static = nest.op, nest.static
    if _is_tall_and_narrow(nest, part_size):
        part_size = max(min(_LEAST_ROWS_OF_A_PART, part_size), part_size // nest.points(op.parallel_loops))
    elif _is_deep_product(nest, part_size):
        part_size //= _PRODUCT_SHARE
    elif steps := _steps_of_a_band(nest):
        part_size = steps
    elif not 0 < static_product([static[loop] for loop in op.parallel_loops]) <= most_results:
        return Declined("the parallel loops may be work enough")
    loop = max(op.reduction_loops, key=lambda loop: math.inf if static[loop] == DYNAMIC else static[loop])
    length = _part_length(nest, loop, part_size)
    if static[loop] != DYNAMIC and static[loop] < 2 * length:
        return Declined("the reduction is too short for two parts")
    return Parts(loop, length, _loops_over_rows(op))


def _loops_over_rows(op: StructuredOp) -> int:
    """The outer loops that pick whole rows of a stream. With the parts inside them, a thread reads what it wrote."""
    axes = op.input_maps[0].positions if op.inputs and is_streaming(op) else ()
    return next((loop for loop, at in enumerate(axes) if at != loop or loop in op.reduction_loops), 0)


def _is_tall_and_narrow(nest: Nest, part_size: int) -> bool:
    """Whether the op reduces many rows into one that is too short to share out: each task would read a thin strip."""
    op = nest.op
    loops = [loop for loop in op.parallel_loops if nest.static[loop] != 1]
    whole = [index for index in nest.read_inputs if op.input_maps[index].is_permutation]
    if len(loops) != 1 or not whole or not is_streaming(op):
        return False
    if any(nest.stride(index, loops[0]) != 1 for index in whole):
        return False
    # A strip that stays in the cache serves every op that reads it, which is worth more than long runs.
    rows, columns, values = nest.points(op.reduction_loops), nest.points(loops), [op.operands[index] for index in whole]
    is_shared = any(v.defined_by(StructuredOp) or sum(isinstance(u, StructuredOp) for u in v.users) > 1 for v in values)
    if is_shared and rows <= _ROWS_OF_A_CACHED_STRIP:
        return False
    return columns <= part_size // 2 and rows * columns >= _LEAST_PARTS * part_size


def _multiplies_run_time_matrices(nest: Nest) -> bool:
    op = nest.op
    if not nest.is_contraction or DYNAMIC in nest.static or not all(m.is_projected_permutation for m in op.input_maps):
        return False
    return not any(is_weight(value) or value.type.element_bytes < 4 for value in op.inputs)


def _is_deep_product(nest: Nest, part_size: int) -> bool:
    """Whether the op multiplies run-time matrices into a small result. Tasks that share that out each read all."""
    results, steps = nest.points(nest.op.parallel_loops), nest.points(nest.op.reduction_loops)
    return (
        _multiplies_run_time_matrices(nest) and 0 < results <= part_size // _PRODUCT_SHARE and steps >= part_size // 2
    )


def _steps_of_a_band(nest: Nest) -> int | None:
    """A few rows times a matrix in memory: strips that are wide enough to stream are few, so each is cut into bands."""
    op = nest.op
    columns = column_loops(op) if _multiplies_run_time_matrices(nest) and 0 not in nest.static else []
    matrix = streamed_matrix(nest, columns[-1]) if columns else None
    if matrix is None or is_decoded_weight(op.inputs[matrix]) or nest.bytes(matrix) <= nest.machine.l3_bytes // 2:
        return None
    steps, row_bytes = nest.points(op.reduction_loops), nest.extents[columns[-1]] * op.inputs[matrix].type.element_bytes
    strips = nest.bytes(matrix) // steps // RUN_BYTES
    if row_bytes < RUN_BYTES or strips >= nest.machine.parallelism:
        return None
    rows = nest.points(loop for loop in op.parallel_loops if loop not in op.input_maps[matrix].dims)
    return max(steps // math.ceil(nest.machine.parallelism / strips), _LEAST_STEPS_OF_A_BAND * rows)


def _part_length(nest: Nest, loop: int, part_size: int) -> int:
    """How many trips of `loop` make a part: up to twice as many as `part_size` asks for, if that leaves no rest."""
    extent, inner_points = nest.static[loop], nest.points(other for other in nest.op.reduction_loops if other != loop)
    least = max(1, -(-part_size // max(inner_points, 1)))
    return next((length for length in range(least, min(2 * least, extent // 2 + 1)) if extent % length == 0), least)
