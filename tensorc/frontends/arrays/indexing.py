"""Reads and writes at positions that arrays give. A negative one counts from the back; one outside fails the call."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.dialects import linalg_ext
from tensorc.dialects.linalg_ext.bodies import YieldOp
from tensorc.frontends.arrays.arrays import Array, Position, Read, aligned, from_listed, generate, loop_nest, stretched
from tensorc.frontends.arrays.creation import iota
from tensorc.frontends.arrays.dtypes import I64, is_integer, is_unsigned, signless
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.functions import where
from tensorc.frontends.arrays.reshaping import along, broadcast_to, reshape, transpose, unsqueeze
from tensorc.frontends.arrays.runs import start_of_run
from tensorc.frontends.arrays.scalars import Scalar
from tensorc.frontends.arrays.sizes import Dim, Shape, axis_of, broadcast_shapes, choose, require, surely
from tensorc.frontends.arrays.slicing import Run, pick, updated
from tensorc.frontends.arrays.storage import MOST_LISTED
from tensorc.frontends.arrays.variables import is_state
from tensorc.ir.operation import Block, Region

Combine = Callable[[Scalar, Scalar], Scalar]
"""Gives an element from the one that is there and the one that is written."""
_MOST_MOVED_FOR_AN_UPDATE = 8
"""A scatter moves the indexed axes to the front, unless that would copy many more elements than it writes."""


def checked_index(index: Scalar, size: Dim, what: str, *, wraps: bool = True) -> Scalar:
    """An index from data, as a position from 0 up to `size`. Unless it `wraps`, a negative one is an error too."""
    if not is_integer(index.dtype):
        raise BuildError(f"indices must be integers, but have the type {index.dtype}")
    position = index.astype(I64)
    if wraps and not is_unsigned(index.dtype):
        position = where(position < 0, position + size, position)
    require((position >= 0) & (position < size), f"an index is outside {what}")
    return position


def _indexed(x: Array, indices: Sequence[Array | None]) -> tuple[dict[int, Array], Shape, list[int], int]:
    """The indices by axis, their common shape, the other axes, and how many of those come first in a result."""
    given = {axis: index for axis, index in enumerate(indices) if index is not None}
    if not given or len(indices) > x.rank:
        raise BuildError(f"{x} can't be indexed along {len(indices)} axes")
    others = [axis for axis in range(x.rank) if axis not in given]
    are_adjacent = max(given) - min(given) == len(given) - 1
    return given, broadcast_shapes(*(index.shape for index in given.values())), others, min(given) * are_adjacent


def gather(x: Array, indices: Sequence[Array | None], *, wraps: bool = True) -> Array:
    """NumPy's `x[i, :, j]`, with None for each colon."""
    given, batch, others, before = _indexed(x, indices)
    shape = [*(x.shape[axis] for axis in others[:before]), *batch, *(x.shape[axis] for axis in others[before:])]
    reads: list[Read] = [aligned(stretched(index, batch), shape[: before + len(batch)]) for index in given.values()]

    def element(position: Position, *found: Scalar) -> Scalar:
        point = dict(zip(others, [*position[:before], *position[before + len(batch) :]], strict=True))
        for axis, index in zip(given, found, strict=True):
            point[axis] = checked_index(index, x.shape[axis], f"axis {axis} of {x}", wraps=wraps)
        return x.at(*(point[axis] for axis in range(x.rank)))

    return loop_nest(x.graph, shape, reads, element)[0]


def take(x: Array, indices: Array, axis: int, *, wraps: bool = True) -> Array:
    """`numpy.take`"""
    axis = axis_of(axis, x.rank)
    size, what, listed = x.shape[axis], f"axis {axis} of {x}", indices.listed
    if listed is not None and listed.size == 1:
        one = pick(x, axis, checked_index(listed.flat[0], size, what, wraps=wraps))
        return reshape(one, [*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :]])
    if listed is not None and indices.constant is not None and (elements := x.listed) is not None:
        positions = [int(checked_index(index, size, what, wraps=wraps)) for index in listed.flat]
        if positions and (taken := elements.take(positions, axis)).size <= MOST_LISTED:
            return reshape(
                from_listed(x.graph, taken, x.dtype), [*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :]]
            )
    return gather(x, [*[None] * axis, indices], wraps=wraps)


def _require_inside(x: Array, indices: Array, axis: int) -> None:
    if indices.rank != x.rank:
        raise BuildError(f"the indices {indices} must have the rank of {x}")
    for other in range(x.rank):
        if other != axis:
            require(indices.shape[other] <= x.shape[other], f"the indices {indices} exceed {x} on axis {other}")


def take_along_axis(x: Array, indices: Array, axis: int, *, wraps: bool = True) -> Array:
    """The result has the shape of `indices`, which along the other axes may be shorter than `x`."""
    axis = axis_of(axis, x.rank)
    _require_inside(x, indices, axis)

    def element(position: Position, index: Scalar) -> Scalar:
        found = checked_index(index, x.shape[axis], f"axis {axis} of {x}", wraps=wraps)
        return x.at(*position[:axis], found, *position[axis + 1 :])

    return generate(x.graph, indices.shape, element, indices)


def _written_axis(x: Array, axis: int) -> str:
    return f"axis {axis} of {x}" + ", which is state: the call goes past its capacity" * is_state(x)


def _run_inside(x: Array, axis: int, indices: Array, wraps: bool) -> Run | None:
    """The slice that some indices name, after one check for all of them."""
    start = start_of_run(indices)
    if start is None or (wraps and not surely(start >= 0)):
        return None
    count = indices.shape[0]
    # Where there are no indices, none is outside.
    start = choose(count == 0, 0, start)
    require(start >= 0, f"an index is outside {_written_axis(x, axis)}")
    require(start <= x.shape[axis] - count, f"an index is outside {_written_axis(x, axis)}")
    return Run(start, count)


def scatter(
    x: Array, indices: Sequence[Array | None], updates: Array, combine: Combine | None = None, *, wraps: bool = True
) -> Array:
    """`x` after NumPy's `x[i, :, j] = updates`. Updates of one place are made in row-major order."""
    given, batch, others, before = _indexed(x, indices)
    if updates.dtype is not x.dtype:
        raise BuildError(f"the updates are {updates.dtype}, but must be {x.dtype} like what they update")
    graph, rest, order = x.graph, [x.shape[axis] for axis in others], [*given, *others]
    updates = broadcast_to(updates, [*rest[:before], *batch, *rest[before:]])
    if surely(updates.size == 0):
        return x
    if combine is None and len(given) == 1 and (run := _run_inside(x, before, given[before], wraps)):
        return updated(x, {before: run}, updates)
    if before and not surely(updates.size * _MOST_MOVED_FOR_AN_UPDATE >= x.size):
        leading = [along(iota(graph, size), axis, before + len(batch)) for axis, size in enumerate(x.shape[:before])]
        return scatter(x, [*leading, *indices[before:]], updates, combine, wraps=wraps)
    middle = range(before, before + len(batch))
    updates = transpose(updates, [*middle, *(axis for axis in range(updates.rank) if axis not in middle)])

    def coordinate(position: Position, *found: Scalar) -> Scalar:
        pairs = zip(given, found, strict=True)
        chosen, *later = (checked_index(i, x.shape[axis], _written_axis(x, axis), wraps=wraps) for axis, i in pairs)
        for column, each in enumerate(later, start=1):
            chosen = where(position[-1] == column, each, chosen)
        return chosen

    places = generate(graph, [*batch, len(given)], coordinate, *(unsqueeze(index, -1) for index in given.values()))
    if not batch:
        places, updates = reshape(places, [1, len(given)]), reshape(updates, [1, *rest])
    whole = transpose(x, order)
    with graph.region(Block([signless(x.dtype)] * 2), is_body=True) as body:
        new, old = (Scalar(graph, argument, x.dtype) for argument in body.arguments)
        graph.insert(YieldOp([[(new if combine is None else combine(old, new)).element]]))
    op = linalg_ext.ScatterOp.create(
        [updates.value, places.value, None, whole.value],
        [whole.value.type],
        [Region(body)],
        dimension_map=tuple(range(len(given))),
        has_unique_indices=False,
    )
    return transpose(Array(graph, graph.emit(op), whole.shape, x.dtype), map(order.index, range(x.rank)))


def _names_whole_rows(indices: Array, length: Dim) -> bool:
    """Whether one index is broadcast along all of a row. A row that may be empty must not have its index checked."""
    return surely(indices.shape[-1] == length) and surely(length > 0) and indices.rank - 1 not in indices.view.axes


def scatter_along_axis(
    x: Array, indices: Array, updates: Array, axis: int, combine: Combine | None = None, *, wraps: bool = True
) -> Array:
    """The inverse of `take_along_axis`. The updates are broadcast to the shape of `indices`."""
    axis = axis_of(axis, x.rank)
    _require_inside(x, indices, axis)
    while indices.rank - 1 > axis and _names_whole_rows(indices, x.shape[indices.rank - 1]):
        indices = Array(x.graph, indices.view, indices.shape[:-1], indices.dtype)
    rank = indices.rank
    places = [indices if at == axis else along(iota(x.graph, n), at, rank) for at, n in enumerate(indices.shape)]
    return scatter(x, places, updates, combine, wraps=wraps)
