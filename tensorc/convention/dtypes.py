"""How elements are held in NumPy arrays: in memory, and as a caller sees them.

In memory an element takes `type.element_bytes`. An integer that doesn't fill them has zeros above its bits.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tensorc.ir.diagnostics import Error
from tensorc.ir.types import F32, F64, ComplexType, FloatType, IntegerType, Type, is_integer, is_scalar

Array = NDArray[Any]
DType = np.dtype[Any]


class UnsupportedTypeError(Error):
    """NumPy has no dtype for an element type."""


def dtype_by_name(name: str) -> DType:
    """One of NumPy's, or else of ml_dtypes'."""
    if hasattr(np, name):
        return np.dtype(name)
    # It can take longer to import than all of tensorc, and most programs have no such type.
    import ml_dtypes

    dtype: DType = np.dtype(getattr(ml_dtypes, name))
    return dtype


@cache
def memory_dtype(type: Type) -> DType:
    """The dtype that holds the elements of `type` in memory. All integers but i1 get a signed one."""
    element = type.element
    if is_scalar(element) and is_integer(element) and element.width <= 64:
        return np.dtype(np.bool_ if element.width == 1 else f"i{element.element_bytes}")
    if isinstance(element, FloatType) and (name := element.format.dtype_name):
        return dtype_by_name(name)
    if isinstance(element, ComplexType) and element.part in (F32, F64):
        return np.dtype(f"c{element.element_bytes}")
    raise UnsupportedTypeError(f"values of type {element} can be read, but not run")


@cache
def caller_dtype(type: Type) -> DType:
    """The dtype in which a caller gets the elements of `type`."""
    dtype = memory_dtype(type)
    return np.dtype(f"u{dtype.itemsize}") if _is_unsigned(type) and dtype.kind == "i" else dtype


def is_same_dtype(dtype: DType, type: Type) -> bool:
    """Whether `dtype` holds the elements of `type`. Integers are signless."""
    wanted = memory_dtype(type)
    if spare_bits(type) and dtype.kind not in "iu":
        return dtype.name.removeprefix("u") == f"int{type.width}"
    return dtype == wanted or (dtype.kind == "u" and wanted.kind == "i" and dtype.itemsize == wanted.itemsize)


def spare_bits(type: Type) -> int:
    """The number of bits that an integer leaves unused in its dtype."""
    return 8 * type.element_bytes - type.width if is_integer(type) and type.width > 1 else 0


def to_memory(array: Array, type: Type) -> Array:
    """A caller's elements as they are in memory. This copies only where it has spare bits to clear."""
    array = array.view(memory_dtype(type))
    # NumPy takes any byte but 0 for true, as in a mask of bytes that is viewed as bool.
    if array.dtype.kind == "b" and (raw := array.view(np.uint8)).max(initial=0) > 1:
        return np.asarray(raw != 0)
    return np.asarray(array & ((1 << type.width) - 1)) if spare_bits(type) else array


def from_memory(array: Array, type: Type) -> Array:
    """Elements in memory as a caller gets them. This copies only where it has a sign to extend."""
    if (spare := spare_bits(type)) and not _is_unsigned(type):
        return np.asarray(array << spare >> spare)
    dtype = caller_dtype(type)
    return array if array.dtype == dtype else array.view(dtype)


def as_narrow(array: Array, type: Type) -> Array:
    """Integers of 2 or 4 bits in the dtype that `ml_dtypes` has for them, which holds them as memory does."""
    return to_memory(array, type).view(dtype_by_name(f"{'u' * _is_unsigned(type)}int{type.width}"))


def _is_unsigned(type: Type) -> bool:
    return isinstance(type.element, IntegerType) and type.element.prefix == "ui"
