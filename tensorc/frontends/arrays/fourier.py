"""Discrete Fourier transforms in O(n log n), for a length of any factors, whether or not it is static.

Signals are held as batch, plane and samples, where the planes are the real and perhaps the imaginary parts. Each factor
of the length is one product with a small table, in Stockham's order, which needs no shuffle at the end. A length with a
large prime factor becomes a convolution of a longer one, as Bluestein showed.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tensorc.frontends.arrays.arrays import Array, Position, Read, generate, generate_several, loop_nest
from tensorc.frontends.arrays.control import cond, while_loop
from tensorc.frontends.arrays.dtypes import F32, F64, I64, DType, is_float
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.functions import cos, sin, where
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.products import contract
from tensorc.frontends.arrays.reshaping import move_axis, reshape
from tensorc.frontends.arrays.scalars import Scalar, scalar
from tensorc.frontends.arrays.sizes import (
    Condition,
    Dim,
    as_dim,
    axis_of,
    ceil_div,
    checked_size,
    clamp_size,
    is_one,
    max_size,
    min_size,
    product,
    require,
    surely,
)
from tensorc.frontends.arrays.slicing import Run, concatenate, pad, part, pick, split, stack
from tensorc.ir.affine import dim

_LARGEST_RADIX = 32
"""A larger table costs more than the pass that it saves."""
_LONGEST_DIRECT = 64
"""Up to this static length, one table does it all."""


def dft(
    real: Array, imag: Array | None, axis: int, length: Dim, *, is_inverse: bool = False, is_onesided: bool = False
) -> tuple[Array, Array]:
    """The real and imaginary parts of the transform. Neither direction divides by the length.

    The signal is cut to `length`, or padded with zeros. One side is the first `length // 2 + 1` frequencies. As in
    NumPy, f32 is transformed in f64, and narrower floats in f32. The caller scales the result and rounds it once.
    """
    if not is_float(real.dtype):
        raise BuildError(f"a Fourier transform takes floats, but has {real}")
    axis, length = axis_of(axis, real.rank), as_dim(length)
    require((length > 0) & (length < 1 << 31), "the length of a Fourier transform must be from 1 to 2^31 - 1")
    planes = [_fitted(move_axis(each, axis, -1), length) for each in (real, imag) if each is not None]
    outer, bins = planes[0].shape[:-1], length // 2 + 1 if is_onesided else length
    x = stack([reshape(plane, [product(outer), length]) for plane in planes], 1).astype(
        F32 if real.dtype.width < F32.width else F64
    )
    sign = 1 if is_inverse else -1
    (spectrum,) = cond(
        _has_small_factors(x.graph, length),
        lambda: [_by_factors(x, sign, bins)],
        lambda: [_by_convolution(x, sign, bins)],
    )
    first, second = (move_axis(reshape(pick(spectrum, 1, plane), [*outer, bins]), -1, axis) for plane in (0, 1))
    return first, second


def inverse_real_dft(real: Array, imag: Array, axis: int, length: Dim) -> Array:
    """The real signal of this length that has this one side of a spectrum, times the length."""
    axis, length = axis_of(axis, real.rank), checked_size(length, "the length of a Fourier transform")
    sides = [_fitted(move_axis(each, axis, -1), length // 2 + 1) for each in (real, imag)]

    def mirrored(position: Position) -> tuple[Scalar, Scalar]:
        frequency = position[-1]
        re, im = (side.at(*position[:-1], min_size(frequency, length - frequency)) for side in sides)
        return re, where(2 * frequency > length, -im, im)

    whole = generate_several(real.graph, [*sides[0].shape[:-1], length], mirrored)
    return move_axis(dft(whole[0], whole[1], -1, length, is_inverse=True)[0], -1, axis)


def _fitted(x: Array, length: Dim) -> Array:
    """Cuts or pads the last axis."""
    kept = min_size(x.shape[-1], length)
    return pad(part(x, {-1: Run(0, kept)}), [*[(0, 0)] * (x.rank - 1), (0, length - kept)])


def _repeat(graph: Graph, state: Sequence[Any], test: Callable[..., Condition], step: Callable[..., Any]) -> list[Any]:
    """A loop that is unrolled for as long as its test is a constant. The state is arrays and sizes."""
    while surely(holds := test(*state)):
        state = step(*state)
    if not isinstance(holds, Scalar) or holds.number is not None:
        return list(state)

    def carried(items: Sequence[Any]) -> list[Any]:
        return [scalar(graph, item, I64) if isinstance(item, int) else item for item in items]

    return while_loop(graph, carried(state), test, lambda *items: carried(step(*items)))


def _radix(graph: Graph, length: Dim) -> Dim:
    """The largest divisor that makes a stage, which is 1 if there is none."""
    if isinstance(length, int) and length <= _LONGEST_DIRECT:
        return length
    (found,) = _repeat(graph, [_LARGEST_RADIX], lambda radix: length % radix != 0, lambda radix: [radix - 1])
    require((found > 0) & (found <= _LARGEST_RADIX), "a length has no divisor")
    return as_dim(found)


def _has_small_factors(graph: Graph, length: Dim) -> Condition:
    def step(rest: Dim, _: Dim) -> list[Dim]:
        radix = _radix(graph, rest)
        return [rest // radix, radix]

    rest, _ = _repeat(graph, [length, 0], lambda rest, radix: (rest > 1) & (radix != 1), step)
    return as_dim(rest) == 1


def _root(numerator: Scalar, denominator: Dim, sign: int, dtype: DType) -> tuple[Scalar, Scalar]:
    """The point at this fraction of a turn around the unit circle. It is rounded once, and exact on the axes."""
    within = numerator % denominator
    quarters = (8 * within + denominator) // (2 * denominator)
    rest = (4 * within - quarters * denominator).astype(F64) / scalar(within.graph, denominator, F64) * (math.pi / 2)
    x, y = cos(rest).astype(dtype), sin(rest).astype(dtype)
    x, y = where(quarters & 1 == 1, -y, x), where(quarters & 1 == 1, x, y)
    x, y = (where(quarters & 2 == 2, -each, each) for each in (x, y))
    return x, y * sign


def _times(x: Array, factors: Sequence[Array], axes: Sequence[int]) -> Array:
    """The complex product with real and imaginary factors that lie along some axes."""
    planes = [Read(x, [dim(0), plane, *map(dim, range(2, x.rank))]) for plane in range(int(x.shape[1]))]

    def element(position: Position, c: Scalar, s: Scalar, re: Scalar, im: Scalar | None = None) -> Scalar:
        is_real = position[1] == 0
        first = re * where(is_real, c, s)
        return first if im is None else first + im * where(is_real, -s, c)

    reads = [*(Read(factor, list(map(dim, axes))) for factor in factors), *planes]
    return loop_nest(x.graph, [x.shape[0], 2, *x.shape[2:]], reads, element)[0]


def _stage(roots: Sequence[Array], bins: Dim, x: Array, done: Dim, left: Dim) -> list[Any]:
    """`x` is `left` samples of `done` interleaved signals. This moves a factor from the one count to the other."""
    graph, (batch, planes, length), radix = x.graph, x.shape, _radix(x.graph, left)
    left, done = checked_size(left // radix), checked_size(done)
    outputs = ceil_div(bins, done) if is_one(left) else radix

    def root(power: Scalar) -> list[Scalar]:
        return [each.at(clamp_size(power, 0, length - 1)) for each in roots]

    def entry(position: Position) -> Scalar:
        source_plane, sample, plane, frequency = position
        c, s = root(sample * frequency % radix * left * done)
        return where(plane == source_plane, c, where(plane == 0, -s, s))

    table = generate(graph, [planes, radix, 2, outputs], entry)
    y = contract([(reshape(x, [batch, planes, radix, left, done]), "bcpjk"), (table, "cpdq")], "bdjqk")
    if is_one(left):
        return [reshape(y, [batch, 2, outputs * done]), length, 1]
    twiddles = generate_several(graph, [left, radix], lambda at: root(at[0] * at[1] * done))
    return [reshape(_times(y, twiddles, [2, 3]), [batch, 2, length]), done * radix, left]


def _by_factors(x: Array, sign: int, bins: Dim) -> Array:
    length = x.shape[2]
    stage = partial(_stage, generate_several(x.graph, [length], lambda at: _root(at[0], length, sign, x.dtype)), bins)
    # The first stage stands apart, since it may take one plane, and has its lanes along another axis.
    spectrum, _, _ = _repeat(x.graph, stage(x, 1, length), lambda *state: state[2] > 1, stage)
    return part(spectrum, {2: Run(0, bins)})


def _by_convolution(x: Array, sign: int, bins: Dim) -> Array:
    """Since 2jk = j^2 + k^2 - (k - j)^2, the transform is a convolution with a chirp, between two products with it."""
    graph, (batch, _, length) = x.graph, x.shape
    least = length + bins - 1
    (unit,) = _repeat(graph, [1], lambda unit: unit * _LARGEST_RADIX < least, lambda unit: [unit * 2])
    longer = checked_size(max_size(ceil_div(least, unit) * unit, max_size(length, bins)))
    chirp = generate_several(graph, [length], lambda at: _root(at[0] * at[0], 2 * length, sign, x.dtype))

    def kernel(position: Position) -> Scalar:
        _, plane, index = position
        distance = clamp_size(where(index < bins, index, longer - index), 0, length - 1)
        return where(plane == 0, chirp[0].at(distance), -chirp[1].at(distance)) / scalar(graph, longer, x.dtype)

    # The kernel is transformed as one more signal of the batch.
    signals = [_fitted(_times(x, chirp, [2]), longer), generate(graph, [1, 2, longer], kernel)]
    spectra, response = split(_by_factors(concatenate(signals, 0), -1, longer), 0, [batch, 1])
    convolved = _by_factors(_times(spectra, [pick(pick(response, 0, 0), 0, plane) for plane in (0, 1)], [2]), 1, bins)
    return _times(convolved, [part(each, {0: Run(0, bins)}) for each in chirp], [2])
