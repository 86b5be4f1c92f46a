"""Ops that read, write, choose or order elements by data."""

from __future__ import annotations

import math

import numpy as np

from tensorc.convention.dtypes import Array, DType
from tensorc.fuzzer.models.drafts import Input, Nature, Shape, Size, Tensor, is_fixed, need, product, replaced
from tensorc.fuzzer.models.numbers import ANY, BOOL, FINITE, I32, I64, PLAIN, Numbers
from tensorc.fuzzer.models.onnx.writer import Writer, step

_MOVES = Nature.MOVES
_RANKS = (1, 1, 2, 2, 3, 3, 4)


def _positions(m: Writer, shape: Shape, size: Size, dtype: DType | None = None) -> Tensor:
    return m.indices(dtype or m.pick(m.dtypes(1)), shape, -size * (m.version >= 11), size - 1)


@step("Gather", _MOVES, weight=4)
def _gather(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    axis = m.axis(x.rank)
    return m.apply(x, _positions(m, m.shape((0, 0, 1, 1, 2)), x.shape[axis]), axis=axis or m.maybe(0))


def _within(m: Writer, x: Tensor, axis: int, length: Size) -> list[Size]:
    return replaced([size if m.chance(0.7) else m.each(np.minimum(size, 1), size) for size in x.shape], axis, length)


@step("GatherElements", _MOVES, weight=2)
def _gather_elements(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    axis = m.axis(x.rank)
    return m.apply(x, _positions(m, _within(m, x, axis, m.size()), x.shape[axis]), axis=axis)


def _coordinates(m: Writer, outer: Shape, sizes: Shape, *, are_distinct: bool) -> Tensor:
    need(product(outer) <= product(sizes) if are_distinct else (product(sizes) > 0) | (product(outer) == 0))
    by_call = m.by_call(sizes)

    def make(call: int, shape: tuple[int, ...]) -> Array:
        points, count = list(np.ndindex(by_call[call])), math.prod(shape[:-1])
        chosen = m.shuffled(points)[:count] if are_distinct else [m.pick(points) for _ in range(count)]
        signed = [[m.from_either_end(*pair) for pair in zip(point, by_call[call], strict=True)] for point in chosen]
        return np.array(signed, dtype).reshape(shape)

    dtype = m.pick(m.dtypes(1))
    return m.made([*outer, len(sizes)], make, constant=0.4 * is_fixed(*sizes))


@step("GatherND", _MOVES, weight=2)
def _gather_nd(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    batch = m.between(0, x.rank - 1) if m.has("batch_dims") and m.chance(0.5) else 0
    sizes = x.shape[batch : m.between(batch + 1, x.rank)]
    indices = _coordinates(m, [*x.shape[:batch], *m.shape((0, 1, 1, 2))], sizes, are_distinct=False)
    # The number of coordinates decides the result's rank, so the model must state it.
    for position, (tensor, axes) in enumerate(m.inputs):
        if tensor is indices:
            m.inputs[position] = Input(tensor, [axis for axis in axes if axis < tensor.rank - 1])
    return m.apply(x, indices, batch_dims=batch or None)


def _reduction(m: Writer, x: Tensor) -> tuple[str | None, Numbers]:
    """Without one, the order of two updates of one place is open."""
    known = [None, "none", "add", "mul", "max", "min", "mean"]
    chosen = m.pick(known[: 1 if m.version < 16 else 4 if m.version < 18 else 6 if m.version < 29 else 7])
    if chosen in (None, "none"):
        return chosen, ANY
    need(m.is_exact and all(map(PLAIN.covers, x.arrays)))
    m.is_exact = False
    return chosen, Numbers(-2, 2, 1)


@step("Scatter ScatterElements", _MOVES, weight=2)
def _scatter_elements(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    axis, (reduction, numbers) = m.axis(x.rank), _reduction(m, x)
    size = x.shape[axis]
    shape = _within(m, x, axis, m.each(np.minimum(size, 1), size) if numbers is ANY else m.size())
    indices = m.distinct(m.pick(m.dtypes(1)), shape, axis, size) if numbers is ANY else _positions(m, shape, size)
    return m.apply(x, indices, m.operand(x.dtype, shape, numbers), axis=axis, reduction=reduction)


@step("ScatterND", _MOVES, weight=3)
def _scatter_nd(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    count, outer, (reduction, numbers) = m.between(1, x.rank), m.shape((0, 1, 1, 2)), _reduction(m, x)
    indices = _coordinates(m, outer, x.shape[:count], are_distinct=numbers is ANY)
    return m.apply(x, indices, m.operand(x.dtype, [*outer, *x.shape[count:]], numbers), reduction=reduction)


@step("TensorScatter", _MOVES)
def _tensor_scatter(m: Writer) -> Tensor:
    x, mode = m.start(ANY, (2, 3, 4), least=1), m.pick((None, "linear", "circular"))
    axis = m.axis(x.rank, 1)
    length = m.each(1, x.shape[axis])
    starts = m.indices(I64, x.shape[:1], 0, 9 if mode == "circular" else x.shape[axis] - length)
    return m.apply(x, m.operand(x.dtype, replaced(x.shape, axis, length), ANY), m.maybe(starts), axis=axis, mode=mode)


@step("Compress", _MOVES)
def _compress(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    axis = m.maybe(m.axis(x.rank), 0.7)
    size = product(x.shape) if axis is None else x.shape[axis]
    return m.apply(x, m.operand(BOOL, [size if m.chance(0.6) else m.each(0, size)]), axis=axis)


@step("NonZero", Nature.EXACT)
def _non_zero(m: Writer) -> Tensor:
    return m.apply(m.start(Numbers(-1, 1, has_specials=True)))


@step("OneHot", Nature.EXACT, weight=2)
def _one_hot(m: Writer) -> Tensor:
    x = m.start(Numbers(-6 * (m.version >= 11), 6))
    depth, values = m.scalar(m.size(1), m.pick(m.dtypes(1))), m.operand(m.pick(m.dtypes(2)), [2], FINITE)
    return m.apply(x, depth, values, axis=m.maybe(m.axis(x.rank + 1)))


@step("TopK", Nature.EXACT, weight=2)
def _top_k(m: Writer) -> list[Tensor]:
    x = m.start(FINITE, _RANKS)
    axis = m.axis(x.rank)
    size = x.shape[axis]
    if m.version < 10:
        return m.several(m.op, [True] * 2, x, axis=axis, k=m.fixed(1, size))
    count = m.vector([m.each(1 - m.has_empties, size)])
    return m.several(m.op, [True] * 2, x, count, axis=axis, largest=m.flag(), sorted=m.maybe(1))


@step("Unique", Nature.EXACT)
def _unique(m: Writer) -> list[Tensor]:
    x = m.first([each for each in m.dtypes() if each.kind != "c"], m.pick((FINITE, Numbers(0, 1))), _RANKS)
    return m.several(m.op, [True] * m.between(1, 4), x, axis=m.maybe(m.axis(x.rank)), sorted=m.flag())


@step("TfIdfVectorizer")
def _tf_idf_vectorizer(m: Writer) -> Tensor:
    x, longest = m.first([I32, I64], Numbers(0, 3), (1, 2)), m.between(1, 3)
    grams = [m.shuffled(np.ndindex(*[4] * length))[: m.between(1, 4)] for length in range(1, longest + 1)]
    counts, total = np.cumsum([0, *(np.size(each) for each in grams[:-1])]), sum(map(len, grams))
    mode, most = m.pick(("TF", "IDF", "TFIDF")), m.between(1, longest)
    return m.apply(
        x,
        mode=mode,
        pool_int64s=[word for each in grams for gram in each for word in gram],
        ngram_counts=list(counts),
        ngram_indexes=list(range(total)),
        weights=m.maybe([m.between(1, 8) / 4 for _ in range(total)]),
        min_gram_length=m.between(1, most),
        max_gram_length=most,
        max_skip_count=m.between(0, 2),
    )
