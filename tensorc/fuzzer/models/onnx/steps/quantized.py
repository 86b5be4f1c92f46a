"""Quantized ops. The scales are powers of two, so that there are ties, and they are ties for everyone."""

from __future__ import annotations

from typing import Any

import ml_dtypes
import numpy as np

from tensorc.convention.dtypes import Array, DType
from tensorc.fuzzer.models.drafts import Nature, Shape, Size, Tensor, need, replaced
from tensorc.fuzzer.models.numbers import BYTES, F32, I8, I32, U8, Numbers, is_float
from tensorc.fuzzer.models.onnx.steps.products import right_factor
from tensorc.fuzzer.models.onnx.steps.windows import image_and_filters, window
from tensorc.fuzzer.models.onnx.text import code_of
from tensorc.fuzzer.models.onnx.writer import Writer, step

_EXACT = Nature.EXACT
_CODES = Numbers(-300, 300, 1)


def scale(m: Writer, shape: Shape = (), dtype: DType = F32, exponents: tuple[int, int] = (-3, 1)) -> Tensor:
    powers = Numbers(*exponents, 1)
    return m.made(shape, lambda _, sizes: np.exp2(powers.draw(m, F32, sizes, False)).astype(dtype), constant=0.7)


def zero_point(m: Writer, dtype: DType, shape: Shape = ()) -> Tensor:
    is_zero = is_float(dtype) or dtype == I32 or m.chance(0.2)
    return m.operand(dtype, shape, Numbers(0, 0) if is_zero else Numbers(-20, 140), constant=0.7)


def with_slack(m: Writer, codes: Tensor) -> Tensor:
    """For a result that may round to the next code."""
    m.slack = 1.001
    return m.node("Cast", codes, to=code_of(F32))


def _granularity(m: Writer, x: Tensor) -> tuple[list[Size], dict[str, Any]]:
    """The shape of the scales, and the attributes."""
    if not x.rank or not m.has("axis") or m.chance(0.3):
        return [], {}
    axis, length = m.axis(x.rank), m.between(2, 4)
    if not m.has("block_size") or m.chance(0.5):
        return [x.shape[axis]], {"axis": axis}
    return replaced(x.shape, axis, -(-x.shape[axis] // length)), {"axis": axis, "block_size": length}


@step("QuantizeLinear", _EXACT, weight=5)
def _quantize_linear(m: Writer) -> Tensor:
    x, dtype = m.start(m.pick((Numbers(-4, 4, 0.125), Numbers(-600, 600)))), m.pick(m.dtypes(2))
    shape, options = _granularity(m, x)
    scales = scale(m, shape, x.dtype if is_float(x.dtype) else F32)
    need(m.version < 19 or m.version >= 23 or scales.dtype == x.dtype)
    if m.chance(0.3) and (m.has("output_dtype") or dtype == U8):
        return m.apply(x, scales, saturate=m.flag(), output_dtype=code_of(dtype), **options)
    return m.apply(x, scales, zero_point(m, dtype, shape), saturate=m.flag(), **options)


@step("DequantizeLinear", weight=5)
def _dequantize_linear(m: Writer) -> Tensor:
    dtype = m.pick(m.dtypes()) if m.last is None else m.last.dtype
    x = m.operand(dtype, m.shape(), _CODES) if m.last is None else m.start(_CODES)
    (shape, options), wide = _granularity(m, x), m.pick(m.dtypes(1))
    told = code_of(m.pick(m.dtypes(of_output=True))) if "e8m0" in wide.name or m.chance(0.2) else None
    return m.apply(x, scale(m, shape, wide), m.maybe(zero_point(m, dtype, shape), 0.7), output_dtype=told, **options)


@step("DynamicQuantizeLinear")
def _dynamic_quantize_linear(m: Writer) -> list[Tensor]:
    """The range makes the scale a power of two."""

    def make(_: int, shape: tuple[int, ...]) -> Array:
        low = -m.pick((0, 255, m.between(0, 255))) / 8
        elements = Numbers(low, low + 255 / 8, 1 / 16).draw(m, F32, shape, False)
        elements.flat[[0, -1]] = low, low + 255 / 8
        return elements

    return m.several(m.op, [True] * 3, m.made(m.shape((1, 2, 3), 2), make))


def bytes_of(m: Writer, shape: Shape, dtype: DType | None = None, constant: float = 0.1) -> Tensor:
    """Signed ones have 7 bits, since without VNNI ONNX Runtime saturates the sum of two products."""
    return m.operand(dtype or m.pick((U8, I8)), shape, Numbers(-64, 63) if (dtype or I8) == I8 else BYTES, constant)


def _factors(m: Writer) -> tuple[Tensor, Tensor, list[Size]]:
    """Two matrices, and the shape of the second one's scales."""
    a = bytes_of(m, m.shape((1, 2, 2, 2, 3, 4)), m.pick((U8, U8, I8)))
    b = bytes_of(m, right_factor(m, a.shape), m.pick((U8, I8)), 0.7)
    return a, b, b.shape[-1:] if b.rank == 2 and m.chance(0.4) else []


@step("MatMulInteger", _EXACT, weight=2)
def _mat_mul_integer(m: Writer) -> Tensor:
    a, b, columns = _factors(m)
    rows = a.shape[:1] if a.rank == 2 and m.chance(0.2) else []
    return m.apply(a, b, m.maybe(zero_point(m, a.dtype, rows), 0.7), m.maybe(zero_point(m, b.dtype, columns), 0.7))


@step("QLinearMatMul", _EXACT, weight=2)
def _q_linear_mat_mul(m: Writer) -> Tensor:
    a, b, columns = _factors(m)
    left, right = [a, scale(m), zero_point(m, a.dtype)], [b, scale(m, columns), zero_point(m, b.dtype, columns)]
    return m.apply(*left, *right, scale(m, exponents=(3, 7)), zero_point(m, m.pick((a.dtype, a.dtype, U8, I8))))


@step("ConvInteger QLinearConv", _EXACT, weight=2)
def _integer_conv(m: Writer) -> Tensor:
    x, shape, options = image_and_filters(m, (U8, U8, I8), BYTES)
    filters, each = bytes_of(m, shape, m.pick((U8, I8)), 0.7), shape[:1] if m.chance(0.4) else []
    point, filter_point = zero_point(m, x.dtype), zero_point(m, filters.dtype, each)
    if m.op == "ConvInteger":
        return m.apply(x, filters, m.maybe(point, 0.7), m.maybe(filter_point, 0.7), **options)
    result = [scale(m, exponents=(3, 8)), zero_point(m, x.dtype), m.maybe(m.operand(I32, shape[:1], _CODES))]
    return m.apply(x, scale(m), point, filters, scale(m, each), filter_point, *result, **options)


@step("qdq", weight=6)
def _between_quantizations(m: Writer) -> Tensor:
    """A plain op as ONNX Runtime's quantizer leaves it, which the compiler computes on integers."""
    need(m.opset >= 13)
    op, dtype = m.pick(("MatMul", "MatMul", "Conv", "Conv", "Add", "MaxPool", "AveragePool")), m.pick((U8, I8))

    def dequantized(codes: Tensor, axis: int | None = None) -> Tensor:
        shape = [] if axis is None else [codes.shape[axis]]
        return m.node("DequantizeLinear", codes, scale(m, shape), zero_point(m, codes.dtype, shape), axis=axis)

    narrow = [np.dtype(ml_dtypes.int4), np.dtype(ml_dtypes.uint4)] * (m.opset >= 21)
    weights, options, others = m.pick((I8, I8, U8, *narrow)), dict[str, Any](), []
    if op == "Conv":
        x, shape, options = image_and_filters(m, [dtype], BYTES)
        others = [dequantized(m.operand(weights, shape, BYTES, 0.9), m.maybe(0))]
    else:
        x = m.first([dtype], BYTES, (3, 4) if "Pool" in op else (2, 3), least=1)
    if op == "MatMul":
        others = [dequantized(m.operand(weights, [x.shape[-1], m.size(1)], BYTES, 0.9), m.maybe(1))]
    elif op == "Add":
        others = [dequantized(m.operand(dtype, m.broadcast_with(x.shape), BYTES))]
    elif op != "Conv":
        options = window(m, x.shape[2:], is_pool=True, dilates=False)[1]
    y = m.node(op, dequantized(x), *others, **options)
    y = m.node("Relu", y) if m.chance(0.3) else y
    steps = scale(m, exponents=(3, 8) if op in ("Conv", "MatMul") else (-2, 2))
    codes = m.node("QuantizeLinear", y, steps, zero_point(m, dtype))
    return with_slack(m, codes)
