"""Reads and writes at positions that tensors give."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

Indices = Sequence[ar.Array | None]
_KINDS: dict[str, ar.Kind] = {"sum": "sum", "add": "sum", "mean": "sum", "prod": "product", "multiply": "product"}
_KINDS |= {"amax": "max", "amin": "min"}


def _is_mask(index: ar.Array) -> bool:
    return index.dtype is ar.BOOL or index.dtype is ar.U8


def _without_masks(x: ar.Array, indices: Indices) -> list[ar.Array | None]:
    found: list[ar.Array | None] = []
    for index in indices:
        if index is None or not _is_mask(index):
            found.append(index)
        else:
            found += ar.nonzero(
                ar.with_shape(index, x.shape[len(found) :][: index.rank], "a mask's and an axis's size")
            )
    return found


@imports("index", "_unsafe_index")
def _index(x: ar.Array, indices: Indices) -> ar.Array:
    places = _without_masks(x, indices)
    given = [(axis, index) for axis, index in enumerate(places) if index is not None]
    return ar.take(x, given[0][1], given[0][0]) if len(given) == 1 else ar.gather(x, places)


@imports("index_put", "_unsafe_index_put", "_index_put_impl", ignoring="unsafe")
def _index_put(x: ar.Array, indices: Indices, values: ar.Array, accumulate: bool) -> ar.Array:
    given, values = [(axis, index) for axis, index in enumerate(indices) if index is not None], values.astype(x.dtype)
    if len(given) == 1 and _is_mask(mask := given[0][1]) and all(map(ar.is_one, values.shape)):
        mask = ar.unsqueeze(mask.astype(ar.BOOL), *range(mask.rank, x.rank - given[0][0]))
        value = values.item()
        return ar.generate(
            x.graph, x.shape, lambda _, e, on: ar.where(on, e + value if accumulate else value, e), x, mask
        )
    places = _without_masks(x, indices)
    rank = x.rank + max(index.rank for index in places if index is not None) - sum(i is not None for i in places)
    values = ar.squeeze(values, *range(values.rank - rank))
    return ar.scatter(x, places, values, operator.add if accumulate else None)


@imports("index_select", lifts_scalars=True)
def _index_select(x: ar.Array, dim: int, index: ar.Array) -> ar.Array:
    return ar.take(x, index, dim, wraps=False)


@imports("embedding", ignoring="padding_idx scale_grad_by_freq sparse")
def _embedding(weight: ar.Array, indices: ar.Array) -> ar.Array:
    return ar.take(weight, indices, 0, wraps=False)


@imports("take")
def _take(x: ar.Array, index: ar.Array) -> ar.Array:
    return ar.take(ar.flatten(x), index, 0)


@imports("put")
def _put(x: ar.Array, index: ar.Array, source: ar.Array, accumulate: bool) -> ar.Array:
    written = ar.scatter(ar.flatten(x), [ar.flatten(index)], ar.flatten(source), operator.add if accumulate else None)
    return ar.reshape(written, x.shape)


@imports("gather", ignoring="sparse_grad", lifts_scalars=True)
def _gather(call: Call, x: ar.Array, dim: int, index: ar.Array) -> ar.Array:
    return call.zeros(0) if ar.surely(index.size == 0) else ar.take_along_axis(x, index, dim, wraps=False)


Write = Callable[[ar.Array, ar.Array, "ar.Combine | None"], ar.Array]
"""Gives an array after a scatter of some updates into it."""


def _reduced_into(x: ar.Array, updates: ar.Array, write: Write, reduce: str | None, include_self: bool) -> ar.Array:
    if reduce is None:
        return write(x, updates, None)
    kind, working = _KINDS[reduce], ar.working_dtype(x.dtype)

    def everywhere(number: ar.Number, dtype: ar.DType) -> ar.Array:
        return ar.full(x.graph, updates.shape, number, dtype)

    start = x.astype(working)
    if not include_self:
        start = write(start, everywhere(ar.identity(kind, working), working), None)
    total = write(start, updates.astype(working), ar.COMBINERS[kind])
    if reduce == "mean":
        counts = write(ar.full(x.graph, x.shape, int(include_self), ar.I64), everywhere(1, ar.I64), operator.add)
        divide = operator.floordiv if ar.is_integer(working) else operator.truediv
        total = ar.elementwise(lambda sum, count: divide(sum, ar.maximum(count, 1).astype(working)), total, counts)
    return total.astype(x.dtype)


@imports("scatter", "scatter_add", "scatter_reduce", lifts_scalars=True)
def _scatter(
    call: Call,
    x: ar.Array,
    dim: int,
    index: ar.Array,
    src: ar.Array | None = None,
    value: ar.Scalar | ar.Number = 0,
    reduce: str | None = None,
    include_self: bool = True,
) -> ar.Array:
    if ar.surely(index.size == 0):
        return x
    if src is None:
        updates = ar.full(x.graph, index.shape, value, x.dtype)
    else:
        updates = ar.part(src, {axis: ar.Run(0, size) for axis, size in enumerate(index.shape)})

    def write(into: ar.Array, new: ar.Array, combine: ar.Combine | None) -> ar.Array:
        return ar.scatter_along_axis(into, index, new, dim, combine, wraps=False)

    return _reduced_into(x, updates, write, "sum" if call.name == "scatter_add" else reduce, include_self)


@imports("index_add", "index_copy", "index_reduce", lifts_scalars=True)
def _index_update(
    call: Call,
    x: ar.Array,
    dim: int,
    index: ar.Array,
    source: ar.Array,
    alpha: ar.Scalar | ar.Number = 1,
    reduce: str | None = None,
    include_self: bool = True,
) -> ar.Array:
    places = [*[None] * ar.axis_of(dim, x.rank), index]
    if isinstance(alpha, ar.Scalar) or alpha != 1:
        source = call.pointwise(operator.mul, source, alpha)

    def write(into: ar.Array, new: ar.Array, combine: ar.Combine | None) -> ar.Array:
        return ar.scatter(into, places, new, combine, wraps=False)

    return _reduced_into(x, source, write, "sum" if call.name == "index_add" else reduce, include_self)


@imports("masked_scatter")
def _masked_scatter(x: ar.Array, mask: ar.Array, source: ar.Array) -> ar.Array:
    shape = ar.broadcast_shapes(x.shape, mask.shape)
    old, chosen, new = (ar.flatten(each) for each in (ar.broadcast_to(x, shape), ar.broadcast_to(mask, shape), source))
    counts, padded = ar.accumulate("sum", chosen.astype(ar.I64), 0), ar.pad(new, [(1, 0)])

    def element(kept: ar.Scalar, is_chosen: ar.Scalar, count: ar.Scalar) -> ar.Scalar:
        ar.require(count <= new.shape[0], "the mask has more ones than the source has elements")
        return ar.where(is_chosen, padded.at(count), kept)

    return ar.reshape(ar.elementwise(element, old, chosen, counts), shape)


@imports("masked_select")
def _masked_select(x: ar.Array, mask: ar.Array) -> ar.Array:
    shape = ar.broadcast_shapes(x.shape, mask.shape)
    return ar.take(ar.flatten(ar.broadcast_to(x, shape)), ar.flat_nonzero(ar.broadcast_to(mask, shape)), 0, wraps=False)


@imports("nonzero")
def _nonzero(x: ar.Array) -> ar.Array:
    if x.rank:
        return ar.stack(ar.nonzero(x), 1)
    return ar.undefined(x.graph, [*ar.flat_nonzero(x).shape, 0], ar.I64)


@imports("nonzero_static")
def _nonzero_static(x: ar.Array, size: ar.Dim, fill_value: int) -> ar.Array:
    found = ar.slice_axis(_nonzero(x), 0, 0, size)
    return ar.pad(found, [(0, size - found.shape[0]), (0, 0)], fill_value)
