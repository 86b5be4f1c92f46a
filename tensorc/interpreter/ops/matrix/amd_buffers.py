"""The cast to a buffer with checked bounds, and the accesses that check any memref so."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import amdgpu, arith
from tensorc.dialects.memref import memref_type
from tensorc.interpreter.addresses import distances
from tensorc.interpreter.buffers import address_of, buffer_of, in_buffer, stated_strides
from tensorc.interpreter.checked_buffers import read_checked, valid_row, write_checked
from tensorc.interpreter.elements import scalar_of, unsigned_reader
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.registry import Kernel, Role, interprets, interprets_threads
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType, is_scalar

_COMBINERS: dict[type[Op], type[Op]] = {
    amdgpu.RawBufferAddOp: arith.AddFOp,
    amdgpu.RawBufferFloatMaxOp: arith.MaxNumFOp,
    amdgpu.RawBufferSignedMaxOp: arith.MaxSIOp,
    amdgpu.RawBufferUnsignedMinOp: arith.MinUIOp,
}


def _checked(array: Array, type: MemRefType, resets_offset: bool, valid_elements: int | None = None) -> Array:
    buffer = buffer_of(array, type)
    start = address_of(array) if resets_offset else buffer.start
    if valid_elements is None:
        spans = (size * stride for size, stride in zip(array.shape, stated_strides(array, type), strict=True))
        valid_elements = (address_of(array) - start) // array.itemsize + max(spans, default=1)
    return in_buffer(array, buffer._replace(start=start, valid_bytes=valid_elements * array.itemsize))


@interprets(amdgpu.FatRawBufferCastOp)
def _cast(op: amdgpu.FatRawBufferCastOp) -> Kernel:
    type = memref_type(op.source)
    if op.valid_bytes is None:
        return lambda source, *stride: _checked(source, type, op.resets_offset)
    # The elements of a packed buffer have a byte each here.
    unsigned, width = unsigned_reader(op.valid_bytes.type), type.width
    return lambda source, count, *stride: _checked(source, type, op.resets_offset, int(unsigned(count)) * 8 // width)


def _placer(op: amdgpu.RawBufferLike) -> Callable[[Array, Sequence[Any]], tuple[Array, Array]]:
    """Takes the base and the operands after it, and gives the row of valid elements and the places in it."""
    type, offsets = memref_type(op.base), np.arange(op.moved_type.count) + (op.index_offset or 0)

    def places(base: Array, rest: Sequence[Any]) -> tuple[Array, Array]:
        row, _ = valid_row(_checked(base, type, resets_offset=True))
        return row, distances(stated_strides(base, type), rest[: type.rank], offsets) + sum(map(int, rest[type.rank :]))

    return places


def _as_result(op: amdgpu.RawBufferLike, elements: Array) -> Any:
    type = op.moved_type
    return scalar_of(elements.reshape(()), type) if is_scalar(type) else elements


@interprets(amdgpu.RawBufferLoadOp)
def _load(op: amdgpu.RawBufferLoadOp) -> Kernel:
    places = _placer(op)
    return lambda base, *rest: _as_result(op, read_checked(*places(base, rest)))


@interprets(amdgpu.RawBufferStoreOp)
def _store(op: amdgpu.RawBufferStoreOp) -> Kernel:
    places = _placer(op)
    return lambda value, base, *rest: write_checked(*places(base, rest), np.ravel(value))


@interprets(amdgpu.RawBufferAtomicLike, amdgpu.RawBufferSwapOp)
def _update(op: amdgpu.RawBufferAtomicLike | amdgpu.RawBufferSwapOp) -> Kernel:
    places, count, element = _placer(op), op.operands.index(op.base), op.moved_type.element
    kind = _COMBINERS.get(type(op))
    combine = kernel_of(kind.create([Value(element), Value(element)], [element])) if kind else _swap

    def update(*operands: Any) -> Any:
        row, where = places(operands[count], operands[count + 1 :])
        old = read_checked(row, where)
        write_checked(row, where, combine(old, *map(np.ravel, operands[:count])), is_atomic=True)
        return _as_result(op, old)

    return update


def _swap(old: Array, value: Array, expected: Array) -> Array:
    return value if old.tobytes() == expected.tobytes() else old


@interprets_threads(amdgpu.RawBufferAtomicLike, amdgpu.RawBufferSwapOp, role=Role.ATOMIC)
def _in_turn(op: Op) -> None:
    return None
