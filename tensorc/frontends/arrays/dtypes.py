"""Element types as models see them. A dtype is a scalar type of the IR, with `ui8` and its kin for unsigned ones."""

from __future__ import annotations

import math

from tensorc.ir.types import (
    BF16,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    ComplexType,
    FloatType,
    IntegerType,
    Type,
)

__all__ = ["BF16", "F16", "F32", "F64", "I8", "I16", "I32", "I64"]

DType = Type

BOOL: DType = I1
U8, U16, U32, U64 = (IntegerType(width, "ui") for width in (8, 16, 32, 64))
C64, C128 = ComplexType(F32), ComplexType(F64)


def is_float(dtype: DType) -> bool:
    return isinstance(dtype, FloatType)


def is_complex(dtype: DType) -> bool:
    return isinstance(dtype, ComplexType)


def is_integer(dtype: DType) -> bool:
    """Whether the elements are whole numbers. Truth values are not."""
    return isinstance(dtype, IntegerType) and dtype is not BOOL


def is_unsigned(dtype: DType) -> bool:
    return isinstance(dtype, IntegerType) and (dtype.prefix == "ui" or dtype is BOOL)


def signless(dtype: DType) -> Type:
    """The element type in the IR, where the ops and not the types say which integers are unsigned."""
    return IntegerType(dtype.width) if isinstance(dtype, IntegerType) else dtype


def working_dtype(dtype: DType) -> DType:
    """What sums and formulas of several steps are computed in: f32 for a narrower float, and otherwise `dtype`."""
    return F32 if is_float(dtype) and dtype.width < F32.width else dtype


def finite_range(dtype: DType) -> tuple[float, float]:
    """The least and the greatest finite value."""
    if isinstance(dtype, FloatType):
        largest = dtype.format.decode(dtype.format.largest_bits)
        return -largest, largest
    count = 1 << dtype.width
    return (0, count - 1) if is_unsigned(dtype) else (-count // 2, count // 2 - 1)


def full_range(dtype: DType) -> tuple[float, float]:
    """The least and the greatest value, which are infinite where the type has such."""
    has_infinities = isinstance(dtype, FloatType) and dtype.format.round(math.inf) == math.inf
    return (-math.inf, math.inf) if has_infinities else finite_range(dtype)
