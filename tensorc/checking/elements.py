"""Seeded random elements, in the flavors that show different faults."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import Enum

import numpy as np

from tensorc.convention.dtypes import Array, caller_dtype, from_memory, memory_dtype, to_memory
from tensorc.interpreter.rounding import largest, tiniest
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import ComplexType, Type, is_integer

ANY_INTEGER = 0
"""In place of a bound: integers of either sign, as the flavor has them."""

ALL_ONES = -1
"""In place of a bound: only ones, which is what a mask or a condition may need to be."""

SPECIAL_FLOATS = 8
"""How many kinds there are. At most half of an array is special, so it takes twice as many elements to hold all."""


class Flavor(Enum):
    NORMAL = "normally distributed floats"
    EXACT = "small exact values"
    """Multiples of 1/4 from -2 to 2: in f32, sums of 250,000 of their products are exact in any order."""
    UNITS = "tiny exact values"
    """-1, 0 and 1, whose sums are exact in narrow floats too, and through several layers."""
    SPECIAL = "special values"
    """Floats with all their digits, and among them zeros, infinities, NaN and the extremes. Integers of any size."""


class RandomElements:
    def __init__(
        self,
        seed: int | Sequence[int],
        flavor: Flavor,
        *,
        positive: bool = False,
        turn: int | None = None,
        tame: bool = False,
    ) -> None:
        """With `positive`, floats are above zero, as a program that asserts its domain may need them.

        With `turn`, the first array gets just that one of the special values, the second array the next, and so on.
        With `tame`, no integer is 0, and none is special nor is any float, so that few ops are undefined on them.
        """
        self._positive, self._turn, self._tame = positive, turn, tame
        self._generator, self._flavor = np.random.default_rng(seed), flavor

    def array(self, shape: Sequence[int], type: Type, bound: int = ANY_INTEGER) -> Array:
        """Integers are from 0 up to a positive `bound`."""
        try:
            if is_integer(type):
                integers = self._integers(shape, type, bound)
                return (
                    np.where(integers == 0, np.ones_like(integers), integers)
                    if self._tame and type.width > 1
                    else integers
                )
            if not isinstance(type.element, ComplexType):
                return self._floats(shape, type)
            array = np.empty(shape, caller_dtype(type))
            array.real, array.imag = (self._floats(shape, type.element.part) for _ in range(2))
            return array
        except (MemoryError, ValueError):
            raise Error(f"can't allocate an input of {list(shape)} elements of {type.element}") from None

    def _integers(self, shape: Sequence[int], type: Type, bound: int) -> Array:
        half = 1 << (type.width - 1)
        if bound == ALL_ONES:
            return np.ones(shape, caller_dtype(type))
        if bound != ANY_INTEGER or type.width == 1:
            return np.asarray(self._generator.integers(0, min(bound or 2, max(2, half)), shape, caller_dtype(type)))
        reach = half if self._flavor is Flavor.SPECIAL else min(half, 128 if self._flavor is Flavor.EXACT else 4)
        values = np.asarray(self._generator.integers(-reach, reach, shape))
        self._sprinkle(values, [0, 1, -half, -1, half - 1])
        return from_memory(to_memory(values.astype(memory_dtype(type)), type), type)

    def _floats(self, shape: Sequence[int], type: Type) -> Array:
        if self._flavor is Flavor.NORMAL:
            values = self._generator.standard_normal(shape, np.float32)
        elif self._flavor is Flavor.SPECIAL:
            values = np.asarray(self._generator.standard_normal(shape))
            self._sprinkle(values, [math.nan, 1.0, math.inf, -math.inf, 0.0, -0.0, tiniest(type), -largest(type)])
        else:
            reach, unit = (8, 0.25) if self._flavor is Flavor.EXACT else (1, 1.0)
            values = self._generator.integers(-reach, reach + 1, shape, np.int8) * np.float32(unit)
        if self._positive:
            values = np.where(np.abs(values) > 0, np.abs(values), np.ones_like(values))
        with np.errstate(all="ignore"):
            return np.asarray(values).astype(caller_dtype(type))

    def _sprinkle(self, values: Array, specials: Sequence[float]) -> None:
        """Only a few, so that they don't flood every result of a reduction."""
        if self._flavor is not Flavor.SPECIAL or self._tame or not values.size:
            return
        if self._turn is not None:
            values.flat[int(self._generator.integers(values.size))] = specials[self._turn % len(specials)]
            self._turn += 1
        else:
            count = min((values.size + int(self._generator.integers(2))) // 2, 2 * SPECIAL_FLOATS)
            picks = np.resize(self._generator.permutation(np.array(specials, values.dtype)), count)
            values.flat[self._generator.choice(values.size, count, replace=False)] = picks
