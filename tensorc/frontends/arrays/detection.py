"""What detectors need: suppression of overlapping boxes, pools over regions, and deformable convolutions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from tensorc.frontends.arrays.arrays import Array, Position, Read, elementwise, generate, generate_several, loop_nest
from tensorc.frontends.arrays.control import for_loop, while_loop, with_element
from tensorc.frontends.arrays.creation import undefined
from tensorc.frontends.arrays.dtypes import BOOL, I64, working_dtype
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.functions import ceil, clip, floor, maximum, minimum, round_away, where
from tensorc.frontends.arrays.indexing import checked_index, take
from tensorc.frontends.arrays.ordering import sort
from tensorc.frontends.arrays.products import contract
from tensorc.frontends.arrays.reductions import COMBINERS, Kind, identity
from tensorc.frontends.arrays.resampling import LINEAR, point_taps, weighted_sum
from tensorc.frontends.arrays.reshaping import flatten, move_axis, reshape, unsqueeze, with_shape
from tensorc.frontends.arrays.scalars import Scalar, scalar
from tensorc.frontends.arrays.sizes import Dim, checked_size, clamp_size, product, require
from tensorc.frontends.arrays.slicing import Run, part, pick, updated
from tensorc.frontends.arrays.windows import Slide
from tensorc.ir.affine import dim


def suppress_overlaps(boxes: Array, scores: Array, threshold: Scalar | float, most: Dim) -> Array:
    """The positions of up to `most` boxes, best first, none of which overlaps a better one by more than the threshold.

    A box is its two least coordinates and then its two greatest. The overlap is the intersection over the union.
    """
    graph, (count,) = boxes.graph, scores.shape
    order = sort(scores, 0, descending=True).indices
    ranked = take(boxes, order, 0).astype(working_dtype(boxes.dtype))
    zero, limit = scalar(graph, 0, I64), scalar(graph, threshold, ranked.dtype)

    def visit(rank: Scalar, kept: Array, found: Scalar) -> list[Array | Scalar]:
        box = [ranked.at(rank, corner) for corner in range(4)]

        def compare(other: Scalar, _: Scalar) -> list[Scalar]:
            better = kept.at(other)
            return [other + 1, ~_overlap_exceeds(box, [ranked.at(better, corner) for corner in range(4)], limit)]

        _, is_clear = while_loop(
            graph, [zero, scalar(graph, True, BOOL)], lambda other, is_clear: (other < found) & is_clear, compare
        )
        return [rank + 1, with_element(kept, [found], rank), found + is_clear.astype(I64)]

    start: list[Array | Scalar] = [zero, undefined(graph, [count], I64), zero]
    _, kept, found = while_loop(graph, start, lambda rank, _, found: (rank < count) & (found < most), visit)
    return take(order, part(kept, {0: Run(0, clamp_size(found, 0, count))}), 0)


def _overlap_exceeds(a: Sequence[Scalar], b: Sequence[Scalar], limit: Scalar) -> Scalar:
    height, width = (
        where(a[axis + 2] < b[axis + 2], a[axis + 2], b[axis + 2]) - where(a[axis] > b[axis], a[axis], b[axis])
        for axis in (0, 1)
    )
    first, second = ((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b))
    shared = height * width
    return (height > 0) & (width > 0) & (shared / (first + second - shared) > limit)


Reader = Callable[[Scalar, Scalar, Scalar], Scalar]
"""The element of a region's image at a row, a column and a channel. The row and the column are clamped."""


def _pool_regions(
    x: Array, regions: Array, images: Array, bins: Sequence[int], pool: Callable[[Reader, list[list[Scalar]]], Array]
) -> Array:
    """`pool(read, ends)` gives the rows, columns and channels for a region with these ends along each of the two axes.

    Regions differ in size, so they take turns. The channels go last, where they fill vectors without gathers.
    """
    if x.rank != 4 or regions.rank != 2 or len(bins) != 2 or min(bins) < 1:
        raise BuildError(f"{x} must be images, {regions} a list of regions, and {list(bins)} two positive sizes")
    graph, (batch, channels, height, width), count = x.graph, x.shape, regions.shape[0]
    regions = with_shape(regions, [count, 4], "the number of a region's coordinates and 4")
    images = with_shape(images, [count], "the numbers of regions and of their images")
    require((height > 0) & (width > 0), "the images are empty")
    working, moved = working_dtype(x.dtype), move_axis(x, 1, -1)
    pixels = Array(graph, moved.value, moved.shape, x.dtype)

    def visit(index: Scalar, results: Array) -> list[Array]:
        image = checked_index(images.at(index), batch, "the batch of images", wraps=False)

        def read(row: Scalar, column: Scalar, channel: Scalar) -> Scalar:
            return pixels.at(image, clip(row, 0, height - 1), clip(column, 0, width - 1), channel).astype(working)

        ends = [[regions.at(index, corner).astype(working) for corner in pair] for pair in ((1, 3), (0, 2))]
        pooled = move_axis(pool(read, ends).astype(x.dtype), -1, 0)
        return [updated(results, {0: Run(index, 1)}, unsqueeze(pooled, 0))]

    result: Array = for_loop(graph, 0, count, [undefined(graph, [count, channels, *bins], x.dtype)], visit)[0]
    return result


def _over_bins(
    kind: Kind, shape: Sequence[Dim], tables: Sequence[Sequence[Array]], term: Callable[..., Scalar]
) -> Array:
    """Combines `term(channel, *entries)`. The tables of rows and then those of columns are indexed by tap and bin."""
    graph, taps = tables[0][0].graph, [each[0].shape[0] for each in tables]
    reads = [Read(table, [dim(3 + axis), dim(axis)]) for axis, each in enumerate(tables) for table in each]
    start = scalar(graph, identity(kind, tables[0][-1].dtype), tables[0][-1].dtype)

    def step(position: Position, *entries: Scalar) -> Scalar:
        return COMBINERS[kind](entries[-1], term(position[2], *entries[:-1]))

    return loop_nest(graph, [*shape, *taps], reads, step, range(3), [start])[0]


def align_regions(
    x: Array,
    regions: Array,
    images: Array,
    bins: Sequence[int],
    *,
    scale: float,
    samples: int,
    is_aligned: bool,
    kind: Literal["sum", "max"] = "sum",
) -> Array:
    """RoIAlign: the mean of a square of `samples` in each bin, or with 0 of about one for each pixel.

    A region is left, top, right and bottom. As ONNX has it, `max` is over the weighted pixels around all samples.
    """

    def tables(ends: Sequence[Scalar], count: int, size: Dim) -> list[Array]:
        start, stop = (end * scale - 0.5 * is_aligned for end in ends)
        span = (stop - start if is_aligned else maximum(stop - start, 1)) / count
        points = samples or checked_size(maximum(ceil(span), 0).astype(I64), "the size of a region")
        limit, divisor = (scalar(x.graph, each, span.dtype) for each in (size, points))

        def tap(position: Position) -> tuple[Scalar, Scalar]:
            point, side, bin = (each.astype(span.dtype) for each in (position[0] >> 1, position[0] & 1, position[1]))
            coordinate = start + bin * span + (point + 0.5) * span / divisor
            inside = clip(coordinate, 0, limit - 1)
            pixel = floor(inside) + side
            weight = where((coordinate < -1) | (coordinate > limit), 0, 1 - abs(inside - pixel))
            return pixel.astype(I64), weight / divisor if kind == "sum" else weight

        return generate_several(x.graph, [2 * points, count], tap)

    def pool(read: Reader, ends: list[list[Scalar]]) -> Array:
        def term(channel: Scalar, row: Scalar, first: Scalar, column: Scalar, second: Scalar) -> Scalar:
            weight = first * second
            return where(weight == 0, 0, weight * read(row, column, channel))

        rows, columns = map(tables, ends, bins, x.shape[2:])
        pooled = _over_bins(kind, [*bins, x.shape[1]], [rows, columns], term)
        return (
            pooled if kind == "sum" else elementwise(lambda e: where(rows[0].size * columns[0].size == 0, 0, e), pooled)
        )

    return _pool_regions(x, regions, images, bins, pool)


def max_pool_regions(x: Array, regions: Array, images: Array, bins: Sequence[int], *, scale: float) -> Array:
    """RoIPool: the maximum of the whole pixels that each bin touches, or 0 where it touches none."""

    def tables(ends: Sequence[Scalar], count: int, size: Dim) -> list[Array]:
        start, last = (round_away(end * scale) for end in ends)
        span, limit = maximum(last - start + 1, 1) / count, scalar(x.graph, size, start.dtype)

        def tap(position: Position) -> tuple[Scalar, Scalar]:
            bin = position[1].astype(span.dtype)
            low, high = (clip(edge + start, 0, limit) for edge in (floor(bin * span), ceil((bin + 1) * span)))
            return minimum(low.astype(I64) + position[0], high.astype(I64) - 1), high - low

        return generate_several(x.graph, [clamp_size((ceil(span) + 1).astype(I64), 1, size), count], tap)

    def pool(read: Reader, ends: list[list[Scalar]]) -> Array:
        def term(channel: Scalar, row: Scalar, height: Scalar, column: Scalar, width: Scalar) -> Scalar:
            return where((height > 0) & (width > 0), read(row, column, channel), 0)

        return _over_bins("max", [*bins, x.shape[1]], list(map(tables, ends, bins, x.shape[2:])), term)

    return _pool_regions(x, regions, images, bins, pool)


def convolve_deformed(
    x: Array,
    filters: Array,
    offsets: Array,
    mask: Array | None,
    slides: Sequence[Slide],
    groups: int,
    offset_groups: int,
) -> Array:
    """A convolution in the working dtype, each of whose taps is moved by an offset and scaled by the mask."""
    spatial, working = len(slides), working_dtype(x.dtype)
    if x.rank != spatial + 2 or filters.rank != x.rank or min(groups, offset_groups) < 1:
        raise BuildError(f"{x} and {filters} don't fit a convolution in {groups} and {offset_groups} groups")
    (batch, channels, *sizes), results, kernel = x.shape, filters.shape[0], [slide.taps for slide in slides]
    require((channels % groups == 0) & (results % groups == 0), f"{x} and {filters} don't make {groups} groups")
    require(channels % offset_groups == 0, f"the channels of {x} don't make {offset_groups} groups of offsets")
    counts, taps = [slide.count(size) for slide, size in zip(slides, sizes, strict=True)], product(kernel)
    filters = with_shape(filters, [results, channels // groups, *kernel], "the sizes that the filters need and have")

    def by_tap(array: Array, each: int, what: str) -> Array:
        array = with_shape(array, [batch, offset_groups * taps * each, *counts], f"the sizes that {what} need and have")
        return reshape(array, [batch, offset_groups, taps, each, *counts]).astype(working)

    def coordinates(axis: int, shifts: Array) -> Array:
        def element(position: Position, shift: Scalar) -> Scalar:
            slide, tap = slides[axis], position[2] // product(kernel[axis + 1 :]) % kernel[axis]
            return (position[3 + axis] * slide.stride + tap * slide.dilation - slide.low).astype(working) + shift

        require(sizes[axis] > 0, "the images are empty")
        return generate(x.graph, shifts.shape, element, shifts)

    moves = by_tap(offsets, spatial, "the offsets")
    reads = {
        3 + axis: point_taps(coordinates(axis, pick(moves, 3, axis)), size, LINEAR, working, True)
        for axis, size in enumerate(sizes)
    }
    outer = [batch, offset_groups, channels // offset_groups]
    columns = weighted_sum(reshape(x, [*outer, *sizes]), [*outer, taps, *counts], reads, [0, 1, *range(3, 4 + spatial)])
    if mask is not None:
        columns *= move_axis(by_tap(mask, 1, "the masks"), 3, 2)
    depth = channels // groups * taps
    left = reshape(filters, [groups, results // groups, depth])
    sums = contract(
        [(left, "gfk"), (reshape(columns, [batch, groups, depth, product(counts)]), "ngkp")], "ngfp", working
    )
    return reshape(flatten(sums, 1, 3), [batch, results, *counts])
