"""Random numbers from Philox4x32-10 (Salmon and others, "Parallel random numbers: as easy as 1, 2, 3").

An element is a function of a seed, the number of the draw and its position, so it doesn't depend on tiles or threads.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tensorc.dialects.globals import NEVER_HALF_WRITTEN
from tensorc.dialects.iree import util
from tensorc.frontends.arrays.arrays import Array, Position, generate
from tensorc.frontends.arrays.dtypes import F32, F64, I64, U32, U64, DType, is_float
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.functions import cos, log, sqrt
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.scalars import Scalar, scalar
from tensorc.frontends.arrays.sizes import Dim, checked_size
from tensorc.ir.attributes import UNIT

_DRAWS = "random_draws"
_ROUNDS = 10
_MULTIPLIERS = 0xD2511F53, 0xCD9E8D57
_KEY_STEPS = 0x9E3779B9, 0xBB67AE85


def philox(counter: Sequence[Scalar], key: int) -> list[Scalar]:
    """Four random words for a counter of four, all `U32`, and a key of 64 bits."""
    a, b, c, d = counter
    for round in range(_ROUNDS):
        first, second = (word.astype(U64) * factor for word, factor in zip((a, c), _MULTIPLIERS, strict=True))
        low, high = (
            (half + round * step) & 0xFFFFFFFF for half, step in zip((key, key >> 32), _KEY_STEPS, strict=True)
        )
        a, b, c, d = _upper(second) ^ b ^ low, second.astype(U32), _upper(first) ^ d ^ high, first.astype(U32)
    return [a, b, c, d]


def _upper(x: Scalar) -> Scalar:
    return (x >> 32).astype(U32)


def _fraction(words: Sequence[Scalar], dtype: DType) -> Scalar:
    """From 0 up to 1, in the equal steps that the dtype has just below 1."""
    if dtype is F64:
        return (words[0].astype(U64) << 21 | words[1].astype(U64) >> 11).astype(F64) * 2.0**-53
    return (words[0] >> 8).astype(F32) * 2.0**-24


class Draw(NamedTuple):
    """The source of one array of random numbers. Two arrays from one draw are not independent.

    The arrays are f64 if `dtype` is, and otherwise f32. The caller scales them and rounds once.
    """

    seed: int
    number: Scalar

    def uniform(self, shape: Sequence[Dim], dtype: DType) -> Array:
        """From 0 up to, but never, 1."""
        return self._array(shape, dtype, lambda words: _fraction(words, dtype))

    def normal(self, shape: Sequence[Dim], dtype: DType) -> Array:
        """With the mean 0 and the variance 1, by Box and Muller's formula."""

        def element(words: Sequence[Scalar]) -> Scalar:
            return sqrt(log(1 - _fraction(words[:2], dtype)) * -2) * cos(_fraction(words[2:], dtype) * math.tau)

        return self._array(shape, dtype, element)

    def _array(self, shape: Sequence[Dim], dtype: DType, function: Callable[[Sequence[Scalar]], Scalar]) -> Array:
        if not is_float(dtype):
            raise BuildError(f"random numbers are floats, but the type is {dtype}")
        graph, sizes = self.number.graph, [checked_size(size) for size in shape]

        def element(position: Position) -> Scalar:
            index = scalar(graph, 0, I64)
            for along, size in zip(position, sizes, strict=True):
                index = index * size + along
            halves = [x.astype(U64) for x in (index, self.number)]
            return function(philox([word for x in halves for word in (x.astype(U32), _upper(x))], self.seed))

        return generate(graph, sizes, element)


def next_draw(graph: Graph, seed: int) -> Draw:
    """A draw that differs each time that the program gets here, and from any other, since a global counts them all.

    A program that is loaded again starts the same sequence again.
    """
    counter = util.GlobalOp(sym_name=_DRAWS, type=I64, visibility="private", is_mutable=True)
    graph.variables.setdefault(_DRAWS, counter).attributes[NEVER_HALF_WRITTEN] = UNIT
    number = Scalar(graph, graph.insert(util.GlobalLoadOp.create([], [I64], symbol=_DRAWS)).output, U64)
    graph.insert(util.GlobalStoreOp.create([(number + 1).element], [], symbol=_DRAWS))
    return Draw(seed, number)
