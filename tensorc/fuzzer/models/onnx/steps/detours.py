"""Ways to an operand, so that an op also meets views, lists of scalars, and sizes that other ops have computed."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from tensorc.fuzzer.models.drafts import Tensor, need, replaced
from tensorc.fuzzer.models.numbers import F64, I32, I64, is_float
from tensorc.fuzzer.models.onnx.text import code_of
from tensorc.fuzzer.models.onnx.writer import DETOURS, Writer


@DETOURS.append
def _transposed(m: Writer, x: Tensor, constant: float) -> Tensor:
    order = m.shuffled(range(x.rank))
    return m.node("Transpose", m.given([a.transpose(np.argsort(order)) for a in x.arrays], constant), perm=order)


@DETOURS.append
def _reshaped(m: Writer, x: Tensor, constant: float) -> Tensor:
    cut = m.between(0, x.rank)
    source = m.given([a.reshape(*a.shape[:cut], math.prod(a.shape[cut:])) for a in x.arrays], constant)
    shape = replaced(x.shape, m.axis(x.rank), -1) if x.rank and m.chance(0.3) else x.shape
    return m.node("Reshape", source, m.vector(shape), allowzero=m.maybe(1, 0.3))


@DETOURS.append
def _joined(m: Writer, x: Tensor, constant: float) -> Tensor:
    axis = m.axis(x.rank)
    parts = [
        np.split(a, [cut], axis) for a, cut in zip(x.arrays, m.each(0, x.shape[axis], varies=not constant), strict=True)
    ]
    return m.node("Concat", *(m.given(each, constant) for each in zip(*parts, strict=True)), axis=axis)


@DETOURS.append
def _sliced(m: Writer, x: Tensor, constant: float) -> Tensor:
    axis, stride = m.axis(x.rank), m.pick((1, 2, -1)) if m.opset >= 10 else 1
    spread = [np.flip(a, axis) if stride < 0 else a.repeat(stride, axis) for a in x.arrays]
    source = m.given([np.insert(a, 0, np.ones((), a.dtype), axis) for a in spread], constant)
    start, end = (-1, 0) if stride < 0 else (1, 2**63 - 1)
    lists: dict[str, Any] = {"starts": [start], "ends": [end], "axes": [axis], "steps": [stride]}
    if constant and m.opset >= 10:
        lists = {name: m.constant(np.array(numbers)) for name, numbers in lists.items()}
    return m.node("Slice", source, **lists)


@DETOURS.append
def _compressed(m: Writer, x: Tensor, constant: float) -> Tensor:
    """Its size depends on data."""
    axis = m.axis(x.rank)
    source = m.given([np.insert(a, 0, np.ones((), a.dtype), axis) for a in x.arrays], constant)
    need(not constant)
    return m.node("Compress", source, m.input([np.arange(a.shape[axis] + 1) > 0 for a in x.arrays]), axis=axis)


@DETOURS.append
def _with_unit_axis(m: Writer, x: Tensor, constant: float) -> Tensor:
    if units := [axis for axis, size in enumerate(x.shape) if np.all(size == 1)]:
        return m.node("Unsqueeze", m.given([a.squeeze(units[-1]) for a in x.arrays], constant), axes=units[-1:])
    axis = m.axis(x.rank + 1)
    return m.node("Squeeze", m.given([np.expand_dims(a, axis) for a in x.arrays], constant), axes=[axis])


@DETOURS.append
def _cast(m: Writer, x: Tensor, constant: float) -> Tensor:
    need(x.dtype.kind != "c")
    wide = F64 if is_float(x.dtype) else m.pick((I32, I64))
    return m.node("Cast", m.given([a.astype(wide) for a in x.arrays], constant), to=code_of(x.dtype))


@DETOURS.append
def _constant_node(m: Writer, x: Tensor, constant: float) -> Tensor:
    need(constant)
    return m.node("Constant", value=x.arrays[0])
