"""Ops that move elements, and those that make tensors from sizes."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.fuzzer.models.drafts import Nature, Size, Tensor, need, product, replaced
from tensorc.fuzzer.models.numbers import ANY, I32, I64, U8, Numbers, is_float
from tensorc.fuzzer.models.onnx.text import code_of
from tensorc.fuzzer.models.onnx.writer import Writer, step

_MOVES = Nature.MOVES
_RANKS = (1, 1, 2, 2, 3, 3, 4)
_FAR = (2**31 - 1, 2**63 - 1, -(2**31), -(2**63), -(2**63) + 1)


@step("Identity Size", _MOVES)
def _plain(m: Writer) -> Tensor:
    return m.apply(m.start(ANY))


@step("Shape", _MOVES)
def _shape(m: Writer) -> Tensor:
    return m.apply(m.start(ANY), start=m.maybe(m.between(-5, 5)), end=m.maybe(m.between(-5, 5)))


@step("Transpose", _MOVES, weight=2)
def _transpose(m: Writer) -> Tensor:
    x = m.start(ANY)
    return m.apply(x, perm=m.maybe(m.shuffled(range(x.rank)), 0.8) or None)


@step("Flatten", _MOVES)
def _flatten(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    return m.apply(x, axis=m.pick((None, x.rank, m.axis(x.rank), m.axis(x.rank))))


@step("Reshape", _MOVES, weight=5)
def _reshape(m: Writer) -> Tensor:
    x = m.start(ANY)
    factors: list[Size] = []
    for size in x.shape:
        divisor = next((each for each in m.shuffled((2, 3)) if not np.any(size % each)), 1)
        factors += [size // divisor, divisor] if m.chance(0.4) else [size]
    factors = m.shuffled(factors) if m.chance(0.3) else factors
    cuts = sorted(m.between(0, len(factors)) for _ in range(m.between(0, 3)))
    shape = [product(factors[start:end]) for start, end in zip([0, *cuts], [*cuts, len(factors)], strict=True)]
    allows_zero = m.flag() if m.has("allowzero") else None
    for axis, size in enumerate(shape):
        is_copy = axis < x.rank and (x.shape[axis] == size)
        need(allows_zero or np.all((size != 0) | is_copy))
    if m.chance(0.5):
        axis = m.axis(len(shape))
        need(product(replaced(shape, axis)) > 0)
        shape[axis] = np.where(m.each(0, 3) > 0, -1, shape[axis]) if m.chance(0.2) else -1
    if not allows_zero and m.chance(0.4):
        shape[: x.rank] = [np.where(size == own, 0, size) for size, own in zip(shape, x.shape, strict=False)]
    return m.apply(x, m.vector([] if np.all(product(x.shape) == 1) and m.chance(0.3) else shape), allowzero=allows_zero)


@step("Squeeze", _MOVES)
def _squeeze(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    units = [m.from_either_end(axis, x.rank) for axis, size in enumerate(x.shape) if np.all(size == 1)]
    return m.apply(x, axes=m.maybe(m.shuffled(units)[: m.between(1, 2)], 0.8) or None)


@step("Unsqueeze", _MOVES)
def _unsqueeze(m: Writer) -> Tensor:
    x, count = m.start(ANY), m.between(1, 2)
    return m.apply(x, axes=m.axes(x.rank + count, count)[:count])


@step("Expand", _MOVES, weight=3)
def _expand(m: Writer) -> Tensor:
    x = m.start(ANY)
    return m.apply(x, m.vector(m.broadcast_with(x.shape)))


@step("Tile", _MOVES)
def _tile(m: Writer) -> Tensor:
    x = m.start(ANY)
    return m.apply(x, m.vector([m.each(1 - m.has_empties, 3) for _ in x.shape]))


@step("Concat", _MOVES, weight=2)
def _concat(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    axis = m.axis(x.rank)
    others = [m.operand(x.dtype, replaced(x.shape, axis, m.size()), ANY) for _ in range(m.between(0, 3))]
    return m.apply(*m.shuffled([x, *others, *m.some([x], 0.1)]), axis=axis)


def parts(m: Writer, size: Size, count: int) -> list[Size]:
    cuts = np.sort([m.each(0, size) for _ in range(count - 1)] + [0 * size, size], axis=0)
    return list(np.diff(cuts, axis=0))


@step("Split", _MOVES, weight=2)
def _split(m: Writer) -> list[Tensor]:
    x, count = m.start(ANY, _RANKS), m.between(1, 4)
    axis = m.axis(x.rank)
    size, wanted = x.shape[axis], [True] * count
    if m.chance(0.5):
        return m.shuffled(m.several(m.op, wanted, x, axis=axis or m.maybe(0), split=parts(m, size, count)))
    need(-(-size // count) * (count - 1) <= size if m.version >= 18 else size % count == 0)
    return m.shuffled(m.several(m.op, wanted, x, axis=axis, num_outputs=count))


@step("Slice", _MOVES, weight=5)
def _slice(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    axes = m.maybe(m.axes(x.rank), 0.8)
    sizes = [x.shape[axis] for axis in axes or range(m.between(1, x.rank))]
    dtype = I32 if m.version >= 10 and m.chance(0.2) else I64

    def end(size: Size) -> Size:
        far = [number for number in _FAR if dtype == I64 or -(2**31) <= number < 2**31]
        return m.pick(far) if m.chance(0.2) else m.each(-size - 2, size + 2, varies=m.version >= 10 and m.chance(0.3))

    lists = {"starts": list(map(end, sizes)), "ends": list(map(end, sizes)), "axes": axes}
    if m.chance(0.7):
        lists["steps"] = [
            m.each(1, 3) * (1 - 2 * m.each(0, 1)) if m.chance(0.9) else m.pick((2**31 - 1, -(2**31))) for _ in sizes
        ]
    if m.version < 10:
        return m.apply(x, **lists)
    return m.apply(x, **{name: m.vector(v, dtype, 1 if name == "axes" else 0.7) for name, v in lists.items() if v})


@step("Pad", _MOVES, weight=4)
def _pad(m: Writer) -> Tensor:
    mode = m.pick((None, "constant", "reflect", "edge", *["wrap"] * (m.version >= 19)))
    is_copied = mode not in (None, "constant")
    x = m.start(ANY, _RANKS, least=is_copied)
    axes = m.maybe(m.axes(x.rank)) if m.version >= 18 else None
    lows, highs, removes = [], [], m.chance(0.25)
    for size in (x.shape[axis] for axis in axes or range(x.rank)):
        varies, spare = m.version >= 11 and m.chance(0.25), (size - is_copied) * removes
        low = m.each(-spare, size - 1 if mode == "reflect" and m.chance(0.7) else 3 + 0 * size, varies=varies)
        high = m.each(-spare - np.minimum(low, 0), 3, varies=varies)
        is_padded = m.chance(0.7)
        lows.append(low * is_padded)
        highs.append(high * is_padded)
    value = m.maybe(m.operand(x.dtype, [], ANY)) if m.version >= 11 else None
    return m.apply(x, pads=lows + highs, mode=mode, value=m.number(-1.5, 2), constant_value=value, axes=axes)


@step("CenterCropPad", _MOVES)
def _center_crop_pad(m: Writer) -> Tensor:
    x = m.start(ANY, _RANKS)
    axes = m.maybe(m.axes(x.rank))
    return m.apply(x, m.vector(m.shape(len(axes or x.shape), 1), m.pick((I64, I32))), axes=axes)


@step("DepthToSpace SpaceToDepth", _MOVES)
def _blocks(m: Writer) -> Tensor:
    block, (batch, channels, height, width) = m.between(1, 3), m.shape(4)
    is_deep = m.op == "DepthToSpace"
    shape = [channels * block**2, height, width] if is_deep else [channels, height * block, width * block]
    x = m.operand(m.pick(m.dtypes()), [batch, *shape], ANY, constant=0.1)
    return m.apply(x, blocksize=block, mode=m.pick((None, "DCR", "CRD")))


@step("Trilu", _MOVES)
def _trilu(m: Writer) -> Tensor:
    x = m.start(ANY, (2, 2, 3, 4))
    return m.apply(x, m.maybe(m.scalar(m.each(-6, 6)), 0.8), upper=m.flag())


@step("ReverseSequence", _MOVES)
def _reverse_sequence(m: Writer) -> Tensor:
    x, time = m.start(ANY, (2, 3, 4)), m.between(0, 1)
    lengths = m.indices(I64, [x.shape[1 - time]], int(not m.has_empties), x.shape[time])
    return m.apply(x, lengths, time_axis=time, batch_axis=1 - time)


@step("Constant", _MOVES)
def _constant(m: Writer) -> Tensor:
    shape = tuple(int(size[0]) for size in m.shape())
    forms: dict[str, Any] = {"value": ANY.draw(m, m.pick(m.dtypes(of_output=True)), shape, True)}
    if m.version >= 12:
        forms |= {"value_int": -3, "value_ints": [2**40, -1], "value_float": 0.1, "value_floats": [0.5, -0.0]}
    name = m.pick(["value", *forms])
    return m.apply(**{name: forms[name]})


@step("ConstantOfShape", _MOVES)
def _constant_of_shape(m: Writer) -> Tensor:
    value = ANY.draw(m, m.pick(m.dtypes(of_output=True)), (1,), True)
    return m.apply(m.vector(m.shape()), value=m.maybe(value, 0.8))


@step("EyeLike", _MOVES)
def _eye_like(m: Writer) -> Tensor:
    dtype = m.maybe(code_of(m.pick(m.dtypes(of_output=True))))
    return m.apply(m.start(ANY, [2]), k=m.maybe(m.between(-4, 4)), dtype=dtype)


@step("Range", Nature.EXACT, weight=2)
def _range(m: Writer) -> Tensor:
    dtype, step = m.pick(m.dtypes()), m.each(1, 4) * (1 - 2 * m.each(0, 1))
    unit = m.pick((1, 0.25)) if is_float(dtype) else 1
    return m.apply(*(m.scalar(each * unit, dtype) for each in (m.each(-9, 9), m.each(-20, 40), step)))


@step("Pack Unpack", Nature.EXACT)
def _pack(m: Writer) -> Tensor:
    bits, word, shape = m.between(1, 8), m.pick((U8, np.dtype("uint32"))), m.shape(_RANKS)
    axis = m.axis(len(shape))
    if m.op == "Pack":
        x = m.operand(U8, shape, Numbers(0, 2**bits - 1))
        return m.apply(x, bits=bits, axis=axis, output_type=code_of(word))
    x = m.operand(word, replaced(shape, axis, -(-shape[axis] * bits // (8 * word.itemsize))), Numbers(0, 2**32))
    return m.apply(x, m.scalar(shape[axis]), bits=bits, axis=axis)
