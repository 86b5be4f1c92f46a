"""Parts of arrays, and arrays that are joined or padded."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Literal, NamedTuple

import numpy as np

from tensorc.analysis.integers.prover import LARGEST_SIZE
from tensorc.dialects import tensor
from tensorc.dialects.shaped import Slice
from tensorc.frontends.arrays.arrays import Array, Position, from_listed, generate
from tensorc.frontends.arrays.creation import full, undefined
from tensorc.frontends.arrays.dtypes import is_integer
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.functions import clip, where
from tensorc.frontends.arrays.reshaping import squeeze, unsqueeze, with_shape
from tensorc.frontends.arrays.scalars import Number, Scalar, scalar
from tensorc.frontends.arrays.sizes import (
    Dim,
    as_dim,
    axes_of,
    axis_of,
    ceil_div,
    checked_size,
    choose,
    clamp_size,
    ir_size,
    max_size,
    require,
    same_size,
    surely,
)
from tensorc.frontends.arrays.storage import MOST_LISTED, View, object_array, tensor_type


class Run(NamedTuple):
    """`length` positions along an axis, `step` apart from `start` on. A call checks that they are in range."""

    start: Dim
    length: Dim
    step: Dim = 1


def python_run(size: Dim, start: Dim | None, stop: Dim | None, step: Dim = 1) -> Run:
    """The positions of `[start:stop:step]`: negative ends count from the back, and both are clamped."""
    require(step != 0, "the step of a slice is 0")
    # Longer steps all give one element, and would overflow below.
    step = clamp_size(step, -LARGEST_SIZE, LARGEST_SIZE)
    is_forward = step > 0
    low, high = choose(is_forward, 0, -1), choose(is_forward, size, size - 1)

    def end(given: Dim | None, default: Dim) -> Dim:
        if given is None:
            return default
        given = clamp_size(given, -LARGEST_SIZE - 1, LARGEST_SIZE)
        return clamp_size(choose(given < 0, given + size, given), low, high)

    first, last = end(start, choose(is_forward, low, high)), end(stop, choose(is_forward, high, low))
    span = max_size(choose(is_forward, last - first, first - last), 0)
    return Run(max_size(first, 0), checked_size(ceil_div(span, choose(is_forward, step, -step))), step)


def _is_whole(run: Run, size: Dim) -> bool:
    return surely(run.start == 0) and surely(run.step == 1) and surely(run.length == size)


def _slice(runs: Sequence[Run]) -> Slice:
    return Slice.of(*([ir_size(run[field]) for run in runs] for field in range(3)))


def part(x: Array, runs: Mapping[int, Run]) -> Array:
    """The elements in a run along each of some axes."""
    cut = {axis_of(axis, x.rank): Run(*map(as_dim, run)) for axis, run in runs.items()}
    cut = {axis: run for axis, run in cut.items() if not _is_whole(run, x.shape[axis])}
    if not cut:
        return x
    shape = [cut[axis].length if axis in cut else size for axis, size in enumerate(x.shape)]
    if any(isinstance(size, int) and size == 0 for size in shape):
        # An empty part of a shape stays a list, so that its product is known.
        return full(x.graph, shape, 0, x.dtype) if is_integer(x.dtype) else undefined(x.graph, shape, x.dtype)
    for axis, run in cut.items():
        if all(isinstance(number, int) for number in (*run, x.shape[axis])):
            ends = run.start, run.start + (run.length - 1) * run.step
            require(all(0 <= end < x.shape[axis] for end in ends), f"a slice reaches outside axis {axis} of {x}")
    if all(isinstance(number, int) for run in cut.values() for number in run) and (listed := x.listed) is not None:
        for axis, run in cut.items():
            listed = listed.take(int(run.start) + int(run.step) * np.arange(int(run.length)), axis)
        return from_listed(x.graph, listed, x.dtype)
    source, axes = x.view if all(axis in x.view.axes for axis in cut) else View.whole(x.value)
    runs_of_source = [Run(0, 1) if axis is None else cut.get(axis, Run(0, x.shape[axis])) for axis in axes]
    return Array(
        x.graph, View(x.graph.emit(tensor.ExtractSliceOp(source, _slice(runs_of_source))), axes), shape, x.dtype
    )


def slice_axis(x: Array, axis: int, start: Dim | None, stop: Dim | None, step: Dim = 1) -> Array:
    """`x[start:stop:step]` along one axis, by Python's rules."""
    return part(x, {axis: python_run(x.shape[axis_of(axis, x.rank)], start, stop, step)})


def pick(x: Array, axis: int, index: Dim) -> Array:
    """The elements at one position of an axis, without that axis. A negative position counts from the back."""
    size = x.shape[axis_of(axis, x.rank)]
    index = as_dim(index)
    require(index >= -size, f"an index is outside axis {axis} of {x}")
    require(index < size, f"an index is outside axis {axis} of {x}")
    return squeeze(part(x, {axis: Run(choose(index < 0, index + size, index), 1)}), axis)


def flip(x: Array, *axes: int) -> Array:
    return part(x, {axis: Run(max_size(x.shape[axis] - 1, 0), x.shape[axis], -1) for axis in axes_of(axes, x.rank)})


def split(x: Array, axis: int, sizes: Sequence[Dim]) -> list[Array]:
    parts: list[Array] = []
    sizes = [checked_size(size, "the size of a part") for size in sizes]
    same_size(x.shape[axis_of(axis, x.rank)], sum(sizes), "the size of an axis and the sum of its parts")
    start: Dim = 0
    for size in sizes:
        parts.append(part(x, {axis: Run(start, size)}))
        start += size
    return parts


def updated(x: Array, runs: Mapping[int, Run], new: Array) -> Array:
    """`x` with the part that `runs` gives replaced."""
    _require_one_dtype([x, new])
    cut = {axis_of(axis, x.rank): run for axis, run in runs.items()}
    every = [cut.get(axis, Run(0, size)) for axis, size in enumerate(x.shape)]
    new = with_shape(new, [run.length for run in every], "the sizes of a slice and of what replaces it")
    if all(_is_whole(run, size) for run, size in zip(every, x.shape, strict=True)):
        return new
    if surely(new.size == 0):
        return x
    place = _slice([run._replace(length=size) for run, size in zip(every, new.shape, strict=True)])
    if fault := place.range_fault(tensor_type(x.shape, x.dtype)):
        raise BuildError(f"a slice {fault}")
    return Array(x.graph, x.graph.emit(tensor.InsertSliceOp(new.value, x.value, place)), x.shape, x.dtype)


def _require_one_dtype(arrays: Sequence[Array]) -> None:
    if other := next((x.dtype for x in arrays if x.dtype is not arrays[0].dtype), None):
        raise BuildError(f"the operands must have one element type, but have {arrays[0].dtype} and {other}")


def concatenate(arrays: Sequence[Array], axis: int) -> Array:
    if not arrays or any(x.rank != arrays[0].rank for x in arrays):
        raise BuildError(f"only arrays of one rank can be joined, and these are {list(arrays)}")
    _require_one_dtype(arrays)
    graph, dtype, axis = arrays[0].graph, arrays[0].dtype, axis_of(axis, arrays[0].rank)
    shape = [
        sum(sizes) if at == axis else reduce(lambda a, b: same_size(a, b, f"joined arrays' sizes on axis {at}"), sizes)
        for at, sizes in enumerate(zip(*(x.shape for x in arrays), strict=True))
    ]
    arrays = [with_shape(x, [*shape[:axis], x.shape[axis], *shape[axis + 1 :]]) for x in arrays]
    arrays = [x for x in arrays if not surely(x.shape[axis] == 0)] or arrays[:1]
    if len(arrays) == 1:
        return arrays[0]
    shape[axis] = sum(x.shape[axis] for x in arrays)
    if all(x.static_shape is not None for x in arrays) and math.prod(map(int, shape)) <= MOST_LISTED:
        are_listed = [x.listed is not None for x in arrays]
        # Some of a shape's sizes may come from data, and the others should stay known.
        if all(are_listed) or (any(are_listed) and is_integer(dtype)):
            lists = [object_array(x.items(), [int(size) for size in x.shape]) for x in arrays]
            return from_listed(graph, np.concatenate(lists, axis), dtype)
    op = tensor.ConcatOp.create([[x.value for x in arrays]], [tensor_type(shape, dtype)], axis=axis)
    return Array(graph, graph.emit(op), shape, dtype)


def stack(arrays: Sequence[Array], axis: int) -> Array:
    return concatenate([unsqueeze(x, axis) for x in arrays], axis)


Widths = Sequence[tuple[Dim, Dim]]
"""For each axis, what is added before and after it. A negative width removes elements."""


def _padded_shape(x: Array, widths: Widths) -> list[Dim]:
    if len(widths) != x.rank:
        raise BuildError(f"there are {len(widths)} pairs of pads for {x.rank} axes")
    for width in (width for pair in widths for width in pair if not surely(width <= LARGEST_SIZE << 8)):
        require(width <= LARGEST_SIZE, "a pad is impossibly large")
    for width in (width for pair in widths for width in pair if not surely(width >= -LARGEST_SIZE << 8)):
        require(width >= -LARGEST_SIZE, "a pad is impossibly large")
    return [checked_size(low + size + high, "a padded size") for (low, high), size in zip(widths, x.shape, strict=True)]


def pad(x: Array, widths: Widths, value: Scalar | Number = 0) -> Array:
    shape, element = _padded_shape(x, widths), scalar(x.graph, value, x.dtype)
    if all(surely(width == 0) for pair in widths for width in pair):
        return x
    if surely(x.size == 0) or any(surely(size == 0) for size in shape):
        return full(x.graph, shape, element, x.dtype)
    low, high = ([ir_size(pair[side]) for pair in widths] for side in (0, 1))
    op = tensor.PadOp(x.value, low, high, element.element, tensor_type(shape, x.dtype))
    return Array(x.graph, x.graph.emit(op), shape, x.dtype)


def pad_from_inside(x: Array, widths: Widths, mode: Literal["edge", "reflect", "wrap"]) -> Array:
    """Pads with the array's own elements, as `numpy.pad` does. Negative widths then remove from that."""
    shape = _padded_shape(x, widths)
    padded = [axis for axis, pair in enumerate(widths) if not all(surely(width == 0) for width in pair)]
    for axis in padded:
        require((x.shape[axis] > 0) | (shape[axis] == 0), f"an empty axis can't be padded in the mode '{mode}'")

    def source(axis: int, position: Scalar) -> Scalar:
        size, index = x.shape[axis], position - widths[axis][0]
        if mode == "edge":
            return clip(index, 0, size - 1)
        if mode == "wrap":
            return index % size
        if not all(surely(width < size) for width in widths[axis]):
            index %= max_size(2 * (size - 1), 1)
        index = abs(index)
        return where(index < size, index, 2 * (size - 1) - index)

    def element(position: Position) -> Scalar:
        return x.at(*(source(axis, index) if axis in padded else index for axis, index in enumerate(position)))

    return generate(x.graph, shape, element) if padded else x
