"""The three transforms of Winograd's F(m, 3), which evaluates polynomials at 0, at pairs of points ±p and at infinity.

The two points of a pair share the sums of the even and of the odd terms, so no transform is a dense product.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import arith
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.passes.schedule.winograd import TAPS

_PAIRS = {2: (1.0,), 4: (0.625, 1.5)}
"""By the side of a tile. The powers of these are exact in f32, and closer to 1 than those of the usual 1 and 2."""


class Formulas:
    """A patch or a tile is a list of its elements, row by row."""

    def __init__(self, tile: int, builder: Builder) -> None:
        self.tile, self.side, self.pairs, self.builder = tile, tile + TAPS - 1, _PAIRS[tile], builder

    def of_weights(self, weights: Array) -> Array:
        """From 3 x 3 x channels x filters to points x channels x filters. Each element rounds once."""
        points = [0.0, *(sign * point for point in self.pairs for sign in (1, -1))]
        scales = [math.prod(point - other for other in points if other != point) for point in points]
        line = np.vstack([np.vander(points, TAPS, increasing=True) / np.c_[scales], np.eye(TAPS)[-1]])
        with np.errstate(all="ignore"):
            flat = np.kron(line, line) @ weights.reshape(TAPS * TAPS, -1).astype(np.float64)
            return flat.astype(np.float32).reshape(-1, *weights.shape[2:])

    def of_patch(self, patch: Sequence[Value]) -> list[Value]:
        return self._along_both_axes(self._evaluated, patch)

    def of_products(self, products: Sequence[Value]) -> list[Value]:
        return self._along_both_axes(self._interpolated, products)

    def _along_both_axes(self, line: Callable[[Sequence[Value]], list[Value]], square: Sequence[Value]) -> list[Value]:
        columns = [line(square[column :: self.side]) for column in range(self.side)]
        return [value for row in zip(*columns, strict=True) for value in line(row)]

    def _evaluated(self, line: Sequence[Value]) -> list[Value]:
        whole = _vanishing_at(self.pairs)
        values = [self._sum(zip(whole, line[::2], strict=True))]
        for point in self.pairs:
            rest = _vanishing_at([other for other in self.pairs if other != point])
            even, odd = (self._sum(zip(rest, line[first:-1:2], strict=True)) for first in (2, 1))
            values += [self._sum([(1, even), (sign * point, odd)]) for sign in (1, -1)]
        return [*values, self._sum(zip(whole, line[1::2], strict=True))]

    def _interpolated(self, line: Sequence[Value]) -> list[Value]:
        pairs = list(zip(line[1:-1:2], line[2::2], strict=True))
        halves = [[self._sum([(1, plus), (sign, minus)]) for plus, minus in pairs] for sign in (1, -1)]
        terms = [
            [(point**power, half) for point, half in zip(self.pairs, halves[power % 2], strict=True)]
            for power in range(self.tile)
        ]
        terms[0].append((1, line[0]))
        terms[-1].append((1, line[-1]))
        return list(map(self._sum, terms))

    def _sum(self, terms: Iterable[tuple[float, Value]]) -> Value:
        """Starts from a term that needs no product, so that each of the others is one instruction."""
        first, *others = sorted(terms, key=lambda term: term[0] != 1)
        total = self._scaled(*first)
        for factor, value in others:
            if factor == -1:
                total = self.builder.emit(arith.SubFOp(total, value))
            else:
                total = self._fusible(arith.AddFOp(total, self._scaled(factor, value)))
        return total

    def _scaled(self, factor: float, value: Value) -> Value:
        if factor == 1:
            return value
        return self._fusible(arith.MulFOp(value, arith.constant(self.builder, factor, value.type)))

    def _fusible(self, op: arith.AddFOp | arith.MulFOp) -> Value:
        op.fastmath = frozenset({"contract"})
        return self.builder.emit(op)


def _vanishing_at(pairs: Sequence[float]) -> list[float]:
    """The coefficients of 1, x^2, x^4 and so on in the product of x^2 - p^2."""
    return [float(each) for each in np.polynomial.polynomial.polyfromroots(np.square(pairs))]
