"""Parts of tensors, and tensors that are joined or padded."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports


@imports("slice")
def _slice(x: ar.Array, dim: int, start: ar.Dim | None, end: ar.Dim | None, step: ar.Dim) -> ar.Array:
    return ar.slice_axis(x, dim, start, end, step)


@imports("select")
def _select(x: ar.Array, dim: int, index: ar.Dim) -> ar.Array:
    return ar.pick(x, dim, index)


@imports("slice_scatter")
def _slice_scatter(
    x: ar.Array, src: ar.Array, dim: int, start: ar.Dim | None, end: ar.Dim | None, step: ar.Dim
) -> ar.Array:
    return ar.updated(x, {dim: ar.python_run(x.shape[dim], start, end, step)}, src.astype(x.dtype))


@imports("select_scatter")
def _select_scatter(x: ar.Array, src: ar.Array, dim: int, index: ar.Dim) -> ar.Array:
    place = ar.checked_index(ar.scalar(x.graph, index, ar.I64), x.shape[dim], f"axis {dim} of {x}")
    return ar.updated(x, {dim: ar.Run(ar.as_dim(place), 1)}, ar.unsqueeze(src.astype(x.dtype), dim))


@imports("split", "split_with_sizes", "chunk", ignoring="split_size split_sizes chunks")
@imports("unsafe_split", "unsafe_split_with_sizes", "unsafe_chunk", ignoring="split_size split_sizes chunks")
def _split(call: Call, x: ar.Array, dim: int) -> list[ar.Array]:
    return ar.split(x, dim, [call.shape_of(at)[dim] for at in range(len(call.expected))])


@imports("unbind")
def _unbind(call: Call, x: ar.Array, dim: int) -> list[ar.Array]:
    ar.same_size(x.shape[dim], len(call.expected), "the size of an axis and the number of its parts")
    return [ar.pick(x, dim, at) for at in range(len(call.expected))]


@imports("cat")
def _cat(call: Call, tensors: Sequence[ar.Array], dim: int) -> ar.Array:
    # An empty vector may be joined to a tensor of any shape.
    parts = [x.astype(call.dtype) for x in tensors if x.static_shape != (0,)]
    return ar.concatenate(parts, dim) if parts else call.zeros(0)


@imports("stack")
def _stack(call: Call, tensors: Sequence[ar.Array], dim: int) -> ar.Array:
    return ar.stack([x.astype(call.dtype) for x in tensors], dim)


@imports("flip")
def _flip(x: ar.Array, dims: Sequence[int]) -> ar.Array:
    return ar.flip(x, *dims) if x.rank else x


@imports("roll")
def _roll(x: ar.Array, shifts: Sequence[ar.Dim], dims: Sequence[int]) -> ar.Array:
    if not dims or not x.rank:
        return ar.reshape(_roll(ar.flatten(x), shifts[:1], [0]), x.shape)
    for shift, axis in zip(shifts, dims, strict=True):
        size = x.shape[axis]
        moved = ar.checked_size(shift % ar.max_size(size, 1))
        kept, wrapped = ar.split(x, axis, [size - moved, moved])
        x = ar.with_shape(ar.concatenate([wrapped, kept], axis), x.shape)
    return x


def _diagonal(x: ar.Array, offset: int, dim1: int, dim2: int) -> tuple[list[int], tuple[int, int], ar.Dim]:
    """An order of the axes that ends in the two, and where along those the diagonal starts, and its length."""
    rows, columns = ar.axes_of([dim1, dim2], x.rank)
    starts = max(-offset, 0), max(offset, 0)
    length = ar.max_size(ar.min_size(x.shape[rows] - starts[0], x.shape[columns] - starts[1]), 0)
    return [*(axis for axis in range(x.rank) if axis not in (rows, columns)), rows, columns], starts, length


@imports("diagonal")
def _take_diagonal(x: ar.Array, offset: int, dim1: int, dim2: int) -> ar.Array:
    order, (row, column), length = _diagonal(x, offset, dim1, dim2)
    y = ar.transpose(x, order)
    return ar.generate(x.graph, [*y.shape[:-2], length], lambda at: y.at(*at[:-1], at[-1] + row, at[-1] + column))


@imports("diagonal_scatter")
def _diagonal_scatter(x: ar.Array, src: ar.Array, offset: int, dim1: int, dim2: int) -> ar.Array:
    order, starts, length = _diagonal(x, offset, dim1, dim2)
    places = [*[None] * (x.rank - 2), *(ar.iota(x.graph, length) + start for start in starts)]
    return ar.transpose(
        ar.scatter(ar.transpose(x, order), places, src.astype(x.dtype)), map(order.index, range(x.rank))
    )


@imports("unfold")
def _unfold(x: ar.Array, dimension: int, size: int, step: int) -> ar.Array:
    if not x.rank:
        return ar.slice_axis(ar.unsqueeze(x, 0), 0, 0, size)
    axis = ar.axis_of(dimension, x.rank)
    if not size:
        return ar.undefined(x.graph, [*x.shape[:axis], x.shape[axis] // step + 1, *x.shape[axis + 1 :], 0], x.dtype)
    return ar.move_axis(ar.sliding_windows(ar.move_axis(x, axis, -1), [ar.Slide(size, step)]), -2, axis)


def _widths(x: ar.Array, pads: Sequence[ar.Dim]) -> list[tuple[ar.Dim, ar.Dim]]:
    """PyTorch lists the last axis first."""
    pairs = list(zip(pads[::2], pads[1::2], strict=True))
    return [*[(0, 0)] * (x.rank - len(pairs)), *reversed(pairs)]


@imports("constant_pad_nd")
def _constant_pad(x: ar.Array, pad: Sequence[ar.Dim], value: ar.Scalar | ar.Number) -> ar.Array:
    return ar.pad(x, _widths(x, pad), value)


@imports(*(f"{mode}_pad{rank}d" for mode in ("reflection", "replication") for rank in (1, 2, 3)))
def _pad_from_inside(call: Call, x: ar.Array, padding: Sequence[ar.Dim]) -> ar.Array:
    mode: Literal["reflect", "edge"] = "reflect" if call.name.startswith("reflection") else "edge"
    widths = _widths(x, padding)
    if mode == "reflect":
        for size, width in zip(reversed(x.shape), map(ar.max_size, padding[::2], padding[1::2]), strict=False):
            ar.require(width < size, "a reflecting pad must be narrower than its axis")
    return ar.pad_from_inside(x, widths, mode)
