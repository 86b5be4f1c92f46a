"""GroupedMatMul, the product of a mixture of experts. Its function body would copy a matrix for each token."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.products import require_one_dtype
from tensorc.frontends.onnx.registry import imports


@imports("GroupedMatMul")
def _grouped_mat_mul(node: Node) -> ar.Array:
    (x, weights, indices), bias, is_transposed = node.inputs(3), node.optional(3), node.flag("transB")
    require_one_dtype(x, weights, bias)
    if (x.rank, weights.rank, indices.rank) != (2, 3, 2):
        raise ar.BuildError(f"the tokens {x} and the indices {indices} need two axes, and the weights {weights} three")
    tokens = ar.same_size(x.shape[0], indices.shape[0], "the numbers of tokens and of rows of indices")
    ar.same_size(x.shape[1], weights.shape[1 + is_transposed], f"the inner sizes of {x} and {weights}")
    groups, choices, columns = weights.shape[0], indices.shape[1], weights.shape[2 - is_transposed]
    bias = None if bias is None else ar.with_shape(bias, [groups, columns], "the sizes of the bias and of the weights")
    chosen = ar.elementwise(lambda i: ar.checked_index(i, groups, "the groups", wraps=False), ar.flatten(indices))

    def multiply(group: ar.Scalar, result: ar.Array) -> list[ar.Array]:
        """One product for all the tokens that chose this group."""
        places, matrix = ar.flat_nonzero(chosen == group), ar.pick(weights, 0, group)
        rows = ar.take(x, places // choices, 0, wraps=False)
        product = ar.matmul(rows, ar.move_axis(matrix, 0, 1) if is_transposed else matrix, ar.working_dtype(x.dtype))
        product = product if bias is None else product + ar.pick(bias, 0, group).astype(product.dtype)
        return [ar.scatter(result, [places], product.astype(x.dtype), wraps=False)]

    (result,) = ar.for_loop(
        node.graph, 0, groups, [ar.undefined(node.graph, [chosen.size, columns], x.dtype)], multiply
    )
    return ar.reshape(result, [tokens, choices, columns])
