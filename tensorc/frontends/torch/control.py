"""PyTorch's branches and loops. Each gets its graphs as functions of arrays and scalars."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.symbols import dtype_of_number

Body = Callable[..., list[Any]]


def as_item(graph: ar.Graph, x: Any) -> ar.Item:
    return x if isinstance(x, (ar.Array, ar.Scalar)) else ar.scalar(graph, x, dtype_of_number(x))


def _items(graph: ar.Graph, values: Sequence[Any]) -> list[ar.Item]:
    return [as_item(graph, x) for x in values]


def _truth(condition: Any) -> ar.Condition:
    return ar.condition_of(condition) if isinstance(condition, (ar.Array, ar.Scalar)) else bool(condition)


def _cond(graph: ar.Graph, condition: Any, then: Body, otherwise: Body, operands: Sequence[Any]) -> list[Any]:
    def side(body: Body) -> Callable[[], list[ar.Item]]:
        # A result that is None on one side is None on both, and the caller ignores what stands for it.
        return lambda: _items(graph, [False if x is None else x for x in body(*operands)])

    return ar.cond(_truth(condition), side(then), side(otherwise))


def _while_loop(graph: ar.Graph, test: Body, body: Body, carried: Sequence[Any], fixed: Sequence[Any]) -> list[Any]:
    return ar.while_loop(
        graph,
        _items(graph, carried),
        lambda *items: _truth(test(*items, *fixed)[0]),
        lambda *items: _items(graph, body(*items, *fixed)),
    )


def _scan(graph: ar.Graph, step: Body, carried: Sequence[Any], rows: Sequence[Any], fixed: Sequence[Any]) -> list[Any]:
    """`step` gives the next carried values and then a row of each other result. The first step says their shapes."""
    count, length = len(carried), rows[0].shape[0]
    ar.require(length > 0, "there is nothing to scan or map")

    def run(index: ar.Dim, items: Sequence[Any]) -> list[Any]:
        return step(*items, *(ar.pick(x, 0, index) for x in rows), *fixed)

    def stored(index: ar.Dim, given: Sequence[Any], stacks: Sequence[ar.Array]) -> list[Any]:
        pairs = zip(stacks, given[count:], strict=True)
        return [*given[:count], *(ar.updated(x, {0: ar.Run(index, 1)}, ar.unsqueeze(row, 0)) for x, row in pairs)]

    first = run(0, carried)
    start = stored(0, first, [ar.undefined(graph, [length, *row.shape], row.dtype) for row in first[count:]])
    return ar.for_loop(graph, 1, length, start, lambda at, *items: stored(at, run(at, items[:count]), items[count:]))


CONTROL: dict[str, Callable[..., list[Any]]] = {
    "cond": _cond,
    "while_loop": _while_loop,
    "scan": _scan,
    "map_impl": lambda graph, step, rows, fixed: _scan(graph, step, [], rows, fixed),
}
