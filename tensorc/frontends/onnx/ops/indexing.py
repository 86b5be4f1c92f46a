"""Ops that read or write at positions that the data gives."""

from __future__ import annotations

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
    count = int(indices.shape[-1])
    if not 0 <= count <= most:
        raise ar.BuildError(f"the indices {indices} have {count} coordinates for {most} axes")
    return [ar.pick(indices, -1, at) for at in range(count)]


@imports("GatherND")
def _gather_nd(node: Node) -> ar.Array:
    (x, indices), batch = node.inputs(2), node.integer("batch_dims", 0)
    if not 0 <= batch < min(x.rank, indices.rank):
        raise ar.BuildError(f"{x} and {indices} don't have {batch} axes of batches and more")
    shared = [ar.same_size(*pair, "the batches of data and indices") for pair in zip(x.shape, indices.shape[:batch])]
    positions = [ar.along(ar.iota(node.graph, size), axis, indices.rank - 1) for axis, size in enumerate(shared)]
    return ar.gather(x, [*positions, *_coordinates(indices, x.rank - batch)])


def _reduction(node: Node) -> ar.Combine | None:
    return _REDUCTIONS[node.choice("reduction", [*_REDUCTIONS][: 5 if node.version >= 18 else 3], "none")]


@imports("Scatter", "ScatterElements")
def _scatter_elements(node: Node) -> ar.Array:
    x, indices, updates = node.inputs(3)
    updates = ar.with_shape(updates, indices.shape, "the sizes of the indices and the updates")
    return ar.scatter_along_axis(x, indices, updates, node.integer("axis"), _reduction(node))


@imports("ScatterND")
def _scatter_nd(node: Node) -> ar.Array:
    x, indices, updates = node.inputs(3)
    coordinates = _coordinates(indices, x.rank)
    shape = [*indices.shape[:-1], *x.shape[len(coordinates) :]]
    updates = ar.with_shape(updates, shape, "the sizes of the updates and of what they update")
    if not coordinates:
        whole = [ar.full(node.graph, indices.shape[:-1], 0, ar.I64)]
        return ar.squeeze(ar.scatter(ar.unsqueeze(x, 0), whole, updates, _reduction(node)), 0)
    return ar.scatter(x, coordinates, updates, _reduction(node))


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
