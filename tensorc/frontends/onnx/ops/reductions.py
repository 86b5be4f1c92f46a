"""Reductions and running results along axes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports

Formula = Callable[[ar.Scalar], ar.Scalar]

_KINDS: dict[str, ar.Kind] = {"ReduceSum": "sum", "ReduceProd": "product", "ReduceMax": "max", "ReduceMin": "min"}
_SUMS: dict[str, tuple[Formula | None, Formula | None]] = {
    "ReduceL1": (abs, None),
    "ReduceL2": (lambda x: x * x, ar.sqrt),
    "ReduceSumSquare": (lambda x: x * x, None),
    "ReduceLogSum": (None, ar.log),
}
"""What is done to each term, and to the sum."""


def _reduced(node: Node) -> tuple[ar.Array, list[int], bool]:
    """The input, the axes, and whether they are kept."""
    x, axes, is_noop = node.input(0), node.axes(), node.flag("noop_with_empty_axes", False)
    return x, ar.axes_of(axes or ([] if is_noop else None), x.rank), node.flag("keepdims")


@imports(*_KINDS)
def _reduce(node: Node) -> ar.Array:
    x, axes, keepdims = _reduced(node)
    return ar.reduce(_KINDS[node.op], x, axes, keepdims=keepdims) if axes else x


@imports(*_SUMS)
def _sum_of_terms(node: Node) -> ar.Array:
    (x, axes, keepdims), (term, finish) = _reduced(node), _SUMS[node.op]
    terms = x.astype(ar.F64 if finish and ar.is_integer(x.dtype) else ar.working_dtype(x.dtype))
    total = ar.reduce("sum", ar.elementwise(term, terms) if term else terms, axes, keepdims=keepdims)
    return (ar.elementwise(finish, total) if finish else total).astype(x.dtype)


@imports("ReduceMean")
def _mean(node: Node) -> ar.Array:
    x, axes, keepdims = _reduced(node)
    if not ar.is_integer(x.dtype):
        return ar.mean(x, axes, keepdims=keepdims) if axes else x
    total = ar.reduce("sum", x, axes, keepdims=keepdims, dtype=ar.U64 if ar.is_unsigned(x.dtype) else ar.I64)
    return ar.trunc_divide(total, ar.scalar(node.graph, ar.count_along(x, axes), total.dtype)).astype(x.dtype)


@imports("ReduceLogSumExp")
def _log_sum_exp(node: Node) -> ar.Array:
    x, axes, keepdims = _reduced(node)
    return ar.log_sum_exp(x if ar.is_float(x.dtype) else x.astype(ar.F64), axes, keepdims=keepdims).astype(x.dtype)


@imports("ArgMax", "ArgMin")
def _arg_extremum(node: Node) -> ar.Array:
    x, axis, keepdims = node.input(0), node.integer("axis"), node.flag("keepdims")
    last = node.flag("select_last_index", False)
    return ar.arg_extremum("max" if node.op == "ArgMax" else "min", x, axis, keepdims=keepdims, last=last)[1]


@imports("CumSum", "CumProd")
def _accumulate(node: Node) -> ar.Array:
    x, axis = node.input(0), ar.as_dim(node.input(1).item())
    kind = _KINDS["ReduceSum" if node.op == "CumSum" else "ReduceProd"]
    along = partial(ar.accumulate, kind, x, is_exclusive=node.flag("exclusive"), is_reversed=node.flag("reverse"))
    if isinstance(axis, int):
        return along(axis)
    ar.require((axis >= -x.rank) & (axis < x.rank), f"the axis is outside {x}")

    def from_axis(at: int) -> list[ar.Array]:
        if at >= x.rank - 1:
            return [along(at)]
        return ar.cond((axis == at) | (axis == at - x.rank), lambda: [along(at)], lambda: from_axis(at + 1))

    return from_axis(0)[0]


@imports("LogCumSumExp")
def _log_cum_sum_exp(node: Node) -> ar.Array:
    x = node.input(0)
    return ar.scan(x.astype(ar.working_dtype(x.dtype)), node.integer("axis"), ar.log_add_exp).astype(x.dtype)
