"""Ways to an operand, so that an op also meets views with offsets and strides."""

from __future__ import annotations

import numpy as np

from tensorc.fuzzer.models.drafts import Tensor
from tensorc.fuzzer.models.torch.writer import DETOURS, Writer


@DETOURS.append
def _permuted(m: Writer, x: Tensor, constant: float) -> Tensor:
    order = m.shuffled(range(x.rank))
    return m.call(".permute", m.given([a.transpose(np.argsort(order)) for a in x.arrays], constant), order)[0]


@DETOURS.append
def _sliced(m: Writer, x: Tensor, constant: float) -> Tensor:
    axis, stride = m.axis(x.rank) % max(x.rank, 1), m.between(1, 2)
    source = m.given([np.insert(a.repeat(stride, axis), 0, np.ones((), a.dtype), axis) for a in x.arrays], constant)
    return m.compute(f"{source}[{':, ' * axis}1::{stride}]")[0]


@DETOURS.append
def _joined(m: Writer, x: Tensor, constant: float) -> Tensor:
    axis = m.axis(x.rank)
    parts = [np.split(a, [cut], axis) for a, cut in zip(x.arrays, m.each(0, x.shape[axis], varies=False), strict=True)]
    return m.call("cat", [m.given(each, constant) for each in zip(*parts, strict=True)], axis)[0]


@DETOURS.append
def _selected(m: Writer, x: Tensor, constant: float) -> Tensor:
    axis = m.axis(x.rank + 1)
    return m.call("select", m.given([np.stack([np.ones_like(a), a], axis) for a in x.arrays], constant), axis, -1)[0]
