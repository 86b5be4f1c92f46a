"""Ops that find and count distinct elements, or runs of them."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports


@imports("Unique")
def _unique(node: Node) -> list[ar.Array]:
    x, axis = node.input(0), node.integer("axis", None)
    x, axis = (ar.flatten(x), 0) if axis is None else (x, axis)
    found = ar.distinct(x, axis, is_sorted=node.flag("sorted"))
    return [ar.take(x, found.firsts, axis), *found]


def _grams(node: Node) -> list[tuple[int, ...]]:
    pool, starts = node.ints("pool_int64s"), node.ints("ngram_counts")
    grams: list[tuple[int, ...]] = []
    for length, (start, stop) in enumerate(zip(starts, [*starts[1:], len(pool)], strict=False), 1):
        if not 0 <= start <= stop <= len(pool) or (stop - start) % length:
            raise ar.BuildError(f"'ngram_counts' is {starts}, which doesn't cut the pool of {len(pool)} into n-grams")
        grams += [tuple(pool[at : at + length]) for at in range(start, stop, length)]
    if not grams or len(set(grams)) != len(grams):
        raise ar.BuildError("the pool must hold n-grams, and none of them twice")
    return grams


def _positions_in(keys: list[int], x: ar.Array) -> ar.Array:
    """Where each element is among sorted keys, or their number for one that is not."""
    table, last = ar.constant(x.graph, keys, ar.I64), len(keys) - 1

    def position(element: ar.Scalar) -> ar.Scalar:
        found = ar.clip(ar.bisect(x.graph, last, lambda at: table.at(at) < element), 0, last)
        return ar.where(table.at(found) == element, found, last + 1)

    return ar.generate(x.graph, x.shape, lambda _, element: position(element), x)


def _count_grams(rows: ar.Array, columns: dict[tuple[int, ...], int], width: int, skips: int) -> ar.Array:
    """Walks a tree of the n-grams' prefixes from every start and with every skip, one level at a time."""
    graph, (batch, length) = rows.graph, rows.shape
    words = {word: number for number, word in enumerate(sorted({word for gram in columns for word in gram}))}
    tokens, base = _positions_in(list(words) or [0], rows), len(words) + 1
    shape = [batch, ar.min_size(skips, length) + 1, length]
    counts, places = ar.full(graph, [batch, width + 1], 0, ar.F32), ar.full(graph, shape, 0, ar.I64)
    numbers: dict[tuple[int, ...], int] = {(): 0}
    for level in range(max(map(len, columns), default=0)):

        def edge(at: ar.Position, place: ar.Scalar, level: int = level) -> ar.Scalar:
            index = at[2] + level * (at[1] + 1)
            return ar.where(index < length, place * base + tokens.at(at[0], ar.min_size(index, length - 1)), -1)

        # In this order of the prefixes, their edges' keys ascend.
        prefixes = sorted({gram[: level + 1] for gram in columns if len(gram) > level})
        keys = [numbers[prefix[:-1]] * base + words[prefix[-1]] for prefix in prefixes]
        places = _positions_in(keys, ar.generate(graph, shape, edge, places))
        numbers = {prefix: number for number, prefix in enumerate(prefixes)}
        # What is no n-gram is counted in a spare column. A single word skips nothing, so it counts once.
        targets = ar.constant(graph, [*(columns.get(prefix, width) for prefix in prefixes), width], ar.I64)
        hits = ar.take(targets, places if level else ar.part(places, {1: ar.Run(0, 1)}), 0)
        one = ar.full(graph, [], 1, ar.F32)
        counts = ar.scatter(counts, [ar.along(ar.iota(graph, batch), 0, 3), hits], one, ar.COMBINERS["sum"])
    return ar.part(counts, {1: ar.Run(0, width)})


@imports("TfIdfVectorizer")
def _tf_idf_vectorizer(node: Node) -> ar.Array:
    x, mode, indexes = node.input(0), node.choice("mode", ("TF", "IDF", "TFIDF")), node.ints("ngram_indexes")
    least, most, skips = map(node.integer, ("min_gram_length", "max_gram_length", "max_skip_count"))
    if x.rank not in (1, 2) or not ar.is_integer(x.dtype):
        raise ar.BuildError(f"the input must be a vector or a matrix of integers, but is {x}")
    if not 0 < least <= most or skips < 0:
        raise ar.BuildError(f"n-grams can't have from {least} to {most} words and skip up to {skips}")
    grams, graph = _grams(node), node.graph
    weights = node.numbers("weights", None) or [1.0] * len(grams)
    if not len(grams) == len(indexes) == len(weights) or min(indexes) < 0:
        raise ar.BuildError(f"each of the pool's {len(grams)} n-grams needs an index of 0 or more, and a weight if any")
    rows = (x if x.rank == 2 else ar.unsqueeze(x, 0)).astype(ar.I64)
    counts = _count_grams(
        rows, {gram: at for at, gram in enumerate(grams) if least <= len(gram) <= most}, len(grams), skips
    )
    if mode != "TF":
        counts = (ar.minimum(counts, 1) if mode == "IDF" else counts) * ar.constant(graph, weights, ar.F32)
    zeros = ar.full(graph, [rows.shape[0], max(indexes) + 1], 0, ar.F32)
    result = ar.scatter(zeros, [None, ar.constant(graph, indexes, ar.I64)], counts, ar.COMBINERS["sum"])
    return result if x.rank == 2 else ar.squeeze(result, 0)
