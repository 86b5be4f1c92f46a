"""Conversions between numbers and their quantized forms: per tensor, per axis and in blocks."""

from __future__ import annotations

from collections.abc import Callable

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.casts import saturated
from tensorc.frontends.onnx.ops.products import require_one_dtype
from tensorc.frontends.onnx.registry import MICROSOFT, imports
from tensorc.frontends.onnx.tensors import dtype_of
from tensorc.ir.affine import dim

_WIDE_FLOATS = (ar.F16, ar.BF16, ar.F32, ar.F64)


def rounded(x: ar.Scalar, zero_point: ar.Scalar, *, saturates: bool = True) -> ar.Scalar:
    """The quantized element for a number that has been divided by its scale. It has the zero point's dtype."""
    x, dtype = x.astype(ar.working_dtype(x.dtype)), zero_point.dtype
    if not ar.is_float(dtype):
        # f32 lacks the largest 32-bit integers.
        whole = ar.round_even(x.astype(ar.F64) if dtype.width > 16 else x)
        return ar.clip(whole + zero_point.astype(whole.dtype), *ar.finite_range(dtype)).astype(dtype)
    # Adding a zero would lose the sign of -0.
    x = x - (0 - zero_point.astype(x.dtype))
    return saturated(x, dtype) if saturates else x.astype(dtype)


def scaled(dtype: ar.DType, x: ar.Scalar, scale: ar.Scalar, zero_point: ar.Scalar) -> ar.Scalar:
    """The number that a quantized element stands for."""
    # Any float holds the difference of two bytes. Without a cast after the product, the compiler can move the scale.
    is_exact = ar.is_integer(x.dtype) and x.dtype.width <= 8 and scale.dtype is dtype
    working = dtype if is_exact else ar.working_dtype(dtype)
    return ((x.astype(working) - zero_point.astype(working)) * scale.astype(working)).astype(dtype)


def quantize(x: ar.Array, scale: ar.Array, zero_point: ar.Array) -> ar.Array:
    """The scale and the zero point are broadcast to `x`."""

    def element(_: ar.Position, number: ar.Scalar, step: ar.Scalar, point: ar.Scalar) -> ar.Scalar:
        return rounded(number.astype(ar.F32) / step.astype(ar.F32), point)

    return ar.generate(x.graph, x.shape, element, x, scale, zero_point)


def dequantize(x: ar.Array, scale: ar.Array, zero_point: ar.Array, dtype: ar.DType = ar.F32) -> ar.Array:
    """The scale and the zero point are broadcast to `x`."""
    require_one_dtype(x, zero_point)
    return ar.generate(x.graph, x.shape, lambda _, *terms: scaled(dtype, *terms), x, scale, zero_point)


def quantize_dynamically(x: ar.Array) -> list[ar.Array]:
    """Bytes, a scale and a zero point that cover the range of `x`, and 0."""
    if x.dtype is not ar.F32:
        raise ar.BuildError(f"only f32 is quantized dynamically, but the input is {x}")
    zero, steps = ar.scalar(x.graph, 0, x.dtype), ar.finite_range(ar.U8)[1]
    least = ar.fold(lambda _, total, element: ar.minimum(total, element), zero, None, x)
    most = ar.fold(lambda _, total, element: ar.maximum(total, element), zero, None, x)

    def parameters(low: ar.Scalar, high: ar.Scalar) -> list[ar.Scalar]:
        scale = ar.where(low == high, 1, (high - low) / steps)
        return [scale, rounded(0 - low / scale, ar.scalar(x.graph, 0, ar.U8))]

    scale, zero_point = ar.elementwise_several(parameters, least, most)
    return [quantize(x, scale, zero_point), scale, zero_point]


def zero_point_of(node: Node, position: int, dtype: ar.DType) -> ar.Array:
    """An input that is 0 where it is left out."""
    given = node.optional(position)
    if given is not None and given.dtype is not dtype:
        raise ar.BuildError(f"a zero point is {given.dtype}, but its elements are {dtype}")
    return ar.full(node.graph, [], 0, dtype) if given is None else given


def per_tensor(parameter: ar.Array) -> ar.Array:
    ar.require(parameter.size == 1, f"a scale or zero point must be one number here, but is {parameter}")
    return ar.reshape(parameter, [])


def per_axis(parameter: ar.Array, axis: int, rank: int) -> ar.Array:
    """A scale or zero point that is one number, or a vector along an axis, laid out for broadcasting."""
    return per_tensor(parameter) if _is_single(parameter) else ar.along(parameter, axis, rank)


def _is_single(parameter: ar.Array) -> bool:
    return all(map(ar.is_one, parameter.shape))


def in_blocks(
    function: Callable[..., ar.Scalar], x: ar.Array, axis: int, length: int, *parameters: ar.Array
) -> ar.Array:
    """`function(element, *its block's parameters)`. Each of those has rank 0, or an element for each block."""
    axis = ar.axis_of(axis, x.rank)
    if length < 1:
        raise ar.BuildError(f"the block_size is {length}, but must be positive")
    size = x.shape[axis]
    shape = [*x.shape[:axis], ar.ceil_div(size, ar.min_size(length, 1 << 48)), *x.shape[axis + 1 :]]
    shaped = []
    for parameter in parameters:
        if parameter.rank:
            parameter = ar.with_shape(parameter, shape, f"the sizes of {parameter} and of the blocks of {x}")
            shape = list(parameter.shape)
        shaped.append(parameter)
    if isinstance(size, int) and size > length and size % length:
        # Padding the last block would leave a slice, which a product can't compute a tile at a time.
        block = [dim(at) // length if at == axis else dim(at) for at in range(x.rank)]
        reads = [ar.aligned(x, x.shape), *(ar.Read(each, block[: each.rank]) for each in shaped)]
        return ar.loop_nest(x.graph, x.shape, reads, lambda _, *elements: function(*elements))[0]
    count, spread = shape[axis], [ar.unsqueeze(each, axis + 1) if each.rank else each for each in shaped]
    # A lone block may be far longer than the axis.
    kept = length if ar.surely(count > 1) else ar.min_size(length, size)
    padded = ar.pad(x, [(0, count * kept - size if at == axis else 0) for at in range(x.rank)])
    blocks = ar.split_axis(padded, axis, [count, kept])
    result = ar.generate(x.graph, blocks.shape, lambda _, *elements: function(*elements), blocks, *spread)
    return ar.part(ar.flatten(result, axis, axis + 2), {axis: ar.Run(0, size)})


def _by_granularity(node: Node, function: Callable[..., ar.Scalar], zero_point: ar.Array) -> ar.Array:
    """`function(element, scale, zero point)`"""
    (x, scale), axis, length = node.inputs(2), node.integer("axis", 1), node.integer("block_size", 0)
    if length and not (_is_single(scale) and scale.rank < max(x.rank, 1)):
        return in_blocks(function, x, axis, length, scale, zero_point)
    parameters = (per_axis(parameter, axis, x.rank) for parameter in (scale, zero_point))
    return ar.generate(node.graph, x.shape, lambda _, *elements: function(*elements), x, *parameters)


def _chosen_dtype(node: Node, name: str, default: ar.DType) -> ar.DType:
    code = node.integer(name, 0)
    return dtype_of(code) if code else default


@imports("QuantizeLinear")
@imports("QuantizeLinear", domain=MICROSOFT)
def _quantize_linear(node: Node) -> ar.Array:
    scale, given, saturates = node.input(1), node.optional(2), node.flag("saturate", True)
    dtype = _chosen_dtype(node, "output_dtype", ar.U8 if given is None else given.dtype)
    # Only since opset 23 does the scale's type say how to divide.
    is_told = node.version >= 23 and scale.dtype in _WIDE_FLOATS
    precision = _chosen_dtype(
        node, "precision", scale.dtype if is_told else ar.F64 if scale.dtype is ar.I32 else ar.F32
    )
    if precision not in _WIDE_FLOATS:
        raise ar.BuildError(f"the precision is {precision}, but must be a float of at least 16 bits")
    if not (ar.is_integer(dtype) and dtype.width <= 32) and not (ar.is_float(dtype) and dtype.width <= 8):
        raise ar.BuildError(f"nothing is quantized to {dtype}")

    def element(x: ar.Scalar, step: ar.Scalar, point: ar.Scalar) -> ar.Scalar:
        return rounded(x.astype(precision) / step.astype(precision), point, saturates=saturates)

    return _by_granularity(node, element, zero_point_of(node, 2, dtype))


@imports("DequantizeLinear")
@imports("DequantizeLinear", domain=MICROSOFT)
def _dequantize_linear(node: Node) -> ar.Array:
    x, scale = node.inputs(2)
    dtype = _chosen_dtype(node, "output_dtype", scale.dtype)
    if dtype not in _WIDE_FLOATS:
        raise ar.BuildError(f"the result would be {dtype}, but must be a float of at least 16 bits")
    return _by_granularity(node, lambda *elements: scaled(dtype, *elements), zero_point_of(node, 2, x.dtype))


@imports("DynamicQuantizeLinear")
def _dynamic_quantize_linear(node: Node) -> list[ar.Array]:
    return quantize_dynamically(node.input(0))
