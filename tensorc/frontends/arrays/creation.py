"""Arrays that are made from numbers and sizes."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from tensorc.convention.dtypes import caller_dtype, spare_bits, to_memory
from tensorc.frontends.arrays.arrays import Array, filled_tensor, from_listed, generate
from tensorc.frontends.arrays.dtypes import I64, DType
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.scalars import Number, Scalar, scalar
from tensorc.frontends.arrays.sizes import Dim, checked_size
from tensorc.frontends.arrays.storage import MOST_LISTED, empty_tensor, object_array


def constant(graph: Graph, data: ArrayLike, dtype: DType, name: str | None = None) -> Array:
    """Data with a name is a weight: it is shared, not copied, so it must never change, and prints as a resource."""
    if spare_bits(dtype) and isinstance(data, np.ndarray) and data.dtype.name.endswith(f"int{dtype.width}"):
        # One of ml_dtypes' narrow integers, which it holds as tensorc does.
        numbers = data.view(np.uint8)
        numbers = numbers.view(np.int8) if numbers.max(initial=0) < 1 << dtype.width else to_memory(numbers, dtype)
    else:
        numbers = to_memory(np.asarray(data, caller_dtype(dtype)), dtype)
    return Array(graph, numbers, numbers.shape, dtype, name)


def from_scalars(
    graph: Graph, elements: Sequence[Scalar | Number], dtype: DType = I64, shape: Sequence[int] | None = None
) -> Array:
    """By default a vector, such as a shape."""
    scalars = [scalar(graph, element, dtype) for element in elements]
    return from_listed(graph, object_array(scalars, [len(scalars)] if shape is None else shape), dtype)


def as_array(x: Array | Scalar) -> Array:
    """A scalar as an array of rank 0."""
    return x if isinstance(x, Array) else from_listed(x.graph, x, x.dtype)


def _listable(shape: Sequence[Dim]) -> list[int] | None:
    static = [size for size in shape if isinstance(size, int)]
    return static if len(static) == len(shape) and math.prod(static) <= MOST_LISTED else None


def full(graph: Graph, shape: Sequence[Dim], value: Scalar | Number, dtype: DType) -> Array:
    shape, element = [checked_size(size) for size in shape], scalar(graph, value, dtype)
    if (static := _listable(shape)) is not None:
        return from_scalars(graph, [element] * math.prod(static), dtype, static)
    return Array(graph, filled_tensor(shape, element), shape, dtype)


def undefined(graph: Graph, shape: Sequence[Dim], dtype: DType) -> Array:
    """An array whose elements are all written before any is read."""
    shape = [checked_size(size) for size in shape]
    return Array(graph, empty_tensor(graph, shape, dtype), shape, dtype)


def iota(graph: Graph, count: Dim) -> Array:
    """The integers from 0 up to `count`."""
    count = checked_size(count)
    if isinstance(count, int) and count <= MOST_LISTED:
        return from_scalars(graph, range(count))
    return generate(graph, [count], lambda position: position[0])
