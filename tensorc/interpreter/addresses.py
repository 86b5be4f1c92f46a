"""Accesses that go by address, and so may run on from one row of a memref into the next."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.interpreter.buffers import moved, stated_strides
from tensorc.interpreter.indexing import check_indices
from tensorc.interpreter.registry import Trap


def span_length(array: Array) -> int:
    """The number of elements from a memref's first to its last."""
    pairs = zip(array.shape, stated_strides(array), strict=True)
    return 1 + sum((size - 1) * max(stride, 0) for size, stride in pairs) if array.size else 0


def span_of(array: Array) -> Array:
    """All those elements, as a row."""
    return array.reshape(-1) if array.flags.c_contiguous else moved(array, 0, [span_length(array)], [array.itemsize])


def distances(strides: Sequence[int], indices: Sequence[Any], offsets: Array) -> Array:
    """How many elements each of `offsets` from each place lies past the first. The axes of `offsets` come last."""
    starts = sum((np.asarray(index, np.int64) * stride for index, stride in zip(indices, strides, strict=True)), 0)
    return np.asarray(np.add.outer(starts, offsets))


def addresses_within(array: Array, indices: Sequence[Any], offsets: Array) -> Array:
    """`distances` into `span_of(array)`, all of which must be inside it."""
    check_indices(array.shape, indices)
    places, length = distances(stated_strides(array), indices, offsets), span_length(array)
    if (outside := places[(places < 0) | (places >= length)]).size:
        raise Trap(f"reaches element {outside[0]} of a memref that spans {length}")
    return places
