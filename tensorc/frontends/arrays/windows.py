"""Convolutions and pools, over the last axes of an array."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tensorc.frontends.arrays.arrays import Array, Position, Read, elementwise, generate, loop_nest
from tensorc.frontends.arrays.creation import full
from tensorc.frontends.arrays.dtypes import I64, DType, working_dtype
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.functions import clip, isnan, maximum, minimum, where
from tensorc.frontends.arrays.products import sum_of_products
from tensorc.frontends.arrays.reductions import COMBINERS, Kind, identity
from tensorc.frontends.arrays.reshaping import flatten, split_axis, squeeze, transpose, with_shape
from tensorc.frontends.arrays.scalars import Number, Scalar, scalar
from tensorc.frontends.arrays.sizes import (
    Dim,
    as_dim,
    ceil_div,
    checked_size,
    choose,
    is_one,
    max_size,
    product,
    require,
    same_size,
    surely,
)
from tensorc.frontends.arrays.slicing import Run, flip, pad, updated
from tensorc.ir.affine import AffineExpr, dim


@dataclass(frozen=True)
class Slide:
    """How a window moves along one axis."""

    taps: Dim
    stride: int = 1
    dilation: int = 1
    low: Dim = 0
    high: Dim = 0
    rounds_up: bool = False
    """Whether a last window may reach past the padding, if it starts before that."""

    def __post_init__(self) -> None:
        if not 0 < min(self.stride, self.dilation) <= max(self.stride, self.dilation) < 1 << 31:
            raise BuildError(
                f"a stride and a dilation must be from 1 to 2^31, but are {self.stride} and {self.dilation}"
            )
        require(self.taps > 0, "a window is empty")

    @property
    def span(self) -> Dim:
        return (self.taps - 1) * self.dilation + 1

    def count(self, size: Dim) -> Dim:
        """The number of windows along an axis."""
        room = self.low + size + self.high - self.span + (self.stride - 1) * self.rounds_up
        require(room >= 0, "a window is larger than its padded input")
        count = room // self.stride + 1
        return checked_size(
            choose((count - 1) * self.stride >= self.low + size, count - 1, count) if self.rounds_up else count
        )

    def padded_to_same(self, size: Dim, *, is_extra_low: bool = False) -> Slide:
        """With the least padding that gives a window for each stride."""
        total = max_size((ceil_div(size, self.stride) - 1) * self.stride + self.span - size, 0)
        low = as_dim((total + is_extra_low) // 2)
        return replace(self, low=low, high=as_dim(total - low))

    def index(self, window: int, tap: int) -> AffineExpr:
        """The position in the padded axis, for these two loops."""
        return dim(window) * self.stride + dim(tap) * self.dilation


def _padded(x: Array, slides: Sequence[Slide], value: Scalar | Number) -> tuple[Array, list[Dim]]:
    """The array that the windows read, and their number along each axis."""
    if len(slides) > x.rank:
        raise BuildError(f"{x} has too few axes for windows along {len(slides)}")
    outer = x.rank - len(slides)
    counts = [slide.count(size) for slide, size in zip(slides, x.shape[outer:], strict=True)]
    widths: list[tuple[Dim, Dim]] = [(0, 0)] * outer
    for slide, size, count in zip(slides, x.shape[outer:], counts, strict=True):
        reach = (count - 1) * slide.stride + slide.span - slide.low - size
        widths.append((slide.low, max_size(slide.high, reach) if slide.rounds_up else slide.high))
    return pad(x, widths, value), counts


def convolve(
    x: Array,
    filters: Array,
    slides: Sequence[Slide],
    groups: int = 1,
    dtype: DType | None = None,
    padding: Scalar | Number = 0,
) -> Array:
    """`x` is batch, channels and image, and `filters` results, a group's channels and taps. `dtype` is the result's."""
    spatial = len(slides)
    if x.rank != spatial + 2 or filters.rank != x.rank or groups < 1:
        raise BuildError(f"{x} and {filters} don't fit a convolution along {spatial} axes in {groups} groups")
    filters = with_shape(
        filters, [*filters.shape[:2], *(slide.taps for slide in slides)], "a filter's and a window's sizes"
    )
    results, depth, *taps = filters.shape
    channels = same_size(x.shape[1], depth * groups, "the channels of an image and of its filters")
    require(results % groups == 0, f"the filters {filters} don't make {groups} groups")
    image, counts = _padded(with_shape(x, [x.shape[0], channels, *x.shape[2:]]), slides, padding)

    def build(image: Array, filters: Array, outer: Sequence[Dim], inner: Sequence[Dim], shared: int) -> Array:
        """The loops are the batch, `outer`, the windows, `inner` and the taps. Both share some of `outer`."""
        first_window = 1 + len(outer)
        first_inner = first_window + spatial
        first_tap = first_inner + len(inner)
        depths = [dim(loop) for loop in range(first_inner, first_tap)]
        places = [slide.index(first_window + at, first_tap + at) for at, slide in enumerate(slides)]
        image_read = Read(image, [*map(dim, range(1 + shared)), *depths, *places])
        filter_read = Read(
            filters, [*map(dim, range(1, first_window)), *depths, *map(dim, range(first_tap, first_tap + spatial))]
        )
        extents = [x.shape[0], *outer, *counts, *inner, *taps]
        return sum_of_products(extents, [image_read, filter_read], range(first_inner), dtype)

    if groups == 1:
        return build(image, filters, [results], [depth], 0)
    if is_one(depth) and surely(results == groups):
        return build(image, squeeze(filters, 1), [groups], [], 1)
    each = results // groups
    grouped = build(
        split_axis(image, 1, [groups, depth]), split_axis(filters, 0, [groups, each]), [groups, each], [depth], 1
    )
    return flatten(grouped, 1, 3)


def convolve_transposed(
    x: Array, filters: Array, slides: Sequence[Slide], groups: int = 1, dtype: DType | None = None
) -> Array:
    """`filters` is channels, results of a group, and taps. A slide's pads are cut off the result, or if negative added.

    This convolves the image spread out with zeros, which `split-transposed-convolutions` then never multiplies.
    """
    if x.rank != len(slides) + 2 or filters.rank != x.rank or groups < 1:
        raise BuildError(f"{x} and {filters} don't fit a convolution along {len(slides)} axes in {groups} groups")
    runs, plain, shape = {}, [], list(x.shape[:2])
    for axis, slide in enumerate(slides, 2):
        require(x.shape[axis] > 0, "the image of a transposed convolution is empty")
        before, after = slide.span - 1 - slide.low, slide.span - 1 - slide.high
        low, high = max_size(before, 0), max_size(after, 0)
        runs[axis] = Run(low, x.shape[axis], slide.stride)
        shape.append(low + (x.shape[axis] - 1) * slide.stride + 1 + high)
        plain.append(Slide(slide.taps, 1, slide.dilation, before - low, after - high))
    spread = updated(full(x.graph, shape, 0, x.dtype), runs, x)
    turned = split_axis(flip(filters, *range(2, x.rank)), 0, [groups, -1])
    return convolve(spread, flatten(transpose(turned, [0, 2, 1, *range(3, turned.rank)]), 0, 2), plain, groups, dtype)


def _over_windows(x: Array, slides: Sequence[Slide], padding: Scalar | Number) -> tuple[list[Dim], Read]:
    """Loops over the outer axes, the windows and the taps, and how they read `x`."""
    padded, counts = _padded(x, slides, padding)
    outer = x.rank - len(slides)
    places = [slide.index(outer + at, x.rank + at) for at, slide in enumerate(slides)]
    extents = [*x.shape[:outer], *counts, *(slide.taps for slide in slides)]
    return extents, Read(padded, [*map(dim, range(outer)), *places])


def sliding_windows(x: Array, slides: Sequence[Slide], padding: Scalar | Number = 0) -> Array:
    """The elements of each window. The result has the outer axes, then those of the windows, then those of the taps."""
    extents, read = _over_windows(x, slides, padding)
    return loop_nest(x.graph, extents, [read], lambda _, element: element)[0]


def pool(kind: Kind, x: Array, slides: Sequence[Slide]) -> Array:
    """Sums and products come in the working dtype."""
    working = x.dtype if kind in ("max", "min") else working_dtype(x.dtype)
    extents, read = _over_windows(x, slides, identity(kind, x.dtype))
    start, combine = scalar(x.graph, identity(kind, x.dtype), working), COMBINERS[kind]
    return loop_nest(
        x.graph, extents, [read], lambda _, e, total: combine(total, e.astype(working)), range(x.rank), [start]
    )[0]


def average_pool(x: Array, slides: Sequence[Slide], *, counts_padding: bool) -> Array:
    """Taps beyond the padding never count."""
    total = pool("sum", x, slides)
    outer = x.rank - len(slides)
    is_padded = not all(surely(slide.low == 0) and surely(slide.high == 0) for slide in slides)
    divisors: Array | Scalar = scalar(x.graph, product(slide.taps for slide in slides), total.dtype)

    def count(position: Position) -> Scalar:
        taps = scalar(x.graph, 1, I64)
        for slide, size, window in zip(slides, x.shape[outer:], position, strict=True):
            edges = (0, slide.low + size + slide.high) if counts_padding else (slide.low, slide.low + size)
            ahead = ((edge - window * slide.stride + slide.dilation - 1) // slide.dilation for edge in edges)
            skipped, reached = (clip(steps, 0, slide.taps) for steps in ahead)
            taps *= reached - skipped
        return taps.astype(total.dtype)

    if any(slide.rounds_up for slide in slides) or (is_padded and not counts_padding):
        divisors = generate(x.graph, total.shape[outer:], count)
    return elementwise(lambda sum, taps: (sum / taps).astype(x.dtype), total, divisors)


def positions_of_maxima(
    x: Array, slides: Sequence[Slide], maxima: Array, nan: Literal["first", "last"] = "first"
) -> Array:
    """Where in the pooled axes, counted in row-major order, each window's first maximum lies."""
    extents, read = _over_windows(x, slides, identity("max", x.dtype))
    outer, nowhere = x.rank - len(slides), scalar(x.graph, identity("min", I64), I64)

    def step(position: Position, element: Scalar, largest: Scalar, found: Scalar) -> Scalar:
        is_found, flat = (element == largest) | isnan(element), scalar(x.graph, 0, I64)
        for at, slide in enumerate(slides):
            size = x.shape[outer + at]
            index = position[outer + at] * slide.stride + position[x.rank + at] * slide.dilation - slide.low
            is_found, flat = is_found & (index >= 0) & (index < size), flat * size + index
        return minimum(found, where(is_found, where(isnan(element), ~flat, flat) if nan == "last" else flat, nowhere))

    reads = [read, Read(maxima, [dim(axis) for axis in range(x.rank)])]
    (least,) = loop_nest(x.graph, extents, reads, step, range(x.rank), [nowhere])
    return elementwise(lambda found: maximum(found, ~found), least) if nan == "last" else least
