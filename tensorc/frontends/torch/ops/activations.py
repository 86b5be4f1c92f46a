"""The activations that models use most, each as one formula."""

from __future__ import annotations

from collections.abc import Callable

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.ops.arithmetic import clamped
from tensorc.frontends.torch.registry import imports

Parameter = ar.Scalar | ar.Number

_PLAIN: dict[str, Callable[[ar.Scalar], ar.Scalar]] = {
    "relu": lambda x: ar.where(x < 0, 0, x),
    "relu6": lambda x: clamped(x, 0, 6),
    "silu": lambda x: x / (ar.exp(-x) + 1),
    "mish": lambda x: x * ar.tanh(ar.softplus(x)),
    "hardsigmoid": lambda x: clamped(x + 3, 0, 6) / 6,
    "hardswish": lambda x: x * clamped(x + 3, 0, 6) / 6,
}


@imports(*_PLAIN)
def _plain(call: Call, x: ar.Array) -> ar.Array:
    return call.pointwise(_PLAIN[call.name], x)


@imports("gelu")
def _gelu(call: Call, x: ar.Array, approximate: str) -> ar.Array:
    return call.pointwise(ar.gelu_tanh if approximate == "tanh" else ar.gelu, x)


@imports("hardtanh")
def _hardtanh(call: Call, x: ar.Array, min_val: Parameter, max_val: Parameter) -> ar.Array:
    return call.pointwise(clamped, x, min_val, max_val)


@imports("leaky_relu")
def _leaky_relu(call: Call, x: ar.Array, negative_slope: Parameter) -> ar.Array:
    slope = call.parameter(negative_slope)
    return call.pointwise(lambda e: ar.where(e > 0, e, e * slope), x)


@imports("elu")
def _elu(call: Call, x: ar.Array, alpha: Parameter, scale: Parameter, input_scale: Parameter) -> ar.Array:
    above, inner = call.parameter(scale), call.parameter(input_scale)
    below = call.parameter(alpha) * above
    return call.pointwise(lambda e: ar.where(e > 0, e * above, ar.expm1(e * inner) * below), x)


@imports("softplus")
def _softplus(call: Call, x: ar.Array, beta: Parameter, threshold: Parameter) -> ar.Array:
    slope, limit = call.parameter(beta), call.parameter(threshold)
    return call.pointwise(lambda e: ar.where(e * slope > limit, e, ar.log1p(ar.exp(e * slope)) / slope), x)


@imports("threshold")
def _threshold(call: Call, x: ar.Array, threshold: Parameter, value: Parameter) -> ar.Array:
    limit, replacement = call.parameter(threshold), call.parameter(value)
    return call.pointwise(lambda e: ar.where(e <= limit, replacement, e), x)
