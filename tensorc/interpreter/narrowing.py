"""Rounds wide floats to narrower ones, just once."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from tensorc.convention.dtypes import memory_dtype
from tensorc.ir.floats import Specials
from tensorc.ir.types import F32, F64, Type, float_format

Convert = Callable[[Any], Any]


@cache
def rounder(type: Type) -> Convert:
    """Makes float elements from floats of at least 64 bits, rounding once."""
    dtype = memory_dtype(type)
    if type.element in (F32, F64):
        return lambda value: value.astype(dtype)
    # Casts to the narrow types go through f32, so the step to f32 must not round to nearest as well.
    if float_format(type).specials is Specials.FINITE:
        return lambda value: _to_odd_f32(np.where(np.isnan(value), 0, value)).astype(dtype)
    return lambda value: _to_odd_f32(value).astype(dtype)


def _to_odd_f32(value: Any) -> Any:
    nearest = value.astype(np.float32)
    return round_to_odd(nearest, value - nearest)


def round_to_odd(nearest: Any, error: Any) -> Any:
    """Of the two floats around `nearest + error`, the one whose last bit is set.

    Rounding that to a type with two or more bits fewer gives the same as rounding the exact value.
    """
    is_even = nearest.view(f"u{nearest.itemsize}") & 1 == 0
    toward = np.copysign(np.inf, error).astype(nearest.dtype)
    return np.where(is_even & (np.abs(error) > 0), np.nextafter(nearest, toward), nearest)
