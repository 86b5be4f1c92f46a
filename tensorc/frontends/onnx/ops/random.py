"""Random numbers and dropout. A node with no seed has the seed 0."""

from __future__ import annotations

import struct

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports


def _draw(node: Node) -> ar.Draw:
    return ar.next_draw(node.graph, int.from_bytes(struct.pack("<f", node.number("seed", 0.0)), "little"))


def _form(node: Node) -> tuple[ar.Shape, ar.DType]:
    if node.op.endswith("Like"):
        return node.input(0).shape, node.dtype("dtype", node.input(0).dtype)
    return tuple(node.ints("shape")), node.dtype("dtype")


@imports("RandomNormal", "RandomNormalLike")
def _normal(node: Node) -> ar.Array:
    (shape, dtype), scale, mean = _form(node), node.number("scale"), node.number("mean")
    return ar.elementwise(lambda x: (x * scale + mean).astype(dtype), _draw(node).normal(shape, dtype))


@imports("RandomUniform", "RandomUniformLike")
def _uniform(node: Node) -> ar.Array:
    (shape, dtype), low, high = _form(node), float(node.number("low")), float(node.number("high"))

    def scaled(fraction: ar.Scalar) -> ar.Scalar:
        x = (fraction * high + (1 - fraction) * low).astype(dtype)
        # Rounding may reach the end that is left out.
        return ar.where(x == high, low, x)

    return ar.elementwise(scaled, _draw(node).uniform(shape, dtype))


@imports("Bernoulli")
def _bernoulli(node: Node) -> ar.Array:
    chances = node.input(0)
    dtype, fractions = node.dtype("dtype", chances.dtype), _draw(node).uniform(chances.shape, chances.dtype)
    return ar.elementwise(lambda x, chance: (x < chance.astype(x.dtype)).astype(dtype), fractions, chances)


@imports("Multinomial")
def _multinomial(node: Node) -> ar.Array:
    logits, dtype = node.input(0).astype(ar.F64), node.dtype("dtype")
    if logits.rank != 2 or dtype not in (ar.I32, ar.I64):
        raise ar.BuildError(f"the input must have rank 2 and the result be i32 or i64, but they are {logits}, {dtype}")
    (batch, classes), graph = logits.shape, node.graph
    ar.require(classes > 0, "there are no classes to choose from")
    sums = ar.accumulate("sum", ar.exp(logits - ar.row_maxima(logits, [1])), 1)

    def choice(position: ar.Position, fraction: ar.Scalar) -> ar.Scalar:
        row = position[0]
        total = sums.at(row, classes - 1)
        ar.require(total > 0, "a row's log-probabilities are all minus infinity, or hold a NaN or an infinity")
        return ar.bisect(graph, classes - 1, lambda index: sums.at(row, index) <= fraction * total).astype(dtype)

    fractions = _draw(node).uniform([batch, node.integer("sample_size")], ar.F64)
    return ar.generate(graph, fractions.shape, choice, fractions)


@imports("Dropout")
def _dropout(node: Node) -> list[ar.Array]:
    x, given, mode = node.input(0), node.optional(1), node.optional(2)
    ratio = ar.scalar(
        node.graph, node.number("ratio", 0.5) if given is None else given.item(), ar.working_dtype(x.dtype)
    )
    seed = node.integer("seed", 0)
    # From opset 7 to 11 there is no way to say that a model is training.
    trains = not node.flag("is_test") if node.version < 7 else mode is not None and ar.condition_of(mode)

    def dropped() -> list[ar.Array]:
        ar.require((ratio >= 0) & (ratio < 1), "the ratio must be from 0 up to 1")
        mask = ar.next_draw(node.graph, seed).uniform(x.shape, x.dtype) >= ratio
        scale = 1 / (1 - ratio)
        return [(x.astype(ratio.dtype) * scale * mask.astype(ratio.dtype)).astype(x.dtype), mask]

    output, mask = ar.cond(trains, dropped, lambda: [x, ar.full(node.graph, x.shape, True, ar.BOOL)])
    return [output, mask.astype(x.dtype) if node.version < 10 else mask]
