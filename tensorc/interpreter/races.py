"""Finds two iterations of a parallel loop that write one element. It goes by addresses, so views can't hide them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds

from tensorc.convention.dtypes import Array
from tensorc.interpreter.buffers import address_of
from tensorc.interpreter.elements import spell_list
from tensorc.interpreter.registry import Trap

_MARK = np.dtype(np.int32)


class Race(Trap):
    """Two iterations write one element, or threads are not in step."""


class Writers:
    """For one run of a parallel loop, the iteration that wrote the element at each address."""

    def __init__(self, shared: Sequence[Array]) -> None:
        self._shared = [array for array in shared if array.size and array.flags.writeable]
        self._spans: list[tuple[int, int]] = []
        for low, high in sorted(map(byte_bounds, self._shared)):
            if self._spans and low < self._spans[-1][1]:
                low, high = self._spans[-1][0], max(high, self._spans.pop()[1])
            self._spans.append((low, high))
        self._marks: dict[int, Array] = {}
        self._points: list[tuple[int, ...]] = []

    def begin(self, point: tuple[int, ...]) -> None:
        self._points.append(point)

    def record(self, array: Array, key: Any) -> None:
        address = address_of(array)
        span = next((span for span in self._spans if span[0] <= address < span[1]), None)
        if span is None or not array.size:
            return
        low, high = span
        if low not in self._marks:
            self._marks[low] = np.zeros(high - low, _MARK)
        strides = [stride * _MARK.itemsize for stride in array.strides]
        marks: Array = np.ndarray(array.shape, _MARK, self._marks[low].data, (address - low) * _MARK.itemsize, strides)
        earlier, current = np.asarray(marks[key]), len(self._points)
        if earlier.any() and (clashes := (earlier != 0) & (earlier != current)).any():
            first, second = (spell_list(self._points[mark - 1]) for mark in (earlier[clashes][0], current))
            element = self._element_at(int(np.asarray(_addresses(array)[key])[clashes][0]))
            raise Race(f"is in a race: the iterations {first} and {second} of a parallel loop both write {element}")
        marks[key] = current

    def _element_at(self, address: int) -> str:
        for array in self._shared:
            low, high = byte_bounds(array)
            if low <= address < high and len(found := np.argwhere(_addresses(array) == address)):
                return f"element {spell_list(found[0].tolist())}"
        return "one element"


def _addresses(array: Array) -> Array:
    indices: Sequence[Array] = np.indices(array.shape, sparse=True)
    return np.asarray(address_of(array) + sum(i * stride for i, stride in zip(indices, array.strides, strict=True)))
