"""Chooses the register tile of a depthwise convolution, whose neighbouring results read the same vectors."""

from __future__ import annotations

import math

from tensorc.analysis.pools import pool_windows
from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.analysis.structured import windowed_loops
from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.nests import Nest
from tensorc.transforms.convolutions import windows_of

_MOST_TAPS = 7
"""A longer window is not unrolled."""


def sliding_tile(nest: Nest, vector_loop: int) -> list[int] | None:
    """One vector for each of several positions of a window, with its taps unrolled so that overlaps are loaded once.

    None where the lanes' vectors aren't read through another window, or its positions don't overlap. A pool does
    so little with each vector that it gains more by going along its rows.
    """
    op = nest.op
    windows = [window for window in windows_of(op) if window.position != vector_loop]
    if not windows or pool_windows(op) or vector_loop in op.reduction_loops or vector_loop not in op.input_maps[0].dims:
        return None
    (rows, taps), extents = windows[-1], nest.extents
    index = next(result for result in op.input_maps[0].results if rows in result.dims)
    stride, dilation, length = index.coefficient(rows), index.coefficient(taps), nest.static[taps]
    overlaps = 0 < stride < length * dilation and dilation > 0 and stride % dilation == 0
    if not overlaps or length > _MOST_TAPS or extents[rows] == 1 or not may_reorder_reduction(op):
        return None
    sizes = [1] * op.num_loops
    # Half of the registers hold results, and the rest the vectors that later taps still need.
    most = min(nest.machine.registers // 2, extents[rows])
    if nest.static[rows] == DYNAMIC and vector_loop in windowed_loops(op):
        # Each of the image's rows needs a mask, and an address that is known only at run time.
        most = min(nest.machine.registers // 4, most)
    is_open = nest.static[rows] == DYNAMIC and extents[rows] % most == 0
    sizes[rows] = most if is_open else math.ceil(extents[rows] / math.ceil(extents[rows] / most))
    sizes[vector_loop], sizes[taps] = nest.lanes, length
    return sizes
