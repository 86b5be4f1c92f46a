"""AMD's buffers with checked bounds. An access goes by its address alone: outside the valid bytes, a read gives zero
and a write is dropped."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds

from tensorc.convention.dtypes import Array
from tensorc.dialects import memref, vector
from tensorc.dialects.amdgpu.buffers import FatRawBufferCastOp, is_fat_buffer
from tensorc.interpreter.addresses import distances, span_length
from tensorc.interpreter.buffers import address_of, buffer_of, moved, stated_strides
from tensorc.interpreter.indexing import store, writable
from tensorc.interpreter.registry import Kernel
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType

_ELEMENT_ACCESSES = (memref.LoadOp, memref.StoreOp, memref.AtomicRMWOp)


def valid_row(array: Array) -> tuple[Array, int]:
    """The elements of a memref's buffer that pass the check, and the place among them of the memref's first."""
    buffer, width = buffer_of(array), array.itemsize
    room, origin = byte_bounds(buffer.memory)[1] - buffer.start, (address_of(array) - buffer.start) // width
    length = max(room if buffer.valid_bytes is None else min(room, buffer.valid_bytes), 0) // width
    return moved(array, -origin * width, (length,), (width,)), origin


def read_checked(row: Array, places: Array) -> Array:
    elements, is_valid = np.zeros(places.shape, row.dtype), (places >= 0) & (places < len(row))
    elements[is_valid] = row[places[is_valid]]
    return elements


def write_checked(row: Array, places: Array, elements: Array, is_atomic: bool = False) -> None:
    """An atomic write goes past the watch, since it is no race."""
    is_valid = (places >= 0) & (places < len(row))
    if is_atomic:
        writable(row)[places[is_valid]] = elements[is_valid]
    elif is_valid.any():
        store(row, places[is_valid], elements[is_valid])


def checked_base(op: Op) -> Value | None:
    """The buffer, if the op loads from or stores to one with checked bounds."""
    if not isinstance(op, (*_ELEMENT_ACCESSES, vector.AccessOp, vector.TransferOp)):
        return None
    if isinstance(op, (vector.GatherOp, vector.ScatterOp)):
        return None
    base = next((value for value in op.operands if isinstance(value.type, MemRefType)), None)
    return base if base and is_fat_buffer(base.type) and base.type.rank else None


def may_end_early(base: Value) -> bool:
    """Whether elements inside a checked memref may be outside its valid bytes."""
    while (maker := base.defining_op) is not None and not isinstance(maker, FatRawBufferCastOp):
        if not maker.is_pure or len(sources := [x for x in maker.operands if is_fat_buffer(x.type)]) != 1:
            break
        base = sources[0]
    return not isinstance(maker, FatRawBufferCastOp) or maker.valid_bytes is not None


def with_bounds_checks(op: Op, base: Value, kernel: Kernel) -> Kernel:
    """Where the check matters, `kernel` runs on a copy of the box that it accesses."""
    position, rank, type = op.operands.index(base), base.type.rank, memref.memref_type(base)
    lengths, clipped = _box(op, rank)
    is_atomic = isinstance(op, memref.AtomicRMWOp)

    def access(*operands: Any) -> Any:
        array, indices = operands[position], operands[position + 1 : position + 1 + rank]
        sizes, (row, origin) = list(lengths), valid_row(array)
        for axis in clipped:
            sizes[axis] = max(min(sizes[axis], array.shape[axis] - indices[axis]), 0)
        axes = zip(indices, sizes, array.shape, strict=True)
        if all(0 <= index <= end - size for index, size, end in axes) and origin + span_length(array) <= len(row):
            return kernel(*operands)
        strides = stated_strides(array, type)
        places = origin + distances(strides, indices, distances(strides, np.indices(sizes, sparse=True), np.asarray(0)))
        before = read_checked(row, places)
        box = before.copy()
        outcome = kernel(*operands[:position], box, *[0] * rank, *operands[position + 1 + rank :])
        if is_atomic or not op.results:
            bits = f"u{box.itemsize}"
            is_changed = box.view(bits) != before.view(bits)
            write_checked(row, places[is_changed], box[is_changed], is_atomic)
        return outcome

    return access


def _box(op: Op, rank: int) -> tuple[Sequence[int], Sequence[int]]:
    """The length of an access along each axis of its base, and the axes along which it stops at the base's end."""
    if isinstance(op, vector.TransferOp):
        axes = op.permutation_map.positions
        lengths = dict(zip(axes, op.vector_type.shape, strict=True))
        clipped = [
            axis for axis, is_inside in zip(axes, op.in_bounds, strict=True) if axis is not None and not is_inside
        ]
        return [lengths.get(axis, 1) for axis in range(rank)], clipped
    shape = op.vector_type.shape if isinstance(op, vector.AccessOp) else ()
    return [*[1] * (rank - len(shape)), *shape], ()
