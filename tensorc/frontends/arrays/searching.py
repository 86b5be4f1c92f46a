"""Finds elements in sorted arrays, and the distinct ones in any."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tensorc.frontends.arrays.arrays import Array, Position, generate
from tensorc.frontends.arrays.control import for_loop, while_loop
from tensorc.frontends.arrays.creation import full, iota
from tensorc.frontends.arrays.dtypes import BOOL, I64
from tensorc.frontends.arrays.functions import isnan, where
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.indexing import scatter, take
from tensorc.frontends.arrays.ordering import accumulate, flat_nonzero, sort
from tensorc.frontends.arrays.reductions import fold
from tensorc.frontends.arrays.reshaping import move_axis, reshape
from tensorc.frontends.arrays.scalars import Scalar, scalar
from tensorc.frontends.arrays.sizes import Dim, max_size, product
from tensorc.frontends.arrays.slicing import Run, pad, part, pick


def bisect(graph: Graph, count: Dim, holds: Callable[[Scalar], Scalar]) -> Scalar:
    """How many positions below `count` pass a test, where those that do come first. It works in a body too."""

    def halve(low: Scalar, high: Scalar) -> list[Scalar]:
        middle = low + ((high - low) >> 1)
        passes = holds(middle)
        return [where(passes, middle + 1, low), where(passes, high, middle)]

    found: Scalar = while_loop(graph, [scalar(graph, end, I64) for end in (0, count)], lambda a, b: a < b, halve)[0]
    return found


class Distinct(NamedTuple):
    firsts: Array
    """For each distinct slice, the first position that has it."""
    inverse: Array
    """For each position, which of the distinct slices it has."""
    counts: Array


def _rows(x: Array, axis: int) -> Array:
    slices = move_axis(x, axis, 0)
    return reshape(slices, [slices.shape[0], product(slices.shape[1:])])


def runs(x: Array, axis: int, *, joins_nans: bool = True) -> Distinct:
    """The runs of equal slices across an axis. With `joins_nans`, NaNs are equal."""
    graph, rows = x.graph, _rows(x, axis)
    length = rows.shape[0]

    def differs(position: Position, found: Scalar, element: Scalar) -> Scalar:
        before = rows.at(max_size(position[0] - 1, 0), position[1])
        return found | ((element != before) & ~(isnan(element) & isnan(before) & joins_nans))

    changes = fold(differs, scalar(graph, False, BOOL), [1], rows)
    is_first = generate(graph, [length], lambda position, change: change | (position[0] == 0), changes)
    starts, groups = flat_nonzero(is_first), accumulate("sum", is_first.astype(I64), 0) - 1
    return Distinct(starts, groups, part(pad(starts, [(0, 1)], length), {0: Run(1, starts.shape[0])}) - starts)


def distinct(x: Array, axis: int, *, is_sorted: bool = True, joins_nans: bool = True) -> Distinct:
    """The slices across an axis, in ascending row-major order or else as they first occur."""
    graph, rows = x.graph, _rows(x, axis)
    length, width = rows.shape

    def by_column(trip: Scalar, order: Array) -> list[Array]:
        # Sorts are stable, so the columns may take their turns from the last to the first.
        return [take(order, sort(take(pick(rows, 1, width - 1 - trip), order, 0), 0).indices, 0)]

    (order,) = for_loop(graph, 0, width, [iota(graph, length)], by_column)
    starts, groups, counts = runs(take(rows, order, 0), 0, joins_nans=joins_nans)
    firsts, inverse = take(order, starts, 0), _placed(groups, order)
    if is_sorted:
        return Distinct(firsts, inverse, counts)
    firsts, moves = sort(firsts, 0)
    return Distinct(firsts, take(_placed(iota(graph, moves.shape[0]), moves), inverse, 0), take(counts, moves, 0))


def _placed(values: Array, permutation: Array) -> Array:
    return scatter(full(values.graph, values.shape, 0, values.dtype), [permutation], values)
