"""The same elements in another shape or order of axes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from tensorc.dialects import tensor
from tensorc.dialects.shaped import collapsed_shape
from tensorc.frontends.arrays.arrays import Array, from_listed, stretched
from tensorc.frontends.arrays.creation import undefined
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.scalars import Scalar
from tensorc.frontends.arrays.sizes import (
    Dim,
    as_dim,
    axes_of,
    axis_of,
    checked_size,
    choose,
    ir_size,
    is_one,
    product,
    quotient_of_products,
    require,
    same_size,
    spell_shape,
    surely,
)
from tensorc.frontends.arrays.storage import MOST_LISTED, View, tensor_type
from tensorc.transforms.input.reshapes import matching_groups


def _rearranged(x: Array, shape: Sequence[Dim], places: Sequence[int | None]) -> Array:
    """A view of `x`, in which each of its axes is the one that `places` gives, or is gone."""
    source, axes = x.view
    return Array(x.graph, View(source, tuple(None if axis is None else places[axis] for axis in axes)), shape, x.dtype)


def transpose(x: Array, order: Iterable[int]) -> Array:
    """Axis `i` of the result is axis `order[i]` of `x`."""
    axes = axes_of(order, x.rank)
    if len(axes) != x.rank:
        raise BuildError(f"the order {axes} must list all {x.rank} axes")
    if axes == sorted(axes):
        return x
    if (listed := x.listed) is not None:
        return from_listed(x.graph, listed.transpose(axes), x.dtype)
    return _rearranged(x, [x.shape[axis] for axis in axes], [axes.index(axis) for axis in range(x.rank)])


def move_axis(x: Array, source: int, destination: int) -> Array:
    order = list(range(x.rank))
    order.insert(axis_of(destination, x.rank), order.pop(axis_of(source, x.rank)))
    return transpose(x, order)


def unsqueeze(x: Array, *axes: int) -> Array:
    """Adds sizes of 1, at these axes of the result."""
    added, sizes = axes_of(axes, x.rank + len(axes)), iter(x.shape)
    return _with_unit_axes(x, [1 if axis in added else next(sizes) for axis in range(x.rank + len(axes))])


def squeeze(x: Array, *axes: int) -> Array:
    """Drops these axes, which must have the size 1."""
    dropped = axes_of(axes, x.rank)
    x = with_shape(x, [1 if axis in dropped else size for axis, size in enumerate(x.shape)], "a squeezed size and 1")
    return _with_unit_axes(x, [size for axis, size in enumerate(x.shape) if axis not in dropped])


def along(vector: Array, axis: int, rank: int) -> Array:
    """A vector, such as one of channels, laid along one axis for broadcasting."""
    if vector.rank != 1:
        raise BuildError(f"an operand must be a vector, but has the shape {spell_shape(vector.shape)}")
    return unsqueeze(vector, *(other for other in range(rank) if other != axis_of(axis, rank)))


def with_shape(x: Array, shape: Sequence[Dim], what: str = "a size and the one that it should have") -> Array:
    """Requires `x` to have this shape, and from then on knows its sizes by these."""
    if len(shape) != x.rank:
        raise BuildError(f"an operand has the shape {spell_shape(x.shape)}, but must have {spell_shape(shape)}")
    sizes = [same_size(*pair, what) for pair in zip(shape, x.shape, strict=True)]
    return x if x.static_shape is not None else _rearranged(x, sizes, range(x.rank))


def _with_unit_axes(x: Array, shape: Sequence[Dim]) -> Array:
    if len(shape) == x.rank and all(is_one(a) == is_one(b) for a, b in zip(shape, x.shape, strict=True)):
        return x if x.static_shape is not None else _rearranged(x, shape, range(x.rank))
    if (listed := x.listed) is not None:
        return from_listed(x.graph, listed.reshape([int(size) for size in shape]), x.dtype)
    places = (axis for axis, size in enumerate(shape) if not is_one(size))
    return _rearranged(x, shape, [None if is_one(size) else next(places) for size in x.shape])


def reshape(x: Array, shape: Sequence[Dim]) -> Array:
    """One size may be -1, for what the others leave. It may take the call to tell which."""
    sizes = _inferred(x, [as_dim(size) for size in shape])
    message = f"the shape {spell_shape(x.shape)} can't be reshaped to {spell_shape(shape)}"
    require(x.size == product(sizes), message)
    # The checks may have shown a size to be 1, and both shapes must agree on which are.
    x, sizes = with_shape(x, x.shape), [as_dim(size) for size in sizes]
    old, new = ([size for size in each if not is_one(size)] for each in (x.shape, sizes))
    if len(old) == len(new) and all(surely(a == b) for a, b in zip(old, new, strict=True)):
        # Of two equal sizes, one may be static while the other is only proven equal to it.
        known = (a if isinstance(a, int) else b for a, b in zip(old, new, strict=True))
        return _with_unit_axes(x, [size if is_one(size) else next(known) for size in sizes])
    if (listed := x.listed) is not None and all(isinstance(size, int) for size in sizes):
        return from_listed(x.graph, listed.reshape([int(size) for size in sizes]), x.dtype)
    if any(isinstance(size, int) and size == 0 for size in (*old, *new)):
        return undefined(x.graph, sizes, x.dtype)
    if not new:
        return _with_unit_axes(with_shape(x, [1] * x.rank), sizes)
    # Without their sizes of 1, most views are plain tensors again.
    return _with_unit_axes(_regrouped(_with_unit_axes(x, old or [1]), new), sizes)


def _inferred(x: Array, sizes: list[Dim]) -> list[Dim]:
    doubtful = [axis for axis, size in enumerate(sizes) if not surely(size != -1)]
    certain = [axis for axis in doubtful if surely(sizes[axis] == -1)]
    if len(certain) > 1:
        raise BuildError(f"the shape {spell_shape(sizes)} has more than one size to infer")
    if certain:
        others = [checked_size(size) for axis, size in enumerate(sizes) if axis not in certain]
        others.insert(certain[0], quotient_of_products(x.shape, others))
        return others
    known = [checked_size(choose(size == -1, 1, size)) for size in sizes]
    if not doubtful:
        return known
    count: Dim = sum(choose(sizes[axis] == -1, 1, 0) for axis in doubtful)
    require((count == 0) | ((count == 1) & (product(known) > 0)), "a shape leaves no one size to infer")
    if surely(product(known) == 0):
        return known
    left = x.size // product(known)
    return [checked_size(choose(size == -1, left, size)) for size in sizes]


def _regrouped(x: Array, sizes: Sequence[Dim]) -> Array:
    """Merges and splits no more axes than it takes."""
    graph, value, type = x.graph, x.value, tensor_type(sizes, x.dtype)
    old, new = ([graph.facts.of(ir_size(size)) for size in shape] for shape in (x.shape, sizes))
    merged, split = matching_groups(graph.facts, old, new)
    if len(merged) < x.rank:
        value = graph.emit(tensor.CollapseShapeOp(value, merged))
    value = tensor.cast(graph, value, type.with_shape(collapsed_shape(type.shape, split)))
    if len(split) < len(sizes):
        value = graph.emit(tensor.ExpandShapeOp(value, split, [ir_size(size) for size in sizes]))
    return Array(graph, value, sizes, x.dtype)


def flatten(x: Array, start: int = 0, stop: int | None = None) -> Array:
    """Merges the axes from `start` up to `stop` into one."""
    stop = x.rank if stop is None else stop
    return reshape(x, [*x.shape[:start], product(x.shape[start:stop]), *x.shape[stop:]])


def split_axis(x: Array, axis: int, sizes: Sequence[Dim]) -> Array:
    """One of the sizes may be -1."""
    axis = axis_of(axis, x.rank)
    given = [size for size in sizes if isinstance(size, Scalar) or size != -1]
    inner = [
        size if isinstance(size, Scalar) or size != -1 else quotient_of_products([x.shape[axis]], given)
        for size in sizes
    ]
    return reshape(x, [*x.shape[:axis], *inner, *x.shape[axis + 1 :]])


def broadcast_to(x: Array, shape: Sequence[Dim]) -> Array:
    shape = [checked_size(size) for size in shape]
    x, added = stretched(x, shape), len(shape) - x.rank
    # The checks that it took to stretch may have settled some sizes.
    shape = [as_dim(size) for size in shape]
    count = product(shape)
    if isinstance(count, int) and 0 < count <= MOST_LISTED and (listed := x.listed) is not None:
        return from_listed(x.graph, np.broadcast_to(listed, [int(size) for size in shape]), x.dtype)
    return _rearranged(x, shape, [None if is_one(size) else added + axis for axis, size in enumerate(x.shape)])


def tile(x: Array, repeats: Sequence[Dim]) -> Array:
    """Repeats the whole array along each axis."""
    if len(repeats) != x.rank:
        raise BuildError(f"there are {len(repeats)} repeats for {x.rank} axes")
    pairs = [(checked_size(count, "a repeat"), size) for count, size in zip(repeats, x.shape, strict=True)]
    spread = broadcast_to(unsqueeze(x, *range(0, 2 * x.rank, 2)), [size for pair in pairs for size in pair])
    return reshape(spread, [count * size for count, size in pairs])
