"""The three transforms of Winograd's F(m, r), which evaluates polynomials at m + r - 1 points.

Those are 0, pairs of points ±p, and infinity if their number is even. The two points of a pair share the sums of the
even and of the odd terms, so no transform is a dense product.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import arith
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.passes.schedule.winograd import Line, Method

_PAIRS = ((1.0,), (0.625, 1.5), (0.5, 1.0, 2.0))
"""The powers of these are exact in f32, and close to 1."""


def transformed_weights(method: Method, weights: Array) -> Array:
    """From the taps along each axis x channels x filters to points x channels x filters. Each element rounds once."""
    if method.folds:
        weights = _folded(method, weights)
    matrix = reduce(np.kron, map(_weight_matrix, method.lines))
    with np.errstate(all="ignore"):
        flat = matrix @ weights.reshape(matrix.shape[1], -1).astype(np.float64)
        return flat.astype(np.float32).reshape(-1, method.channels, method.filters)


def _folded(method: Method, weights: Array) -> Array:
    """The places within a stride come after all the taps, and so ahead of the channels."""
    pairs = [(line.taps, fold) for line, fold in zip(method.lines, method.folds, strict=True)]
    zeros = [(0, taps * fold - size) for (taps, fold), size in zip(pairs, weights.shape, strict=False)]
    split = np.pad(weights, [*zeros, (0, 0), (0, 0)]).reshape(*(size for pair in pairs for size in pair), -1)
    return split.transpose(*range(0, split.ndim - 1, 2), *range(1, split.ndim, 2), -1)


def _weight_matrix(line: Line) -> Array:
    """points x taps"""
    rows = []
    for phase, count in zip(line.phases, line.phase_points, strict=True):
        taps = np.eye(line.taps)[phase]
        if len(taps) == 1:
            rows += [taps[0]] * count
            continue
        points = [0.0, *(sign * point for point in _pairs(count) for sign in (1, -1))]
        scales = [math.prod(point - other for other in points if other != point) for point in points]
        rows += [*(np.vander(points, len(taps), increasing=True) / np.c_[scales] @ taps), taps[-1]][:count]
    return np.array(rows)


def _pairs(points: int) -> Sequence[float]:
    return _PAIRS[(points - 3) // 2]


class Formulas:
    """A patch or a tile is a list of its elements, in row-major order. A phase of one tap needs no transform."""

    def __init__(self, method: Method, builder: Builder) -> None:
        self.lines, self.builder = method.lines, builder

    def of_patch(self, patch: Sequence[Value]) -> list[Value]:
        return self._along_each_axis(self._evaluated, [line.span for line in self.lines], patch)

    def of_products(self, products: Sequence[Value]) -> list[Value]:
        return self._along_each_axis(self._interpolated, [line.points for line in self.lines], products)

    def _along_each_axis(
        self, transform: Callable[[Line, Sequence[Value]], list[Value]], lengths: Sequence[int], box: Sequence[Value]
    ) -> list[Value]:
        """Each step takes the first axis, and makes it the last."""
        for line, length in zip(self.lines, lengths, strict=True):
            pitch = len(box) // length
            box = [value for first in range(pitch) for value in transform(line, box[first::pitch])]
        return list(box)

    def _evaluated(self, line: Line, pixels: Sequence[Value]) -> list[Value]:
        phases = (pixels[phase] for phase in line.phases)
        return [value for each in phases for value in (each if len(each) == line.tile else self._at_points(each))]

    def _interpolated(self, line: Line, products: Sequence[Value]) -> list[Value]:
        phases = []
        for count in line.phase_points:
            own, products = products[:count], products[count:]
            phases.append([[(1.0, each)] for each in own] if count == line.tile else self._terms(own, line.tile))
        return [self._sum(term for terms in pixel for term in terms) for pixel in zip(*phases, strict=True)]

    def _at_points(self, pixels: Sequence[Value]) -> list[Value]:
        pairs = _pairs(len(pixels))
        whole = _vanishing_at(pairs)
        values = [self._sum(zip(whole, pixels[::2], strict=True))]
        for point in pairs:
            rest = _vanishing_at([other for other in pairs if other != point])
            even, odd = (self._sum(zip(rest, pixels[first::2], strict=False)) for first in (2, 1))
            values += [self._sum([(1, even), (sign * point, odd)]) for sign in (1, -1)]
        if len(values) < len(pixels):
            values.append(self._sum(zip(whole, pixels[1::2], strict=True)))
        return values

    def _terms(self, products: Sequence[Value], tile: int) -> list[list[tuple[float, Value]]]:
        """What each result of one phase is the sum of."""
        points, pairs = _pairs(len(products)), list(zip(products[1::2], products[2::2], strict=False))
        halves = [[self._sum([(1, plus), (sign, minus)]) for plus, minus in pairs] for sign in (1, -1)]
        terms = [
            [(point**power, half) for point, half in zip(points, halves[power % 2], strict=True)]
            for power in range(tile)
        ]
        terms[0].append((1, products[0]))
        if len(products) % 2 == 0:
            terms[-1].append((1, products[-1]))
        return terms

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
