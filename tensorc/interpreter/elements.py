"""How values are held, and conversion between their elements and plain numbers.

Tensors, vectors and memrefs are arrays of `memory_dtype(type)`, with elements as they are in memory. Only a memref is
ever written, so tensors and vectors may share data (`ownership.py` has the one exception). A scalar is a NumPy scalar
or an array of rank 0; an index may also be a Python int.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype, spare_bits
from tensorc.interpreter.narrowing import Convert, rounder
from tensorc.interpreter.registry import Trap
from tensorc.interpreter.watch import ELEMENTS_A_STEP, active_watch
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Op
from tensorc.ir.types import F32, F64, INDEX, Type, is_scalar


def unchanged(value: Any) -> Any:
    return value


def zeros(shape: Sequence[int], type: Type) -> Array:
    if any(size < 0 for size in shape):
        raise Trap(f"has the sizes {spell_list(shape)}, but none may be negative")
    active_watch().spend(math.prod(map(int, shape)) // ELEMENTS_A_STEP)
    try:
        return np.zeros(shape, memory_dtype(type))
    except (MemoryError, ValueError):
        raise Trap(f"can't allocate {spell_list(shape)} elements of {type.element}") from None


def undefined(op: Op, shape: Sequence[int], type: Type) -> Array:
    """A new array whose contents `op` leaves undefined."""
    return active_watch().undefined(op, zeros(shape, type), type)


def spell_list(numbers: Sequence[Any]) -> str:
    return f"[{', '.join(map(str, numbers))}]"


def scalar_of(array: Array, type: Type) -> Any:
    """The element of an array of rank 0."""
    return int(array) if type is INDEX else array[()]


def from_bits(bits: int, type: Type) -> Any:
    """The scalar with that bit pattern."""
    if type is INDEX:
        return wrapper(type)(bits)
    return np.frombuffer(bits.to_bytes(type.element_bytes, "little"), memory_dtype(type))[0]


def zero_of(type: Type) -> Any:
    return from_bits(0, type) if is_scalar(type) else zeros(type.shape, type)


def from_dense(dense: DenseElements) -> Array:
    """A read-only array over a constant's own data."""
    type = dense.type
    if dense.data is None:
        raise Trap(dense.why_data_is_missing)
    if type.count * type.element_bytes > sys.maxsize:
        raise Trap(f"can't allocate {type}")
    if dense.is_splat:
        return np.broadcast_to(np.array(from_bits(dense.bits_at(0), type.element), memory_dtype(type)), type.shape)
    array = np.frombuffer(dense.data, memory_dtype(type)).reshape(type.shape)
    return array & ((1 << type.width) - 1) if spare_bits(type) else array


@cache
def signed_reader(type: Type) -> Convert:
    """Reads integer elements as signed numbers."""
    if type.width == 1:
        return lambda value: -np.int8(value)
    if spare := spare_bits(type):
        return lambda value: value << spare >> spare
    return unchanged


@cache
def unsigned_reader(type: Type) -> Convert:
    """Reads integer elements as unsigned numbers."""
    if type.width == 1:
        # A binding is plain memory, where any byte but 0 is true.
        return np.uint8
    mask = (1 << type.width) - 1
    dtype = np.dtype(f"u{type.element_bytes}")
    return lambda value: value & mask if value.__class__ is int else value.view(dtype)


@cache
def wrapper(type: Type) -> Convert:
    """Makes integer elements from the low bits of integers of any dtype."""
    dtype, half, mask = memory_dtype(type), 1 << (type.width - 1), (1 << type.width) - 1
    is_index, has_spare_bits = type.element is INDEX, bool(spare_bits(type))

    def wrap(value: Any) -> Any:
        if value.__class__ is int:
            value = ((value + half) & mask) - half
            if is_index:
                return value
            value = np.int64(value)
        elif value.dtype.hasobject:
            value = np.asarray(value & mask).astype(np.uint64)
        if mask == 1:
            return value if value.dtype == dtype else (value & 1).astype(dtype)
        if value.dtype != dtype:
            value = value.astype(dtype)
        if has_spare_bits:
            return value & mask
        return int(value) if is_index and not value.ndim else value

    return wrap


def widen(value: Any) -> Any:
    """Float elements as f64, which holds all of them exactly."""
    return value.astype(np.float64)


def float_kernel(function: Callable[..., Any], type: Type) -> Callable[..., Any]:
    """`function` on elements of `type`. It must round correctly on f32 and f64, as NumPy's arithmetic does."""
    if type.element in (F32, F64):
        return function
    narrow = rounder(type)
    return lambda *values: narrow(function(*map(widen, values)))
