"""Vector ops that pick lanes or bits, and plain loads and stores."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import vector
from tensorc.interpreter.elements import scalar_of, undefined, zeros
from tensorc.interpreter.indexing import check_indices, store
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.interpreter.watch import active_watch


def _box(offsets: Sequence[int], sizes: Sequence[int]) -> tuple[Any, ...]:
    return *(slice(offset, offset + size) for offset, size in zip(offsets, sizes, strict=True)), ...


@interprets(vector.ExtractStridedSliceOp)
def _extract_slice(op: vector.ExtractStridedSliceOp) -> Kernel:
    box = _box(op.offsets, op.sizes)
    return lambda source: source[box]


@interprets(vector.InsertStridedSliceOp)
def _insert_slice(op: vector.InsertStridedSliceOp) -> Kernel:
    box = _box(op.offsets, op.sizes)

    def insert(value: Array, dest: Array) -> Array:
        result = np.array(dest)
        result[box] = value
        return result

    return insert


@interprets(vector.ShuffleOp)
def _shuffle(op: vector.ShuffleOp) -> Kernel:
    picks, type = list(op.picks), op.output.type

    def shuffle(first: Array, second: Array) -> Array:
        arbitrary = [undefined(op, [1, *type.shape[1:]], type)] if -1 in picks else []
        return np.concatenate([*np.atleast_1d(first, second), *arbitrary])[picks]

    return shuffle


@interprets(vector.InterleaveOp)
def _interleave(op: vector.InterleaveOp) -> Kernel:
    shape = op.output.type.shape
    return lambda lhs, rhs: np.stack([lhs, rhs], axis=-1).reshape(shape)


@interprets(vector.DeinterleaveOp)
def _deinterleave(op: vector.DeinterleaveOp) -> Kernel:
    return lambda source: (source[..., 0::2], source[..., 1::2])


@interprets(vector.FromElementsOp)
def _from_elements(op: vector.FromElementsOp) -> Kernel:
    shape, dtype = op.output.type.shape, memory_dtype(op.output.type)
    return lambda *elements: np.array(elements, dtype).reshape(shape)


@interprets(vector.ToElementsOp)
def _to_elements(op: vector.ToElementsOp) -> Kernel:
    element = op.source.type.element

    def split(source: Array) -> Any:
        elements = [scalar_of(source[(*position, ...)], element) for position in np.ndindex(source.shape)]
        return elements[0] if len(elements) == 1 else elements

    return split


@interprets(vector.BitCastOp)
def _bitcast(op: vector.BitCastOp) -> Kernel:
    source, target = op.source.type, op.output.type

    def cast(lanes: Array) -> Array:
        data = np.frombuffer(lanes.tobytes(), np.uint8).reshape(source.count, -1)
        bits = np.unpackbits(data, axis=1, count=source.width, bitorder="little").reshape(target.count, -1)
        padded = np.pad(bits, [(0, 0), (0, 8 * target.element_bytes - target.width)])
        return np.packbits(padded, axis=1, bitorder="little").view(memory_dtype(target)).reshape(target.shape)

    return cast


@interprets(vector.ConstantMaskOp)
def _constant_mask(op: vector.ConstantMaskOp) -> Kernel:
    mask = np.zeros(op.output.type.shape or (1,), np.bool_)
    mask[_box([0] * len(op.sizes), op.sizes)] = True
    return lambda: mask.reshape(op.output.type.shape)


def _positions(base: Array, indices: Sequence[int], mask: Array) -> tuple[Array, ...]:
    """Where in the base the lanes are that the mask leaves on."""
    lanes = np.argwhere(mask.reshape((1,) * (base.ndim - mask.ndim) + mask.shape)).T
    positions = tuple(along + index for along, index in zip(lanes, indices, strict=True))
    check_indices(base.shape, positions)
    return positions


def _load(base: Array, indices: Sequence[int], mask: Array, pass_through: Array) -> Array:
    result = np.array(pass_through)
    result[mask] = base[_positions(base, indices, mask)]
    return result


def _store(base: Array, indices: Sequence[int], mask: Array, value: Array) -> None:
    if mask.any():
        store(base, _positions(base, indices, mask), value[mask] if base.ndim else value)


@interprets(vector.AccessOp)
def _access(op: vector.AccessOp) -> Kernel:
    if isinstance(op, (vector.MaskedLoadOp, vector.MaskedStoreOp)):
        move = _load if op.results else _store
        return lambda base, *rest: move(base, rest[:-2], *rest[-2:])
    everywhere, blank = np.ones(op.vector_type.shape, np.bool_), zeros(op.vector_type.shape, op.vector_type)
    length = everywhere.size if everywhere.ndim == 1 else 0

    def load(base: Array, *indices: int) -> Array:
        if row := _row(base, indices, length):
            return np.array(row[0][row[1]])
        return _load(base, indices, everywhere, blank)

    def store_row(value: Array, base: Array, *indices: int) -> None:
        if row := _row(base, indices, length):
            store(*row, value)
        else:
            _store(base, indices, everywhere, value)

    return load if op.results else store_row


def _row(base: Array, indices: Sequence[int], length: int) -> tuple[Array, Any] | None:
    """An array and the key of `length` adjacent elements in it, if they are all in the base."""
    if not (length and indices and all(0 <= i < size for i, size in zip(indices[:-1], base.shape, strict=False))):
        return None
    if 0 <= indices[-1] <= base.shape[-1] - length:
        return base, (*indices[:-1], slice(indices[-1], indices[-1] + length))
    # MLIR leaves an access past the end of a row to the target. Its own lowering of a gather counts on the next row.
    if not (active_watch().is_foreign and base.strides[-1] == base.itemsize and base.size and min(base.strides) >= 0):
        return None
    strides = [stride // base.itemsize for stride in base.strides]
    start, last = (sum(map(operator.mul, at, strides)) for at in (indices, [size - 1 for size in base.shape]))
    flat = np.lib.stride_tricks.as_strided(base, [last + 1], [base.itemsize])
    return (flat, slice(start, start + length)) if 0 <= start <= last + 1 - length else None


def _compressed(mask: Array) -> Array:
    """As many lanes of each row as `mask` has on, but the first ones."""
    lanes: Array = np.arange(mask.shape[-1]) < mask.sum(axis=-1, keepdims=True)
    return lanes


@interprets(vector.ExpandLoadOp)
def _expand_load(op: vector.ExpandLoadOp) -> Kernel:
    def expand(base: Array, *rest: Any) -> Array:
        *indices, mask, pass_through = rest
        result = np.array(pass_through)
        result[mask] = _load(base, indices, _compressed(mask), pass_through)[_compressed(mask)]
        return result

    return expand


@interprets(vector.CompressStoreOp)
def _compress_store(op: vector.CompressStoreOp) -> Kernel:
    def compress(base: Array, *rest: Any) -> None:
        *indices, mask, value = rest
        lanes = np.array(value)
        lanes[_compressed(mask)] = value[mask]
        _store(base, indices, _compressed(mask), lanes)

    return compress
