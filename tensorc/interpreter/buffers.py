"""Finds the buffer that a memref's array is a view of, through the chain of arrays that NumPy keeps alive for it.

The chain ends at the array that owns the memory. Where a buffer starts elsewhere, a `_Start` in the chain says so.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.array_utils import byte_bounds

from tensorc.convention.dtypes import Array
from tensorc.interpreter.elements import spell_list
from tensorc.interpreter.registry import Trap
from tensorc.ir.types import DYNAMIC, MemRefType, row_major_strides


class Buffer(NamedTuple):
    start: int
    """The address from which offsets count."""
    memory: Array
    """All that a view of the buffer may reach."""
    valid_bytes: int | None = None
    """From the start, where the hardware checks the buffer's bounds."""


class _Start:
    """Stands between an array and its memory. NumPy shortens a chain of views only as far as the first such object."""

    __slots__ = ("__array_interface__", "buffer")

    def __init__(self, buffer: Buffer, interface: dict[str, Any]) -> None:
        self.buffer, self.__array_interface__ = buffer, interface


def address_of(array: Array) -> int:
    return int(array.__array_interface__["data"][0])


def _view(buffer: Buffer, like: Array, address: int, shape: Sequence[int], byte_strides: Sequence[int]) -> Array:
    # The array interface can't name the dtypes of ml_dtypes.
    interface = {"shape": tuple(shape), "strides": tuple(byte_strides), "typestr": f"|V{like.itemsize}", "version": 3}
    return np.asarray(_Start(buffer, interface | {"data": (address, not like.flags.writeable)})).view(like.dtype)


def moved(
    array: Array, distance: int, shape: Sequence[int], byte_strides: Sequence[int], start: int | None = None
) -> Array:
    """An unchecked view that begins some bytes further on. With `start`, its buffer starts at that address."""
    buffer = buffer_of(array)
    buffer = buffer if start is None else buffer._replace(start=start)
    return _view(buffer, array, address_of(array) + distance, shape, byte_strides)


def in_buffer(array: Array, buffer: Buffer) -> Array:
    """The same elements, as a view of another buffer over their memory."""
    return _view(buffer, array, address_of(array), array.shape, array.strides)


def as_buffer(array: Array, within: Array | None = None) -> Array:
    """The same elements, as a buffer that starts with them. Its views may reach as far as those of `within`."""
    start = address_of(array)
    buffer = Buffer(start, array if within is None else buffer_of(within).memory)
    return _view(buffer, array, start, array.shape, array.strides)


def buffer_of(array: Array, type: MemRefType | None = None) -> Buffer:
    """An offset that the type states is taken on trust, as in compiled code."""
    link: Any = array
    owner = array
    while link is not None and not isinstance(link, _Start):
        owner = link if isinstance(link, np.ndarray) else owner
        link = getattr(link, "base", None)
    buffer = link.buffer if link else Buffer(address_of(owner), owner)
    if type is None or type.offset == DYNAMIC:
        return buffer
    return buffer._replace(start=address_of(array) - type.offset * array.itemsize)


def offset_of(array: Array, type: MemRefType | None = None) -> int:
    return (address_of(array) - buffer_of(array, type).start) // array.itemsize


def stated_strides(array: Array, type: MemRefType | None = None) -> list[int]:
    """In elements. NumPy gives an axis of one element any stride, so the type's come first."""
    found = [stride // array.itemsize for stride in array.strides]
    if type is None:
        return found
    stated = type.strides if type.layout else row_major_strides(array.shape)
    return [own if stride == DYNAMIC else stride for own, stride in zip(found, stated, strict=True)]


def restrided(array: Array, type: MemRefType) -> Array:
    """The same view, with all that its type states in the array itself, for where the type is forgotten."""
    strides = [stride * array.itemsize for stride in stated_strides(array, type)]
    return _view(buffer_of(array, type), array, address_of(array), array.shape, strides)


def base_of(array: Array, type: MemRefType, is_accessed: bool) -> Array:
    """The first element of the buffer. Where there is none, an empty row marks the place."""
    buffer = buffer_of(array, type)
    if _is_inside(buffer, buffer.start, buffer.start + array.itemsize):
        return _view(buffer, array, buffer.start, (), ())
    if is_accessed:
        raise Trap("gives the first element of a buffer, which lies outside its memory")
    return _view(buffer, array, buffer.start, (0,), (array.itemsize,))


def reinterpret(array: Array, buffer: Buffer, offset: int, sizes: Sequence[int], strides: Sequence[int]) -> Array:
    """Any view of `buffer`, which `array` lies in."""
    if min(sizes, default=0) < 0:
        raise Trap(f"has the sizes {spell_list(sizes)}, but none may be negative")
    reaches = [(size - 1) * stride for size, stride in zip(sizes, strides, strict=True)]
    first, last = (offset + sum(end(reach, 0) for reach in reaches) for end in (min, max))
    start, width = buffer.start, array.itemsize
    if 0 not in sizes and (first < 0 or not _is_inside(buffer, start + first * width, start + (last + 1) * width)):
        room = max(0, byte_bounds(buffer.memory)[1] - start) // width
        raise Trap(f"spans elements {first} to {last} of a buffer that has {room}")
    try:
        return _view(buffer, array, start + offset * width, sizes, [stride * width for stride in strides])
    except (OverflowError, TypeError, ValueError):
        raise Trap(f"can't make a view with the sizes {spell_list(sizes)}, strides {spell_list(strides)}") from None


def _is_inside(buffer: Buffer, start: int, end: int) -> bool:
    low, high = byte_bounds(buffer.memory)
    return bool(buffer.memory.size) and low <= start and end <= high
