"""The arithmetic of matrix instructions: one NumPy product for all the subgroups that run one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.fragments import Digits, Fragment, Layouts, count_of
from tensorc.interpreter.elements import signed_reader, unsigned_reader, widen, wrapper
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.registry import Trap
from tensorc.interpreter.rounding import TF32_BITS, grain, magnitude, sum_bound
from tensorc.interpreter.watch import ELEMENTS_A_STEP, active_watch
from tensorc.ir.types import IntegerType, Type, is_float

_WIDEST_EXACT_FACTOR = 16
"""Sums of products of such integers are exact in f64, where NumPy multiplies matrices quickly."""


@lru_cache(maxsize=256)
def places_of(digits: Digits, axes: str) -> Array:
    """For each element of a matrix with these axes, its place among elements that lie as `digits` say."""
    places = np.arange(count_of(digits)).reshape([digit.size for digit in digits])
    places = places[tuple(slice(None) if digit.axis else 0 for digit in digits)]
    kept = [digit for digit in digits if digit.axis]
    order = sorted(range(len(kept)), key=lambda at: (axes.index(kept[at].axis), -kept[at].step))
    sizes = [count_of(digit for digit in kept if digit.axis == axis) for axis in axes]
    return np.ascontiguousarray(np.transpose(places, order)).reshape(sizes)


def gathered(registers: Array, fragment: Fragment, axes: str) -> Array:
    """The matrices of each subgroup, from an array with the leading axes [subgroup, lane]."""
    if registers.shape[1] != count_of(fragment.lanes):
        raise Trap(f"needs subgroups of {count_of(fragment.lanes)} lanes, but runs on {registers.shape[1]}")
    return registers.reshape(len(registers), -1).take(places_of(fragment.digits, axes), 1)


def scattered(matrices: Array, places: Array) -> Array:
    """Undoes a `take(places, -1)` that took every element."""
    leading = matrices.shape[: matrices.ndim - places.ndim]
    elements = np.empty((*leading, places.size), matrices.dtype)
    elements[..., places] = matrices
    return elements


class Product:
    """Adds `lhs @ rhs` to an accumulator. Floats round once, and are free to round as a sum in any order does.

    `elements` are the types of the three, which say where integers are unsigned.
    """

    def __init__(self, elements: Sequence[Type], saturates: bool = False, uses_tf32: bool = False) -> None:
        self._elements, self._saturates, self._uses_tf32 = elements, saturates, uses_tf32
        self._is_wide = max(element.width for element in elements[:2]) > _WIDEST_EXACT_FACTOR

    def numbers(self, elements: Array, position: int) -> Array:
        """An operand's elements as `add` takes them."""
        type = self._elements[position]
        if is_float(type):
            if self._uses_tf32 and position < 2:
                elements = (elements.view(np.int32) & -(1 << (23 - TF32_BITS))).view(np.float32)
            return np.asarray(widen(elements))
        read = unsigned_reader if isinstance(type, IntegerType) and type.prefix == "ui" else signed_reader
        return np.asarray(read(type)(elements)).astype(np.int64 if self._is_wide or position == 2 else np.float64)

    def add(self, lhs: Array, rhs: Array, start: Array) -> Array:
        type, watch = self._elements[2], active_watch()
        watch.spend(start.size // ELEMENTS_A_STEP)
        if not is_float(type):
            total = (lhs @ rhs).astype(np.int64) + start
            if self._saturates:
                lowest = 0 if isinstance(type, IntegerType) and type.prefix == "ui" else -(1 << (type.width - 1))
                total = total.clip(lowest, lowest + (1 << type.width) - 1)
            return np.asarray(wrapper(IntegerType(type.width))(total))
        result = rounder(type)(_keeping_negative_zeros(lhs, rhs, start, lhs @ rhs + start))
        if watch.rounding is not None:
            result = watch.rounding.moved(result, self._bound(lhs, rhs, start), type)
        return np.asarray(result)

    def _bound(self, lhs: Array, rhs: Array, start: Array) -> Any:
        products, unit = magnitude(lhs) @ magnitude(rhs), min(grain(lhs) * grain(rhs), grain(start))
        bound = sum_bound(products + magnitude(start), lhs.shape[-1], unit, self._elements[2])
        # Each factor lost less than a unit in its last place.
        return bound + products * 2.0 ** (1 - TF32_BITS) if self._uses_tf32 else bound

    def on_lanes(self, layouts: Layouts, lhs: Array, rhs: Array, start: Array) -> Array:
        """`add` on what the lanes of subgroups hold."""
        total = self.add(*map(gathered, (lhs, rhs, start), layouts, ("bmk", "bkn", "bmn")))
        return scattered(total, places_of(layouts.accumulator.digits, "bmn")).reshape(start.shape)


def _keeping_negative_zeros(lhs: Array, rhs: Array, start: Array, total: Array) -> Array:
    """NumPy starts a sum from 0.0, which loses the sign where every term is -0.0."""
    suspects = (total == 0) & np.signbit(start)
    if not suspects.any():
        return total
    are_all_negative = np.copysign(1.0, lhs) @ np.copysign(1.0, rhs) == -lhs.shape[-1]
    return np.where(suspects & are_all_negative, -0.0, total)
