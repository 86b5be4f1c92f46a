"""ONNX Runtime's GroupQueryAttention: a decoder's attention, with its rotations and its cache of keys and values.

A cache may have more rows than tokens, and each item of a batch has its own number of those. The other rows are zeros.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.attention import (
    Step,
    adding,
    attend,
    capping,
    hiding,
    merge_heads,
    past_of,
    per_batch,
    probabilities_of,
    scaling,
    scores_of,
    split_heads,
)
from tensorc.frontends.onnx.ops.packed_weights import unpacked
from tensorc.frontends.onnx.ops.quantization import dequantize, per_tensor, quantize
from tensorc.frontends.onnx.ops.rotary import looked_up, rotated
from tensorc.frontends.onnx.registry import MICROSOFT, imports
from tensorc.ir.types import IntegerType

_NIBBLE_ZERO = 8


class _Tokens(NamedTuple):
    """For each item of the batch, laid out for the scores."""

    before: ar.Array
    """The number of earlier tokens, which is the position of the first query."""
    after: ar.Array
    """The number with this call's, without their padding."""


def _projections(node: Node) -> list[ar.Array]:
    heads, shared = node.integer("num_heads"), node.integer("kv_num_heads")
    if node.optional(1) is None and node.optional(2) is None:
        return ar.split(split_heads(node.input(0), heads + 2 * shared), 1, [heads, shared, shared])
    return [split_heads(x, count) for x, count in zip(node.inputs(3), (heads, shared, shared), strict=True)]


def _tokens(node: Node, query: ar.Array, total: ar.Dim) -> _Tokens:
    batch, _, length, _ = query.shape
    after, counts = per_batch(node.input(5), batch) + 1, node.optional(16)

    def earlier(end: ar.Scalar, count: ar.Scalar) -> ar.Scalar:
        ar.require((end > 0) & (end <= total), "seqlens_k must be from 0 up to total_sequence_length")
        ar.require((count >= 0) & (count <= length) & (count <= end), "query_seqlens exceeds the tokens that there are")
        return end - count

    news = ar.minimum(after, length) if counts is None else per_batch(counts, batch)
    return _Tokens(ar.elementwise(earlier, after, news), after)


def _normalized(node: Node, x: ar.Array, position: int, attribute: str) -> ar.Array:
    epsilon = node.number(attribute, node.number("qk_norm_epsilon", 1e-6))
    if (scale := node.optional(position)) is None:
        return x
    return ar.normalized(x, None, ar.inverse_deviation(ar.mean_square(x, [-1]), epsilon), scale)


def _rotation(node: Node, query: ar.Array, tokens: _Tokens) -> Callable[[ar.Array], ar.Array]:
    is_interleaved, given = node.flag("rotary_interleaved", False), [node.optional(at) for at in (7, 8, 9)]
    if not node.flag("do_rotary", False):
        return lambda x: x
    batch, _, length, _ = query.shape
    if (positions := given[2]) is None:
        before, after = (ar.reshape(each, [batch, 1]) for each in tokens)
        # Padding may reach beyond the tables.
        positions = ar.generate(
            node.graph, [batch, length], lambda at, a, b: ar.minimum(a + at[1], b - 1), before, after
        )
    cos, sin = (looked_up(node.input(at), positions) for at in (7, 8))

    def turn(x: ar.Array) -> ar.Array:
        angles = (ar.part(each, {1: ar.Run(0, x.shape[2])}) for each in (cos, sin))
        return rotated(x, *angles, is_interleaved=is_interleaved)

    return turn


class _Storage:
    """The form in which a cache holds keys or values: as they are, as signed bytes, or as two codes in each byte."""

    def __init__(self, node: Node, name: str, position: int, x: ar.Array) -> None:
        kind = node.choice(f"{name}_quant_type", ("NONE", "PER_TENSOR", "PER_CHANNEL"), "NONE")
        self._bits, self._dtype, self._scale = node.integer("kv_cache_bit_width", 0), x.dtype, None
        if self._bits not in ((0,) if kind == "NONE" else (4, 8)):
            raise ar.BuildError(f"the kv_cache_bit_width {self._bits} doesn't go with the quantization {kind}")
        if kind != "NONE":
            scale = node.input(position)
            self._scale = per_tensor(scale) if kind == "PER_TENSOR" else ar.reshape(scale, [x.shape[1], 1, x.shape[3]])

    def stored(self, x: ar.Array) -> ar.Array:
        if self._scale is None:
            return x
        codes = quantize(x, self._scale, ar.full(x.graph, [], 0, IntegerType(self._bits)))
        if self._bits == 8:
            return codes
        pairs = ar.split_axis((codes.astype(ar.I8) + _NIBBLE_ZERO).astype(ar.U8), 3, [-1, 2])
        return ar.pick(pairs, 4, 0) | ar.pick(pairs, 4, 1) << 4

    def loaded(self, x: ar.Array) -> ar.Array:
        if self._scale is None:
            return x
        codes, zero = (x, 0) if self._bits == 8 else (unpacked(x, 4), _NIBBLE_ZERO)
        return dequantize(codes, self._scale, ar.full(x.graph, [], zero, x.dtype), self._dtype)


def _joined(capacity: ar.Dim, *pieces: tuple[ar.Array, ar.Array | int, ar.Array]) -> ar.Array:
    """A cache that starts with some rows of each array. Each item of the batch has its own first row and count."""
    like = pieces[-1][0]
    batch, heads, _, depth = like.shape

    def fill(item: ar.Scalar, cache: ar.Array) -> list[ar.Array]:
        def placed(rows: ar.Array) -> ar.Array:
            return ar.updated(cache, {0: ar.Run(item, 1), 2: ar.Run(end, rows.shape[2])}, rows)

        end: ar.Dim = 0
        for x, *bounds in pieces:
            x = ar.with_shape(x, [batch, heads, x.shape[2], depth], "the sizes of the past and of the new tokens")
            first, count = (each if isinstance(each, int) else each.at(item, 0, 0, 0) for each in bounds)
            ar.require((first >= 0) & (count >= 0), "a cache has a negative number of tokens")
            ar.require(first + count <= x.shape[2], "the past holds fewer tokens than seqlens_k says")
            ar.require(end + count <= capacity, "the new tokens exceed total_sequence_length")
            cache = placed(ar.part(x, {0: ar.Run(item, 1), 2: ar.Run(first, count)}))
            end += count
        return [placed(ar.full(like.graph, [1, heads, capacity - end, depth], 0, like.dtype))]

    empty = ar.undefined(like.graph, [batch, heads, capacity, depth], like.dtype)
    joined: ar.Array = ar.for_loop(like.graph, 0, batch, [empty], fill)[0]
    return joined


def _resident(count: ar.Array, capacity: ar.Dim, window: int) -> ar.Array:
    """How many of its tokens a sliding cache holds. When it is full, it drops all that have left the window."""
    ar.require(capacity >= window, "a sliding cache is shorter than the local window")
    dropped = capacity - window + 1
    return ar.elementwise(lambda n: n - ar.maximum(n - capacity + dropped - 1, 0) // dropped * dropped, count)


def _masks(node: Node, tokens: _Tokens) -> list[Step]:
    """The tokens are counted from the cache's first row."""
    window, is_causal = node.integer("local_window_size", -1), node.flag("causal", True)
    if window != -1 and not (is_causal and window > 0):
        raise ar.BuildError(f"the local_window_size is {window}, but must be -1, or positive and causal")

    def is_seen(row: ar.Scalar, column: ar.Scalar, before: ar.Scalar, after: ar.Scalar) -> ar.Scalar:
        end = ar.minimum(before + row + 1, after) if is_causal else after
        return (column < end) & (column >= end - window) if window > 0 else column < end

    return [hiding(is_seen, *tokens)]


def _sinks(node: Node, query: ar.Array) -> ar.Array | None:
    is_smooth, working = node.integer("smooth_softmax", -1) == 1, ar.working_dtype(query.dtype)
    if (sinks := node.optional(11)) is None:
        return ar.full(node.graph, [], 0, working) if is_smooth else None
    return ar.along(ar.with_shape(sinks, query.shape[1:2], "the numbers of sinks and of heads"), 1, 4).astype(working)


@imports("GroupQueryAttention", domain=MICROSOFT)
def _group_query_attention(node: Node) -> list[ar.Array | None]:
    (query, key, value), past, bias = _projections(node), past_of(node, 3), node.optional(10)
    total = ar.checked_size(node.input(6).item(), "total_sequence_length")
    tokens = _tokens(node, query, total)
    turn = _rotation(node, query, tokens)
    query, key = (
        turn(_normalized(node, query, 14, "q_norm_epsilon")),
        turn(_normalized(node, key, 15, "k_norm_epsilon")),
    )
    storages = _Storage(node, "k", 12, key), _Storage(node, "v", 13, value)
    news = [storage.stored(x) for storage, x in zip(storages, (key, value), strict=True)]
    olds = past or [ar.slice_axis(x, 2, 0, 0) for x in news]
    # A layer that shares another's cache brings no keys, and finds all its tokens in the past.
    has_keys = key.shape[2] > 0
    ar.require(ar.negated(has_keys) | (key.shape[2] == query.shape[2]), "there must be a key for each query, or none")
    added = (tokens.after - tokens.before) * ar.choose(has_keys, 1, 0)
    kept, capacity = tokens.after - added, olds[0].shape[2]
    if node.flag("sliding_window_cache", False):
        window = node.integer("local_window_size")
        held, staying = _resident(kept, capacity, window), _resident(tokens.after, capacity, window)
        count, dropped = capacity + key.shape[2], kept - held
        caches = [_joined(count, (old, 0, held), (new, 0, added)) for old, new in zip(olds, news, strict=True)]
        presents = [_joined(capacity, (cache, held + added - staying, staying)) for cache in caches]
        tokens = _Tokens(*(each - dropped for each in tokens))
        bias = None if bias is None else _from_column(bias, dropped, count)
    else:
        count, capacity = total, ar.max_size(capacity, total)
        presents = caches = [
            _joined(capacity, (old, 0, kept), (new, 0, added)) for old, new in zip(olds, news, strict=True)
        ]
    key, value = (
        storage.loaded(ar.part(x, {2: ar.Run(0, count)})) for storage, x in zip(storages, caches, strict=True)
    )
    steps = [scaling(query, node.number("scale", 0.0) or None), capping(max(node.number("softcap", 0.0), 0))]
    if bias is not None:
        ar.require(
            bias.rank == 4 and bias.shape[3] >= count, f"the bias {bias} needs four axes, and a column for each key"
        )
        steps.append(adding(ar.part(bias, {3: ar.Run(0, count)})))
    steps, sinks = [*steps, *_masks(node, tokens)], _sinks(node, query)
    return [merge_heads(attend(query, key, value, steps, sinks)), *presents, _shown(node, query, key, steps, sinks)]


def _from_column(bias: ar.Array, first: ar.Array, count: ar.Dim) -> ar.Array:
    """The columns for the rows of a sliding cache. Those for its empty rows don't matter."""
    if bias.rank != 4:
        raise ar.BuildError(f"the bias {bias} must have four axes")
    bias = ar.broadcast_to(bias, [first.shape[0], *bias.shape[1:]])

    def element(at: ar.Position, start: ar.Scalar) -> ar.Scalar:
        return bias.at(*at[:3], ar.minimum(start + at[3], bias.shape[3] - 1))

    return ar.generate(bias.graph, [*bias.shape[:3], count], element, first)


def _shown(node: Node, query: ar.Array, key: ar.Array, steps: list[Step], sinks: ar.Array | None) -> ar.Array | None:
    mode = node.integer("qk_output", 0)
    if not node.wants(3):
        return None
    if mode not in (1, 2) or node.flag("sliding_window_cache", False):
        raise ar.BuildError("the scores are only an output with a qk_output of 1 or 2, and no sliding cache")
    scores = scores_of(query, key, steps)
    return (probabilities_of(scores, sinks) if mode == 2 else scores).astype(query.dtype)
