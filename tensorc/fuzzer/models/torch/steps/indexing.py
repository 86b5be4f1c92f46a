"""Ops that read, write, choose or order elements by data."""

from __future__ import annotations

import numpy as np

from tensorc.fuzzer.models.drafts import Nature, Tensor, need, product, replaced
from tensorc.fuzzer.models.numbers import ANY, BOOL, F32, FLOATS, I32, I64, PLAIN, SPECIAL, U8, Numbers
from tensorc.fuzzer.models.torch.writer import REALS, Writer, step

_MOVES, _EXACT = Nature.MOVES, Nature.EXACT
_RANKS = (1, 1, 2, 2, 3, 3, 4)


@step("index_select gather take_along_dim take", _MOVES, weight=2)
def _gather(m: Writer) -> list[Tensor]:
    x = m.first(REALS, ANY, _RANKS)
    axis = m.dim(x)
    if m.op == "take":
        return m.apply(x, m.indices(I64, m.shape((0, 1, 2)), -product(x.shape), product(x.shape) - 1))
    shape = m.shape((0, 1, 1)) if m.op == "index_select" else replaced(x.shape, axis, m.size())
    indices = m.indices(I64, shape, 0, x.shape[axis] - 1)
    return m.apply(x, indices, axis) if m.op == "take_along_dim" else m.apply(x, axis, indices)


@step("scatter index_copy index_fill", _MOVES)
def _scatter(m: Writer) -> list[Tensor]:
    x = m.first(REALS, ANY, _RANKS)
    axis = m.dim(x)
    count = m.each(0, x.shape[axis])
    shape = replaced(x.shape, axis, count)
    indices = m.distinct(I64, *((shape, axis) if m.op == "scatter" else ([count], 0)), x.shape[axis])
    is_number = m.op == "index_fill" or (m.op == "scatter" and m.chance(0.3))
    return m.apply(x, axis, indices, m.number(x.dtype) if is_number else m.operand(x.dtype, shape, ANY))


@step("scatter_add scatter_reduce index_add index_reduce", weight=2)
def _scatter_reduce(m: Writer) -> list[Tensor]:
    x = m.first(REALS, SPECIAL, _RANKS)
    axis, count = m.dim(x), np.minimum(m.size(), 6)
    shape = replaced(x.shape, axis, count)
    indices = m.indices(I64, shape if m.op.startswith("scatter") else [count], 0, x.shape[axis] - 1)
    arguments = x, axis, indices, m.operand(x.dtype, shape, Numbers(-2, 2, 1, has_specials=True))
    if m.op.endswith("add"):
        return m.apply(*arguments, alpha=m.maybe(2) if m.op == "index_add" else None)
    return m.apply(*arguments, m.pick(("sum", "prod", "mean", "amax", "amin")), include_self=m.flag())


@step("index_put")
def _index_put(m: Writer) -> list[Tensor]:
    x, batch = m.first(REALS, SPECIAL, _RANKS), m.shape((1, 2))
    count = m.between(1, x.rank)
    indices = [m.indices(I64, batch, -size, size - 1) for size in x.shape[:count]]
    values = m.operand(x.dtype, m.broadcast_with([*batch, *x.shape[count:]], may_grow=False))
    return m.apply(x, indices, values, accumulate=True)


@step("masked_select masked_scatter", _MOVES)
def _masked(m: Writer) -> list[Tensor]:
    x = m.first(REALS, ANY)
    mask = m.operand(BOOL, m.broadcast_with(x.shape, may_grow=False))
    return m.apply(x, mask) if m.op == "masked_select" else m.apply(x, mask, m.operand(x.dtype, x.shape, ANY))


@step("nonzero count_nonzero argwhere", _EXACT)
def _nonzero(m: Writer) -> list[Tensor]:
    return m.apply(m.first(REALS, Numbers(-1, 1, has_specials=True)))


@step("F.embedding F.embedding_bag")
def _embedding(m: Writer) -> list[Tensor]:
    table = m.operand(m.pick(FLOATS), m.shape(2, 1), constant=0.7)
    indices = m.indices(m.pick((I64, I32)), m.shape(2 if "bag" in m.op else (0, 1, 2)), 0, table.shape[0] - 1)
    mode = m.pick(("sum", "mean", "max")) if "bag" in m.op else None
    return m.apply(indices, table, mode=mode, padding_idx=m.maybe(0, 0.3))


@step("F.one_hot bincount", _EXACT)
def _count(m: Writer) -> list[Tensor]:
    x = m.first([I64], Numbers(0, 4), (1, 1, 2))
    return m.apply(x, m.between(5, 7)) if m.op == "F.one_hot" else m.apply(x, minlength=m.between(0, 7))


@step("sort argsort", weight=2)
def _sort(m: Writer) -> list[Tensor]:
    x = m.first(REALS, ANY)
    return m.apply(x, dim=m.dim(x), descending=m.flag(), stable=True)


@step("topk kthvalue median nanmedian mode")
def _ranked(m: Writer) -> list[Tensor]:
    """Which of equal elements is taken is open."""
    x = m.first(REALS, ANY if m.op != "mode" else Numbers(-1, 1))
    axis = m.dim(x)
    count = [m.fixed(m.op == "kthvalue", x.shape[axis] if x.rank else 1)] if m.op in ("topk", "kthvalue") else []
    return m.apply(x, *count, dim=axis, **{"largest" if m.op == "topk" else "keepdim": m.flag()})[:1]


@step("unique unique_consecutive")
def _unique(m: Writer) -> list[Tensor]:
    return m.apply(m.first(REALS, Numbers(-1, 1)), return_inverse=m.flag(), return_counts=m.flag())


@step("searchsorted bucketize isin", _EXACT)
def _search(m: Writer) -> list[Tensor]:
    x = m.first(REALS[:-1], SPECIAL)
    table = m.made([m.size()], lambda _, shape: np.sort(PLAIN.draw(m, F32, shape, False)).astype(x.dtype), 0.4)
    if m.op == "isin":
        return m.apply(x, table, invert=m.flag())
    need(x.dtype != U8)
    return m.apply(*([x, table] if m.op == "bucketize" else [table, x]), right=m.flag(), out_int32=m.flag())
