"""Vector ops that read and write tensors and memrefs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import vector
from tensorc.interpreter.elements import dtype_of, signed_reader
from tensorc.interpreter.indexing import box_of, check_indices, writable
from tensorc.interpreter.ownership import taker
from tensorc.interpreter.registry import Kernel, Trap, interprets
from tensorc.ir.types import row_major_strides


class _Window:
    """The box of a base that a transfer covers: it has the base's axes, with size 1 where no vector axis runs."""

    def __init__(self, op: vector.TransferOp) -> None:
        axes, shape = op.permutation_map.positions, op.vector_type.shape
        self.sizes = tuple(shape[axes.index(axis)] if axis in axes else 1 for axis in range(op.base.type.rank))
        self.clipped_axes = [
            axis for axis, is_inside in zip(axes, op.in_bounds, strict=True) if axis is not None and not is_inside
        ]
        self.order = [axis for axis in axes if axis is not None]
        self.order += [axis for axis in range(len(self.sizes)) if axis not in axes]
        """The window's axes in the vector's order."""
        self.unbroadcast_shape = [1 if axis is None else size for axis, size in zip(axes, shape, strict=True)]

    def view(self, base: Array, indices: Sequence[int]) -> Array | None:
        """The window, where all of it is inside the base."""
        key = [slice(index, index + size) for index, size in zip(indices, self.sizes, strict=False) if index >= 0]
        window = box_of(base, key)
        return window if len(key) == base.ndim and window.shape == self.sizes else None

    def active_lanes(self, base: Array, indices: Sequence[int], mask: Array | None) -> tuple[Array, tuple[Array, ...]]:
        """The lanes of the window that are moved, and their positions in the base."""
        active = np.ones(self.sizes, np.bool_) if mask is None else mask.reshape(self.sizes).copy()
        for axis in self.clipped_axes:
            np.moveaxis(active, axis, 0)[max(base.shape[axis] - indices[axis], 0) :] = False
        positions = tuple(lanes + index for lanes, index in zip(np.argwhere(active).T, indices, strict=False))
        check_indices(base.shape, positions)
        return active, positions


@interprets(vector.TransferReadOp)
def _transfer_read(op: vector.TransferReadOp) -> Kernel:
    window, rank, is_masked = _Window(op), op.base.type.rank, op.mask is not None
    shape, dtype = op.output.type.shape, dtype_of(op.output.type)

    def read(base: Array, *rest: Any) -> Array:
        mask = rest[-1] if is_masked else None
        lanes = window.view(base, rest) if mask is None or mask.all() else None
        if lanes is None:
            active, positions = window.active_lanes(base, rest, mask)
            lanes = np.full(window.sizes, rest[rank], dtype)
            lanes[active] = base[positions]
        result = np.empty(shape, dtype)
        result[...] = lanes.transpose(window.order).reshape(window.unbroadcast_shape)
        return result

    return read


@interprets(vector.TransferWriteOp)
def _transfer_write(op: vector.TransferWriteOp) -> Kernel:
    window, is_masked, take = _Window(op), op.mask is not None, taker(op, op.base)
    sizes_in_order, inverse = [window.sizes[axis] for axis in window.order], np.argsort(window.order).tolist()

    def write(value: Array, base: Array, *rest: Any) -> Array:
        base, mask = writable(take(base)), rest[-1] if is_masked else None
        lanes = value.reshape(sizes_in_order).transpose(inverse)
        target = window.view(base, rest) if mask is None or mask.all() else None
        if target is not None:
            target[...] = lanes
        else:
            active, positions = window.active_lanes(base, rest, mask)
            if active.any():
                base[positions] = lanes[active]
        return base

    return write


@interprets(vector.GatherOp)
def _gather(op: vector.GatherOp) -> Kernel:
    signed = signed_reader(op.offsets.type)

    def gather(base: Array, *rest: Any) -> Array:
        *indices, offsets, mask, pass_through = rest
        start = sum(index * stride for index, stride in zip(indices, row_major_strides(base.shape), strict=True))
        positions = signed(offsets)[mask].astype(np.int64) + start
        outside = positions[(positions < 0) | (positions >= base.size)]
        if outside.size:
            raise Trap(f"reads position {outside[0]} of a base with {base.size} elements")
        result = np.array(pass_through)
        result[mask] = base.flat[positions]
        return result

    return gather
