"""The steps that all normalizations share. Their statistics are in the working dtype, with the axes kept."""

from __future__ import annotations

from tensorc.frontends.arrays.arrays import Array, Position, elementwise, generate
from tensorc.frontends.arrays.dtypes import DType, working_dtype
from tensorc.frontends.arrays.functions import sqrt
from tensorc.frontends.arrays.reductions import Axes, mean
from tensorc.frontends.arrays.scalars import Number, Scalar


def mean_square(x: Array, axes: Axes) -> Array:
    working = working_dtype(x.dtype)
    return mean(elementwise(lambda element: element.astype(working) * element.astype(working), x), axes, keepdims=True)


def inverse_deviation(variance: Array, epsilon: Scalar | Number) -> Array:
    return elementwise(lambda square: 1 / sqrt(square.astype(working_dtype(square.dtype)) + epsilon), variance)


def normalized(
    x: Array,
    centre: Array | None,
    inverse: Array,
    scale: Array | None = None,
    bias: Array | None = None,
    dtype: DType | None = None,
) -> Array:
    """`(x - centre) * inverse * scale + bias`, rounded once to `dtype`, by default that of `x`."""
    working = working_dtype(x.dtype)

    def element(_: Position, value: Scalar, *terms: Scalar) -> Scalar:
        rest, value = (term.astype(working) for term in terms), value.astype(working)
        value = (value if centre is None else value - next(rest)) * next(rest)
        value = value if scale is None else value * next(rest)
        return (value if bias is None else value + next(rest)).astype(dtype or x.dtype)

    return generate(
        x.graph, x.shape, element, x, *(term for term in (centre, inverse, scale, bias) if term is not None)
    )
