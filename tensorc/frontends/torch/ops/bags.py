"""Embedding bags, which reduce runs of rows."""

from __future__ import annotations

import operator

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

_SUM, _MEAN, _MAX = range(3)


def _runs_of_rows(starts: ar.Array, count: ar.Dim) -> ar.Array:
    """For each of `count` rows, the last run that starts at or before it."""
    graph = starts.graph
    marks = ar.scatter(
        ar.full(graph, [count + 1], 0, ar.I64), [starts], ar.full(graph, [], 1, ar.I64), operator.add, wraps=False
    )
    return ar.accumulate("sum", ar.part(marks, {0: ar.Run(0, count)}), 0) - 1


@imports("_embedding_bag", "_embedding_bag_forward_only", ignoring="scale_grad_by_freq sparse include_last_offset")
def _embedding_bag(
    call: Call,
    weight: ar.Array,
    indices: ar.Array,
    offsets: ar.Array,
    mode: int,
    per_sample_weights: ar.Array | None,
    padding_idx: int,
) -> list[ar.Array]:
    """Rows that count for no bag go to a spare one at the end."""
    graph, working, (bags, width) = call.graph, ar.working_dtype(weight.dtype), call.shape
    runs = _runs_of_rows(offsets, indices.shape[0])
    places = ar.elementwise(lambda run, index: ar.where(index == padding_idx, bags, run), runs, indices)
    rows = ar.take(weight, indices, 0, wraps=False).astype(working)
    if per_sample_weights is not None:
        rows *= ar.unsqueeze(per_sample_weights.astype(working), 1)

    def combined(kind: ar.Kind, terms: ar.Array, columns: ar.Dim) -> ar.Array:
        start = ar.full(graph, [bags + 1, columns], ar.identity(kind, terms.dtype), terms.dtype)
        return ar.part(ar.scatter(start, [places], terms, ar.COMBINERS[kind], wraps=False), {0: ar.Run(0, bags)})

    result, counts = (
        combined("max" if mode == _MAX else "sum", rows, width),
        combined("sum", ar.full(graph, [], 1, ar.I64), 1),
    )
    if mode == _MEAN:
        result /= ar.maximum(counts, 1).astype(working)
    elif mode == _MAX:
        result = ar.where(counts == 0, 0, result)
    return [result.astype(weight.dtype), *map(call.zeros, (1, 2, 3))]
