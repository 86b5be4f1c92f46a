"""Attention, and the steps from which each op of that kind makes its scores.

Queries, keys and values have the axes batch, heads, positions and features. Scores have the keys' positions last.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.products import require_one_dtype
from tensorc.frontends.onnx.registry import imports


class Step(NamedTuple):
    """`apply(position, score, *elements)` gives a new score. The arrays are broadcast to the scores."""

    apply: Callable[..., ar.Scalar]
    arrays: Sequence[ar.Array] = ()


def scaling(query: ar.Array, scale: float | None) -> Step:
    graph, dtype = query.graph, ar.working_dtype(query.dtype)
    factor = 1 / ar.sqrt(ar.scalar(graph, query.shape[-1], ar.F64)) if scale is None else scale
    return Step(lambda _, score: score * ar.scalar(graph, factor, dtype))


def capping(limit: float) -> Step:
    """A limit of 0 is none."""
    return Step(lambda _, score: ar.tanh(score / limit) * limit if limit else score)


def adding(bias: ar.Array) -> Step:
    return Step(lambda _, score, term: score + term.astype(score.dtype), [bias])


def hiding(is_seen: Callable[..., ar.Scalar], *arrays: ar.Array, value: float = -math.inf) -> Step:
    """`is_seen(position of the query, position of the key, *elements)`"""
    return Step(lambda at, score, *found: ar.where(is_seen(at[-2], at[-1], *found), score, value), arrays)


def per_batch(vector: ar.Array, batch: ar.Dim) -> ar.Array:
    """An integer for each item of a batch, such as a length, laid out for the scores."""
    if not ar.is_integer(vector.dtype):
        raise ar.BuildError(f"lengths must be integers, but are {vector}")
    ar.require(vector.size == batch, f"the lengths {vector} must have one number for each item of the batch")
    return ar.reshape(vector, [batch, 1, 1, 1]).astype(ar.I64)


def _scoring(query: ar.Array, key: ar.Array, steps: Sequence[Step]) -> tuple[Callable[..., ar.Scalar], list[ar.Array]]:
    def score(position: Sequence[ar.Scalar], value: ar.Scalar, *elements: ar.Scalar) -> ar.Scalar:
        remaining = iter(elements)
        for step in steps:
            value = step.apply(position, value, *(next(remaining) for _ in step.arrays))
        return value

    shape = [*query.shape[:3], key.shape[2]]
    return score, [ar.stretched(x, shape) for step in steps for x in step.arrays]


def _fitted(query: ar.Array, key: ar.Array, value: ar.Array) -> tuple[ar.Array, ar.Array]:
    """The keys and values, once their sizes are checked."""
    require_one_dtype(query, key)
    if not ar.is_float(query.dtype) or not ar.is_float(value.dtype):
        raise ar.BuildError(f"attention takes floats, but has {query} and {value}")
    batch, heads, _, depth = query.shape
    key = ar.with_shape(key, [batch, *key.shape[1:3], depth], "the sizes of the queries and of the keys")
    ar.require((key.shape[1] > 0) & (heads >= key.shape[1]), f"the queries {query} have too few heads for {key}")
    return key, ar.with_shape(value, [*key.shape[:3], value.shape[3]], "the sizes of the keys and of the values")


def attend(
    query: ar.Array, key: ar.Array, value: ar.Array, steps: Sequence[Step], sinks: ar.Array | None = None
) -> ar.Array:
    key, value = _fitted(query, key, value)
    score, arrays = _scoring(query, key, steps)
    return ar.attention(query, key, value, score, *arrays, sinks=sinks)


def scores_of(query: ar.Array, key: ar.Array, steps: Sequence[Step]) -> ar.Array:
    """For the ops that also give their scores. They are in the working dtype."""
    key, _ = _fitted(query, key, key)
    (batch, heads, length, _), (_, shared, count, depth) = query.shape, key.shape
    repeated = ar.broadcast_to(ar.unsqueeze(key, 2), [batch, shared, heads // shared, count, depth])
    products = ar.attention_scores(query, ar.reshape(repeated, [batch, heads, count, depth]))
    score, arrays = _scoring(query, key, steps)
    return ar.generate(query.graph, [batch, heads, length, count], score, products, *arrays)


def probabilities_of(scores: ar.Array, sinks: ar.Array | None = None) -> ar.Array:
    weights, total = ar.attention_weights(scores, sinks)
    return weights / total


def split_heads(x: ar.Array, heads: int) -> ar.Array:
    """For an array of the axes batch, positions and the features of all heads."""
    if x.rank != 3:
        raise ar.BuildError(f"{x} must have three axes: the batch, the positions and the features of all heads")
    if heads < 1:
        raise ar.BuildError(f"the number of heads is {heads}, but must be positive")
    ar.require(x.shape[2] % heads == 0, f"the features of {x} can't be shared out among {heads} heads")
    return ar.move_axis(ar.split_axis(x, 2, [heads, x.shape[2] // heads]), 2, 1)


def merge_heads(x: ar.Array) -> ar.Array:
    return ar.flatten(ar.move_axis(x, 1, 2), 2)


def past_of(node: Node, position: int) -> tuple[ar.Array, ar.Array] | None:
    """The earlier keys and values, from two inputs in a row."""
    if node.optional(position) is None and node.optional(position + 1) is None:
        return None
    key, value = node.input(position), node.input(position + 1)
    if key.rank != 4 or value.rank != 4:
        raise ar.BuildError(f"the past keys and values must have four axes, but are {key} and {value}")
    ar.same_size(key.shape[2], value.shape[2], "the numbers of past keys and of past values")
    return key, value


def _by_heads(node: Node, x: ar.Array, attribute: str) -> ar.Array:
    if node.input(0).rank != 4:
        return split_heads(x, node.integer(attribute))
    if x.rank != 4:
        raise ar.BuildError(f"the queries have four axes, so {x} must have four too")
    heads = node.integer(attribute, x.shape[1])
    return ar.with_shape(x, [x.shape[0], heads, *x.shape[2:]], f"the number of heads and '{attribute}'")


def _masking(node: Node, mask: ar.Array, count: ar.Dim) -> Step:
    if mask.dtype is ar.BOOL:
        mask = ar.where(mask, ar.scalar(node.graph, 0, ar.F32), -math.inf)
    if mask.rank and node.version >= 24:
        # Since then a short row is padded, where before a row of one element was broadcast.
        ar.require(mask.shape[-1] <= count, f"the rows of the mask {mask} are longer than the keys")
        widths = [*[(0, 0)] * (mask.rank - 1), (0, count - mask.shape[-1])]
        mask = ar.pad(mask if ar.is_float(mask.dtype) else mask.astype(ar.F32), widths, -math.inf)
    return adding(mask)


def _windows(node: Node, offset: ar.Array) -> list[Step]:
    """`offset` is the position among the keys that the first query has."""
    left, right = (node.integer(f"{side}_window_size", -1) for side in ("left", "right"))
    if min(left, right) < -1:
        raise ar.BuildError(f"a window's size is {min(left, right)}, but must be -1 or more")
    right = 0 if node.flag("is_causal") else right
    steps = [hiding(lambda row, column, start: column - (row + start) <= right, offset)] if right >= 0 else []
    return steps + ([hiding(lambda row, column, start: row + start - column <= left, offset)] if left >= 0 else [])


@imports("Attention")
def _attention(node: Node) -> list[ar.Array | None]:
    query = _by_heads(node, node.input(0), "q_num_heads")
    key, value = (_by_heads(node, node.input(position), "kv_num_heads") for position in (1, 2))
    past, lengths = past_of(node, 4), node.optional(6)
    offset = ar.full(node.graph, [], past[0].shape[2] if past else 0, ar.I64)
    if past:
        key, value = ar.concatenate([past[0], key], 2), ar.concatenate([past[1], value], 2)
    steps = [scaling(query, node.number("scale", None)), capping(node.number("softcap"))]
    if (mask := node.optional(3)) is not None:
        steps.append(_masking(node, mask, key.shape[2]))
    if lengths is not None:
        if past:
            raise ar.BuildError("there are past keys, and also nonpad_kv_seqlen")
        lengths = per_batch(lengths, query.shape[0])
        offset = lengths - query.shape[2]
        steps.append(hiding(lambda _, column, length: column < length, lengths))
    steps += _windows(node, offset)
    stages = [steps[:1], steps[:2], steps]
    if (precision := node.dtype("softmax_precision", query.dtype)) is not query.dtype:
        if precision not in (ar.F16, ar.BF16, ar.F32, ar.F64):
            raise ar.BuildError(f"the softmax_precision is {precision}, but must be a float of at least 16 bits")
        steps = [*steps, Step(lambda _, score: score.astype(precision).astype(ar.working_dtype(precision)))]
    mode, shown = node.integer("qk_matmul_output_mode"), None
    if not 0 <= mode <= 3:
        raise ar.BuildError(f"the qk_matmul_output_mode is {mode}, but must be from 0 to 3")
    if node.wants(3):
        scores = scores_of(query, key, [*stages, steps][mode])
        shown = (probabilities_of(scores) if mode == 3 else scores).astype(query.dtype)
    mixed = attend(query, key, value, steps)
    return [mixed if node.input(0).rank == 4 else merge_heads(mixed), key, value, shown]
