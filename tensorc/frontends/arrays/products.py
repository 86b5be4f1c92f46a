"""Sums of products: contractions, matrix products, `einsum` and attention."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from tensorc.frontends.arrays.arrays import Array, Read, elementwise, generate, loop_nest, stretched
from tensorc.frontends.arrays.dtypes import DType, finite_range, working_dtype
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.functions import exp, fmax, where
from tensorc.frontends.arrays.reductions import reduce, row_maxima
from tensorc.frontends.arrays.reshaping import flatten, split_axis, transpose, unsqueeze
from tensorc.frontends.arrays.scalars import Scalar, scalar
from tensorc.frontends.arrays.sizes import Dim, broadcast_shapes, is_one, require, same_size, surely
from tensorc.ir.affine import dim

Labels = Sequence[Hashable]
"""A name for each axis of an array. Axes of one name are indexed together."""


def sum_of_products(
    extents: Sequence[Dim], reads: Sequence[Read], kept: Sequence[int], dtype: DType | None = None
) -> Array:
    """The elements are converted to `dtype`, the result's, or to f32 if that is a narrower float."""
    first = reads[0].array
    if dtype is None and (other := next((r.array.dtype for r in reads if r.array.dtype is not first.dtype), None)):
        raise BuildError(f"the factors must have one element type, but have {first.dtype} and {other}")
    dtype = dtype or first.dtype
    working = working_dtype(dtype)

    def step(_: object, term: Scalar, *others: Scalar) -> Scalar:
        term = term.astype(working)
        for factor in others[:-1]:
            term *= factor.astype(working)
        return others[-1] + term

    return loop_nest(first.graph, extents, reads, step, kept, [scalar(first.graph, 0, working)])[0].astype(dtype)


def contract(operands: Sequence[tuple[Array, Labels]], result: Labels, dtype: DType | None = None) -> Array:
    """Multiplies one or two arrays and sums over the labels that the result lacks. Sizes of 1 are broadcast."""
    sizes: dict[Hashable, Dim] = {}
    for x, labels in operands:
        if len(labels) != x.rank:
            raise BuildError(f"{x} has {x.rank} axes, but {len(labels)} labels")
        own: dict[Hashable, Dim] = {}
        for label, size in zip(labels, x.shape, strict=True):
            own[label] = same_size(own.get(label, size), size, "the sizes along a diagonal")
        sizes |= {label: broadcast_shapes([sizes.get(label, 1)], [size])[0] for label, size in own.items()}
    loops = list(dict.fromkeys([*result, *sizes]))
    if len(set(result)) < len(result) or len(loops) > len(sizes):
        raise BuildError("the result's labels must be distinct, and each must be an operand's")
    reads = []
    for x, labels in operands:
        x = stretched(x, [sizes[label] for label in labels])
        pairs = zip(x.shape, labels, strict=True)
        reads.append(
            Read(x, [0 if is_one(n) and not is_one(sizes[each]) else dim(loops.index(each)) for n, each in pairs])
        )
    extents = [sizes[label] for label in loops]
    if len(loops) == len(result):
        # With nothing to sum there is no total, whose 0 would change a product of -0.
        target = dtype or operands[0][0].dtype

        def term(_: object, first: Scalar, *others: Scalar) -> Scalar:
            return first.astype(target) * others[0].astype(target) if others else first.astype(target)

        return loop_nest(reads[0].array.graph, extents, reads, term)[0]
    return sum_of_products(extents, reads, range(len(result)), dtype)


def matmul(a: Array, b: Array, dtype: DType | None = None) -> Array:
    """`numpy.matmul`. `dtype` is the result's, such as f32 for narrow floats that get an epilogue."""
    if not a.rank or not b.rank:
        raise BuildError(f"a matrix product takes no scalars, but has {a} and {b}")
    same_size(a.shape[-1], b.shape[-min(b.rank, 2)], f"the inner sizes of {a} and {b}")
    rows, columns = ["row"] * (a.rank > 1), ["column"] * (b.rank > 1)
    left, right = [*range(2 - a.rank, 0), *rows, "inner"], [*range(2 - b.rank, 0), "inner", *columns]
    return contract([(a, left), (b, right)], [*range(2 - max(a.rank, b.rank), 0), *rows, *columns], dtype)


def einsum(equation: str, *arrays: Array) -> Array:
    """`numpy.einsum`, with the operands multiplied from left to right."""
    inputs, arrow, output = "".join(equation.split()).partition("->")
    terms = inputs.split(",")
    if len(terms) != len(arrays) or not all(re.fullmatch(r"[a-zA-Z]*(\.\.\.)?[a-zA-Z]*", t) for t in (*terms, output)):
        raise BuildError(f"'{equation}' is no equation for {len(arrays)} operands")

    def labelled(term: str, hidden: int) -> list[Hashable]:
        before, dots, after = term.partition("...")
        return [*before, *(range(-hidden, 0) if dots else ()), *after]

    hidden = [x.rank - len(term) + 3 if "..." in term else 0 for x, term in zip(arrays, terms, strict=True)]
    pending = [(x, labelled(term, count)) for x, term, count in zip(arrays, terms, hidden, strict=True)]
    single = sorted(letter for letter, count in Counter(inputs).items() if letter.isalpha() and count == 1)
    result = labelled(output if arrow else "..." + "".join(single), max(hidden))
    if any(x.dtype is not arrays[0].dtype for x in arrays):
        raise BuildError(f"the operands must have one element type, but are {list(arrays)}")
    while len(pending) > 2:
        later = {*result, *(label for _, labels in pending[2:] for label in labels)}
        kept = [label for label in dict.fromkeys([*pending[0][1], *pending[1][1]]) if label in later]
        pending[:2] = [(contract(pending[:2], kept, working_dtype(arrays[0].dtype)), kept)]
    return contract(pending, result, arrays[0].dtype)


def attention_scores(query: Array, key: Array) -> Array:
    """The product of each query and each key, in the working dtype. The axes before the last two are broadcast."""
    return matmul(query, transpose(key, [*range(key.rank - 2), -1, -2]), working_dtype(query.dtype))


def attention_weights(scores: Array, sinks: Array | None = None) -> tuple[Array, Array]:
    """The dividends and divisors of a softmax. A row whose scores are all minus infinity gives zeros.

    A sink is one more score of a row, which only counts for the divisor.
    """
    top = row_maxima(scores, [-1], finite_range(scores.dtype)[0])
    top = top if sinks is None else fmax(top, sinks)
    weights = elementwise(lambda score, most: exp(score - most), scores, top)
    total = reduce("sum", weights, [-1], keepdims=True)
    total = total if sinks is None else elementwise(lambda sum, sink, most: sum + exp(sink - most), total, sinks, top)
    return weights, elementwise(lambda sum: where(sum == 0, 1, sum), total)


def mix_by_scores(scores: Array, value: Array, sinks: Array | None = None) -> Array:
    """softmax(scores) times `value`, in the working dtype.

    The division comes after the product, where there are fewer elements.
    """
    weights, total = attention_weights(scores, sinks)
    return matmul(weights, value, scores.dtype) / total


def attention(
    query: Array, key: Array, value: Array, score: Callable[..., Scalar], *masks: Array, sinks: Array | None = None
) -> Array:
    """`score(position, product, *mask elements)` scales and masks a product, in the working dtype.

    The last axes are heads, positions and features. Where there are fewer heads of keys, each serves a group of the
    queries' heads. The position has the axes of the queries' scores.
    """
    heads, shared = (x.shape[-3] if x.rank > 2 else 1 for x in (query, key))
    if is_one(heads) or is_one(shared) or surely(heads <= shared):
        products = attention_scores(query, key)
        shape = broadcast_shapes(products.shape, *(mask.shape for mask in masks))
        return mix_by_scores(generate(query.graph, shape, score, products, *masks), value, sinks).astype(query.dtype)
    require(
        (shared > 0) & (heads % shared == 0), f"{heads} heads of queries can't be shared out among {shared} of keys"
    )
    group = heads // shared

    def grouped(x: Array) -> Array:
        if x.rank <= 2 or is_one(x.shape[-3]):
            return unsqueeze(x, -3) if x.rank > 2 else x
        return split_axis(stretched(x, [*x.shape[:-3], heads, *x.shape[-2:]]), -3, [shared, group])

    def grouped_score(position: Sequence[Scalar], *elements: Scalar) -> Scalar:
        return score([*position[:-4], position[-4] * group + position[-3], *position[-2:]], *elements)

    arrays = grouped(query), unsqueeze(key, -3), unsqueeze(value, -3)
    mixed = attention(*arrays, grouped_score, *map(grouped, masks), sinks=None if sinks is None else grouped(sinks))
    return flatten(mixed, mixed.rank - 4, mixed.rank - 2)
