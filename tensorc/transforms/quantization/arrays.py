"""Constants as NumPy arrays, for the passes that rewrite large weights a piece at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import arith
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import TensorType, Type

_PIECE_ELEMENTS = 1 << 18
"""Pieces stay in the cache, and each step on one takes long enough that threads seldom wait for Python's lock."""


def array_of(constant: Value) -> Array:
    """A read-only view of the elements."""
    elements = arith.constant_elements(constant)
    assert elements is not None and elements.data is not None
    flat = np.frombuffer(elements.data, memory_dtype(constant.type))
    return np.broadcast_to(flat[0], constant.type.shape) if elements.is_splat else flat.reshape(constant.type.shape)


def constant_beside(builder: Builder, other: Value, array: Array, element: Type) -> Value:
    """A constant with the bytes of a contiguous array, not a copy of them, which all users of `other` can use."""
    data = array.reshape(-1).view(np.uint8).data.toreadonly()
    builder.after_definition(other)
    return builder.emit(arith.ConstantOp(DenseElements(TensorType(array.shape, element), data)))


def pieces(shape: Sequence[int], cell: int) -> Iterator[tuple[slice, ...]]:
    """Boxes that cover a grid whose points are `cell` elements each. They are long along the last axes."""
    steps, room = list[int](), max(_PIECE_ELEMENTS // cell, 1)
    for size in reversed(shape):
        steps.insert(0, min(size, room))
        room = max(room // size, 1)
    starts = (range(0, size, step) for size, step in zip(shape, steps, strict=True))
    for corner in product(*starts):
        yield tuple(slice(start, start + step) for start, step in zip(corner, steps, strict=True))


def blocks_in(array: Array, box: Sequence[slice], axis: int, length: int) -> Array:
    """The elements of a box whose `axis` counts blocks, with a new first axis within each. Zeros fill the last one."""
    part = array[(*box[:axis], slice(box[axis].start * length, box[axis].stop * length), *box[axis + 1 :])]
    if spare := -part.shape[axis] % length:
        part = np.pad(part, [(0, spare * (each == axis)) for each in range(part.ndim)])
    return np.moveaxis(part.reshape(*part.shape[:axis], -1, length, *part.shape[axis + 1 :]), axis + 1, 0)
