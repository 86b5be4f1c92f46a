"""ONNX Runtime's GroupQueryAttention: a decoder's attention, with its rotations and its cache of keys and values.

A cache may have more rows than tokens, and each item of a batch has its own number of those. The other rows are zeros,
but a cache that is state is written in place, and keeps what lies beyond `total_sequence_length`.
"""

from __future__ import annotations

import math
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


def _positions(node: Node, query: ar.Array, tokens: _Tokens, total: ar.Dim) -> ar.Array:
    batch, _, length, _ = query.shape
    if (given := node.optional(9)) is None:
        starts = ar.reshape(tokens.before, [batch, 1])
        # Padding may reach beyond the tables.
        return ar.generate(node.graph, [batch, length], lambda at, start: ar.minimum(start + at[1], total - 1), starts)
    is_prompt = node.optional(16) is None and length == total

    def position(at: ar.Position, each: ar.Scalar) -> ar.Scalar:
        """In the first call, all items count on from the first position."""
        return ar.where(is_prompt, given.at(*[0] * given.rank).astype(ar.I64) + at[1], each.astype(ar.I64))

    return ar.generate(node.graph, [batch, length], position, given)


def _embedded(node: Node, query: ar.Array, key: ar.Array, tokens: _Tokens, total: ar.Dim) -> list[ar.Array]:
    """The queries and keys, normalized and turned where the node asks for that."""
    both = [_normalized(node, query, 14, "q_norm_epsilon"), _normalized(node, key, 15, "k_norm_epsilon")]
    is_interleaved = node.flag("rotary_interleaved", False)
    if not node.flag("do_rotary", False):
        node.ignore_inputs(7, 8, 9)  # Nothing is turned.
        return both
    positions = _positions(node, query, tokens, total)
    angles = [looked_up(node.input(at), positions) for at in (7, 8)]
    return [
        rotated(x, *(ar.part(each, {1: ar.Run(0, x.shape[2])}) for each in angles), is_interleaved=is_interleaved)
        for x in both
    ]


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


def _joined(capacity: ar.Dim, *pieces: tuple[ar.Array, ar.Array | ar.Dim, ar.Array | ar.Dim]) -> ar.Array:
    """A cache that starts with some rows of each array. Each item of the batch has its own first row and count."""
    like = pieces[-1][0]
    batch, heads, _, depth = like.shape

    def fill(item: ar.Scalar, cache: ar.Array) -> list[ar.Array]:
        def placed(rows: ar.Array) -> ar.Array:
            return ar.updated(cache, {0: ar.Run(item, 1), 2: ar.Run(end, rows.shape[2])}, rows)

        end: ar.Dim = 0
        for x, *bounds in pieces:
            x = ar.with_shape(x, [batch, heads, x.shape[2], depth], "the sizes of the past and of the new tokens")
            first, count = (each.at(item, 0, 0, 0) if isinstance(each, ar.Array) else each for each in bounds)
            ar.require((first >= 0) & (count >= 0), "a cache has a negative number of tokens")
            ar.require(first + count <= x.shape[2], "the past holds fewer tokens than seqlens_k says")
            ar.require(end + count <= capacity, "the new tokens exceed total_sequence_length")
            cache = placed(ar.part(x, {0: ar.Run(item, 1), 2: ar.Run(first, count)}))
            end += count
        return [placed(ar.full(like.graph, [1, heads, capacity - end, depth], 0, like.dtype))]

    empty = ar.undefined(like.graph, [batch, heads, capacity, depth], like.dtype)
    joined: ar.Array = ar.for_loop(like.graph, 0, batch, [empty], fill)[0]
    return joined


def _written(old: ar.Array, new: ar.Array, kept: ar.Array, count: ar.Array | ar.Dim, total: ar.Dim) -> ar.Array:
    """As `_joined`, but the kept rows stay where they are. Unless its capacity is static, the cache grows as needed."""
    (batch, heads, _, depth), capacity = new.shape, old.shape[2]
    old = ar.with_shape(old, [batch, heads, capacity, depth], "the sizes of the past and of the new tokens")

    def zeros(items: ar.Dim, rows: ar.Dim) -> ar.Array:
        return ar.full(new.graph, [items, heads, rows, depth], 0, new.dtype)

    def bounds(item: ar.Scalar) -> list[ar.Dim]:
        return [each.at(item, 0, 0, 0) if isinstance(each, ar.Array) else each for each in (kept, count)]

    def check(item: ar.Scalar) -> list[ar.Array]:
        first, length = bounds(item)
        ar.require(first <= capacity, "the past holds fewer tokens than seqlens_k says")
        ar.require(first + length <= total, "the new tokens exceed total_sequence_length")
        return []

    def write(item: ar.Scalar, cache: ar.Array) -> list[ar.Array]:
        end, length = bounds(item)
        for rows in (ar.part(new, {0: ar.Run(item, 1), 2: ar.Run(0, length)}), zeros(1, total - end - length)):
            cache = ar.updated(cache, {0: ar.Run(item, 1), 2: ar.Run(end, rows.shape[2])}, rows)
            end += length
        return [cache]

    # The checks come first, so that a call which fails them leaves the state as it was.
    ar.for_loop(new.graph, 0, batch, [], check)
    if isinstance(capacity, int):
        ar.require(total <= capacity, f"the call goes past the capacity of the cache, which is {capacity} tokens")
    else:
        old = ar.concatenate([old, zeros(batch, ar.max_size(total - capacity, 0))], 2)
    written: ar.Array = ar.for_loop(new.graph, 0, batch, [old], write)[0]
    return written


def _resident(count: ar.Array, capacity: ar.Dim, window: int) -> ar.Array:
    """How many of its tokens a sliding cache holds. When it is full, it drops all that have left the window."""
    ar.require(capacity >= window, "a sliding cache is shorter than the local window")
    dropped = capacity - window + 1
    return ar.elementwise(lambda n: n - ar.maximum(n - capacity + dropped - 1, 0) // dropped * dropped, count)


class _Cache(NamedTuple):
    rows: ar.Array
    """What this call's queries attend to."""
    present: ar.Array
    dropped: ar.Array | None = None
    """For a sliding cache, the number of tokens before its first row."""


def _cache(node: Node, old: ar.Array, new: ar.Array, tokens: _Tokens, total: ar.Dim) -> _Cache:
    # A layer that shares another's cache brings no rows, and finds all its tokens in the past.
    capacity, count = old.shape[2], new.shape[2]
    added = ar.minimum(tokens.after - tokens.before, count)
    kept = tokens.after - added
    if not node.flag("sliding_window_cache", False):
        written = count if node.optional(16) is None else added
        if ar.is_state(old):
            present = _written(old, new, kept, written, total)
        else:
            present = _joined(ar.max_size(capacity, total), (old, 0, kept), (new, 0, written))
        return _Cache(ar.part(present, {2: ar.Run(0, total)}), present)
    held, staying = (_resident(each, capacity, node.integer("local_window_size")) for each in (kept, tokens.after))
    rows = _joined(capacity + count, (old, 0, held), (new, 0, added))
    return _Cache(rows, _joined(capacity, (rows, held + added - staying, staying)), kept - held)


def _bias(bias: ar.Array, cache: _Cache) -> Step:
    """The bias has a column for each token, also for those that a cache has dropped."""
    if bias.rank != 4:
        raise ar.BuildError(f"the bias {bias} must have four axes")
    batch, _, count, _ = cache.rows.shape
    if cache.dropped is None:
        ar.require(bias.shape[3] >= count, f"the bias {bias} needs a column for each token")
        return adding(ar.part(bias, {3: ar.Run(0, count)}))
    bias = ar.broadcast_to(bias, [batch, *bias.shape[1:]])

    def element(at: ar.Position, first: ar.Scalar) -> ar.Scalar:
        return bias.at(*at[:3], ar.minimum(first + at[3], bias.shape[3] - 1))

    return adding(ar.generate(bias.graph, [*bias.shape[:3], count], element, cache.dropped))


def _mask(node: Node, tokens: _Tokens, cache: _Cache, hidden: float = -math.inf) -> Step:
    window, is_causal = node.integer("local_window_size", -1), node.flag("causal", True)
    if window != -1 and not (is_causal and window > 0):
        raise ar.BuildError(f"the local_window_size is {window}, but must be -1, or positive and causal")

    def is_seen(row: ar.Scalar, column: ar.Scalar, before: ar.Scalar, after: ar.Scalar) -> ar.Scalar:
        end = ar.minimum(before + row + 1, after) if is_causal else after
        return (column < end) & (column >= end - window) if window > 0 else column < end

    return hiding(is_seen, *(each if cache.dropped is None else each - cache.dropped for each in tokens), value=hidden)


def _sinks(node: Node, query: ar.Array) -> ar.Array | None:
    is_smooth, working = node.integer("smooth_softmax", -1) == 1, ar.working_dtype(query.dtype)
    if (sinks := node.optional(11)) is None:
        return ar.full(node.graph, [], 0, working) if is_smooth else None
    return ar.along(ar.with_shape(sinks, query.shape[1:2], "the numbers of sinks and of heads"), 1, 4).astype(working)


@imports("GroupQueryAttention", domain=MICROSOFT)
def _group_query_attention(node: Node) -> list[ar.Array | None]:
    (query, key, value), past = _projections(node), past_of(node, 3)
    ar.require((key.shape[2] == 0) | (key.shape[2] == query.shape[2]), "there must be a key for each query, or none")
    ar.same_size(key.shape[2], value.shape[2], "the numbers of keys and of values")
    total = ar.checked_size(node.input(6).item(), "total_sequence_length")
    tokens = _tokens(node, query, total)
    query, key = _embedded(node, query, key, tokens, total)
    storages, caches = [_Storage(node, "k", 12, key), _Storage(node, "v", 13, value)], []
    for at, (storage, x) in enumerate(zip(storages, (key, value), strict=True)):
        new = storage.stored(x)
        caches.append(_cache(node, past[at] if past else ar.slice_axis(new, 2, 0, 0), new, tokens, total))
    key, value = (storage.loaded(cache.rows) for storage, cache in zip(storages, caches, strict=True))
    steps = [scaling(query, node.number("scale", 0.0) or None), capping(max(node.number("softcap", 0.0), 0))]
    if (bias := node.optional(10)) is not None:
        steps.append(_bias(bias, caches[0]))
    masked, sinks = [*steps, _mask(node, tokens, caches[0])], _sinks(node, query)
    results = [merge_heads(attend(query, key, value, masked, sinks)), *(cache.present for cache in caches)]
    mode = node.integer("qk_output", 0)
    if not node.wants(3):
        return [*results, None]
    if mode not in (1, 2) or caches[0].dropped is not None:
        raise ar.BuildError("the scores are only an output with a qk_output of 1 or 2, and no sliding cache")
    scores = scores_of(query, key, masked if mode == 2 else [*steps, _mask(node, tokens, caches[0], 0)])
    return [*results, (probabilities_of(scores, sinks) if mode == 2 else scores).astype(query.dtype)]
