"""The forms in which an array's elements are held: a tensor, a constant, a list of scalars, or a view of a tensor."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensorc.convention.dtypes import caller_dtype
from tensorc.dialects import arith, linalg, tensor
from tensorc.frontends.arrays.dtypes import DType, signless
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.scalars import Scalar
from tensorc.frontends.arrays.sizes import Dim, Shape, ir_size, is_one
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Value, static_size
from tensorc.ir.types import TensorType

Data = NDArray[Any]
"""A NumPy array: of numbers as memory holds them, or of scalars."""

MOST_LISTED = 32
"""An array of up to this many elements may be a list of scalars. That is enough for any shape, or its padding."""
_PIECE = 1 << 14


class View(NamedTuple):
    """A tensor with its axes in another order, and perhaps with more or fewer of them. A generic reads it in place."""

    tensor: Value
    axes: tuple[int | None, ...]
    """For each axis of the tensor, the axis of the view. None is for a size of 1 that the view has lost."""

    @staticmethod
    def whole(tensor: Value) -> View:
        return View(tensor, tuple(range(tensor.type.rank)))


def tensor_type(shape: Iterable[Dim], dtype: DType) -> TensorType:
    return TensorType((static_size(ir_size(size)) for size in shape), signless(dtype))


def empty_tensor(graph: Graph, shape: Iterable[Dim], dtype: DType) -> Value:
    return graph.emit(tensor.EmptyOp([ir_size(size) for size in shape], signless(dtype)))


def object_array(scalars: Sequence[Scalar], shape: Sequence[int]) -> Data:
    return np.fromiter(scalars, object, len(scalars)).reshape(shape)


def _stored(data: Data) -> Data:
    """One row of bytes for each element."""
    return np.ascontiguousarray(data).reshape(-1, 1).view(np.uint8)


def _is_splat(rows: Data) -> bool:
    """Goes in pieces, so that a weight needs no second array of its size, and most need only the first."""
    return all((rows[start : start + _PIECE] == rows[0]).all() for start in range(0, len(rows), _PIECE))


def dense_elements(data: Data, dtype: DType, name: str | None) -> DenseElements:
    """Shares the memory of contiguous data, which must not be empty."""
    rows, type = _stored(data), tensor_type(data.shape, dtype)
    if _is_splat(rows):
        return DenseElements(type, rows[0].tobytes())
    if name is None or data.size <= MOST_LISTED:
        return DenseElements(type, rows.tobytes())
    return DenseElements(type, rows.reshape(-1).data.toreadonly(), name)


def constant_tensor(graph: Graph, data: Data, dtype: DType, name: str | None) -> Value:
    if not data.size:
        return empty_tensor(graph, data.shape, dtype)
    return graph.emit(arith.ConstantOp(dense_elements(data, dtype, name)))


def constant_scalars(graph: Graph, data: Data, dtype: DType) -> Data:
    patterns = (int.from_bytes(row.tobytes(), "little") for row in _stored(data))
    constants = (graph.emit(arith.ConstantOp.of_bits(bits, signless(dtype))) for bits in patterns)
    return object_array([Scalar(graph, value, dtype) for value in constants], data.shape)


def numbers_of(scalars: Data, dtype: DType) -> Data | None:
    """The numbers in a list, if all are constants."""
    numbers = [each.number for each in scalars.flat]
    return None if None in numbers else np.array(numbers, caller_dtype(dtype)).reshape(scalars.shape)


def listed_tensor(graph: Graph, scalars: Data, dtype: DType) -> Value:
    if not scalars.size:
        return empty_tensor(graph, scalars.shape, dtype)
    return graph.emit(tensor.FromElementsOp([each.element for each in scalars.flat], tensor_type(scalars.shape, dtype)))


def viewed_tensor(graph: Graph, view: View, shape: Shape, dtype: DType) -> Value:
    """A reshape where the view only adds or drops axes of size 1, and otherwise a copy."""
    source, rank = view.tensor, len(shape)
    if view.axes == tuple(range(rank)):
        return tensor.cast(graph, source, tensor_type(shape, dtype))
    kept = [axis for axis in view.axes if axis is not None and not is_one(shape[axis])]
    if kept != [axis for axis in range(rank) if not is_one(shape[axis])]:
        maps = [AffineMap(rank, [0 if axis is None else dim(axis) for axis in view.axes]), AffineMap.identity(rank)]
        copy = linalg.GenericOp([source], [empty_tensor(graph, shape, dtype)], maps, [linalg.PARALLEL] * rank)
        copy.body.insert(linalg.YieldOp(copy.body.arguments[:1]))
        return graph.emit(copy)
    source = tensor.cast(graph, source, tensor_type([1 if axis is None else shape[axis] for axis in view.axes], dtype))
    if len(kept) < source.type.rank:
        source = graph.emit(tensor.CollapseShapeOp(source, _groups([view.axes.index(a) for a in kept], len(view.axes))))
    if len(kept) < rank:
        source = graph.emit(tensor.ExpandShapeOp(source, _groups(kept, rank), [ir_size(size) for size in shape]))
    return source


def _groups(kept: Sequence[int], rank: int) -> list[range]:
    """Puts each axis of size 1 together with the next kept axis, or with the last."""
    ends = [*(axis + 1 for axis in kept[:-1]), rank] if kept else []
    return [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]
