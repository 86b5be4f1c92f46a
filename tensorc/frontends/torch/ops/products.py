"""Matrix products and attention. Narrow floats are summed in f32, and rounded once after their bias."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

Parameter = ar.Scalar | ar.Number


@imports("matmul")
def _matmul(call: Call, x: ar.Array, other: ar.Array) -> ar.Array:
    return ar.matmul(x, other, call.dtype)


@imports("mm", "bmm", "_int_mm", ignoring="out_dtype")
def _mm(call: Call, x: ar.Array, mat2: ar.Array) -> ar.Array:
    return ar.matmul(x, mat2, call.dtype)


@imports("mv")
def _mv(x: ar.Array, vec: ar.Array) -> ar.Array:
    return ar.matmul(x, vec)


@imports("dot")
def _dot(x: ar.Array, tensor: ar.Array) -> ar.Array:
    return ar.matmul(x, tensor)


def _is(number: Parameter, value: int) -> bool:
    return not isinstance(number, ar.Scalar) and number == value


def _plus_product(
    call: Call, x: ar.Array | None, a: ar.Array, b: ar.Array, beta: Parameter, alpha: Parameter
) -> ar.Array:
    """`beta * x + alpha * a @ b`. With a `beta` of 0, not even a NaN in `x` counts."""
    working = ar.working_dtype(call.dtype)
    product = ar.matmul(a, b, working)

    def times(value: ar.Scalar, factor: Parameter) -> ar.Scalar:
        return value.astype(working) if _is(factor, 1) else value.astype(working) * call.parameter(factor)

    if x is None or _is(beta, 0):
        return (product if _is(alpha, 1) else ar.elementwise(times, product, alpha)).astype(call.dtype)
    return ar.generate(
        a.graph, product.shape, lambda _, p, e: (times(p, alpha) + times(e, beta)).astype(call.dtype), product, x
    )


@imports("addmm", ignoring="out_dtype")
def _addmm(call: Call, x: ar.Array, mat1: ar.Array, mat2: ar.Array, beta: Parameter, alpha: Parameter) -> ar.Array:
    return _plus_product(call, x, mat1, mat2, beta, alpha)


@imports("addmv")
def _addmv(call: Call, x: ar.Array, mat: ar.Array, vec: ar.Array, beta: Parameter, alpha: Parameter) -> ar.Array:
    return _plus_product(call, x, mat, vec, beta, alpha)


@imports("baddbmm", ignoring="out_dtype")
def _baddbmm(
    call: Call, x: ar.Array, batch1: ar.Array, batch2: ar.Array, beta: Parameter, alpha: Parameter
) -> ar.Array:
    return _plus_product(call, x, batch1, batch2, beta, alpha)


@imports("addbmm")
def _addbmm(call: Call, x: ar.Array, batch1: ar.Array, batch2: ar.Array, beta: Parameter, alpha: Parameter) -> ar.Array:
    """Eager rounds the total after each matrix of the batch."""

    def step(at: ar.Scalar, total: ar.Array) -> list[ar.Array]:
        return [_plus_product(call, total, ar.pick(batch1, 0, at), ar.pick(batch2, 0, at), 1, alpha)]

    start = call.zeros(0) if _is(beta, 0) else ar.broadcast_to(x, call.shape)
    factor = call.parameter(beta)
    totals = [call.pointwise(lambda e: e * factor, start)]
    is_empty = ar.surely(batch1.shape[0] == 0)
    return (totals if is_empty else ar.for_loop(call.graph, 0, batch1.shape[0], totals, step))[0]


@imports("linalg_cross")
def _cross(x: ar.Array, other: ar.Array, dim: int) -> ar.Array:
    """Eager rounds each product."""
    a, b = ([ar.pick(each, dim, at) for at in range(3)] for each in (x, other))
    return ar.stack([a[at - 2] * b[at - 1] - a[at - 1] * b[at - 2] for at in range(3)], dim)


@imports("linear")
def _linear(call: Call, x: ar.Array, weight: ar.Array, bias: ar.Array | None) -> ar.Array:
    return _plus_product(call, bias, x, ar.transpose(weight, reversed(range(weight.rank))), 1, 1)


@imports("_trilinear", ignoring="unroll_dim")
def _trilinear(
    i1: ar.Array,
    i2: ar.Array,
    i3: ar.Array,
    expand1: Sequence[int],
    expand2: Sequence[int],
    expand3: Sequence[int],
    sumdim: Sequence[int],
) -> ar.Array:
    """Each operand lacks some of the axes that the three share. Eager rounds the product of the first two."""
    rank = i1.rank + len(expand1)
    lacking = (ar.axes_of(axes, rank) for axes in (expand1, expand2, expand3, sumdim))
    first, second, third, result = ([axis for axis in range(rank) if axis not in axes] for axes in lacking)
    kept = sorted({*first, *second} & {*third, *result})
    return ar.contract([(ar.contract([(i1, first), (i2, second)], kept), kept), (i3, third)], result)


class _Scores:
    """Scales and masks the product of a query and a key."""

    def __init__(self, query: ar.Array, mask: ar.Array | None, is_causal: bool, scale: Parameter | None) -> None:
        usual = 1 / ar.sqrt(ar.scalar(query.graph, ar.max_size(query.shape[-1], 1), ar.F64))
        self._scale = ar.scalar(query.graph, usual if scale is None else scale, ar.working_dtype(query.dtype))
        self._is_causal, self.masks = is_causal, [] if mask is None else [mask]

    def __call__(self, position: ar.Position, product: ar.Scalar, *masks: ar.Scalar) -> ar.Scalar:
        score = product * self._scale
        for mask in masks:
            score = ar.where(mask, score, -math.inf) if mask.dtype is ar.BOOL else score + mask.astype(score.dtype)
        return ar.where(position[-1] <= position[-2], score, -math.inf) if self._is_causal else score


@imports("scaled_dot_product_attention", ignoring="enable_gqa")
def _attention(
    query: ar.Array,
    key: ar.Array,
    value: ar.Array,
    attn_mask: ar.Array | None,
    dropout_p: float,
    is_causal: bool,
    scale: Parameter | None,
) -> ar.Array:
    if dropout_p or (min(key.rank, value.rank) > 2 and not ar.surely(key.shape[-3] == value.shape[-3])):
        return NotImplemented  # type: ignore[no-any-return]
    scores = _Scores(query, attn_mask, is_causal, scale)
    return ar.attention(query, key, value, scores, *scores.masks)


@imports(
    *(f"_scaled_dot_product_{kind}_attention" for kind in ("flash", "efficient", "cudnn")),
    ignoring="compute_log_sumexp",
)
def _cuda_attention(
    call: Call,
    query: ar.Array,
    key: ar.Array,
    value: ar.Array,
    is_causal: bool,
    scale: Parameter | None,
    attn_bias: ar.Array | None = None,
) -> list[Any]:
    """The other results are in layouts of those kernels' own, for their gradients."""
    if is_causal and not ar.surely(query.shape[-2] == key.shape[-2]) and "flash" in call.name:
        raise ar.BuildError("its causal mask ends at the last key, and the numbers of queries and keys may differ")
    scores, lacking = _Scores(query, attn_bias, is_causal, scale), ar.BuildError("only attention's output is computed")
    others = [lacking if hasattr(each, "shape") else call.scope.built(each) for each in call.expected[1:]]
    return [ar.attention(query, key, value, scores, *scores.masks), *others]


@imports("_scaled_dot_product_flash_attention_for_cpu")
def _flash_attention(
    call: Call,
    query: ar.Array,
    key: ar.Array,
    value: ar.Array,
    is_causal: bool,
    attn_mask: ar.Array | None,
    scale: Parameter | None,
) -> list[ar.Array]:
    """The second result is the logarithm of each row's sum of weights."""
    scores = _Scores(query, attn_mask, is_causal, scale)
    group = ar.quotient_of_products([query.shape[1]], [key.shape[1]])
    keys = ar.flatten(ar.broadcast_to(ar.unsqueeze(key, 2), [*key.shape[:2], group, *key.shape[2:]]), 1, 3)
    products = ar.attention_scores(query, keys)
    totals = ar.log_sum_exp(ar.generate(call.graph, products.shape, scores, products, *scores.masks), [-1])
    return [ar.attention(query, key, value, scores, *scores.masks), totals]
