"""Reductions, running results, normalizations and losses."""

from __future__ import annotations

import math

from tensorc.fuzzer.models.drafts import Nature, Tensor, need, product, replaced
from tensorc.fuzzer.models.numbers import ANY, F32, FLOATS, I64, PLAIN, POSITIVE, SMALL, SPECIAL, Numbers
from tensorc.fuzzer.models.torch.writer import REALS, Writer, step

_FACTORS = Numbers(-2, 2, 1, has_specials=True)


def _dims(m: Writer, x: Tensor) -> int | list[int] | None:
    return m.pick((None, m.dim(x), m.dim(x), m.axes(max(x.rank, 1))))


@step("sum mean nansum nanmean amax amin logsumexp", Nature.SMOOTH, weight=2)
@step("all any")
def _reduce(m: Writer) -> list[Tensor]:
    x = m.first(REALS, ANY if m.op in ("amax", "amin", "all", "any") else SPECIAL)
    dims, dtype = _dims(m, x), m.maybe(m.pick(FLOATS), 0.2) if m.op in ("sum", "mean") else None
    return m.apply(x, dim=dims, keepdim=None if dims is None else m.flag(), dtype=dtype)


@step("max min argmax argmin aminmax prod")
def _along_one(m: Writer) -> list[Tensor]:
    x = m.first(REALS, _FACTORS if m.op == "prod" else ANY)
    need(m.op != "prod" or product(x.shape) < 15)
    return m.apply(x, dim=m.dim(x), keepdim=m.flag()) if m.chance(0.75) else m.apply(x)


@step("var std var_mean std_mean")
def _spread(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS)
    return m.apply(x, dim=_dims(m, x), correction=m.pick((None, 0, 1, 2, 0.5)), keepdim=m.flag())


@step("linalg.vector_norm F.normalize")
def _norm(m: Writer) -> list[Tensor]:
    x, order = m.first(FLOATS, SPECIAL), m.pick((2, 2, 1, 3, 0, 0.5, -1, math.inf, -math.inf))
    if m.op == "F.normalize":
        return m.apply(x, order, m.dim(x))
    return m.apply(x, order, dim=_dims(m, x), keepdim=m.flag())


@step("cumsum cumprod cummax cummin logcumsumexp diff")
def _running(m: Writer) -> list[Tensor]:
    x = m.first(REALS, _FACTORS if m.op == "cumprod" else SPECIAL)
    return m.apply(x, dim=m.dim(x))


@step("softmax log_softmax F.softmin", Nature.SMOOTH, weight=2)
def _softmax(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS, m.pick((SPECIAL, Numbers(-200, 200))))
    return m.apply(x, m.dim(x), dtype=m.maybe(F32, 0.2))


@step("F.layer_norm F.rms_norm", weight=2)
def _layer_norm(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS, ranks=(1, 2, 3, 3, 4))
    shape = x.shape[-m.between(1, min(x.rank, 2)) :]
    weight, bias = (m.maybe(m.operand(x.dtype, shape, constant=0.7), 0.7) for _ in range(2))
    return m.apply(x, shape, weight=weight, bias=bias if m.op == "F.layer_norm" else None, eps=m.pick((0.001, 0.5)))


@step("F.batch_norm F.instance_norm F.group_norm")
def _channel_norm(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS, ranks=(2, 3, 4))
    weight, bias, mean, variance = (m.operand(x.dtype, x.shape[1:2], n, 0.8) for n in (PLAIN, PLAIN, PLAIN, POSITIVE))
    keywords = {"weight": m.maybe(weight, 0.7), "bias": m.maybe(bias, 0.7), "eps": m.pick((0.001, 0.5))}
    if m.op == "F.batch_norm":
        return (
            m.apply(x, mean, variance, **keywords)
            if m.chance(0.7)
            else m.apply(x, None, None, training=True, **keywords)
        )
    return m.apply(x, m.between(1, 3), **keywords) if m.op == "F.group_norm" else m.apply(x, **keywords)


@step("F.local_response_norm")
def _local_response_norm(m: Writer) -> list[Tensor]:
    return m.apply(m.first(FLOATS, ranks=(3, 4)), m.between(1, 4), alpha=0.5)


@step("F.mse_loss F.l1_loss F.smooth_l1_loss F.huber_loss F.binary_cross_entropy_with_logits F.soft_margin_loss")
@step("F.cosine_similarity F.pairwise_distance")
def _distance(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS, ranks=(1, 2, 2, 3))
    reduction = m.pick(("none", "mean", "sum")) if "loss" in m.op or "logits" in m.op else None
    return m.apply(x, m.operand(x.dtype, x.shape, SMALL), reduction=reduction)


@step("F.cross_entropy F.nll_loss")
def _classified(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS, ranks=(2, 3, 4))
    labels, weight = m.indices(I64, replaced(x.shape, 1), 0, x.shape[1] - 1), m.operand(x.dtype, x.shape[1:2], POSITIVE)
    keywords = {"reduction": m.pick(("none", "mean", "sum")), "ignore_index": m.maybe(0), "weight": m.maybe(weight)}
    return m.apply(x, labels, label_smoothing=m.maybe(0.25) if m.op == "F.cross_entropy" else None, **keywords)
