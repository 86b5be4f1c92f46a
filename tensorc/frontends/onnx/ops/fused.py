"""The activations, products and norms that ONNX Runtime's tools fuse with their neighbours."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.activations import ACTIVATIONS
from tensorc.frontends.onnx.ops.products import gemm, require_one_dtype
from tensorc.frontends.onnx.ops.quantization import dequantize, per_tensor, zero_point_of
from tensorc.frontends.onnx.ops.windows import convolution
from tensorc.frontends.onnx.registry import MICROSOFT, imports

_EPSILON = 1e-12
_FUSED: dict[str, tuple[Callable[..., ar.Scalar], tuple[str, ...]]] = {
    **ACTIVATIONS,
    "": (lambda x: x, ()),
    "Tanh": (ar.tanh, ()),
    "Clip": (ar.clip, ("min", "max")),
    "ScaledTanh": (lambda x, alpha, beta: ar.tanh(x * beta) * alpha, ("alpha", "beta")),
    "ParametricSoftplus": (lambda x, alpha, beta: ar.softplus(x * beta) * alpha, ("alpha", "beta")),
}


def _sum(x: ar.Array, *terms: ar.Array | None) -> ar.Array:
    """In the working dtype, and of the shape of `x`."""
    working, given = ar.working_dtype(x.dtype), [term for term in terms if term is not None]

    def element(_: ar.Position, first: ar.Scalar, *others: ar.Scalar) -> ar.Scalar:
        return sum((other.astype(working) for other in others), first.astype(working))

    return ar.generate(x.graph, x.shape, element, x, *given) if given else x.astype(working)


@imports("Gelu", domain=MICROSOFT)
def _gelu(node: Node) -> ar.Array:
    return ar.gelu(node.input(0))


@imports("BiasGelu", "FastGelu", domain=MICROSOFT)
def _gelu_of_sum(node: Node) -> ar.Array:
    x, is_fast = node.input(0), node.op == "FastGelu"
    require_one_dtype(x, bias := node.optional(1) if is_fast else node.input(1))
    return (ar.gelu_tanh if is_fast else ar.gelu)(_sum(x, bias)).astype(x.dtype)


@imports("QuickGelu", domain=MICROSOFT)
def _quick_gelu(node: Node) -> ar.Array:
    return ar.elementwise(ar.rounding_once(ACTIVATIONS["Swish"][0]), node.input(0), node.number("alpha", 1.702))


@imports("FusedConv", domain=MICROSOFT)
def _fused_conv(node: Node) -> ar.Array:
    name, numbers = node.choice("activation", _FUSED, ""), node.numbers("activation_params", [])
    formula, parameters = _FUSED[name]
    if len(numbers) != len(parameters):
        raise ar.BuildError(f"the activation '{name}' takes {len(parameters)} numbers, but has {len(numbers)}")
    return ar.elementwise(formula, _sum(convolution(node), node.optional(3)), *numbers).astype(node.input(0).dtype)


@imports("FusedGemm", domain=MICROSOFT)
def _fused_gemm(node: Node) -> ar.Array:
    formula, parameters = _FUSED[node.choice("activation", _FUSED, "")]
    numbers = [node.number(f"activation_{name}") for name in parameters]
    return ar.elementwise(formula, gemm(node), *numbers).astype(node.input(0).dtype)


@imports("FusedMatMul", "TransposeMatMul", domain=MICROSOFT)
def _fused_mat_mul(node: Node) -> ar.Array:
    def operand(x: ar.Array, name: str) -> ar.Array:
        x = ar.move_axis(x, 0, -2) if node.flag(f"transBatch{name}", False) else x
        return ar.move_axis(x, -1, -2) if node.flag(f"trans{name}", False) and x.rank > 1 else x

    a, b = node.inputs(2)
    require_one_dtype(a, b)
    product = ar.matmul(operand(a, "A"), operand(b, "B"), ar.working_dtype(a.dtype))
    alpha: float = node.number("alpha", 1.0)
    return (product * alpha).astype(a.dtype)


def _features(x: ar.Array, vector: ar.Array | None) -> ar.Array | None:
    """A value for each element of the last axis of `x`."""
    return (
        None if vector is None else ar.with_shape(vector, x.shape[-1:], "the numbers of features and of their values")
    )


def _layer_norm(
    node: Node, x: ar.Array, scale: ar.Array, bias: ar.Array | None, dtype: ar.DType, *, centres: bool = True
) -> list[ar.Array]:
    """The result along the last axis, its means and its inverse deviations."""
    mean, variance = ar.moments(x, [-1]) if centres else (None, ar.mean_square(x, [-1]))
    inverse = ar.inverse_deviation(variance, node.number("epsilon", _EPSILON))
    result = ar.normalized(x, mean, inverse, _features(x, scale), _features(x, bias), dtype)
    return [result, ar.full(x.graph, inverse.shape, 0, ar.F32) if mean is None else mean, inverse]


@imports("SkipLayerNormalization", "SkipSimplifiedLayerNormalization", domain=MICROSOFT)
def _skip_layer_normalization(node: Node) -> list[ar.Array]:
    (x, skip, scale), centres = node.inputs(3), node.op == "SkipLayerNormalization"
    shift, bias = (node.optional(3), node.optional(4)) if centres else (None, node.optional(3))
    require_one_dtype(x, skip, bias)
    total = _sum(x, skip, _features(x, bias))
    return [*_layer_norm(node, total, scale, shift, x.dtype, centres=centres), total.astype(x.dtype)]


@imports("SimplifiedLayerNormalization")
def _simplified_layer_normalization(node: Node) -> list[ar.Array]:
    """ONNX Runtime has this op in the default domain."""
    x, scale = node.inputs(2)
    squares = ar.mean_square(x, range(ar.axis_of(node.integer("axis", -1), x.rank), x.rank))
    inverse = ar.inverse_deviation(squares, node.number("epsilon", 1e-5))
    return [ar.normalized(x, None, inverse, scale, dtype=scale.dtype), inverse.astype(node.dtype("stash_type", ar.F32))]


def _embedded(node: Node, rows: Callable[[int, ar.Array], ar.Array], positions: ar.Array | None) -> ar.Array:
    """The sum of each token's embeddings. `rows(input, indices)` looks them up in one of the tables."""
    words = node.input(0)
    if words.rank != 2 or any(table.rank != 2 for table in map(node.optional, (2, 3, 4)) if table is not None):
        raise ar.BuildError("the tokens and each table of embeddings must have two axes")
    terms = [rows(2, words), rows(3, ar.iota(node.graph, words.shape[1]) if positions is None else positions)]
    if node.optional(1) is not None:
        terms.append(rows(4, ar.with_shape(node.input(1), words.shape, "the sizes of the tokens and of the segments")))
    return _sum(*terms)


def _lengths(node: Node) -> ar.Array:
    """The number of tokens in each row that the mask keeps."""
    words, mask = node.input(0), node.optional(7)
    if mask is None:
        return ar.full(node.graph, words.shape[:1], 0, ar.I32)
    is_kept = ar.with_shape(mask, words.shape, "the sizes of the tokens and of the mask") == 1
    return ar.reduce("sum", is_kept, [1], dtype=ar.I32)


@imports("EmbedLayerNormalization", domain=MICROSOFT)
def _embed_layer_normalization(node: Node) -> Sequence[ar.Array]:
    node.ignore("mask_index_type")  # It only tells shape inference whether there is a second output.
    total = _embedded(node, lambda at, indices: ar.take(node.input(at), indices, 0, wraps=False), node.optional(8))
    dtype = node.input(2).dtype
    return [_layer_norm(node, total, node.input(5), node.input(6), dtype)[0], _lengths(node), total.astype(dtype)]


@imports("QEmbedLayerNormalization", domain=MICROSOFT)
def _q_embed_layer_normalization(node: Node) -> Sequence[ar.Array]:
    def numbers(at: int, x: ar.Array) -> ar.Array:
        """The five quantized inputs are followed by the mask, their scales and their zero points."""
        return dequantize(x, per_tensor(node.input(at + 6)), per_tensor(zero_point_of(node, at + 11, x.dtype)))

    total = _embedded(node, lambda at, indices: numbers(at, ar.take(node.input(at), indices, 0, wraps=False)), None)
    scale, bias = (numbers(at, node.input(at)) for at in (5, 6))
    return [_layer_norm(node, total, scale, bias, ar.F32)[0], _lengths(node)]
