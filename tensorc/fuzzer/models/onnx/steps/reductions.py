"""Reductions, running sums, normalizations and losses."""

from __future__ import annotations

from tensorc.fuzzer.models.drafts import Nature, Tensor, need, product, replaced
from tensorc.fuzzer.models.numbers import ANY, F32, F64, FINITE, I32, I64, PLAIN, POSITIVE, SPECIAL, Numbers, is_float
from tensorc.fuzzer.models.onnx.writer import Writer, step

_RANKS = (1, 1, 2, 2, 3, 3, 4)
_FACTORS = Numbers(-2, 2, 1, has_specials=True)


@step("ReduceSum ReduceMean ReduceL1 ReduceL2 ReduceSumSquare ReduceMax ReduceMin ReduceLogSumExp", Nature.SMOOTH)
@step("ReduceProd ReduceLogSum")
def _reduce(m: Writer) -> Tensor:
    wide = Numbers(-200, 200, has_specials=True)
    numbers = {"ReduceMax": ANY, "ReduceMin": ANY, "ReduceProd": _FACTORS, "ReduceLogSum": POSITIVE}.get(m.op, SPECIAL)
    dtypes = [dtype for dtype in m.dtypes() if is_float(dtype) or "Log" not in m.op]
    x = m.first(dtypes, wide if m.op == "ReduceLogSumExp" else numbers, least=m.op == "ReduceMean")
    need(m.op != "ReduceProd" or product(x.shape) < 60)
    axes = m.axes(x.rank) if x.rank and m.chance(0.75) else None
    if not m.has("axes") and m.chance(0.1):
        axes = []
    return m.apply(x, axes=axes, keepdims=m.flag(), noop_with_empty_axes=m.flag())


@step("ArgMax ArgMin", Nature.EXACT)
def _arg_extremum(m: Writer) -> Tensor:
    x = m.start(FINITE, _RANKS)
    axis = m.maybe(m.axis(x.rank), 0.8)
    need(x.shape[axis or 0] > 0)
    return m.apply(x, axis=axis, keepdims=m.flag(), select_last_index=m.flag())


@step("CumSum CumProd LogCumSumExp")
def _running(m: Writer) -> Tensor:
    x = m.start(_FACTORS if m.op == "CumProd" else SPECIAL, _RANKS)
    axis = m.axis(x.rank)
    given = axis if m.has("axis") else m.scalar(axis, m.pick((I32, I64)), constant=0.8)
    return m.apply(x, axis=given, exclusive=m.flag(), reverse=m.flag())


@step("Softmax LogSoftmax", Nature.SMOOTH, weight=2)
@step("Hardmax", Nature.EXACT)
def _softmax(m: Writer) -> Tensor:
    x = m.start(PLAIN if m.op == "Hardmax" else m.pick((SPECIAL, Numbers(-200, 200))), _RANKS)
    return m.apply(x, axis=m.axis(x.rank) if x.rank < 2 or m.chance(0.8) else None)


def _epsilon(m: Writer) -> float | None:
    return m.number(0.001, 0.5)


@step("BatchNormalization")
def _batch_normalization(m: Writer) -> list[Tensor]:
    trains = m.version >= 14 and m.chance(0.3)
    x = m.start(PLAIN if trains else SPECIAL, (2, 3, 4), least=trains)
    spatial = m.flag() if m.has("spatial") else None
    shape = x.shape[1:] if spatial == 0 else x.shape[1:2]
    parameters = [m.operand(x.dtype, shape, numbers, 0.7) for numbers in (PLAIN, PLAIN, PLAIN, POSITIVE)]
    options = {"epsilon": _epsilon(m), "momentum": m.number(0.25), "training_mode": int(trains), "spatial": spatial}
    return m.several(m.op, [True, trains, trains], x, *parameters, **options)


@step("InstanceNormalization")
def _instance_normalization(m: Writer) -> Tensor:
    x = m.start(ranks=(3, 4))
    return m.apply(x, *(m.operand(x.dtype, x.shape[1:2]) for _ in range(2)), epsilon=_epsilon(m))


@step("GroupNormalization")
def _group_normalization(m: Writer) -> Tensor:
    groups = m.between(1, 3)
    channels = groups * m.size(1)
    x = m.operand(m.pick(m.dtypes()), [m.size(), channels, *m.shape((1, 2), 1)], constant=0.1)
    return m.apply(x, *(m.operand(x.dtype, [channels]) for _ in range(2)), num_groups=groups, epsilon=_epsilon(m))


@step("LayerNormalization RMSNormalization", weight=2)
def _layer_normalization(m: Writer) -> list[Tensor]:
    x = m.start(ranks=_RANKS)
    axis = m.maybe(m.axis(x.rank), 0.7)
    inner, is_full = x.shape[-1 if axis is None else axis :], m.op == "LayerNormalization"
    need(product(inner) > 0)
    shapes = [
        m.broadcast_with(x.shape, may_grow=False) if m.chance(0.2) else inner for _ in range(m.between(1, 1 + is_full))
    ]
    wanted = [True, *(is_full and x.dtype != F64 and m.chance(0.3) for _ in range(2))]
    return m.several(m.op, wanted, x, *(m.operand(x.dtype, shape) for shape in shapes), axis=axis, epsilon=_epsilon(m))


@step("LpNormalization")
def _lp_normalization(m: Writer) -> Tensor:
    x = m.start(ranks=_RANKS)
    return m.apply(x, axis=m.maybe(m.axis(x.rank)), p=m.pick((None, 1, 2)))


@step("MeanVarianceNormalization")
def _mean_variance_normalization(m: Writer) -> Tensor:
    """Where all elements are equal, the result is a rounding error divided by another."""
    shape = m.shape((2, 3, 4), 2)
    axes = m.axes(len(shape)) if len(shape) < 4 or m.chance(0.5) else None
    x = m.distinct(m.pick((F32, F64)), shape, (axes or [0])[0])
    return m.apply(x, axes=axes, epsilon=_epsilon(m))


@step("LRN")
def _lrn(m: Writer) -> Tensor:
    options = {"alpha": m.number(0.5, 2), "beta": m.number(0.5, 1), "bias": m.number(0.5, 2)}
    return m.apply(m.start(ranks=(3, 4, 4, 4)), size=m.between(1, 5), **options)


@step("NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss")
def _loss(m: Writer) -> list[Tensor]:
    x, ignored = m.start(ranks=(2, 3, 4), least=1), m.pick((None, 0, -1))
    labels = m.indices(m.pick((I32, I64)), replaced(x.shape, 1), min(ignored or 0, 0), x.shape[1] - 1)
    weights = m.maybe(m.operand(x.dtype, x.shape[1:2], POSITIVE))
    wanted, reduction = [True, m.op.startswith("Softmax") and m.chance(0.5)], m.pick((None, "none", "sum", "mean"))
    return m.several(m.op, wanted, x, labels, weights, ignore_index=ignored, reduction=reduction)
