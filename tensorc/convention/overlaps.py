"""Finds the arrays of a call that may share memory."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

import numpy as np
from numpy.lib.array_utils import byte_bounds

from tensorc.convention.dtypes import Array


def overlapping_groups(arrays: Sequence[Array]) -> list[list[int]]:
    """The positions of each two or more arrays whose spans of bytes run into one another."""
    return overlapping_spans([byte_bounds(array) if array.size else (0, 0) for array in arrays])


def overlapping_spans(spans: Sequence[tuple[int, int]]) -> list[list[int]]:
    groups: list[list[int]] = []
    reached = 0
    for start, end, position in sorted((start, end, n) for n, (start, end) in enumerate(spans) if start < end):
        if start >= reached:
            groups.append([])
        groups[-1].append(position)
        reached = max(reached, end)
    return [sorted(group) for group in groups if len(group) > 1]


def is_same_view(left: Array, right: Array) -> bool:
    return all(left.__array_interface__[key] == right.__array_interface__[key] for key in ("data", "shape", "strides"))


def copied_together(arrays: Sequence[Array]) -> list[Array]:
    """Copies that overlap one another just as the arrays do."""
    copies: dict[int, Array] = {}
    for group in overlapping_groups(arrays):
        starts, ends = zip(*(byte_bounds(arrays[position]) for position in group), strict=True)
        start, count = min(starts), max(ends) - min(starts)
        # The copies are as well aligned as the arrays.
        lead = start % 16
        memory = np.empty(lead + count, np.uint8)
        ctypes.memmove(memory.ctypes.data + lead, start, count)
        for position in group:
            array = arrays[position]
            offset = lead + array.ctypes.data - start
            copies[position] = np.ndarray(array.shape, array.dtype, memory, offset, array.strides)
    return [copies[position] if position in copies else array.copy() for position, array in enumerate(arrays)]
