"""Scans, sorts, and selections whose size depends on the data. A NaN is greater than any number."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tensorc.dialects import arith, linalg_ext
from tensorc.dialects.linalg_ext.bodies import YieldOp
from tensorc.frontends.arrays.arrays import Array, elementwise
from tensorc.frontends.arrays.control import for_loop, with_element
from tensorc.frontends.arrays.creation import full, iota, undefined
from tensorc.frontends.arrays.dtypes import BOOL, I64, DType, full_range, is_float, signless, working_dtype
from tensorc.frontends.arrays.functions import isnan
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.reductions import COMBINERS, Kind, identity
from tensorc.frontends.arrays.reshaping import along, broadcast_to, flatten
from tensorc.frontends.arrays.scalars import Scalar, scalar
from tensorc.frontends.arrays.sizes import Dim, as_dim, axis_of, checked_size, product, require, surely
from tensorc.frontends.arrays.slicing import Run, flip, pad, part
from tensorc.ir.operation import Block, Region


def _body(graph: Graph, dtypes: list[DType], function: Callable[..., Scalar]) -> Region:
    with graph.region(Block(map(signless, dtypes)), is_body=True) as block:
        result = function(*(Scalar(graph, *pair) for pair in zip(block.arguments, dtypes, strict=True)))
        graph.insert(YieldOp([[result.element]]))
    return Region(block)


def scan(x: Array, axis: int, combine: Callable[[Scalar, Scalar], Scalar]) -> Array:
    """Each element is `combine(the result before it, its own element)`, and the first stays."""
    graph, axis = x.graph, axis_of(axis, x.rank)
    if surely(x.size == 0):
        return x
    inits = [
        undefined(graph, x.shape, x.dtype).value,
        full(graph, x.shape[:axis] + x.shape[axis + 1 :], 0, x.dtype).value,
    ]
    body, types = _body(graph, [x.dtype] * 2, combine), [init.type for init in inits]
    op = linalg_ext.ScanOp.create([x.value, *inits], types, [body], axis=axis, is_inclusive=True)
    return Array(graph, graph.insert(op).results[0], x.shape, x.dtype)


def _add_in_any_order(total: Scalar, term: Scalar) -> Scalar:
    """Neither ONNX nor PyTorch gives a running sum an order."""
    result = COMBINERS["sum"](total, term)
    if addition := result.element.defined_by(arith.AddFOp):
        addition.fastmath = frozenset({"reassoc"})
    return result


def accumulate(kind: Kind, x: Array, axis: int, *, is_exclusive: bool = False, is_reversed: bool = False) -> Array:
    """Running sums, products or extrema. An exclusive one leaves out each element's own part."""
    axis = axis_of(axis, x.rank)
    source = (flip(x, axis) if is_reversed else x).astype(working_dtype(x.dtype))
    if is_exclusive:
        source = pad(source, [(1, -1) if at == axis else (0, 0) for at in range(x.rank)], identity(kind, x.dtype))
    result = scan(source, axis, _add_in_any_order if kind == "sum" else COMBINERS[kind]).astype(x.dtype)
    return flip(result, axis) if is_reversed else result


class Ranked(NamedTuple):
    values: Array
    indices: Array


def _precedes(descending: bool) -> Callable[..., Scalar]:
    def holds(first: Scalar, second: Scalar, *_: Scalar) -> Scalar:
        low, high = (second, first) if descending else (first, second)
        return (low < high) | (isnan(high) & ~isnan(low))

    return holds


def sort(x: Array, axis: int, *, descending: bool = False) -> Ranked:
    """Equal elements keep their order."""
    graph, axis = x.graph, axis_of(axis, x.rank)
    positions = broadcast_to(along(iota(graph, x.shape[axis]), axis, x.rank), x.shape)
    if surely(x.size == 0):
        return Ranked(x, positions)
    dests = [undefined(graph, x.shape, dtype).value for dtype in (x.dtype, I64)]
    body = _body(graph, [x.dtype, x.dtype, I64, I64], _precedes(descending))
    sources, types = [x.value, positions.value], [dest.type for dest in dests]
    values, indices = graph.insert(
        linalg_ext.SortOp.create([sources, dests], types, [body], axis=axis, is_stable=True)
    ).results
    return Ranked(Array(graph, values, x.shape, x.dtype), Array(graph, indices, x.shape, I64))


def top_k(x: Array, count: Dim, axis: int, *, largest: bool = True) -> Ranked:
    """The best come first, and of equal ones the earlier."""
    graph, axis = x.graph, axis_of(axis, x.rank)
    count = checked_size(count, "the number of elements to keep")
    require(count <= x.shape[axis], f"axis {axis} of {x} has fewer elements than are to be kept")
    shape = [*x.shape[:axis], count, *x.shape[axis + 1 :]]
    least, most = full_range(x.dtype)
    # The inits are candidates too. These lose to every element, if only by their index.
    worst = least if largest else float("nan") if is_float(x.dtype) else most
    inits = Ranked(full(graph, shape, worst, x.dtype), full(graph, shape, full_range(I64)[1], I64))
    if surely(product(shape) == 0):
        return inits
    body, types = _body(graph, [x.dtype] * 2, _precedes(largest)), [init.value.type for init in inits]
    op = linalg_ext.TopKOp.create(
        [x.value, None, *(init.value for init in inits)], types, [body], axis=axis, is_sorted=True
    )
    values, indices = graph.insert(op).results
    return Ranked(Array(graph, values, shape, x.dtype), Array(graph, indices, shape, I64))


def flat_nonzero(x: Array) -> Array:
    """The row-major positions of the elements that are not 0."""
    graph, mask = x.graph, flatten(x.astype(BOOL))
    (length,) = mask.shape

    def visit(index: Scalar, positions: Array, count: Scalar) -> tuple[Array, Scalar]:
        # Writing every position, and moving on after just those that count, needs no branch.
        return with_element(positions, [count], index), count + mask.at(index).astype(I64)

    positions, count = for_loop(graph, 0, length, [undefined(graph, [length], I64), scalar(graph, 0, I64)], visit)
    require(count <= length, "more elements were counted than there are")
    return part(positions, {0: Run(0, checked_size(count))})


def nonzero(x: Array) -> list[Array]:
    """`numpy.nonzero`: for each axis, a vector of positions along it."""
    flat = flat_nonzero(x)

    def along_axis(axis: int) -> Array:
        inner, size = product(x.shape[axis + 1 :]), as_dim(x.shape[axis])
        return elementwise(lambda index: index // inner % size if axis else index // inner, flat)

    return [along_axis(axis) for axis in range(x.rank)]
