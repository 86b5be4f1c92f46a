"""Rotary position embeddings."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.attention import merge_heads, split_heads
from tensorc.frontends.onnx.ops.products import require_one_dtype
from tensorc.frontends.onnx.registry import MICROSOFT, imports


def rotated(x: ar.Array, cos: ar.Array, sin: ar.Array, *, is_interleaved: bool) -> ar.Array:
    """Turns the first pairs of features of each head. The angles have the axes batch, positions and pairs."""
    require_one_dtype(x, cos, sin)
    if cos.rank != 3:
        raise ar.BuildError(f"the cosines {cos} must have three axes: the batch, the positions and the pairs")
    pairs, sin = cos.shape[2], ar.with_shape(sin, cos.shape, "the sizes of the cosines and of the sines")
    ar.require(2 * pairs <= x.shape[3], f"the cosines {cos} turn more features than a head of {x} has")
    starts, step = ((0, 1), 2) if is_interleaved else ((0, pairs), 1)
    first, second = (ar.part(x, {3: ar.Run(start, pairs, step)}) for start in starts)

    def turn(_: ar.Position, *elements: ar.Scalar) -> list[ar.Scalar]:
        a, b, c, s = (element.astype(ar.working_dtype(x.dtype)) for element in elements)
        return [(c * a - s * b).astype(x.dtype), (s * a + c * b).astype(x.dtype)]

    parts = ar.generate_several(x.graph, first.shape, turn, first, second, ar.unsqueeze(cos, 1), ar.unsqueeze(sin, 1))
    turned = [ar.flatten(ar.stack(parts, 4), 3)] if is_interleaved else parts
    return ar.with_shape(ar.concatenate([*turned, ar.slice_axis(x, 3, 2 * pairs, None)], 3), x.shape)


def looked_up(table: ar.Array, positions: ar.Array) -> ar.Array:
    """The cosines or sines for each item of a batch and each position."""
    if table.rank != 2 or positions.rank != 2:
        raise ar.BuildError(f"the table of angles {table} and the positions {positions} must have two axes each")
    return ar.take(table, positions, 0, wraps=False)


def _embedded(node: Node, x: ar.Array, cos: ar.Array, sin: ar.Array) -> ar.Array:
    """`x` is the node's first input, by heads."""
    width = node.integer("rotary_embedding_dim", 0) or x.shape[3]
    if cos.rank:
        ar.same_size(2 * cos.shape[-1], width, "twice the number of cosines and the number of features to turn")
    result = rotated(x, cos, sin, is_interleaved=node.flag("interleaved", False))
    return result if node.input(0).rank == 4 else merge_heads(result)


@imports("RotaryEmbedding")
def _rotary_embedding(node: Node) -> ar.Array:
    (x, cos, sin), positions = node.inputs(3), node.optional(3)
    node.ignore("num_heads")  # With four axes, the input tells.
    if positions is not None:
        cos, sin = looked_up(cos, positions), looked_up(sin, positions)
    return _embedded(node, x if x.rank == 4 else split_heads(x, node.integer("num_heads")), cos, sin)


@imports("RotaryEmbedding", domain=MICROSOFT)
def _microsoft_rotary_embedding(node: Node) -> ar.Array:
    (x, positions, cos, sin), heads = node.inputs(4), node.integer("num_heads", 0)
    if node.flag("is_packed_batching", False) or node.number("scale", 1.0) != 1:
        raise ar.BuildError("is_packed_batching and a scale other than 1 are not supported")
    if x.rank not in (3, 4) or cos.rank != 2:
        raise ar.BuildError(f"the input {x} must have three or four axes, and the cosines {cos} two")
    if x.rank == 3:
        x = split_heads(x, heads or int(ar.quotient_of_products(x.shape[2:], [2, cos.shape[1]])))
    if positions.rank < 2:
        # One number is the position of the first token.
        positions = ar.unsqueeze(ar.iota(node.graph, x.shape[2]), 0) + positions.item()
    positions = ar.with_shape(positions, [positions.shape[0], x.shape[2]], "the numbers of tokens and of positions")
    return _embedded(node, x, looked_up(cos, positions), looked_up(sin, positions))
