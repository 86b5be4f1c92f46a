"""Reads an array between its elements: along whole axes to resize it, or at the points of a grid.

A coordinate is a float, which is `i` at the middle of element `i`. Positions and weights are worked out in tables.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from tensorc.analysis.integers.prover import LARGEST_SIZE
from tensorc.frontends.arrays.arrays import (
    Array,
    Position,
    Read,
    elementwise,
    generate,
    generate_several,
    loop_nest,
)
from tensorc.frontends.arrays.control import cond
from tensorc.frontends.arrays.dtypes import (
    BOOL,
    F32,
    F64,
    I64,
    DType,
    finite_range,
    is_float,
    is_integer,
    working_dtype,
)
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.functions import ceil, clip, floor, maximum, round_even, where
from tensorc.frontends.arrays.reductions import reduce
from tensorc.frontends.arrays.reshaping import broadcast_to, reshape, unsqueeze, with_shape
from tensorc.frontends.arrays.scalars import Scalar, scalar
from tensorc.frontends.arrays.sizes import Condition, Dim, checked_size, ir_size, min_size, require, surely
from tensorc.frontends.arrays.slicing import pick
from tensorc.ir.affine import dim

_MOST_UNROLLED_TAPS = 16
"""More terms for each element than this become a reduction."""


class Filter(NamedTuple):
    """The weight of an element by its distance from a point, which is 0 from `radius` on."""

    radius: int
    weight: Callable[[Scalar], Scalar]


LINEAR = Filter(1, lambda distance: maximum(1 - distance, 0))


def cubic(a: float = -0.75) -> Filter:
    """Keys' cubic convolution, whose slope at a distance of 1 is `a`."""

    def weight(distance: Scalar) -> Scalar:
        near = (distance - 1) * (((a + 2) * distance - 1) * distance - 1)
        far = a * (distance - 1) * (distance - 2) * (distance - 2)
        return where(distance >= 2, 0, where(distance > 1, far, near))

    return Filter(2, weight)


class Resampling(NamedTuple):
    """How one axis is resized."""

    length: Dim
    source: Callable[[Scalar], Scalar]
    """The coordinate that a position of the result reads. For `resize_nearest` it is a whole number, of any dtype."""
    stretch: Scalar | None = None
    """How many times wider the filter is, against aliasing. It is a float of at least 1."""
    is_identity: Condition = False
    """Where this holds, the axis stays as it is."""


class Taps(NamedTuple):
    """For each tap and then each point, a position along an axis and its weight. A weight of 0 hides the element."""

    positions: Array
    weights: Array


def _require_something_to_read(size: Dim, count: Dim) -> None:
    # As an inequality, this proves in each loop over `count` that clamped positions are inside.
    require(count <= min_size(size, 1) * LARGEST_SIZE, "an empty axis can't be resampled")


def whole_factor(size: Dim, length: Dim) -> int | None:
    """The constant by which `length` is known to be a multiple of `size`."""
    graph = next((each.graph for each in (size, length) if isinstance(each, Scalar)), None)
    if graph is None:
        return int(length) // int(size) if size and length and not length % size else None
    quotient = graph.facts.of(ir_size(length)).divided_by(graph.facts.of(ir_size(size)))
    return quotient.number if quotient is not None and quotient.number else None


def repeat_elements(x: Array, factors: Mapping[int, Dim]) -> Array:
    """`numpy.repeat` along some axes, as a broadcast. That is the quick way to resize by whole factors."""
    pairs = [(size, checked_size(factors.get(axis, 1))) for axis, size in enumerate(x.shape)]
    spread = broadcast_to(unsqueeze(x, *range(1, 2 * x.rank, 2)), [size for pair in pairs for size in pair])
    return reshape(spread, [size * factor for size, factor in pairs])


def resize_nearest(x: Array, axes: Mapping[int, Resampling]) -> Array:
    """Sources outside an axis are clamped to it."""
    shape = [checked_size(axes[axis].length) if axis in axes else size for axis, size in enumerate(x.shape)]

    def table(axis: int, how: Resampling) -> Read:
        _require_something_to_read(x.shape[axis], shape[axis])
        sources = generate(
            x.graph, [shape[axis]], lambda at: where(how.is_identity, at[0], how.source(at[0]).astype(I64))
        )
        return Read(sources, [dim(axis)])

    def element(position: Position, *sources: Scalar) -> Scalar:
        found = {axis: clip(source, 0, x.shape[axis] - 1) for axis, source in zip(axes, sources, strict=True)}
        return x.at(*(found[axis] if axis in found else position[axis] for axis in range(x.rank)))

    return loop_nest(x.graph, shape, [table(*pair) for pair in axes.items()], element)[0] if axes else x


def resize(x: Array, axes: Mapping[int, Resampling], filter: Filter, *, excludes_outside: bool = False) -> Array:
    """Filters one axis after another, or all at once if that reads less.

    Beyond an end lies the last element, unless that is excluded. Integers are rounded to the nearest of their dtype.
    """

    def cost(axis: int) -> tuple[bool, int]:
        # Only the last axis needs gathers, so it takes its turn when the array is likely to be smallest.
        size, length = x.shape[axis], axes[axis].length
        shrinks = surely(length <= size) or (isinstance(length, int) and not isinstance(size, int))
        return not shrinks, axis if shrinks else -axis

    def step(y: Array, axis: int, how: Resampling) -> Array:
        def filtered() -> list[Array]:
            _require_something_to_read(y.shape[axis], checked_size(how.length))
            taps = _axis_taps(y, axis, how, filter, excludes_outside)
            shape = [*y.shape[:axis], how.length, *y.shape[axis + 1 :]]
            return [weighted_sum(y, shape, {axis: taps})]

        (result,) = cond(how.is_identity, lambda: [y], filtered)
        return with_shape(result, [*y.shape[:axis], how.length, *y.shape[axis + 1 :]])

    result = x.astype(blending_dtype(x.dtype))
    if _skips_elements(x, axes, filter):
        shape = [axes[axis].length if axis in axes else size for axis, size in enumerate(x.shape)]
        taps = {axis: _axis_taps(result, axis, how, filter, excludes_outside) for axis, how in axes.items()}
        return _rounded_to(weighted_sum(result, shape, taps), x.dtype)
    for axis in sorted(axes, key=cost):
        result = step(result, axis, axes[axis])
    return _rounded_to(result, x.dtype) if axes else x


def _skips_elements(x: Array, axes: Mapping[int, Resampling], filter: Filter) -> bool:
    """Whether the taps of different points never meet, so that a pass along one axis would mostly work in vain."""
    return len(axes) > 1 and all(
        how.stretch is None and surely(how.length > 0) and surely(2 * filter.radius * how.length < x.shape[axis])
        for axis, how in axes.items()
    )


def blending_dtype(dtype: DType) -> DType:
    """The float in which elements are weighted."""
    if not is_float(dtype) and not is_integer(dtype):
        raise BuildError(f"elements of the type {dtype} can't be interpolated")
    return working_dtype(dtype) if is_float(dtype) else F32 if dtype.width <= 16 else F64


def _rounded_to(x: Array, dtype: DType) -> Array:
    if is_float(dtype):
        return x.astype(dtype)
    return elementwise(lambda element: clip(round_even(element), *finite_range(dtype)).astype(dtype), x)


def _axis_taps(x: Array, axis: int, how: Resampling, filter: Filter, excludes_outside: bool) -> Taps:
    reach = filter.radius if how.stretch is None else checked_size(ceil(how.stretch * filter.radius).astype(I64))

    def tap(position: Position) -> tuple[Scalar, Scalar]:
        coordinate = how.source(position[1])
        below, offset = floor(coordinate), position[0] + (1 - reach)
        index, distance = below.astype(I64) + offset, abs(coordinate - below - offset.astype(coordinate.dtype))
        weight = filter.weight(distance if how.stretch is None else distance / how.stretch.astype(distance.dtype))
        if excludes_outside:
            weight = where((index >= 0) & (index < x.shape[axis]), weight, 0)
        return index, weight.astype(x.dtype)

    positions, weights = generate_several(x.graph, [2 * reach, how.length], tap)
    if excludes_outside or how.stretch is not None:
        weights = elementwise(
            lambda weight, total: weight / where(total == 0, 1, total), weights, reduce("sum", weights, [0])
        )
    return Taps(positions, weights)


def weighted_sum(
    x: Array, shape: Sequence[Dim], taps: Mapping[int, Taps], point_axes: Sequence[int] | None = None
) -> Array:
    """Sums over all combinations of the taps along some axes of `x`. Positions outside an axis are clamped to it.

    `point_axes` are the axes of the result along which the points lie: by default, each axis has its own points. Any
    other axis of `x` keeps its place.
    """
    counts = [each.weights.shape[0] for each in taps.values()]
    tables = [(each, [*map(dim, point_axes or [axis])]) for axis, each in taps.items()]

    def term(position: Position, *entries: Scalar) -> Scalar:
        found = {axis: clip(index, 0, x.shape[axis] - 1) for axis, index in zip(taps, entries[::2], strict=True)}
        weight = math.prod(entries[3::2], start=entries[1])
        element = x.at(*(found[axis] if axis in found else position[axis] for axis in range(x.rank)))
        return where(weight == 0, 0, weight * element.astype(weight.dtype))

    if not all(isinstance(count, int) for count in counts) or math.prod(counts) > _MOST_UNROLLED_TAPS:
        reads = [
            Read(table, [dim(loop), *points])
            for loop, (each, points) in enumerate(tables, len(shape))
            for table in each
        ]
        start = scalar(x.graph, 0, reads[1].array.dtype)
        return loop_nest(
            x.graph, [*shape, *counts], reads, lambda at, *xs: xs[-1] + term(at, *xs[:-1]), range(len(shape)), [start]
        )[0]

    def unrolled(position: Position, *entries: Scalar) -> Scalar:
        pairs = zip(entries[::2], entries[1::2], strict=True)
        choices = [list(itertools.islice(pairs, int(count))) for count in counts]
        first, *others = (term(position, *itertools.chain(*chosen)) for chosen in itertools.product(*choices))
        return sum(others, first)

    reads = [
        Read(table, [tap, *points]) for each, points in tables for tap in range(each.weights.shape[0]) for table in each
    ]
    return loop_nest(x.graph, shape, reads, unrolled)[0]


Padding = Literal["zeros", "border", "reflection"]


def sample_grid(
    x: Array, grid: Array, filter: Filter | None, padding: Padding, *, aligns_corners: bool, rounds_first: bool = False
) -> Array:
    """`torch.nn.functional.grid_sample`, for any rank. No filter means the nearest element, and of two the even one.

    A point outside is reflected and then rounded, unless it `rounds_first`.
    """
    if x.rank < 3 or grid.rank != x.rank or not is_float(grid.dtype):
        raise BuildError(
            f"{x} can't be sampled at the grid {grid}: both need one rank of 3 or more, and the grid floats"
        )
    grid = with_shape(
        grid, [x.shape[0], *grid.shape[1:-1], x.rank - 2], "the sizes of a grid and those that its image needs"
    )
    grid, shape = grid.astype(working_dtype(grid.dtype)), [*x.shape[:2], *grid.shape[1:-1]]
    point_axes, coordinates = [0, *range(2, x.rank)], {}
    for axis in range(2, x.rank):
        _require_something_to_read(x.shape[axis], shape[axis])
        size, unit = scalar(x.graph, x.shape[axis], grid.dtype), pick(grid, -1, x.rank - 1 - axis)
        coordinates[axis] = (unit + 1) / 2 * (size - 1) if aligns_corners else ((unit + 1) * size - 1) / 2

    def padded(coordinate: Scalar, axis: int) -> Scalar:
        size = scalar(x.graph, x.shape[axis], coordinate.dtype)
        if padding != "reflection":
            return coordinate
        return _reflected(coordinate, 0, size - 1) if aligns_corners else _reflected(coordinate, -0.5, size)

    if filter is not None:
        dtype = blending_dtype(x.dtype)
        taps = {
            axis: point_taps(each, x.shape[axis], filter, dtype, padding == "zeros", partial(padded, axis=axis))
            for axis, each in coordinates.items()
        }
        return _rounded_to(weighted_sum(x, shape, taps, point_axes), x.dtype)

    def nearest(axis: int) -> Read:
        def index(coordinate: Scalar) -> Scalar:
            return round_even(padded(round_even(coordinate) if rounds_first else coordinate, axis)).astype(I64)

        return Read(elementwise(index, coordinates[axis]), [dim(loop) for loop in point_axes])

    def element(position: Position, *indices: Scalar) -> Scalar:
        clamped = [clip(index, 0, size - 1) for index, size in zip(indices, x.shape[2:], strict=True)]
        is_inside = math.prod((a == b for a, b in zip(indices, clamped, strict=True)), start=scalar(x.graph, 1, BOOL))
        found = x.at(*position[:2], *clamped)
        return where(is_inside, found, 0) if padding == "zeros" else found

    return loop_nest(x.graph, shape, [nearest(axis) for axis in coordinates], element)[0]


def _reflected(coordinate: Scalar, low: float, span: Scalar) -> Scalar:
    """Folds the line at `low` and at `low + span`, over and over."""
    distance, period = abs(coordinate - low), 2 * span
    rest = distance - floor(distance / period) * period
    return where(span == 0, 0, where(rest > span, period - rest, rest) + low)


def point_taps(
    coordinates: Array,
    size: Dim,
    filter: Filter,
    dtype: DType,
    is_zero_outside: bool,
    moved: Callable[[Scalar], Scalar] = lambda whole: whole,
) -> Taps:
    """The taps around each coordinate along an axis of this size. `moved` gives the element that stands at a tap."""

    def tap(position: Position, coordinate: Scalar) -> tuple[Scalar, Scalar]:
        # An infinity becomes a whole number, so that its weights are no NaN.
        coordinate = clip(coordinate, -LARGEST_SIZE, LARGEST_SIZE)
        below, offset = floor(coordinate), (position[0] + (1 - filter.radius)).astype(coordinate.dtype)
        index, weight = moved(below + offset).astype(I64), filter.weight(abs(coordinate - below - offset))
        return index, (where((index >= 0) & (index < size), weight, 0) if is_zero_outside else weight).astype(dtype)

    return Taps(*generate_several(coordinates.graph, [2 * filter.radius, *coordinates.shape], tap, coordinates))


def affine_grid(theta: Array, sizes: Sequence[Dim], *, aligns_corners: bool) -> Array:
    """The grid of these spatial sizes, from -1 to 1 along each, after each of a batch of affine maps."""
    rank, dtype = len(sizes), working_dtype(theta.dtype)
    theta = with_shape(
        theta, [*theta.shape[:1], rank, rank + 1], "the sizes of affine maps and those that their grid needs"
    )
    shape = [theta.shape[0], *map(checked_size, sizes), rank]

    def element(position: Position, *row: Scalar) -> Scalar:
        total = row[-1].astype(dtype)
        for factor, index, size in zip(row, position[rank:0:-1], sizes[::-1], strict=False):
            steps = scalar(theta.graph, size - aligns_corners, dtype)
            total += factor.astype(dtype) * where(steps == 0, -1, (2 * index + 1 - size).astype(dtype) / steps)
        return total.astype(theta.dtype)

    reads = [Read(theta, [dim(0), dim(rank + 1), column]) for column in range(rank + 1)]
    return loop_nest(theta.graph, shape, reads, element)[0]
