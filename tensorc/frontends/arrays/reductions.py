"""Sums, extrema and moments along axes. Floats narrower than f32 are summed in f32, and rounded once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from tensorc.frontends.arrays import scalars
from tensorc.frontends.arrays.arrays import Array, Operand, Position, aligned, elementwise, loop_nest, stretched
from tensorc.frontends.arrays.creation import from_scalars
from tensorc.frontends.arrays.dtypes import I32, I64, DType, full_range, is_float, working_dtype
from tensorc.frontends.arrays.functions import exp, fmax, isinf, isnan, log, where
from tensorc.frontends.arrays.reshaping import squeeze, unsqueeze
from tensorc.frontends.arrays.scalars import Number, Scalar, scalar
from tensorc.frontends.arrays.sizes import Dim, axes_of, axis_of, broadcast_shapes, product, require, surely

Kind = Literal["sum", "product", "max", "min"]
"""On truth values, `max` is any and `min` is all. An extremum keeps a NaN."""
Axes = Iterable[int] | None
"""None stands for all axes."""

COMBINERS: dict[Kind, Callable[[Scalar, Scalar], Scalar]] = {
    "sum": scalars.add,
    "product": scalars.multiply,
    "max": scalars.greater_of,
    "min": scalars.lesser_of,
}


def identity(kind: Kind, dtype: DType) -> Number:
    least, most = full_range(dtype)
    return {"sum": 0, "product": 1, "max": least, "min": most}[kind]


def fold(step: Callable[..., Scalar], start: Scalar, axes: Axes, *arrays: Array, keepdims: bool = False) -> Array:
    """Goes along `axes` of arrays that are broadcast together. `step(position, total, *elements)` gives the new total.

    To run on vectors and threads, it must end in one sum, product or extremum of the total and something else.
    """
    shape = broadcast_shapes(*(x.shape for x in arrays))
    reduced = axes_of(axes, len(shape))
    kept = [axis for axis in range(len(shape)) if axis not in reduced]
    reads = [aligned(stretched(x, shape), shape) for x in arrays]
    (result,) = loop_nest(start.graph, shape, reads, lambda at, *xs: step(at, xs[-1], *xs[:-1]), kept, [start])
    return unsqueeze(result, *reduced) if keepdims else result


def reduce(kind: Kind, x: Array, axes: Axes = None, *, keepdims: bool = False, dtype: DType | None = None) -> Array:
    """`dtype` is the result's, in which or in f32 the elements are combined. No elements give the identity."""
    dtype = dtype or x.dtype
    working = working_dtype(dtype) if kind in ("sum", "product") else dtype
    start, combine = scalar(x.graph, identity(kind, dtype), working), COMBINERS[kind]
    reduced = axes_of(axes, x.rank)
    if len(reduced) == x.rank and not is_float(dtype) and (listed := x.listed) is not None:
        for element in listed.flat:
            start = combine(element.astype(dtype), start)
        return from_scalars(x.graph, [start], dtype, [1] * x.rank if keepdims else [])
    total = fold(lambda _, total, e: combine(total, e.astype(working)), start, reduced, x, keepdims=keepdims)
    return total.astype(dtype)


def count_along(x: Array, axes: Axes) -> Dim:
    return product(x.shape[axis] for axis in axes_of(axes, x.rank))


def mean(x: Array, axes: Axes = None, *, keepdims: bool = False, dtype: DType | None = None) -> Array:
    """`dtype` is the result's, and must not be an integer."""
    dtype, reduced = dtype or x.dtype, axes_of(axes, x.rank)
    total = reduce("sum", x, reduced, keepdims=keepdims, dtype=working_dtype(dtype))
    count = scalar(x.graph, count_along(x, reduced), total.dtype)
    return elementwise(lambda sum: (sum / count).astype(dtype), total)


def moments(x: Array, axes: Axes, correction: Operand = 0) -> tuple[Array, Array]:
    """The mean and the variance in the working dtype, with the axes kept. The count less `correction` divides."""
    working, reduced = working_dtype(x.dtype), axes_of(axes, x.rank)
    centre = mean(x, reduced, keepdims=True, dtype=working)

    def step(_: Position, total: Scalar, element: Scalar, middle: Scalar) -> Scalar:
        deviation = element.astype(working) - middle
        return total + deviation * deviation

    squares = fold(step, scalar(x.graph, 0, working), reduced, x, centre, keepdims=True)
    count = scalar(x.graph, count_along(x, reduced), working)
    return centre, elementwise(lambda total, less: total / scalars.greater_of(count - less, 0), squares, correction)


def arg_extremum(
    kind: Literal["max", "min"], x: Array, axis: int, *, keepdims: bool = False, last: bool = False
) -> tuple[Array, Array]:
    """The extremum and its first or `last` position. A NaN is the extremum.

    The position comes from a second pass, since one pass that carries both can't be shared among lanes.
    """
    axis = axis_of(axis, x.rank)
    require(x.shape[axis] > 0, f"axis {axis} of {x} is empty, so it has no extremum")
    best = reduce(kind, x, [axis], keepdims=True)
    counted = I32 if surely(x.shape[axis] < 1 << 31) else I64
    search: Kind = "max" if last else "min"
    nowhere = scalar(x.graph, identity(search, counted), counted)

    def step(position: Position, found: Scalar, element: Scalar, extremum: Scalar) -> Scalar:
        is_best = (element == extremum) | isnan(element)
        # A position is an `index`, and a total that is cast to one and back has no combiner that lanes could share.
        place = Scalar(x.graph, position[axis].astype(counted).element)
        return COMBINERS[search](found, where(is_best, place, nowhere))

    index = fold(step, nowhere, [axis], x, best, keepdims=keepdims).astype(I64)
    return best if keepdims else squeeze(best, axis), index


def row_maxima(x: Array, axes: Sequence[int], start: float = -float("inf")) -> Array:
    """What a softmax subtracts. Skipping a NaN is cheaper than keeping it, and it reaches the sum anyway."""
    return fold(lambda _, top, element: fmax(top, element), scalar(x.graph, start, x.dtype), axes, x, keepdims=True)


def softmax(x: Array, *axes: int) -> Array:
    wide = x.astype(working_dtype(x.dtype))
    weights = elementwise(lambda element, top: exp(element - top), wide, row_maxima(wide, axes))
    total = reduce("sum", weights, axes, keepdims=True)
    return elementwise(lambda weight, sum: (weight / sum).astype(x.dtype), weights, total)


def log_softmax(x: Array, *axes: int) -> Array:
    wide = x.astype(working_dtype(x.dtype))
    top = row_maxima(wide, axes)
    total = log(reduce("sum", elementwise(lambda e, m: exp(e - m), wide, top), axes, keepdims=True))
    return elementwise(lambda element, m, sum: (element - m - sum).astype(x.dtype), wide, top, total)


def log_sum_exp(x: Array, axes: Axes = None, *, keepdims: bool = False) -> Array:
    wide, reduced = x.astype(working_dtype(x.dtype)), axes_of(axes, x.rank)
    top = elementwise(lambda m: where(isinf(m), 0, m), row_maxima(wide, reduced))
    total = reduce("sum", elementwise(lambda e, m: exp(e - m), wide, top), reduced, keepdims=True)
    result = elementwise(lambda sum, m: (log(sum) + m).astype(x.dtype), total, top)
    return result if keepdims else squeeze(result, *reduced)
