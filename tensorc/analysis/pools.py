"""Recognizes pools: reductions over the windows of one image, in any order, that multiply by no filter."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.dialects.linalg import StructuredOp


class PoolWindow(NamedTuple):
    """An axis of the image, and the loops over its windows and over their taps."""

    axis: int
    position: int
    tap: int


def pool_windows(op: StructuredOp) -> list[PoolWindow]:
    """The windows of a pool, outermost first. Empty for any other op. The image is the first input."""
    read = [index for index in range(op.num_inputs) if op.reads(index)]
    if read != [0] or len(op.inits) != 1 or not op.is_on_tensors or op.index_ops or not may_reorder_reduction(op):
        return []
    indices, reductions = op.input_maps[0].results, set(op.reduction_loops)
    windows = [
        PoolWindow(axis, *sorted(index.dims, key=reductions.__contains__))
        for axis, index in enumerate(indices)
        if index.is_linear and len(index.dims) == 2 and len(index.dims & reductions) == 1
    ]
    plain = [index.dim for index in indices if index.dim in op.parallel_loops]
    loops = [*plain, *(loop for window in windows for loop in window[1:])]
    is_whole = len(plain) + len(windows) == len(indices) and len(set(loops)) == len(loops) == op.num_loops
    return windows if is_whole else []
