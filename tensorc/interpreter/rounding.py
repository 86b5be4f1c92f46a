"""The freedom that docs/numbers.md gives to floats, as a way to run: each result moves as far as it is allowed to.

How far the results of a whole function may then move is what tells rounding from a fault. An op with no freedom, and a
sum that is exact in any order, don't move at all. `freedoms.py` says which op has how much.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.convention.outputs import differing_elements
from tensorc.interpreter.narrowing import rounder
from tensorc.ir.types import ComplexType, Type, float_format

TF32_BITS = 10
"""Of the fraction of a factor on the tensor cores."""
_ANYTHING = (np.nan, np.inf, -np.inf, 0.0, 1.0)
"""In f8E8M0FNU, all but the last are NaN."""


class Rounding:
    """Variant 0 moves every result up and variant 1 down. Later ones pick at random, by op or by element."""

    def __init__(self, variant: int, reassociates: bool = False, foreign: bool = False, flushes: bool = False) -> None:
        self.reassociates = reassociates
        """Whether all arithmetic is free, as with a `fastmath` flag. Blocks are prepared for one answer."""
        self.foreign, self.flushes = foreign, flushes
        """Whether to take the freedoms of another compiler too, and of a target that takes subnormals as zero."""
        self._variant, self._generator = variant, np.random.default_rng(variant)
        self.has_moved = False

    def moved(self, result: Any, bound: Any, type: Type, keeps_zeros: bool = False) -> Any:
        """`result`, off by `bound`. An infinite bound means that it could be anything.

        Other compilers start the parts of a sum from 0.0, so without `keeps_zeros` a zero may change its sign.
        """
        if self.foreign and not keeps_zeros:
            size = np.abs(np.asarray(result).astype(np.complex128))
            is_lost = size < (tiniest(type) / epsilon(type) if self.flushes else math.ulp(0))
            bound = np.where(is_lost, np.maximum(bound, size + math.ulp(0)), bound)
        if not np.any(bound):
            return result
        self.has_moved = True
        if isinstance(type.element, ComplexType):
            moved = np.array(np.broadcast_arrays(result, bound)[0])
            moved.real, moved.imag = (self.moved(part, bound, type.element.part) for part in (moved.real, moved.imag))
            return moved[()]
        wide, bound = np.broadcast_arrays(np.asarray(result).astype(np.float64), bound)
        signs = self._signs(wide.shape)
        wide = np.where(np.isinf(bound), _ANYTHING[self._variant % len(_ANYTHING)], wide + signs * bound)
        return np.where(bound > 0, rounder(type)(wide), result)[()]

    def either(self, result: Any, other: Any) -> Any:
        """`result`, with some of its elements from another that is as right."""
        usual = np.asarray(result)
        other = np.asarray(other, usual.dtype)
        if not differing_elements(usual, other).any():
            return result
        self.has_moved = True
        return np.where(self._signs(usual.shape) > 0, other, usual)[()]

    def order(self, count: int) -> Array:
        """An order in which to take things: backwards at first, and then at random."""
        return self._generator.permutation(count) if self._variant else np.arange(count)[::-1]

    def _signs(self, shape: Sequence[int]) -> Any:
        if self._variant < 2:
            return 1 - 2 * self._variant
        return 1 - 2 * self._generator.integers(0, 2, shape if self._variant % 4 != 3 else ())


def epsilon(type: Type) -> float:
    """The most that a unit in the last place is, relative to a normal number."""
    return 2.0 ** -float_format(_real(type)).mantissa_bits


def largest(type: Type) -> float:
    format = float_format(_real(type))
    return format.decode(format.largest_bits)


def tiniest(type: Type) -> float:
    return float_format(_real(type)).smallest_normal * epsilon(type)


def _real(type: Type) -> Type:
    return type.element.part if isinstance(type.element, ComplexType) else type.element


def magnitude(value: Any) -> Array:
    """Absolute values in f64, with 0 for those that aren't finite."""
    array = np.asarray(value)
    size = np.abs(array.astype(np.complex128 if array.dtype.kind == "c" else np.float64))
    return np.where(np.isfinite(size), size, 0.0)


def ulps(count: Any, value: Any, type: Type) -> Array:
    """At least `count` units in the last place of `value`, and less than twice that."""
    return np.asarray(count * np.maximum(magnitude(value) * epsilon(type), tiniest(type)))


def last_place(value: Any, type: Type) -> Array:
    """The unit in the last place of `value`."""
    sizes = magnitude(value)
    return ulps(1, np.ldexp(0.5, np.frexp(sizes)[1]) * (sizes > 0), type)


def grain(value: Any) -> float:
    """The greatest power of two that all the finite elements are multiples of."""
    sizes = magnitude(value)
    fractions, exponents = np.frexp(sizes[sizes > 0])
    digits = (fractions * 2.0**53).astype(np.int64)
    return float(np.ldexp((digits & -digits).astype(np.float64), exponents - 53).min(initial=2.0**500))


def sum_bound(total_magnitude: Array, count: int, unit: float, type: Type) -> Array:
    """How far a sum of `count` multiples of `unit` can be off, given the sum of their magnitudes.

    Every partial sum is such a multiple and no larger than that, so where all of those are numbers of the type, no
    order rounds. Elsewhere each of the additions, and each product, is off by at most half a unit in the last place.
    """
    is_exact = (total_magnitude <= 2 * unit / epsilon(type)) & (unit >= tiniest(type))
    bound = np.where(is_exact | (total_magnitude == 0), 0.0, ulps(count / 2 + 1, total_magnitude, type))
    return np.where(total_magnitude + bound <= largest(type), bound, np.inf)


def product_bound(result: Any, total_of: Callable[[Callable[[Any], Array]], Array], count: int, type: Type) -> Array:
    """How far a product can be off. `total_of(f)` adds up `f` of its factors."""

    def exponents(factors: Any) -> Array:
        sizes = magnitude(factors)
        return np.asarray(np.log2(np.where(sizes > 0, sizes, 1.0)))

    highest = total_of(lambda factors: np.maximum(exponents(factors), 0))
    lowest = total_of(lambda factors: np.minimum(exponents(factors), 0))
    stays_normal = (highest < np.log2(largest(type))) & (lowest > np.log2(tiniest(type) / epsilon(type)))
    return np.where(stays_normal, ulps(count / 2 + 1, result, type) * (magnitude(result) > 0), np.inf)
