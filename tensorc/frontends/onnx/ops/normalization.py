"""Normalizations."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports

_EPSILON = 1e-5


def _channels(x: ar.Array, vector: ar.Array) -> ar.Array:
    """A value for each channel of `x`, laid out for broadcasting."""
    axis = min(x.rank - 1, 1)
    return ar.along(
        ar.with_shape(vector, x.shape[axis : axis + 1], "the numbers of channels and of their values"), axis, x.rank
    )


def _require_channels(x: ar.Array) -> None:
    if x.rank < 2:
        raise ar.BuildError(f"the input {x} has no axis of channels")


@imports("BatchNormalization")
def _batch_normalization(node: Node) -> list[ar.Array]:
    x, *given = node.inputs(5)
    epsilon, momentum, is_spatial = node.number("epsilon"), node.number("momentum"), node.flag("spatial", True)
    if not x.rank:
        raise ar.BuildError("the input is a scalar")
    node.ignore("is_test")  # Whether there are further outputs says the same.
    is_training = node.flag("training_mode") if node.version >= 14 else any(map(node.wants, range(1, 5)))
    scale, bias, mean, variance = (_channels(x, v) if is_spatial else ar.with_shape(v, x.shape[1:]) for v in given)
    if not is_training:
        return [ar.normalized(x, mean, ar.inverse_deviation(variance, epsilon), scale, bias)]
    moments = ar.moments(x, [axis for axis in range(x.rank) if axis != 1] if is_spatial else [0])
    running = [
        (old.astype(new.dtype) * momentum + ar.reshape(new, old.shape) * (1 - momentum)).astype(old.dtype)
        for old, new in zip(given[2:], moments, strict=True)
    ]
    return [ar.normalized(x, moments[0], ar.inverse_deviation(moments[1], epsilon), scale, bias), *running]


@imports("InstanceNormalization")
def _instance_normalization(node: Node) -> ar.Array:
    x, scale, bias = node.inputs(3)
    _require_channels(x)
    mean, variance = ar.moments(x, range(2, x.rank))
    inverse = ar.inverse_deviation(variance, node.number("epsilon"))
    return ar.normalized(x, mean, inverse, _channels(x, scale), _channels(x, bias))


@imports("GroupNormalization")
def _group_normalization(node: Node) -> ar.Array:
    (x, *given), groups = node.inputs(3), node.integer("num_groups")
    node.ignore("stash_type")  # The statistics are never narrower than f32 or than the input.
    _require_channels(x)
    grouped = ar.split_axis(x, 1, [ar.checked_size(groups), -1])
    # Before opset 21 there is a scale and a bias for each group, and since then for each channel.
    scale, bias = (
        _channels(grouped, v) if node.version < 21 else ar.split_axis(_channels(x, v), 1, [groups, -1]) for v in given
    )
    mean, variance = ar.moments(grouped, range(2, grouped.rank))
    return ar.flatten(
        ar.normalized(grouped, mean, ar.inverse_deviation(variance, node.number("epsilon")), scale, bias), 1, 3
    )


def _trailing_axes(node: Node, x: ar.Array) -> range:
    return range(ar.axis_of(node.integer("axis", -1), x.rank), x.rank)


@imports("LayerNormalization")
def _layer_normalization(node: Node) -> list[ar.Array]:
    """ONNX Runtime has this op in the default domain before opset 17 too, where there is no schema for defaults."""
    (x, scale), bias, stash = node.inputs(2), node.optional(2), node.dtype("stash_type", ar.F32)
    mean, variance = ar.moments(x, _trailing_axes(node, x))
    inverse = ar.inverse_deviation(variance, node.number("epsilon", _EPSILON))
    return [ar.normalized(x, mean, inverse, scale, bias), mean.astype(stash), inverse.astype(stash)]


@imports("RMSNormalization")
def _rms_normalization(node: Node) -> ar.Array:
    x, scale = node.inputs(2)
    node.ignore("stash_type")  # The statistics are never narrower than f32 or than the input.
    inverse = ar.inverse_deviation(ar.mean_square(x, _trailing_axes(node, x)), node.number("epsilon"))
    return ar.normalized(x, None, inverse, scale, dtype=scale.dtype)


@imports("MeanVarianceNormalization")
def _mean_variance_normalization(node: Node) -> ar.Array:
    x, epsilon = node.input(0), node.number("epsilon", 1e-9)
    mean, variance = ar.moments(x, node.ints("axes") or None)
    return ar.normalized(x, mean, ar.elementwise(lambda square: 1 / (ar.sqrt(square) + epsilon), variance))


@imports("LpNormalization")
def _lp_normalization(node: Node) -> ar.Array:
    x, order = node.input(0), node.integer("p")
    if order not in (1, 2):
        raise ar.BuildError(f"the attribute 'p' is {order}, but must be 1 or 2")
    wide = x.astype(ar.working_dtype(x.dtype))
    total = ar.reduce("sum", abs(wide) if order == 1 else wide * wide, [node.integer("axis")], keepdims=True)
    norm = total if order == 1 else ar.sqrt(total)
    return ar.elementwise(lambda element, n: ar.where(n == 0, 0, element / n).astype(x.dtype), wide, norm)


@imports("LRN")
def _local_response_normalization(node: Node) -> ar.Array:
    x, size = node.input(0), node.integer("size")
    alpha, beta, bias = map(node.number, ("alpha", "beta", "bias"))
    _require_channels(x)
    wide = x.astype(ar.working_dtype(x.dtype))
    slides = [ar.Slide(size, low=(size - 1) // 2, high=size // 2), *[ar.Slide(1)] * (x.rank - 2)]
    # No window fits an axis that is empty.
    (total,) = ar.cond(ar.product(x.shape[1:]) > 0, lambda: [ar.pool("sum", wide * wide, slides)], lambda: [wide])
    return ar.elementwise(lambda e, sum: (e * (sum * (alpha / size) + bias) ** -beta).astype(x.dtype), wide, total)
