"""The ops of com.microsoft, whose steps have `ms.` in front. Only ONNX Runtime can judge them."""

from __future__ import annotations

from typing import Any

import ml_dtypes
import numpy as np

from tensorc.fuzzer.models.drafts import Size, Tensor, need, replaced
from tensorc.fuzzer.models.numbers import BOOL, BYTES, F16, F32, I8, I32, I64, POSITIVE, SMALL, U8
from tensorc.fuzzer.models.onnx.steps.products import gemm_operands
from tensorc.fuzzer.models.onnx.steps.quantized import bytes_of, scale, with_slack, zero_point
from tensorc.fuzzer.models.onnx.steps.windows import image_and_filters, window
from tensorc.fuzzer.models.onnx.writer import Writer, step

_FLOATS = (F32, F32, F16)


@step("ms.Gelu ms.BiasGelu ms.FastGelu ms.QuickGelu")
def _gelu(m: Writer) -> list[Tensor]:
    x = m.first(_FLOATS, ranks=(1, 2, 3))
    has_bias = m.op == "ms.BiasGelu" or (m.op == "ms.FastGelu" and m.chance(0.5))
    bias = m.operand(x.dtype, x.shape[-1:]) if has_bias else None
    return m.extension(x, bias, alpha=m.number(1, 0.5) if m.op == "ms.QuickGelu" else None)


@step("ms.FusedConv")
def _fused_conv(m: Writer) -> list[Tensor]:
    x, shape, options = image_and_filters(m, [F32])
    known = {"Relu": None, "Tanh": None, "Sigmoid": None, "LeakyRelu": [0.25], "Clip": [-1.0, 2.0]}
    name = m.pick(list(known))
    operands = [m.operand(F32, shape, SMALL, 0.8), m.maybe(m.operand(F32, shape[:1]))]
    return m.extension(x, *operands, activation=name, activation_params=known[name], **options)


@step("ms.FusedGemm")
def _fused_gemm(m: Writer) -> list[Tensor]:
    operands, options = gemm_operands(m, m.first([F32], ranks=[2], least=1))
    name = m.pick(("Relu", "Sigmoid", "LeakyRelu"))
    return m.extension(*operands, activation=name, activation_alpha=0.25 if name == "LeakyRelu" else None, **options)


@step("ms.FusedMatMul ms.TransposeMatMul")
def _fused_mat_mul(m: Writer) -> list[Tensor]:
    batch, (rows, depth, columns), options, operands = m.shape((0, 1, 2), 1), m.shape(3, 1), dict[str, Any](), []
    for name, matrix in (("A", [rows, depth]), ("B", [depth, columns])):
        options[f"trans{name}"] = m.flag()
        first, last = matrix[::-1] if options[f"trans{name}"] else matrix
        if batch and m.op == "ms.FusedMatMul" and m.chance(0.3):
            options[f"transBatch{name}"] = 1
        operands.append(
            m.operand(F32, [first, *batch, last] if f"transBatch{name}" in options else [*batch, first, last])
        )
    return m.extension(*operands, alpha=m.number(0.5, -2), **options)


@step("ms.SkipLayerNormalization ms.SkipSimplifiedLayerNormalization")
def _skip_layer_normalization(m: Writer) -> list[Tensor]:
    x = m.first(_FLOATS, ranks=(2, 3, 3), least=1)
    skip = m.operand(x.dtype, m.pick((x.shape, x.shape, x.shape[-2:])))
    vectors = [m.maybe(m.operand(x.dtype, x.shape[-1:]), 0.6 if at else 1) for at in range(3 - ("Simpl" in m.op))]
    return m.extension(x, skip, *vectors, wanted=[True, False, False, m.chance(0.5)], epsilon=m.pick((0.001, 0.5)))


@step("ms.EmbedLayerNormalization")
def _embed_layer_normalization(m: Writer) -> list[Tensor]:
    tokens, width, has_segments = m.shape(2, 1), m.between(2, 5), m.chance(0.6)
    words, segments = (m.indices(I32, tokens, 0, most) for most in (4, 1))
    tables = [m.operand(F32, [rows, width], constant=0.8) for rows in (5, int(np.max(tokens[1])) + 1, 2)]
    mask = m.made(tokens, lambda _, s: np.array([np.arange(s[1]) < m.between(0, s[1]) for _ in range(s[0])], I32))
    operands = [words, m.maybe(segments, has_segments), *tables[:2], m.maybe(tables[2], has_segments)]
    operands += [m.operand(F32, [width]), m.operand(F32, [width]), m.maybe(mask)]
    operands += [m.maybe(m.indices(I32, tokens, 0, tokens[1] - 1), 0.3)]
    return m.extension(*operands, wanted=[True, True, m.chance(0.5)], epsilon=0.001)


def _padding_mask(m: Writer, batch: Size, length: Size, count: Size) -> Tensor | None:
    shape = m.pick((None, [batch], [batch, count], [batch, length, count]))
    return None if shape is None else m.indices(I32, shape, *((1, count) if len(shape) == 1 else (0, 1)))


@step("ms.Attention ms.MultiHeadAttention", weight=2)
def _attention(m: Writer) -> list[Tensor]:
    """A small penalty for padding keeps a row of nothing else exact."""
    (batch, length), heads, depth, earlier = m.shape(2, 1), m.between(1, 3), m.between(1, 4), m.maybe(m.size(1), 0.3)
    width, is_self = heads * depth, m.op == "ms.Attention"
    count = length if is_self or m.chance(0.5) else m.size(1)
    total, bias = count if earlier is None else count + earlier, m.operand(F32, [3 * width], SMALL, 0.8)
    mask = _padding_mask(m, batch, length, total)
    added = m.maybe(m.operand(F32, [m.pick((1, batch)), m.pick((1, heads)), length, total]), 0.3)
    options = {"num_heads": heads, "scale": m.number(0.5), "mask_filter_value": -16.0}
    options["unidirectional"] = m.flag() if mask is None and np.all(count == length) else None
    x = m.operand(F32, [batch, length, width], SMALL, 0)
    if is_self:
        past = None if earlier is None or added else m.operand(F32, [2, batch, heads, earlier, depth], SMALL, 0)
        need(earlier is None or past is not None)
        weights = m.operand(F32, [width, 3 * width], SMALL, 0.8)
        return m.extension(x, weights, bias, mask, past, added, wanted=[True, past is not None], **options)
    keys = [m.operand(F32, [batch, count, width], SMALL, 0) for _ in range(2)]
    pasts = [] if earlier is None else [m.operand(F32, [batch, heads, earlier, depth], SMALL, 0) for _ in range(2)]
    return m.extension(x, *keys, m.maybe(bias), mask, added, *pasts, wanted=[True] * (1 + len(pasts)), **options)


@step("ms.GroupQueryAttention", weight=2)
def _group_query_attention(m: Writer) -> list[Tensor]:
    shared, rotates = m.between(1, 2), m.chance(0.4)
    heads, depth, earlier = shared * m.between(1, 2), 16 if rotates else 8, m.maybe(m.size(1))
    batch, length = m.pick(((m.size(1), 1), (1, m.size(1)))) if earlier is not None else m.shape(2, 1)
    total = length + (0 if earlier is None else earlier)
    counts = [heads + 2 * shared] if m.chance(0.3) else [heads, shared, shared]
    operands: list[Tensor | None] = [m.operand(F32, [batch, length, n * depth], SMALL, 0) for n in counts]
    operands += [None] * (3 - len(counts))
    operands += [None if earlier is None else m.operand(F32, [batch, shared, earlier, depth], SMALL, 0) for _ in "kv"]
    operands += [m.indices(I32, [batch], total - 1, total - 1), m.scalar(total, I32, 0.3)]
    operands += [m.operand(F32, [int(np.max(total)), depth // 2], SMALL, 0.8) for _ in range(2 * rotates)]
    options = {"num_heads": heads, "kv_num_heads": shared, "scale": m.number(0.5), "softcap": m.maybe(0.5, 0.3)}
    options |= {"local_window_size": m.maybe(m.between(1, 3), 0.3), "do_rotary": int(rotates)}
    return m.extension(*operands, wanted=[True] * 3, rotary_interleaved=m.flag(), **options)


@step("ms.RotaryEmbedding")
def _rotary_embedding(m: Writer) -> list[Tensor]:
    (batch, length), heads, pairs = m.shape(2, 1), m.between(1, 3), m.between(1, 3)
    shape = m.pick(([batch, length, heads * 2 * pairs], [batch, heads, length, 2 * pairs]))
    rows = int(np.max(length)) + 3
    positions = m.indices(I64, [1], 0, 3) if m.chance(0.3) else m.indices(I64, [batch, length], 0, rows - 1)
    tables = [m.operand(F32, [rows, pairs], SMALL, 0.8) for _ in range(2)]
    return m.extension(
        m.operand(F32, shape, constant=0), positions, *tables, interleaved=m.flag(), num_heads=m.maybe(heads)
    )


@step("ms.MatMulNBits", weight=3)
def _mat_mul_n_bits(m: Writer) -> list[Tensor]:
    dtype, bits, length = m.pick(_FLOATS), m.pick((4, 4, 4, 2, 8)), m.pick((16, 32))
    depth, columns = m.pick((length, 2 * length, m.between(1, 70))), m.between(1, 20)
    count, x = -(-depth // length), m.operand(dtype, [*m.shape((1, 2)), depth], SMALL, 0)
    codes = m.operand(U8, [columns, count, length * bits // 8], BYTES, 0.9)
    scales = scale(m, m.pick(([columns, count], [columns * count])), dtype, (-5, -2))
    packed = m.operand(U8, [columns, -(-count * bits // 8)], BYTES, 0.9)
    points = m.pick((None, packed, packed, m.operand(dtype, [columns, count], POSITIVE, 0.9)))
    bias = m.maybe(m.operand(dtype, [columns]))
    return m.extension(x, codes, scales, points, None, bias, K=depth, N=columns, bits=bits, block_size=length)


@step("ms.GatherBlockQuantized", weight=2)
def _gather_block_quantized(m: Writer) -> list[Tensor]:
    need(m.opset >= 21)
    dtype, rows, count = (
        m.pick((U8, np.dtype(ml_dtypes.int4), np.dtype(ml_dtypes.uint4))),
        m.between(1, 5),
        m.between(1, 3),
    )
    bits = m.pick((4, 8)) if dtype == U8 else None
    in_byte = 8 // (bits or 8)
    table, scales = m.operand(dtype, [rows, 16 * count // in_byte], BYTES, 0.9), scale(m, [rows, count])
    points = m.maybe(m.operand(dtype, [rows, -(-count // in_byte)], BYTES, 0.9))
    indices = m.indices(m.pick((I32, I64)), m.shape((1, 2), 1), -rows, rows - 1)
    return m.extension(table, indices, scales, points, block_size=16, bits=bits)


@step("ms.MatMulIntegerToFloat")
def _mat_mul_integer_to_float(m: Writer) -> list[Tensor]:
    a, columns = bytes_of(m, m.shape((2, 3), 1), U8), m.size(1)
    b, each = bytes_of(m, [a.shape[-1], columns], m.pick((U8, I8)), 0.8), m.pick(([], [columns]))
    points = m.maybe(zero_point(m, U8)), m.maybe(zero_point(m, b.dtype, each))
    return m.extension(a, b, scale(m), scale(m, each), *points, m.maybe(m.operand(F32, [columns])))


@step("ms.QGemm")
def _q_gemm(m: Writer) -> list[Tensor]:
    (rows, depth, columns), turns_a, turns_b = m.shape(3, 1), m.flag(), m.flag()
    a = bytes_of(m, [depth, rows] if turns_a else [rows, depth], U8)
    b = bytes_of(m, [columns, depth] if turns_b else [depth, columns], m.pick((U8, I8)), 0.8)
    each, bias = m.pick(([], [columns])), m.maybe(m.operand(I32, [columns], BYTES))
    result = [scale(m, exponents=(3, 7)), zero_point(m, U8)] if m.chance(0.6) else []
    factors = [a, scale(m), zero_point(m, U8), b, scale(m, each), zero_point(m, b.dtype, each)]
    return m.extension(*factors, bias, *result, transA=turns_a, transB=turns_b, alpha=m.number(0.5))


@step("ms.QLinearAdd ms.QLinearMul ms.QLinearWhere ms.QLinearConcat ms.QLinearSigmoid ms.QLinearLeakyRelu")
@step("ms.QLinearSoftmax ms.QLinearAveragePool ms.QLinearGlobalAveragePool")
def _q_linear(m: Writer) -> Tensor:
    op = m.op.removeprefix("ms.QLinear")
    x = m.first((U8, I8), BYTES, (3, 4) if "Pool" in op else (1, 2, 3), least=1)
    axis, options = m.axis(x.rank), dict[str, Any]()

    def quantized(codes: Tensor) -> list[Tensor]:
        return [codes, scale(m, exponents=(-5, -2)), zero_point(m, x.dtype)]

    operands = quantized(x)
    exponents = (-8, -8) if op in ("Sigmoid", "Softmax") else (-4, 0)
    result = [scale(m, exponents=exponents), zero_point(m, x.dtype)]
    if op in ("Add", "Mul", "Where", "Concat"):
        shape = replaced(x.shape, axis, m.size(1)) if op == "Concat" else m.broadcast_with(x.shape)
        operands += quantized(m.operand(x.dtype, shape, BYTES))
    if op == "AveragePool":
        options = window(m, x.shape[2:], is_pool=True, dilates=False)[1] | {"count_include_pad": m.flag()}
    own: dict[str, dict[str, Any]] = {"Concat": {"axis": axis}, "Softmax": {"axis": axis, "opset": m.pick((11, 13))}}
    own |= {"LeakyRelu": {"alpha": 0.25}, "GlobalAveragePool": {"channels_last": m.flag()}}
    options |= own.get(op, {})
    operands = [m.operand(BOOL, x.shape), *operands] if op == "Where" else operands
    m.slack = 1.001
    return with_slack(m, m.extension(*(result + operands if op == "Concat" else operands + result), **options)[0])
