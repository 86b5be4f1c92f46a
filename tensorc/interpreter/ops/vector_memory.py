"""Vector ops that read and write tensors and memrefs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import vector
from tensorc.interpreter.elements import signed_reader
from tensorc.interpreter.indexing import check_indices, store, writable
from tensorc.interpreter.ownership import taker
from tensorc.interpreter.registry import Kernel, Trap, interprets
from tensorc.interpreter.watch import active_watch
from tensorc.ir.types import row_major_strides


class _Window:
    """The box of a base that a transfer covers. Its axes are those of the base that a vector axis runs along."""

    def __init__(self, op: vector.TransferOp) -> None:
        lengths = dict(zip(op.permutation_map.positions, op.vector_type.shape, strict=True))
        self.lengths = [lengths.get(axis, 0) for axis in range(op.base.type.rank)]
        """For each axis of the base; 0 where the window lacks it."""
        self.axes = [axis for axis, length in enumerate(self.lengths) if length]
        self.shape = tuple(self.lengths[axis] for axis in self.axes)
        self.order = [self.axes.index(axis) for axis in op.permutation_map.positions if axis is not None]
        """The window's axes in the vector's order."""
        flags = zip(op.permutation_map.positions, op.in_bounds, strict=True)
        self.clipped_axes = [axis for axis, is_inside in flags if axis is not None and not is_inside]

    def key(self, base: Array, indices: Sequence[int]) -> Any:
        """What picks the window from the base, or None unless all of it is inside."""
        key: list[Any] = []
        for index, length, size in zip(indices, self.lengths, base.shape, strict=False):
            if index < 0 or index + (length or 1) > size:
                return None
            key.append(slice(index, index + length) if length else index)
        return (*key, ...)

    def active_lanes(self, base: Array, indices: Sequence[int], mask: Array | None) -> tuple[Array, tuple[Array, ...]]:
        """The lanes of the window that are moved, and their positions in the base."""
        active = np.ones(self.shape, np.bool_) if mask is None else mask.reshape(self.shape).copy()
        for axis in self.clipped_axes:
            np.moveaxis(active, self.axes.index(axis), 0)[max(base.shape[axis] - indices[axis], 0) :] = False
        offsets = np.zeros((base.ndim, np.count_nonzero(active)), np.int64)
        offsets[self.axes] = np.argwhere(active).T
        positions = tuple(offset + index for offset, index in zip(offsets, indices, strict=False))
        check_indices(base.shape, positions)
        return active, positions


@interprets(vector.TransferReadOp)
def _transfer_read(op: vector.TransferReadOp) -> Kernel:
    window, rank, is_masked = _Window(op), op.base.type.rank, op.mask is not None
    shape, dtype = op.output.type.shape, memory_dtype(op.output.type)
    with_broadcast_axes = (*(None if axis is None else slice(None) for axis in op.permutation_map.positions), ...)

    def read(base: Array, *rest: Any) -> Array:
        mask = rest[-1] if is_masked else None
        key = window.key(base, rest) if mask is None or mask.all() else None
        if key is None:
            active, positions = window.active_lanes(base, rest, mask)
            lanes = np.full(window.shape, rest[rank], dtype)
            lanes[active] = base[positions]
        else:
            lanes = base[key]
        result = np.empty(shape, dtype)
        result[...] = lanes.transpose(window.order)[with_broadcast_axes]
        return result

    return read


@interprets(vector.TransferWriteOp)
def _transfer_write(op: vector.TransferWriteOp) -> Kernel:
    window, is_masked, take = _Window(op), op.mask is not None, taker(op, op.base)
    inverse = np.argsort(window.order).tolist()

    def write(value: Array, base: Array, *rest: Any) -> Array:
        base, lanes, mask = writable(take(base)), np.asarray(value).transpose(inverse), rest[-1] if is_masked else None
        key = window.key(base, rest) if mask is None or mask.all() else None
        if key is not None:
            store(base, key, lanes)
        else:
            active, positions = window.active_lanes(base, rest, mask)
            if active.any():
                store(base, positions, lanes[active])
        return base

    return write


def _flat_positions(base: Array, indices: Sequence[int], offsets: Array, verb: str) -> Array:
    start = sum(index * stride for index, stride in zip(indices, row_major_strides(base.shape), strict=True))
    positions: Array = offsets.astype(np.int64) + start
    outside = positions[(positions < 0) | (positions >= base.size)]
    if outside.size:
        raise Trap(f"{verb} position {outside[0]} of a base with {base.size} elements")

    def stays_in_row() -> bool:
        return base.ndim < 2 or bool((positions // base.shape[-1] == (start - indices[-1]) // base.shape[-1]).all())

    if positions.size:
        active_watch().doubt(stays_in_row, f"it {verb} past the end of a row through a vector of offsets")
    return positions


@interprets(vector.GatherOp)
def _gather(op: vector.GatherOp) -> Kernel:
    signed = signed_reader(op.offsets.type)

    def gather(base: Array, *rest: Any) -> Array:
        *indices, offsets, mask, pass_through = rest
        result = np.array(pass_through)
        result[mask] = base.flat[_flat_positions(base, indices, signed(offsets)[mask], "reads")]
        return result

    return gather


@interprets(vector.ScatterOp)
def _scatter(op: vector.ScatterOp) -> Kernel:
    signed, take = signed_reader(op.offsets.type), taker(op, op.base)

    def scatter(given: Array, *rest: Any) -> Array:
        *indices, offsets, mask, value = rest
        base: Array = take(given)
        positions = _flat_positions(base, indices, signed(offsets)[mask], "writes")
        if positions.size and base.ndim:
            store(base, np.unravel_index(positions, base.shape), value[mask])
        elif positions.size:
            store(base, ..., value[mask][-1])
        return base

    return scatter
