"""Matrix products and convolutions of quantized operands. They sum in 32 bits and scale afterwards, as defined."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.quantization import per_axis, per_tensor, quantize_dynamically, rounded, zero_point_of
from tensorc.frontends.onnx.ops.windows import slides_of
from tensorc.frontends.onnx.registry import MICROSOFT, imports


def _centred(x: ar.Array, zero_point: ar.Array) -> ar.Array:
    """The elements less their zero point, in the dtype of their sums."""
    if x.dtype.width != 8:
        raise ar.BuildError(f"a quantized operand must have 8-bit elements, but is {x}")
    dtype = ar.F32 if ar.is_float(x.dtype) else ar.I32
    return ar.generate(x.graph, x.shape, lambda _, e, point: e.astype(dtype) - point.astype(dtype), x, zero_point)


def _across(parameter: ar.Array, inner: int) -> ar.Array:
    """A scale or zero point of a matrix, which must be the same all along its `inner` axis: -1 or -2."""
    if parameter.rank < 2:
        return per_axis(parameter, -3 - inner, 2)
    ar.require(parameter.shape[inner] == 1, f"the scale or zero point {parameter} changes along the summed axis")
    return ar.unsqueeze(ar.squeeze(parameter, inner), inner)


def _matrix_sums(a: ar.Array, a_point: ar.Array, b: ar.Array, b_point: ar.Array) -> ar.Array:
    """Here a vector counts as a matrix of one row or column, so that the scales of rows and of columns fit."""
    if not a.rank or not b.rank:
        raise ar.BuildError(f"a matrix product takes no scalars, but has {a} and {b}")
    left = _centred(ar.unsqueeze(a, 0) if a.rank == 1 else a, _across(a_point, -1))
    right = _centred(ar.unsqueeze(b, 1) if b.rank == 1 else b, _across(b_point, -2))
    return ar.matmul(left, right, None if left.dtype is right.dtype else ar.F32)


def _without_added_axes(result: ar.Array, a: ar.Array, b: ar.Array) -> ar.Array:
    return ar.squeeze(result, *[-2] * (a.rank == 1), *[-1] * (b.rank == 1))


def _requantized(sums: ar.Array, first: ar.Array, second: ar.Array, scale: ar.Array, point: ar.Array) -> ar.Array:
    """`first` and `second` are the scales of the factors, and the others belong to the result."""
    ratio = first.astype(ar.F32) * second.astype(ar.F32) / scale.astype(ar.F32)

    def element(_: ar.Position, total: ar.Scalar, factor: ar.Scalar, zero_point: ar.Scalar) -> ar.Scalar:
        return rounded(total.astype(ar.F32) * factor, zero_point)

    return ar.generate(sums.graph, sums.shape, element, sums, ratio, point)


def product_to_floats(
    a: ar.Array, a_point: ar.Array, b: ar.Array, b_point: ar.Array, scale: ar.Array, bias: ar.Array | None
) -> ar.Array:
    """The result is f32. The scale and the bias are broadcast to it."""
    sums = _without_added_axes(_matrix_sums(a, a_point, b, b_point), a, b)

    def element(_: ar.Position, total: ar.Scalar, factor: ar.Scalar, *terms: ar.Scalar) -> ar.Scalar:
        number = total.astype(ar.F32) * factor.astype(ar.F32)
        return number + terms[0].astype(ar.F32) if terms else number

    return ar.generate(a.graph, sums.shape, element, sums, scale, *([] if bias is None else [bias]))


@imports("MatMulInteger")
def _mat_mul_integer(node: Node) -> ar.Array:
    a, b = node.inputs(2)
    sums = _matrix_sums(a, zero_point_of(node, 2, a.dtype), b, zero_point_of(node, 3, b.dtype))
    return _without_added_axes(sums, a, b)


@imports("QLinearMatMul")
def _q_linear_mat_mul(node: Node) -> ar.Array:
    a, a_scale, _, b, b_scale, _, scale, zero_point = node.inputs(8)
    sums = _matrix_sums(a, zero_point_of(node, 2, a.dtype), b, zero_point_of(node, 5, b.dtype))
    result = _requantized(sums, _across(a_scale, -1), _across(b_scale, -2), per_tensor(scale), per_tensor(zero_point))
    return _without_added_axes(result, a, b)


@imports("MatMulIntegerToFloat", domain=MICROSOFT)
def _mat_mul_integer_to_float(node: Node) -> ar.Array:
    a, b, a_scale, b_scale = node.inputs(4)
    # This op is a product, a cast and a multiplication fused, so either scale may be any that broadcasts.
    scale = a_scale.astype(ar.F32) * b_scale.astype(ar.F32)
    a_point, b_point = zero_point_of(node, 4, a.dtype), zero_point_of(node, 5, b.dtype)
    return product_to_floats(a, per_tensor(a_point), b, b_point, scale, node.optional(6)).astype(a_scale.dtype)


@imports("DynamicQuantizeMatMul", domain=MICROSOFT)
def _dynamic_quantize_mat_mul(node: Node) -> ar.Array:
    x, b, b_scale = node.inputs(3)
    a, a_scale, a_point = quantize_dynamically(x)
    return product_to_floats(a, a_point, b, zero_point_of(node, 3, b.dtype), a_scale * b_scale, node.optional(4))


@imports("QGemm", domain=MICROSOFT)
def _q_gemm(node: Node) -> ar.Array:
    a, a_scale, b, b_scale = map(node.input, (0, 1, 3, 4))
    if a.rank != 2 or b.rank != 2:
        raise ar.BuildError(f"the operands must be matrices, but are {a} and {b}")
    a, b = (ar.move_axis(x, 0, 1) if node.flag(name, False) else x for x, name in ((a, "transA"), (b, "transB")))
    sums = _matrix_sums(a, per_tensor(zero_point_of(node, 2, a.dtype)), b, zero_point_of(node, 5, b.dtype))
    if (bias := node.optional(6)) is not None:
        sums = ar.with_shape(sums + bias, sums.shape)
    a_scale, b_scale = per_tensor(a_scale) * node.number("alpha", 1.0), _across(b_scale, -2)
    if node.optional(7) is None and node.optional(8) is None:
        return ar.with_shape(sums.astype(ar.F32) * (a_scale * b_scale), sums.shape)
    return _requantized(sums, a_scale, b_scale, per_tensor(node.input(7)), per_tensor(node.input(8)))


def _window_sums(node: Node, x: ar.Array, x_point: ar.Array, filters: ar.Array, filter_point: ar.Array) -> ar.Array:
    image, weights = _centred(x, per_tensor(x_point)), _centred(filters, per_axis(filter_point, 0, filters.rank))
    return ar.convolve(image, weights, slides_of(node, x, filters.shape[2:]), node.integer("group", 1))


@imports("ConvInteger")
def _conv_integer(node: Node) -> ar.Array:
    x, filters = node.inputs(2)
    return _window_sums(node, x, zero_point_of(node, 2, x.dtype), filters, zero_point_of(node, 3, filters.dtype))


@imports("QLinearConv")
@imports("QLinearConv", domain=MICROSOFT)
def _q_linear_conv(node: Node) -> ar.Array:
    x, x_scale, _, filters, filter_scale, _, scale, zero_point = node.inputs(8)
    channels = -1 if node.flag("channels_last", False) else 1
    x_point, filter_point = zero_point_of(node, 2, x.dtype), zero_point_of(node, 5, filters.dtype)
    sums = _window_sums(node, ar.move_axis(x, channels, 1), x_point, filters, filter_point)
    if (bias := node.optional(8)) is not None:
        sums += ar.along(ar.with_shape(bias, sums.shape[1:2], "the numbers of biases and of filters"), 1, sums.rank)
    scales = per_tensor(x_scale), per_axis(filter_scale, 1, sums.rank), per_tensor(scale)
    return ar.move_axis(_requantized(sums, *scales, per_tensor(zero_point)), 1, channels)
