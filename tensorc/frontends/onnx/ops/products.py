"""Matrix products."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports


def require_one_dtype(*arrays: ar.Array | None) -> None:
    given = [x for x in arrays if x is not None]
    if any(x.dtype is not given[0].dtype for x in given):
        raise ar.BuildError(f"the operands must have one element type, but are {given}")


@imports("MatMul")
def _mat_mul(node: Node) -> ar.Array:
    return ar.matmul(node.input(0), node.input(1))


def gemm(node: Node) -> ar.Array:
    """The result in the working dtype."""
    (a, b), bias, alpha, beta = node.inputs(2), node.optional(2), node.number("alpha", 1.0), node.number("beta", 1.0)
    require_one_dtype(a, b, bias)
    if b.rank != 2 or not (a.rank == 2 or (a.rank and node.version >= 29)):
        raise ar.BuildError(f"the operands must be matrices, but are {a} and {b}")
    a = ar.move_axis(a, -1, -2) if node.flag("transA", False) and a.rank > 1 else a
    b = ar.move_axis(b, -1, -2) if node.flag("transB", False) else b
    product = ar.matmul(a, b, ar.working_dtype(a.dtype))
    is_whole = alpha.is_integer() and beta.is_integer()
    working = product.dtype if ar.is_float(a.dtype) or is_whole else ar.F64
    alpha, beta = (ar.scalar(node.graph, factor, working) for factor in (alpha, beta))

    def finish(_: ar.Position, total: ar.Scalar, term: ar.Scalar | None = None) -> ar.Scalar:
        scaled: ar.Scalar = total.astype(working) * alpha
        return scaled if term is None else scaled + term.astype(working) * beta

    # As in BLAS, a factor of 0 leaves the bias unread.
    terms = [] if bias is None or beta.number == 0 else [bias]
    return ar.generate(node.graph, product.shape, finish, product, *terms) if terms or alpha.number != 1 else product


@imports("Gemm")
def _gemm(node: Node) -> ar.Array:
    node.ignore("broadcast")  # It only allowed what is always allowed now.
    return gemm(node).astype(node.input(0).dtype)


@imports("Einsum")
def _einsum(node: Node) -> ar.Array:
    return ar.einsum(node.text("equation"), *node.inputs())
