"""Determinants, by Gaussian elimination with partial pivoting."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports


def _eliminate(matrices: ar.Array, product: ar.Array) -> list[ar.Array]:
    """Takes the first column and the row of its largest element away, and multiplies the product by that pivot."""
    graph, (batch, size, _) = matrices.graph, matrices.shape
    matrices = ar.with_shape(matrices, [batch, size, size])
    _, rows = ar.arg_extremum("max", abs(ar.pick(matrices, 2, 0)), 1)
    chosen = ar.take_along_axis(matrices, ar.broadcast_to(ar.along(rows, 0, 3), [batch, 1, size]), 1)
    pivots = ar.part(chosen, {2: ar.Run(0, 1)})

    def element(position: ar.Position, row: ar.Scalar, pivot: ar.Scalar, above: ar.Scalar) -> ar.Scalar:
        item, own, column = position[0], position[1] + 1, position[2] + 1
        source = ar.where(own == row, 0, own)
        return matrices.at(item, source, column) - ar.where(pivot == 0, 0, matrices.at(item, source, 0) / pivot) * above

    others = ar.part(chosen, {2: ar.Run(1, size - 1)})
    smaller = ar.generate(graph, [batch, size - 1, size - 1], element, ar.along(rows, 0, 3), pivots, others)
    return [smaller, ar.where(rows == 0, product, -product) * ar.squeeze(pivots, 1, 2)]


@imports("Det")
def _det(node: Node) -> ar.Array:
    """As in NumPy this is computed in f64, where the product of the pivots doesn't overflow on its way."""
    x = node.input(0)
    if x.rank < 2 or not ar.is_float(x.dtype):
        raise ar.BuildError(f"the input must be matrices of floats, but is {x}")
    batch, size = ar.product(x.shape[:-2]), ar.same_size(x.shape[-2], x.shape[-1], "a matrix's two sizes")
    start = [ar.reshape(x, [batch, size, size]).astype(ar.F64), ar.full(node.graph, [batch], 1, ar.F64)]
    product = (
        start[1] if ar.surely(size == 0) else ar.for_loop(node.graph, 0, size, start, lambda _, *xs: _eliminate(*xs))[1]
    )
    return ar.reshape(product.astype(x.dtype), x.shape[:-2])
