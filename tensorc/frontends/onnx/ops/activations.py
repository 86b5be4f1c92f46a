"""Activation functions, and the softmax family."""

from __future__ import annotations

from collections.abc import Callable

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports

ACTIVATIONS: dict[str, tuple[Callable[..., ar.Scalar], tuple[str, ...]]] = {
    "Relu": (lambda x: ar.maximum(x, 0), ()),
    "Sigmoid": (ar.sigmoid, ()),
    "Softplus": (ar.softplus, ()),
    "Softsign": (lambda x: x / (abs(x) + 1), ()),
    "Mish": (lambda x: x * ar.tanh(ar.softplus(x)), ()),
    "HardSwish": (lambda x: x * ar.clip(x * (1 / 6) + 0.5, 0, 1), ()),
    "HardSigmoid": (lambda x, alpha, beta: ar.clip(x * alpha + beta, 0, 1), ("alpha", "beta")),
    "LeakyRelu": (lambda x, alpha: ar.where(x < 0, x * alpha, x), ("alpha",)),
    "ThresholdedRelu": (lambda x, alpha: ar.where(x > alpha, x, 0), ("alpha",)),
    "Elu": (lambda x, alpha: ar.where(x < 0, ar.expm1(x) * alpha, x), ("alpha",)),
    "Celu": (lambda x, alpha: ar.where(x < 0, ar.expm1(x / alpha) * alpha, x), ("alpha",)),
    "Selu": (lambda x, alpha, gamma: ar.where(x > 0, x, ar.expm1(x) * alpha) * gamma, ("alpha", "gamma")),
    "Swish": (lambda x, alpha: x * ar.sigmoid(x * alpha), ("alpha",)),
}
"""Each formula, and the attributes that it takes after the element."""


@imports(*ACTIVATIONS)
def _activation(node: Node) -> ar.Array:
    formula, attributes = ACTIVATIONS[node.op]
    return ar.elementwise(ar.rounding_once(formula), node.input(0), *map(node.number, attributes))


@imports("Gelu")
def _gelu(node: Node) -> ar.Array:
    return (ar.gelu_tanh if node.choice("approximate", ("none", "tanh")) == "tanh" else ar.gelu)(node.input(0))


@imports("PRelu")
def _p_relu(node: Node) -> ar.Array:
    x, slope = node.inputs(2)
    if node.version < 7 and slope.rank == 1 and x.rank > 1:
        slope = ar.along(slope, 1, x.rank)
    return ar.generate(node.graph, x.shape, lambda _, element, a: ar.where(element < 0, element * a, element), x, slope)


@imports("Shrink")
def _shrink(node: Node) -> ar.Array:
    bias, limit = float(node.number("bias")), float(node.number("lambd"))

    def shrink(element: ar.Scalar) -> ar.Scalar:
        x = element.astype(ar.working_dtype(element.dtype) if ar.is_float(element.dtype) else ar.F64)
        return ar.where(x < -limit, x + bias, ar.where(x > limit, x - bias, 0)).astype(element.dtype)

    return ar.elementwise(shrink, node.input(0))


def _hardmax(x: ar.Array, axis: int) -> ar.Array:
    def marked() -> list[ar.Array]:
        _, first = ar.arg_extremum("max", x, axis, keepdims=True)
        return [ar.generate(x.graph, x.shape, lambda at, index: (at[axis] == index).astype(x.dtype), first)]

    result: ar.Array = ar.cond(x.shape[axis] > 0, marked, lambda: [x])[0]
    return result


@imports("Softmax", "LogSoftmax", "Hardmax")
def _softmax(node: Node) -> ar.Array:
    x = node.input(0)
    axis = ar.axis_of(node.integer("axis"), x.rank)
    # Before opset 13, these take all axes from that one on together.
    axes = range(axis, x.rank if node.version < 13 else axis + 1)
    if node.op == "Hardmax":
        return ar.reshape(_hardmax(ar.flatten(x, axis, axes.stop), axis), x.shape)
    return (ar.softmax if node.op == "Softmax" else ar.log_softmax)(x, *axes)
