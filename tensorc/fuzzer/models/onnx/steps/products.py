"""Matrix products, determinants and attention."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.fuzzer.models.drafts import Nature, Shape, Size, Tensor, need
from tensorc.fuzzer.models.numbers import BOOL, I64, SMALL, SPECIAL, Numbers, is_float
from tensorc.fuzzer.models.onnx.writer import Writer, step


def right_factor(m: Writer, left: Shape) -> list[Size]:
    return [left[-1]] if m.chance(0.15) else [*m.broadcast_with(left[:-2]), left[-1], m.size()]


@step("MatMul", Nature.SMOOTH, weight=4)
def _mat_mul(m: Writer) -> Tensor:
    x = m.start(SPECIAL, (1, 2, 2, 3, 3, 4))
    return m.apply(x, m.operand(x.dtype, right_factor(m, x.shape), SPECIAL))


def gemm_operands(m: Writer, x: Tensor) -> tuple[list[Tensor | None], dict[str, Any]]:
    turns_a, turns_b, columns = m.flag(), m.flag(), m.size()
    rows, depth = x.shape[::-1] if turns_a else x.shape
    right = m.operand(x.dtype, [columns, depth] if turns_b else [depth, columns])
    bias = m.operand(x.dtype, m.broadcast_with([rows, columns], may_grow=False))
    factors = (0, 0.5, -2, 1) if is_float(x.dtype) else (0, 1, 2)
    options = {"transA": turns_a, "transB": turns_b, "alpha": m.number(*factors), "beta": m.number(*factors)}
    return [x, right, bias if m.opset < 11 else m.maybe(bias, 0.7)], options


@step("Gemm", Nature.SMOOTH, weight=3)
def _gemm(m: Writer) -> Tensor:
    operands, options = gemm_operands(m, m.start(ranks=[2]))
    return m.apply(*operands, **options)


@step("Einsum", weight=3)
def _einsum(m: Writer) -> Tensor:
    dtype, sizes, batch = m.pick(m.dtypes()), {letter: m.size() for letter in "ijkB"}, m.shape((0, 0, 1, 2))
    terms = ["".join(m.pick("ijkB") for _ in range(m.between(0, 3))) for _ in range(m.pick((1, 2, 2, 2, 3)))]
    terms = [term if m.chance(0.2) else "".join(dict.fromkeys(term)) for term in terms]
    dots, operands = "..." * bool(batch), []
    for term in terms:
        outer = [size if m.chance(0.8) else 1 for size in batch]
        operands.append(m.operand(dtype, [*outer, *(sizes[letter] for letter in term)], Numbers(-2, 2), 0.2))
    result = "->" + dots + "".join(m.shuffled(m.some(dict.fromkeys("".join(terms)), 0.6)))
    equation = m.pick((",", ", ")).join(dots + term for term in terms) + result * m.chance(0.75)
    need(bool(equation))
    return m.apply(*operands, equation=equation)


@step("Det")
def _det(m: Writer) -> Tensor:
    size = np.minimum(m.size(), 4)
    return m.apply(m.operand(m.pick(m.dtypes()), [*m.shape((0, 1, 2)), size, size], SMALL, constant=0.1))


@step("GroupedMatMul")
def _grouped_mat_mul(m: Writer) -> Tensor:
    x, groups, columns, turns = m.start(ranks=[2]), m.size(1), m.size(), m.flag()
    weights = m.operand(x.dtype, [groups, *([columns, x.shape[1]] if turns else [x.shape[1], columns])])
    chosen = m.indices(m.pick(m.dtypes(2)), [x.shape[0], m.size()], 0, groups - 1)
    return m.apply(x, weights, chosen, m.maybe(m.operand(x.dtype, [groups, columns])), transB=turns)


@step("Attention", weight=5)
def _attention(m: Writer) -> list[Tensor]:
    dtype, shared, is_flat = m.pick(m.dtypes()), m.between(1, 2), m.chance(0.4)
    heads, batch, length, count = shared * m.between(1, 3), m.size(1), m.size(1), m.size(1)
    depth, width = m.between(1, 4), m.between(1, 4)

    def by_heads(number: int, positions: Size, features: int, flat: bool = is_flat) -> Tensor:
        shape = [batch, positions, number * features] if flat else [batch, number, positions, features]
        return m.operand(dtype, shape, SMALL, constant=0.05)

    operands: list[Tensor | None] = [by_heads(heads, length, depth), by_heads(shared, count, depth)]
    operands += [by_heads(shared, count, width), None]
    if has_past := m.chance(0.35):
        earlier = m.size()
        operands += [by_heads(shared, earlier, features, False) for features in (depth, width)]
        count = count + earlier
    elif m.version >= 24 and m.chance(0.3):
        operands += [None, None, m.indices(I64, [batch], 1, count)]
    if m.chance(0.6):
        outer = m.pick(([], [], [1], [heads], [batch, 1], [1, heads], [batch, heads]))
        columns = m.each(1, count) if m.version >= 24 and len(operands) < 7 and m.chance(0.2) else count
        operands[3] = m.operand(m.pick((BOOL, dtype)), [*outer, length, columns])
    options: dict[str, Any] = {"q_num_heads": heads, "kv_num_heads": shared} if is_flat else {}
    options |= {f"{side}_window_size": m.maybe(m.between(-1, 3), 0.3) for side in ("left", "right")}
    options |= {"is_causal": m.flag(), "scale": m.number(0.25, 1), "softcap": m.maybe(0.5, 0.3)}
    wanted = [True, has_past, has_past, m.chance(0.3)]
    return m.several(m.op, wanted, *operands, qk_matmul_output_mode=m.maybe(m.between(0, 3)), **options)


@step("RotaryEmbedding")
def _rotary_embedding(m: Writer) -> Tensor:
    dtype, batch, length, heads, pairs = m.pick(m.dtypes()), m.size(), m.size(), m.between(1, 3), m.between(1, 3)
    depth, is_flat, rows = 2 * pairs + m.pick((0, 0, 2)), m.chance(0.5), m.maybe(length + m.size(1))
    x = m.operand(dtype, [batch, length, heads * depth] if is_flat else [batch, heads, length, depth], constant=0)
    tables = [m.operand(dtype, [batch, length, pairs] if rows is None else [rows, pairs], SMALL) for _ in range(2)]
    positions = None if rows is None else m.indices(I64, [batch, length], 0, rows - 1)
    turned = 2 * pairs if depth > 2 * pairs else m.pick((None, 0, depth))
    options = {"interleaved": m.flag(), "num_heads": heads if is_flat else None, "rotary_embedding_dim": turned}
    return m.apply(x, *tables, positions, **options)


@step("LinearAttention")
def _linear_attention(m: Writer) -> list[Tensor]:
    dtype, rule = m.pick(m.dtypes()), m.pick(("linear", "gated", "delta", "gated_delta"))
    batch, length, shared, depth, width = m.size(1), np.minimum(m.size(), 6), *(m.between(1, 2) for _ in range(3))
    heads = shared * m.between(1, 2)

    def operand(features: int, numbers: Numbers = SMALL) -> Tensor:
        return m.operand(dtype, [batch, length, features], numbers, constant=0.05)

    operands = [operand(heads * depth), operand(shared * depth), operand(shared * width)]
    state = m.maybe(m.operand(dtype, [batch, shared, depth, width], SMALL))
    decay = operand(shared * m.pick((1, depth)), Numbers(-2, 0)) if "gated" in rule else None
    rate = operand(m.pick((1, shared)), Numbers(0, 1, 0.25)) if "delta" in rule else None
    options = {"q_num_heads": heads, "kv_num_heads": shared, "update_rule": rule, "scale": m.number(0.5)}
    return m.several(m.op, [True] * 2, *operands, state, decay, rate, **options)
