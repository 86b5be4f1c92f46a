"""Views, copies, and tensors that are made from sizes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tensorc.fuzzer.models.drafts import Nature, Size, Tensor, replaced
from tensorc.fuzzer.models.numbers import ANY, BOOL, F32, FLOATS, I32, I64
from tensorc.fuzzer.models.torch.writer import REALS, Writer, step

_MOVES = Nature.MOVES
_RANKS = (1, 1, 2, 2, 3, 3, 4)


def _any(m: Writer, ranks: Sequence[int] = (0, *_RANKS), least: int = 0) -> Tensor:
    return m.first(REALS, ANY, ranks, least)


@step(".clone .contiguous .t .ravel atleast_2d fliplr flipud diag diagflat zeros_like ones_like", _MOVES)
def _plain(m: Writer) -> list[Tensor]:
    return m.apply(_any(m))


@step("transpose movedim flatten", _MOVES)
def _two_axes(m: Writer) -> list[Tensor]:
    x = _any(m)
    return m.apply(x, m.dim(x), m.dim(x))


@step("permute", _MOVES)
def _permute(m: Writer) -> list[Tensor]:
    x = _any(m)
    return m.apply(x, m.axes(x.rank, x.rank))


@step("squeeze unsqueeze unbind", _MOVES)
def _one_axis(m: Writer) -> list[Tensor]:
    x = _any(m)
    return m.apply(x, m.axis(x.rank + 1) if m.op == "unsqueeze" else m.dim(x))


@step("reshape .view", _MOVES, weight=2)
def _reshape(m: Writer) -> list[Tensor]:
    x = _any(m)
    sizes = [f"{x}.shape[{axis}]" for axis in range(x.rank)] + ["1"] * m.between(0, 1)
    sizes, cut = m.shuffled(sizes) if m.chance(0.3) else sizes, m.between(0, x.rank)
    sizes[cut : cut + 2] = [m.pick(("-1", "2, -1", " * ".join(sizes[cut : cut + 2]) or "1"))]
    return m.compute(f"{x}.{m.op.lstrip('.')}({', '.join(sizes)})")


@step(".expand", _MOVES, weight=2)
def _expand(m: Writer) -> list[Tensor]:
    x = _any(m)
    sizes = [m.size() if np.all(size == 1) else m.pick((-1, size)) for size in x.shape]
    return m.apply(x, [*m.shape((0, 1)), *sizes])


@step(".repeat tile", _MOVES)
def _repeat(m: Writer) -> list[Tensor]:
    x = _any(m)
    return m.apply(x, [m.between(1 - m.has_empties, 3) for _ in range(x.rank + m.between(0, 1))])


@step("repeat_interleave", _MOVES)
def _repeat_interleave(m: Writer) -> list[Tensor]:
    x = _any(m, _RANKS)
    axis = m.dim(x)
    return m.apply(x, m.between(1, 3) if m.chance(0.6) else m.indices(I64, [x.shape[axis]], 0, 3), dim=axis)


@step("cat stack", _MOVES, weight=2)
def _join(m: Writer) -> list[Tensor]:
    x = _any(m)
    axis = m.axis(x.rank + (m.op == "stack"))
    shapes = [replaced(x.shape, axis, m.size()) if m.op == "cat" else x.shape for _ in range(m.between(0, 2))]
    others = [m.operand(m.pick(REALS) if m.is_exact and m.chance(0.2) else x.dtype, shape, ANY) for shape in shapes]
    return m.apply(m.shuffled([x, *others]), axis)


@step("split chunk tensor_split", _MOVES)
def _split(m: Writer) -> list[Tensor]:
    x = _any(m, _RANKS)
    axis = m.dim(x)
    listed = [1, x.shape[axis] - 1] if m.op == "split" else [1, 3]
    return m.shuffled(m.apply(x, listed if m.op != "chunk" and m.chance(0.5) else m.between(1, 3), axis))


def _slice(m: Writer, size: Size) -> str:
    ends = [m.pick(("", "", m.between(-5, 5), m.between(0, 3), m.spelt(size // 2))) for _ in range(2)]
    return f"{ends[0]}:{ends[1]}{m.pick(('', '', ':2', ':3'))}"


def subscript(m: Writer, x: Tensor, *, has_tensors: bool) -> str:
    """What stands in brackets."""
    batch, parts = m.shape((0, 1, 1, 2)), []
    for size in x.shape[: m.between(1, x.rank)]:
        if has_tensors and m.chance(0.5):
            shape = m.broadcast_with(batch, may_grow=False)
            parts.append(m.indices(m.pick((I64, I64, I32)), shape, -size, size - 1).name)
        else:
            parts.append(str(m.between(-1, 1)) if m.chance(0.2) else _slice(m, size))
        parts += ["None"] * m.chance(0.1)
    return ", ".join(parts)


@step("slice", _MOVES, weight=4)
@step("index", _MOVES, weight=4)
def _subscript(m: Writer) -> list[Tensor]:
    x = _any(m, _RANKS)
    return m.compute(f"{x}[{subscript(m, x, has_tensors=m.op == 'index')}]")


@step("assign", _MOVES, weight=4)
def _assign(m: Writer) -> list[Tensor]:
    """Changes a copy through a view, and also gives another view of it."""
    x, copy = _any(m, _RANKS), m.name("t")
    place = (
        m.operand(BOOL, x.shape[: m.between(1, x.rank)]).name if m.chance(0.25) else subscript(m, x, has_tensors=False)
    )
    shape = m.compute(f"{x}[{place}]")[0].shape if ":" in place else []
    value = m.operand(x.dtype, m.broadcast_with(shape, may_grow=False), ANY) if m.chance(0.7) else m.number(x.dtype)
    change = f"{copy}[{place}] {m.pick(('=', '=', '+=', '*=')) if m.is_exact else '='} {value}"
    view = f"{copy}_view"
    return m.compute(f"{copy}, {view}", f"{copy} = {x}.clone()", f"{view} = {copy}.transpose(0, -1)", change)


@step("narrow select unfold", _MOVES)
def _narrow(m: Writer) -> list[Tensor]:
    x = _any(m, _RANKS, 1)
    axis = m.dim(x)
    size = x.shape[axis]
    if m.op == "select":
        return m.apply(x, axis, m.fixed(-size, size - 1))
    if m.op == "unfold":
        return m.call(".unfold", x, axis, m.fixed(1, size), m.between(1, 3))
    start = m.fixed(0, size)
    return m.apply(x, axis, start, m.pick((size - start, m.fixed(0, size - start))))


@step("flip roll rot90", _MOVES)
def _flip(m: Writer) -> list[Tensor]:
    x = _any(m, _RANKS)
    axes = m.axes(x.rank)
    if m.op == "roll":
        return m.apply(x, [m.between(-7, 7) for _ in axes], axes) if m.chance(0.8) else m.apply(x, m.between(-7, 7))
    return m.apply(x, axes) if m.op == "flip" else m.apply(x, m.between(-1, 3), axes[:2])


@step("diagonal diag_embed tril triu", _MOVES)
def _diagonal(m: Writer) -> list[Tensor]:
    x = _any(m, (2, 2, 3))
    return m.apply(x, m.between(-3, 3), *(m.axes(x.rank, 2)[:2] if m.op == "diagonal" else ()))


@step("F.pad", _MOVES, weight=4)
def _pad(m: Writer) -> list[Tensor]:
    x, mode = _any(m, _RANKS), m.pick(("constant", "constant", "reflect", "replicate", "circular"))
    count = m.between(1, x.rank) if mode == "constant" else max(x.rank - m.between(1, 2), 1)
    widths = [m.between(-1 if m.chance(0.3) else 0, 2) for _ in range(2 * count)]
    return m.apply(x, widths, mode, value=m.maybe(m.number(x.dtype)) if mode == "constant" else None)


@step("F.pixel_shuffle F.pixel_unshuffle F.channel_shuffle", _MOVES)
def _shuffle(m: Writer) -> list[Tensor]:
    factor, (batch, channels, *image) = m.between(1, 3), m.shape(4, 1)
    shape = [channels, *(n * factor for n in image)] if "un" in m.op else [channels * factor**2, *image]
    return m.apply(m.operand(m.pick(REALS), [batch, *shape], ANY, 0), factor)


@step("as_strided", _MOVES)
def _as_strided(m: Writer) -> list[Tensor]:
    (x,) = m.compute(f"{_any(m, _RANKS, 2)}.clone(memory_format=torch.contiguous_format)")
    count = m.between(1, 2)
    return m.apply(x, *([m.between(low, 2) for _ in range(count)] for low in (1, 0)), m.between(0, 1))


@step("full full_like eye", Nature.EXACT)
def _full(m: Writer) -> list[Tensor]:
    dtype = m.maybe(m.pick(REALS))
    if m.op == "eye":
        return m.apply(*m.shape((1, 2)), dtype=dtype)
    return m.apply(m.shape() if m.op == "full" else _any(m), m.number(dtype), dtype=dtype)


@step("arange linspace")
def _ramp(m: Writer) -> list[Tensor]:
    if m.op == "linspace":
        return m.apply(m.number(F32), m.number(I64), m.size(), dtype=m.maybe(m.pick(FLOATS)))
    stride = m.pick((1, 1, 2, 3, 0.5, 0.3, -1, -2))
    ends = [m.between(-3, 0), m.size()]
    return m.apply(*(ends if stride > 0 else ends[::-1]), stride, dtype=m.maybe(m.pick((*FLOATS, I32, I64))))


@step("cond while_loop", Nature.EXACT, weight=2)
def _control(m: Writer) -> list[Tensor]:
    x = m.first((*FLOATS, I64), ranks=_RANKS)
    forms = ("v + 1", "v.flip(0) * 2", "-v", "v.roll(1, -1) - v")
    first, second = (f"({m.pick(forms)}).contiguous()" for _ in range(2))
    if m.op == "cond":
        truth = m.pick((m.operand(BOOL, [], constant=0).name, f"{x}.shape[0] > 2"))
        return m.compute(f"torch.cond({truth}, lambda v: {first}, lambda v: {second}, ({x}.contiguous(),))")
    count = m.indices(I64, [], 0, 3)
    loop = f"torch.while_loop(lambda n, v: n > 0, lambda n, v: (n - 1, {first}), ({count}, {x}.contiguous()))"
    return m.compute(loop)[::-1]
