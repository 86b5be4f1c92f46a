"""NumPy has no view of half a byte, so a call works on a copy of a packed binding that has a byte for each element."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects.iree.packing import SubspanLike
from tensorc.interpreter.indexing import store, view_bytes
from tensorc.interpreter.registry import Trap
from tensorc.interpreter.watch import active_watch


class _Span(NamedTuple):
    start: int
    end: int
    elements_a_byte: int
    is_written: bool


def unpack_bytes(data: Array, width: int) -> Array:
    """A byte for each `width` bits of a row of bytes."""
    shifts = np.arange(0, 8, width, dtype=np.uint8)
    return np.asarray((data.view(np.uint8)[:, None] >> shifts) & ((1 << width) - 1)).reshape(-1)


def _pack_bytes(elements: Array, width: int) -> Array:
    shifts = np.arange(0, 8, width, dtype=np.uint8)
    return np.asarray(np.bitwise_or.reduce((elements.reshape(-1, len(shifts)) & ((1 << width) - 1)) << shifts, axis=1))


class _Copy(NamedTuple):
    memory: Array
    elements: Array
    packed_before: Array


class PackedBindings:
    def __init__(self) -> None:
        self._copies: dict[tuple[Hashable, int], _Copy] = {}
        """By the binding and the width of its elements."""
        self._spans: dict[Hashable, set[_Span]] = {}

    def row(self, op: SubspanLike, binding: Hashable, memory: Array, offset: int, count: int, read_only: str) -> Array:
        """`count` elements of the subspan's type. `read_only` names the binding if they may not be written."""
        type, ratio, size = op.result.type, op.elements_a_byte, op.bytes_for(count)
        self._note(binding, _Span(int(offset), int(offset) + size, ratio, not read_only))
        if ratio > 1:
            view_bytes(memory, offset, [size], np.dtype(np.uint8))
            if (key := (binding, type.width)) not in self._copies:
                self._copies[key] = _Copy(memory, unpack_bytes(memory, type.width), memory.view(np.uint8).copy())
            memory, offset = self._copies[key].elements, offset * ratio
            if read_only:
                memory = memory.view()
                memory.flags.writeable = False
        if read_only:
            memory = active_watch().read_only(memory, read_only)
        return view_bytes(memory, offset, [count], memory_dtype(type))

    def _note(self, binding: Hashable, span: _Span) -> None:
        """A write to a copy isn't seen through a view of another width."""
        self._spans.setdefault((binding, span.elements_a_byte), set()).add(span)
        for ratio in {1, 2, 4, 8} - {span.elements_a_byte}:
            for other in self._spans.get((binding, ratio), ()):
                if (span.is_written or other.is_written) and max(span.start, other.start) < min(span.end, other.end):
                    raise Trap("overlaps a subspan whose elements are packed otherwise, and one of them is written")

    def write_back(self) -> None:
        for (_, width), (memory, elements, before) in self._copies.items():
            after = _pack_bytes(elements, width)
            if (changed := np.flatnonzero(after != before)).size:
                store(memory.view(np.uint8), changed, after[changed])
