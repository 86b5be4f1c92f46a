"""Ops that quantize or dequantize every element of a tensor alike, and so commute with whatever only moves elements."""

from __future__ import annotations

from typing import TypeGuard

from tensorc.dialects import tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, build_generic
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import is_float
from tensorc.transforms.quantization.tracing import NARROW_BITS, trace


def _converts_alike(op: Op | None) -> TypeGuard[GenericOp]:
    """Whether each element of the result follows from that of the first input, and from numbers that all share."""
    if not isinstance(op, GenericOp) or len(op.results) != 1 or not op.inputs or not op.is_elementwise:
        return False
    source, *parameters, result = op.maps
    if source != result or op.inputs[0].type.shape != op.result.type.shape or any(map.results for map in parameters):
        return False
    return bool(result.results) and op.is_pure and not op.index_ops and not op.reads(op.num_inputs)


def is_dequantization(op: Op | None) -> TypeGuard[GenericOp]:
    """Also true of each step of one that takes several ops."""
    return _converts_alike(op) and op.result.type.width > NARROW_BITS and trace(op, op.yielded[0]) is not None


def is_quantization(op: Op | None) -> TypeGuard[GenericOp]:
    if not _converts_alike(op) or is_float(op.result.type) or op.result.type.width != NARROW_BITS:
        return False
    # Padding is converted even where there is none of it.
    return is_float(op.inputs[0].type) and all(inner.is_speculatable for inner in op.body.without_terminator())


def converted(builder: Builder, conversion: GenericOp, source: Value) -> Value:
    """The same conversion of another tensor."""
    rank, parameters = source.type.rank, conversion.inputs[1:]
    maps = [AffineMap.identity(rank), *[AffineMap(rank, [])] * len(parameters), AffineMap.identity(rank)]
    empty = tensor.empty_like(builder, source, conversion.result.type.element)

    def body(*elements: Value) -> list[Value]:
        return builder.inline(conversion.body, elements)

    return build_generic(builder, [source, *parameters], [empty], maps, [PARALLEL] * rank, body).result


def element_of(builder: Builder, source: Value, indices: list[Value]) -> Value:
    """An input of a generic may be a scalar."""
    return source if source.type is source.type.element else builder.emit(tensor.ExtractOp(source, indices))


def converted_element(builder: Builder, conversion: GenericOp, element: Value) -> Value:
    parameters = [element_of(builder, each, []) for each in conversion.inputs[1:]]
    # The body doesn't read its last argument.
    return builder.inline(conversion.body, [element, *parameters, element])[0]
