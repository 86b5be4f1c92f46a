"""ONNX Runtime's Attention, QAttention and MultiHeadAttention, which its optimizer makes of a transformer's layers."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.attention import (
    Step,
    adding,
    attend,
    hiding,
    merge_heads,
    past_of,
    per_batch,
    scaling,
    scores_of,
    split_heads,
)
from tensorc.frontends.onnx.ops.integer_products import product_to_floats
from tensorc.frontends.onnx.ops.products import require_one_dtype
from tensorc.frontends.onnx.ops.quantization import per_tensor, zero_point_of
from tensorc.frontends.onnx.registry import MICROSOFT, imports


def _padding(mask: ar.Array, batch: ar.Dim, count: ar.Dim, penalty: float) -> Step:
    """Padding isn't hidden but lowered by `penalty`, so a row of nothing else attends to all of it."""
    if not ar.is_integer(mask.dtype) or not 1 <= mask.rank <= 3:
        raise ar.BuildError(f"the mask {mask} must be integers along one, two or three axes")
    if mask.rank > 1:
        mask = ar.with_shape(mask, [*mask.shape[:-1], count], "the lengths of a mask's rows and of the keys")
        flags = ar.unsqueeze(mask, *range(1, 5 - mask.rank))
        return Step(lambda _, score, flag: ar.where(flag > 0, score, score + penalty), [flags])
    # A vector holds the end of each item's keys, and then perhaps their starts, or offsets that only GPUs need.
    size = mask.shape[0]
    has_starts = size == 2 * batch
    ar.require((size == batch) | has_starts | (size == 3 * batch + 2), f"the mask {mask} doesn't fit the batch")
    ends, starts = (
        per_batch(ar.part(mask, {0: ar.Run(first, batch)}), batch) for first in (0, ar.choose(has_starts, batch, 0))
    )

    def lower(at: ar.Position, score: ar.Scalar, start: ar.Scalar, end: ar.Scalar) -> ar.Scalar:
        return ar.where((at[-1] >= ar.where(has_starts, start, 0)) & (at[-1] < end), score, score + penalty)

    return Step(lower, [starts, ends])


def _steps(
    node: Node, query: ar.Array, count: ar.Dim, offset: ar.Dim, mask: ar.Array | None, bias: ar.Array | None
) -> list[Step]:
    """There are `count` keys, of which `offset` are past ones."""
    steps, penalty = [scaling(query, node.number("scale", 0.0) or None)], node.number("mask_filter_value", -10000.0)
    if bias is not None:
        steps.append(
            adding(ar.with_shape(bias, [*bias.shape[:2], query.shape[2], count], "the bias's and the scores' sizes"))
        )
    if mask is not None:
        steps.append(_padding(mask, query.shape[0], count, penalty))
    if node.flag("unidirectional", False):
        # The last query sees every key, also where there are more new keys than queries.
        last, least = query.shape[2] - 1, ar.finite_range(ar.F32)[0]
        steps.append(hiding(lambda row, column: column <= ar.where(row == last, count, row + offset), value=least))
    return steps


def _self_attention(
    node: Node, projections: Sequence[ar.Array], mask: ar.Array | None, past: ar.Array | None, bias: ar.Array | None
) -> list[ar.Array | None]:
    """The past and the present hold the keys and then the values along a first axis."""
    for name in ("do_rotary", "past_present_share_buffer"):
        if node.flag(name, False):
            raise ar.BuildError(f"the attribute '{name}' is not supported")
    node.ignore("rotary_embedding_dim")  # Nothing is turned.
    query, key, value = (split_heads(x, node.integer("num_heads")) for x in projections)
    offset: ar.Dim = 0
    if past is not None:
        if past.rank != 5:
            raise ar.BuildError(f"the past {past} must have five axes")
        past, offset = ar.with_shape(past, [2, *past.shape[1:]]), past.shape[3]
        key, value = (ar.concatenate([ar.pick(past, 0, at), x], 2) for at, x in enumerate((key, value)))
    mixed = attend(query, key, value, _steps(node, query, key.shape[2], offset, mask, bias))
    return [merge_heads(mixed), ar.stack([key, value], 0) if node.wants(1) else None]


def _thirds(x: ar.Array, sizes: Sequence[ar.Dim] | None = None) -> list[ar.Array]:
    """The columns for the queries, the keys and the values."""
    return ar.split(x, -1, sizes or [x.shape[ar.axis_of(-1, x.rank)] // 3] * 3)


def _biased(x: ar.Array, bias: ar.Array) -> ar.Array:
    return ar.generate(x.graph, x.shape, lambda _, element, term: element + term.astype(element.dtype), x, bias)


@imports("Attention", domain=MICROSOFT)
def _attention(node: Node) -> list[ar.Array | None]:
    (x, weights), bias, sizes = node.inputs(2), node.optional(2), node.ints("qkv_hidden_sizes", None)
    require_one_dtype(x, weights, bias)
    if weights.rank != 2 or (sizes and len(sizes) != 3):
        raise ar.BuildError(f"the weights {weights} must be a matrix of three parts")
    # Three products store their results apart, where the parts of one would have to be copied out.
    projections = [ar.matmul(x, part, ar.working_dtype(x.dtype)) for part in _thirds(weights, sizes)]
    if bias is not None:
        projections = list(map(_biased, projections, _thirds(bias, sizes)))
    return _self_attention(node, [each.astype(x.dtype) for each in projections], *map(node.optional, (3, 4, 5)))


@imports("QAttention", domain=MICROSOFT)
def _q_attention(node: Node) -> list[ar.Array | None]:
    x, weights, bias, x_scale, weight_scale = node.inputs(5)
    x_point, weight_point = per_tensor(zero_point_of(node, 6, x.dtype)), zero_point_of(node, 7, weights.dtype)
    scale = per_tensor(x_scale).astype(ar.F32) * weight_scale.astype(ar.F32)
    points, scales = ([each] * 3 if ar.is_one(each.size) else _thirds(each) for each in (weight_point, scale))
    parts = zip(_thirds(weights), points, scales, _thirds(bias), strict=True)
    projections = [product_to_floats(x, x_point, *part).astype(bias.dtype) for part in parts]
    return _self_attention(node, projections, node.optional(5), node.optional(8), None)


def _unpacked(packed: ar.Array, heads: int, count: int) -> list[ar.Array]:
    """For an array of the axes batch, positions, heads, `count` kinds and features."""
    packed = ar.with_shape(packed, [*packed.shape[:2], heads, count, packed.shape[4]])
    return [ar.flatten(ar.pick(packed, 3, kind), 2) for kind in range(count)]


@imports("MultiHeadAttention", domain=MICROSOFT)
def _multi_head_attention(node: Node) -> list[ar.Array | None]:
    first, heads = node.input(0), node.integer("num_heads")
    if first.rank == 5:
        given = _unpacked(first, heads, 3)
    else:
        given = [
            first,
            *(_unpacked(second, heads, 2) if (second := node.input(1)).rank == 5 else [second, node.input(2)]),
        ]
    if (bias := node.optional(3)) is not None:
        require_one_dtype(first, bias)
        widths = [ar.product(x.shape[1::2]) if x.rank == 4 else ar.product(x.shape[2:]) for x in given]
        # Keys and values that come by heads are those of an earlier call, which added their biases.
        given = [x if x.rank == 4 else _biased(x, part) for x, part in zip(given, _thirds(bias, widths), strict=True)]
    query = split_heads(given[0], heads)
    key, value = (
        ar.with_shape(x, [x.shape[0], heads, *x.shape[2:]]) if x.rank == 4 else split_heads(x, heads) for x in given[1:]
    )
    if past := past_of(node, 6):
        key, value = ar.concatenate([past[0], key], 2), ar.concatenate([past[1], value], 2)
    steps = _steps(node, query, key.shape[2], past[0].shape[2] if past else 0, node.optional(4), node.optional(5))
    shown = scores_of(query, key, steps).astype(query.dtype) if node.wants(3) else None
    return [merge_heads(attend(query, key, value, steps)), key, value, shown]
