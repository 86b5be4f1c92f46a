"""The copies that the threads of `iree_gpu` make together. IREE decides later which thread moves which element."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.iree.gpu_copies import AsyncCopyOp, CoalescedGatherOp
from tensorc.interpreter.indexing import assign, check_indices, load, slice_of
from tensorc.interpreter.registry import Kernel, Trap, interprets


def _gathered(source: Array, positions: Sequence[Any], may_pad: Sequence[bool]) -> Array:
    """The elements at every combination of the positions along each axis, with zeros outside where that is allowed."""
    rows = [np.asarray(row, np.int64).reshape(-1) for row in positions]
    kept = [
        np.flatnonzero((row >= 0) & (row < size) if pads else np.ones(len(row), bool))
        for row, size, pads in zip(rows, source.shape, may_pad, strict=True)
    ]
    inside = [row[own] for row, own in zip(rows, kept, strict=True)]
    check_indices(source.shape, inside)
    tile = np.zeros([len(row) for row in rows], source.dtype)
    tile[np.ix_(*kept)] = load(source, np.ix_(*inside))
    return tile


@interprets(CoalescedGatherOp)
def _coalesced_gather(op: CoalescedGatherOp) -> Kernel:
    may_pad = [not is_inside for is_inside in op.in_bounds or [True] * op.dest.type.rank]

    def copy(source: Array, *others: Any) -> Array:
        *indices, dest, lane = others
        dest = np.array(dest) if op.results else dest
        # In shared memory the first lane stands for all, so that no element is written twice.
        if op.results or lane == 0:
            for axis in range(len(indices), dest.ndim):
                if source.shape[axis] != dest.shape[axis] and not may_pad[axis]:
                    raise Trap(f"reads {source.shape[axis]} elements along axis {axis}, but writes {dest.shape[axis]}")
            assign(dest, _gathered(source, [*indices, *map(np.arange, dest.shape[len(indices) :])], may_pad))
        return dest

    return copy


@interprets(AsyncCopyOp)
def _async_copy(op: AsyncCopyOp) -> Kernel:
    shape, rank, axes = op.transfer_type.shape, op.source.type.rank, op.source_axes
    sizes = dict(zip(axes, shape, strict=True))
    is_inside = dict(zip(axes, op.in_bounds or [True] * len(axes), strict=True))
    order = [*axes, *(axis for axis in range(rank) if axis not in axes)]

    def copy(source: Array, *others: Any) -> Array:
        starts, dest, offsets = others[:rank], others[rank], others[rank + 1 :]
        positions = [at if np.ndim(at) else at + np.arange(sizes.get(axis, 1)) for axis, at in enumerate(starts)]
        tile = _gathered(source, positions, [not is_inside.get(axis, True) for axis in range(rank)])
        dest = np.array(dest) if op.results else dest
        assign(slice_of(dest, offsets, shape, [1] * len(shape)), tile.transpose(order).reshape(shape))
        return dest

    return copy
