"""Ops that read or write at positions that the data gives."""

from __future__ import annotations

import operator
from collections.abc import Callable

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports

_REDUCTIONS: dict[str, ar.Combine | None] = {
    "none": None,
    "add": ar.COMBINERS["sum"],
    "mul": ar.COMBINERS["product"],
    "max": ar.COMBINERS["max"],
    "min": ar.COMBINERS["min"],
}


@imports("Gather")
def _gather(node: Node) -> ar.Array:
    return ar.take(node.input(0), node.input(1), node.integer("axis"))


@imports("GatherElements")
def _gather_elements(node: Node) -> ar.Array:
    return ar.take_along_axis(node.input(0), node.input(1), node.integer("axis"))


def _coordinates(indices: ar.Array, most: int) -> list[ar.Array]:
    """An array for each place along the last axis."""
    if not indices.rank:
        raise ar.BuildError("the indices have no axis of coordinates")
    if not isinstance(count := indices.shape[-1], int):
        raise ar.NotConstantError(f"the last size of the indices {indices} decides a rank, so it must be static")
    if not 0 <= count <= most:
        raise ar.BuildError(f"the indices {indices} have {count} coordinates for {most} axes")
    return [ar.pick(indices, -1, at) for at in range(count)]


@imports("GatherND")
def _gather_nd(node: Node) -> ar.Array:
    (x, indices), batch = node.inputs(2), node.integer("batch_dims", 0)
    if not 0 <= batch < min(x.rank, indices.rank):
        raise ar.BuildError(f"{x} and {indices} don't have {batch} axes of batches and more")
    pairs = zip(x.shape[:batch], indices.shape[:batch], strict=True)
    shared = [ar.same_size(*pair, "the batches of data and indices") for pair in pairs]
    positions = [ar.along(ar.iota(node.graph, size), axis, indices.rank - 1) for axis, size in enumerate(shared)]
    return ar.gather(x, [*positions, *_coordinates(indices, x.rank - batch)])


def _scattered(node: Node, x: ar.Array, updates: ar.Array, scatter: Callable[..., ar.Array]) -> ar.Array:
    """`scatter(x, updates, combine)` puts the updates in their places."""
    known = [*_REDUCTIONS, "mean"][: 3 if node.version < 18 else 5 if node.version < 29 else 6]
    if (reduction := node.choice("reduction", known, "none")) != "mean":
        return scatter(x, updates, _REDUCTIONS[reduction])
    wide = ar.F64 if ar.is_float(x.dtype) else ar.U64 if ar.is_unsigned(x.dtype) else ar.I64
    totals = scatter(x.astype(wide), updates.astype(wide), operator.add)
    counts = scatter(*(ar.full(node.graph, each.shape, 1, wide) for each in (x, updates)), operator.add)
    return (totals / counts if ar.is_float(wide) else totals // counts).astype(x.dtype)


@imports("Scatter", "ScatterElements")
def _scatter_elements(node: Node) -> ar.Array:
    (x, indices, updates), axis = node.inputs(3), node.integer("axis")
    updates = ar.with_shape(updates, indices.shape, "the sizes of the indices and the updates")
    return _scattered(
        node, x, updates, lambda old, new, combine: ar.scatter_along_axis(old, indices, new, axis, combine)
    )


@imports("ScatterND")
def _scatter_nd(node: Node) -> ar.Array:
    x, indices, updates = node.inputs(3)
    if indices.rank and not isinstance(indices.shape[-1], int):
        count = x.rank + indices.rank - 1 - updates.rank
        indices = ar.with_shape(indices, [*indices.shape[:-1], ar.checked_size(count)], "the numbers of coordinates")
    coordinates = _coordinates(indices, x.rank)
    shape = [*indices.shape[:-1], *x.shape[len(coordinates) :]]
    updates = ar.with_shape(updates, shape, "the sizes of the updates and of what they update")
    # With no coordinates, each update is of the whole.
    whole = x if coordinates else ar.unsqueeze(x, 0)
    places = coordinates or [ar.full(node.graph, indices.shape[:-1], 0, ar.I64)]
    result = _scattered(node, whole, updates, lambda old, new, combine: ar.scatter(old, places, new, combine))
    return ar.reshape(result, x.shape)


@imports("NonZero")
def _non_zero(node: Node) -> ar.Array:
    x = node.input(0)
    return ar.stack(ar.nonzero(x), 0) if x.rank else ar.undefined(node.graph, [0, ar.flat_nonzero(x).size], ar.I64)


@imports("Compress")
def _compress(node: Node) -> ar.Array:
    (x, condition), axis = node.inputs(2), node.integer("axis", None)
    if condition.rank != 1:
        raise ar.BuildError(f"the condition must be a vector, but is {condition}")
    x, axis = (ar.flatten(x), 0) if axis is None else (x, ar.axis_of(axis, x.rank))
    return ar.take(x, ar.flat_nonzero(ar.slice_axis(condition, 0, 0, x.shape[axis])), axis, wraps=False)


@imports("TopK")
def _top_k(node: Node) -> list[ar.Array]:
    count = node.integer("k") if node.version < 10 else node.input(1).item()
    node.ignore("sorted")  # Any order will do without it.
    return list(ar.top_k(node.input(0), count, node.integer("axis"), largest=node.flag("largest", True)))
