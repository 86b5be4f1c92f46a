"""Sorts, and the ops that rank, search or count elements."""

from __future__ import annotations

import operator
from collections.abc import Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports


@imports("sort", ignoring="stable", lifts_scalars=True)
def _sort(x: ar.Array, dim: int, descending: bool) -> Sequence[ar.Array]:
    return ar.sort(x, dim, descending=descending)


@imports("topk", ignoring="sorted", lifts_scalars=True)
def _top_k(x: ar.Array, k: ar.Dim, dim: int, largest: bool) -> Sequence[ar.Array]:
    return ar.top_k(x, k, dim, largest=largest)


def _ranked_at(ranked: ar.Ranked, places: ar.Array, axis: int, keepdim: bool) -> list[ar.Array]:
    found = [ar.take_along_axis(each, places, axis, wraps=False) for each in ranked]
    return found if keepdim else [ar.squeeze(each, axis) for each in found]


@imports("kthvalue", lifts_scalars=True)
def _kth_value(x: ar.Array, k: ar.Dim, dim: int, keepdim: bool) -> list[ar.Array]:
    ar.require((k >= 1) & (k <= x.shape[dim]), f"k is outside axis {dim} of {x}")
    found = [ar.pick(each, dim, k - 1) for each in ar.sort(x, dim)]
    return [ar.unsqueeze(each, dim) for each in found] if keepdim else found


@imports("median.dim", "nanmedian.dim", lifts_scalars=True)
def _median_along(call: Call, x: ar.Array, dim: int, keepdim: bool) -> list[ar.Array]:
    """The lower of two in the middle. The NaNs are sorted last, and `median` gives the first of them."""
    size = x.shape[dim]
    ar.require(size > 0, f"axis {dim} of {x} is empty, so it has no median")

    def place(numbers: ar.Scalar) -> ar.Scalar:
        middle = ar.maximum(numbers - 1, 0) // 2
        return middle if call.name == "nanmedian" else ar.where(numbers < size, numbers, middle)

    counts = ar.reduce("sum", (~ar.isnan(x)).astype(ar.I64), [dim], keepdims=True)
    return _ranked_at(ar.sort(x, dim), ar.elementwise(place, counts), dim, keepdim)


@imports("median", "nanmedian")
def _median(call: Call, x: ar.Array) -> ar.Array:
    flat = ar.flatten(x)
    if ar.is_float(x.dtype) and not ar.surely(x.size > 0):
        flat = ar.pad(flat, [(0, ar.max_size(1 - x.size, 0))], float("nan"))
    return _median_along(call, flat, 0, False)[0]


def _starts_run(x: ar.Array, axis: int) -> ar.Array:
    """Whether each element differs from the one before it."""
    widths = [(1, -1) if at == ar.axis_of(axis, x.rank) else (0, 0) for at in range(x.rank)]
    return ar.generate(x.graph, x.shape, lambda at, e, before: (at[axis] == 0) | (e != before), x, ar.pad(x, widths))


@imports("mode", lifts_scalars=True)
def _mode(x: ar.Array, dim: int, keepdim: bool) -> list[ar.Array]:
    """The least of the most frequent elements, and its last position."""
    ranked = ar.sort(x, dim)
    starts = ar.generate(
        x.graph, x.shape, lambda at, is_new: ar.where(is_new, at[dim], 0), _starts_run(ranked.values, dim)
    )
    lengths = ar.generate(x.graph, x.shape, lambda at, start: at[dim] - start, ar.accumulate("max", starts, dim))
    return _ranked_at(ranked, ar.arg_extremum("max", lengths, dim, keepdims=True)[1], dim, keepdim)


@imports("_unique", "_unique2", "unique_dim", "unique_consecutive", "unique_dim_consecutive", ignoring="sorted")
def _unique(
    call: Call, x: ar.Array, return_inverse: bool, return_counts: bool = False, dim: int | None = None
) -> list[ar.Array]:
    """Along an axis, eager gives the inverse and the counts even if they aren't asked for."""
    source, axis = (ar.flatten(x), 0) if dim is None else (x, dim)
    firsts, inverse, counts = (ar.runs if "consecutive" in call.name else ar.distinct)(source, axis, joins_nans=False)
    values, nothing = ar.take(source, firsts, axis, wraps=False), ar.full(x.graph, [0], 0, ar.I64)
    if dim is None:
        inverse, counts = (
            ar.reshape(inverse, x.shape) if return_inverse else nothing,
            counts if return_counts else nothing,
        )
    return [values, inverse, counts][: len(call.expected)]


def _places_among(edges: ar.Array, x: ar.Array, is_right: bool) -> ar.Array:
    """Searches the last axis of `edges`, which is one vector or has a row for each row of `x`. A NaN goes last."""
    is_past = operator.gt if is_right else operator.ge

    def element(at: ar.Position, value: ar.Scalar) -> ar.Scalar:
        row = at[: edges.rank - 1]
        return ar.bisect(x.graph, edges.shape[-1], lambda place: ~is_past(edges.at(*row, place), value))

    return ar.generate(x.graph, x.shape, element, x)


@imports("searchsorted", ignoring="out_int32")
def _search_sorted(
    call: Call, sorted_sequence: ar.Array, x: ar.Operand, right: bool, side: str | None, sorter: ar.Array | None
) -> ar.Array:
    dtype = call.promoted("sorted_sequence", "x")
    edges = sorted_sequence if sorter is None else ar.take_along_axis(sorted_sequence, sorter, -1, wraps=False)
    values = x.astype(dtype) if isinstance(x, ar.Array) else ar.full(call.graph, [], x, dtype)
    return _places_among(edges.astype(dtype), values, right or side == "right").astype(call.dtype)


@imports("bucketize.Tensor", ignoring="out_int32")
def _bucketize(call: Call, x: ar.Array, boundaries: ar.Array, right: bool) -> ar.Array:
    dtype = call.promoted("x", "boundaries")
    return _places_among(boundaries.astype(dtype), x.astype(dtype), right).astype(call.dtype)


@imports("repeat_interleave.Tensor")
def _repeat_interleave(call: Call, repeats: ar.Array, output_size: ar.Dim | None) -> ar.Array:
    def checked(count: ar.Scalar) -> ar.Scalar:
        ar.require(count >= 0, "a number of repeats is negative")
        return count.astype(ar.I64)

    counts = ar.elementwise(checked, repeats)
    total = ar.checked_size(ar.reduce("sum", counts).item())
    if output_size is not None:
        total = ar.same_size(output_size, total, "output_size and the sum of the repeats")
    return _places_among(ar.accumulate("sum", counts, 0), ar.iota(call.graph, total), True).astype(call.dtype)


@imports("bincount")
def _bincount(call: Call, x: ar.Array, weights: ar.Array | None, minlength: ar.Dim) -> ar.Array:
    size = ar.max_size(ar.reduce("max", x.astype(ar.I64)).item() + 1, minlength)
    ones = ar.full(x.graph, [], 1, call.dtype) if weights is None else weights.astype(call.dtype)
    return ar.scatter(ar.full(x.graph, [size], 0, call.dtype), [x], ones, operator.add, wraps=False)


@imports("histc")
def _histogram(x: ar.Array, bins: int, min: float, max: float) -> ar.Array:
    graph, values = x.graph, ar.flatten(x)
    low, high = (ar.scalar(graph, bound, x.dtype) for bound in (min, max))
    if min == max and not ar.surely(x.size == 0):
        low, high = (ar.reduce(kind, values).item() for kind in ("min", "max"))
        ar.require(~ar.isnan(high - low) & ~ar.isinf(low) & ~ar.isinf(high), "a histogram's range is not finite")
    low, high = ar.where(low == high, low - 1, low), ar.where(low == high, high + 1, high)

    def bin_of(value: ar.Scalar) -> ar.Scalar:
        place = ar.minimum(((value - low) * bins / (high - low)).astype(ar.I64), bins - 1)
        return ar.where((value >= low) & (value <= high), place, bins)

    zeros, one = ar.full(graph, [bins + 1], 0, ar.I64), ar.full(graph, [], 1, ar.I64)
    counts = ar.scatter(zeros, [ar.elementwise(bin_of, values)], one, operator.add, wraps=False)
    return ar.slice_axis(counts, 0, 0, bins).astype(x.dtype)
