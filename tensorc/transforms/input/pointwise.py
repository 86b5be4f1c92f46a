"""Builds generics that compute each element of a new tensor, and reshapes to any sizes."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import PARALLEL, build_generic
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value, static_size
from tensorc.ir.types import INDEX, TensorType, Type


def map_elements(
    builder: Builder,
    inputs: Sequence[tuple[Value, AffineMap]],
    sizes: Sequence[Size],
    element: Type,
    compute: Callable[..., Value],
) -> Value:
    """A tensor of these sizes. `compute` gets the element that each input's map picks."""
    init = builder.insert(tensor.EmptyOp(sizes, element)).output
    maps = [*(map for _, map in inputs), AffineMap.identity(len(sizes))]
    values, iterators = [value for value, _ in inputs], [PARALLEL] * len(sizes)
    return build_generic(builder, values, [init], maps, iterators, lambda *given: [compute(*given[:-1])]).result


def reshape(builder: Builder, value: Value, sizes: Sequence[Size]) -> Value:
    type = value.type.with_shape(map(static_size, sizes))
    shape = tensor.FromElementsOp(arith.index_values(builder, sizes), TensorType([len(sizes)], INDEX))
    return builder.emit(tensor.ReshapeOp(value, builder.emit(shape), type))
