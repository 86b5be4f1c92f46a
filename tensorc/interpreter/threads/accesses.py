"""Reads and writes of memrefs and tensors by all running threads at once.

An access that a thread makes out of bounds is left to the op's ordinary meaning, which says what then happens.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.gpu.kernels import FuncOp
from tensorc.dialects.gpu.launches import LaunchOp
from tensorc.dialects.shaped import SliceLike
from tensorc.interpreter.elements import undefined
from tensorc.interpreter.indexing import filled_shape, size_reader, writable
from tensorc.interpreter.ownership import is_given_up
from tensorc.interpreter.threads.team import Threads
from tensorc.interpreter.threads.values import (
    Diverges,
    Stacked,
    Unbatched,
    Varying,
    Views,
    bare,
    origin_of,
    same,
    stacked,
    value_at,
)
from tensorc.interpreter.watch import ELEMENTS_A_STEP, active_watch
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, Type

_STEPS_AN_ACCESS = 4
_PASSES_A_GATHER = 4


def own_buffers(op: Op, threads: Threads, type: Type, sizes: Sequence[int], is_shared: bool) -> Any:
    """A new buffer for each workgroup or for each thread."""
    owners = threads.running_workgroups if is_shared else threads.positions
    rows = undefined(op, [int(owners[-1]) + 1, *filled_shape(type, sizes)], type)
    return rows[0, ...] if len(rows) == 1 else Views.of_buffers(rows, owners)


def attributed_buffers(op: FuncOp | LaunchOp, threads: Threads) -> list[Any]:
    """The buffers that a kernel declares among its arguments."""
    types = [value.type for value in op.attributions]
    if not all(type.is_static for type in types):
        raise op.error("has an attribution whose sizes its type doesn't give")
    return [own_buffers(op, threads, type, (), position < op.shared_count) for position, type in enumerate(types)]


def _rows(threads: Threads, base: Any) -> tuple[Array, Any]:
    """An array of what any thread may have, and the row of each."""
    if isinstance(base, Views):
        return base.rows, base.picks
    if isinstance(base, Stacked):
        return base.array, threads.positions
    if base.__class__ is not np.ndarray:
        raise Unbatched
    return base[None], 0


def along(scalar: Any, rank: int) -> Any:
    """A scalar that broadcasts with each thread's array of that rank."""
    array = bare(scalar)
    return array.reshape(-1, *[1] * rank) if getattr(array, "ndim", 0) else array


def _is_inside(index: Any, size: int) -> bool:
    if getattr(index, "ndim", 0):
        return bool(size > 0 and index.view(np.uint64).max(initial=0) < size) or not index.size
    return bool(0 <= index < size)


class Places:
    """An element of a base for each lane of each thread.

    An index is an int, or an array that broadcasts with `shape` or with that behind an axis of threads. So does `mask`.
    """

    def __init__(
        self, threads: Threads, base: Any, indices: Sequence[Any], shape: tuple[int, ...], mask: Any = None
    ) -> None:
        self._threads, (self._rows, picks) = threads, _rows(threads, base)
        self._key, self._shape, self._whole = (along(picks, len(shape)), *indices), shape, (threads.count, *shape)
        self._mask = None if mask is None or mask.all() else np.broadcast_to(mask, self._whole)
        if self._mask is not None:
            self._key = tuple(map(self._active, self._key))
        sizes = self._rows.shape[1:]
        if len(indices) != len(sizes):
            raise Unbatched
        if not all(map(_is_inside, self._key[1:], sizes)):
            # AMD's checked buffers are read past their end by design, and then just those threads need be slow.
            outside = reduce(np.logical_or, ((at < 0) | (at >= size) for at, size in zip(indices, sizes, strict=True)))
            outside = np.broadcast_to(outside if mask is None else outside & mask, self._whole)
            failing = outside.reshape(threads.count, -1).any(axis=1)
            raise Unbatched if failing.all() else Diverges(np.asarray(failing))

    def _active(self, lanes: Any) -> Array:
        return np.broadcast_to(lanes, self._whole)[self._mask]

    def _owners(self) -> Array:
        owners = along(self._threads.ids, len(self._shape))
        return np.asarray(owners if self._mask is None else self._active(owners))

    def read(self, absent: Any = None) -> Any:
        """`absent` is for the lanes that are off."""
        if hazards := self._threads.team.hazards:
            hazards.reading(self._rows, self._key, self._owners(), self._rows.ndim - 1)
        found = self._rows[self._key]
        _spend(found.size)
        if self._mask is not None:
            lanes = np.empty(self._whole, self._rows.dtype)
            lanes[...] = absent
            lanes[self._mask] = found
            return Stacked(lanes)
        shape = self._whole if found.ndim > len(self._shape) else self._shape
        found = found if found.shape == shape else np.broadcast_to(found, shape)
        return Stacked(found) if shape is self._whole else found

    def write(self, value: Any) -> None:
        key, lanes = self._key, bare(value)
        if self._mask is not None:
            lanes = self._active(lanes)
        elif np.ndim(lanes) > len(self._shape) or self._shape:
            key = (np.broadcast_to(key[0], self._whole), *key[1:])
        _write(self._threads, self._rows, key, lanes, self._owners)


def _spend(elements: int) -> None:
    active_watch().spend(_STEPS_AN_ACCESS + elements * _PASSES_A_GATHER // ELEMENTS_A_STEP)


def _write(threads: Threads, rows: Array, key: tuple[Any, ...], elements: Any, owners: Callable[[], Array]) -> None:
    if not np.size(elements):
        return
    active_watch().writing(writable(rows), key)
    if hazards := threads.team.hazards:
        hazards.writing(rows, key, elements, owners(), rows.ndim - 1)
    _spend(np.size(elements))
    rows[key] = elements


def read_whole(threads: Threads, view: Any, is_watched: bool = True) -> Any:
    """A memref's elements as a tensor, which is a copy only where the threads have different views."""
    rows, picks = _rows(threads, view)
    if is_watched and (hazards := threads.team.hazards):
        owners = threads.ids if isinstance(view, Varying) else threads.ids[[0, -1]]
        hazards.reading(rows, (picks,), along(owners, rows.ndim - 1), rows.ndim - 1)
    if not isinstance(view, Varying):
        return view
    _spend(threads.count * rows[0].size // _PASSES_A_GATHER)
    return Stacked(rows[picks])


def write_whole(threads: Threads, view: Any, tensor: Any) -> None:
    (rows, picks), elements = _rows(threads, view), np.asarray(bare(tensor))
    if elements.shape[isinstance(tensor, Stacked) :] != rows.shape[1:]:
        raise Unbatched
    is_uniform = not isinstance(view, Varying) and not isinstance(tensor, Varying)
    owners = threads.ids[[0, -1]] if is_uniform else threads.ids
    key = (picks if is_uniform else np.broadcast_to(picks, threads.count),)
    _write(threads, rows, key, elements, lambda: along(owners, rows.ndim - 1))


def updater(op: Op, tensor: Value) -> Callable[[Threads, Any], Stacked]:
    """Turns the value of one of an op's operands into one that each thread may write its own row of."""
    is_free = is_given_up(tensor, op)

    def own_rows(threads: Threads, value: Any) -> Stacked:
        if is_free and isinstance(value, Stacked) and value.origin is not None:
            return value
        rows = stacked(value, threads.count)
        active_watch().spend(rows.size // ELEMENTS_A_STEP)
        return Stacked(np.array(rows, order="C"), origin_of(value))

    return own_rows


def slices(op: SliceLike, view_of: Callable[[Array, Sequence[Any]], Array]) -> Callable[..., Any]:
    """Gives each thread's view of the op's slice, from the threads, the whole and the values of all operands.

    `view_of` does that for one thread.
    """
    read_offsets, read_rest = size_reader(op, op.offsets), size_reader(op, [*op.sizes, *op.strides])
    indices = [position for position, value in enumerate(op.operands) if value.type is INDEX]

    def view(threads: Threads, whole: Any, operands: Sequence[Any]) -> Any:
        rest, offsets, own = list(map(same, read_rest(operands))), read_offsets(operands), list(operands)
        for position in indices:
            own[position] = value_at(own[position], 0, INDEX)
        rows, picks = _rows(threads, whole)
        first = view_of(whole.at(0) if isinstance(whole, Views) else rows[0, ...], own)
        if not first.size or not any(isinstance(each, Varying) for each in (whole, *offsets)):
            return first
        distances = (picks - picks[0]) * rows.strides[0] if isinstance(whole, Varying) else 0
        for axis, offset in enumerate(offsets):
            if isinstance(offset, Stacked):
                reach = (rest[axis] - 1) * rest[len(offsets) + axis]
                if not _is_inside(offset.array + min(reach, 0), rows.shape[1 + axis] - abs(reach)):
                    raise Unbatched
                distances = distances + (offset.array - offset.array[0]) * rows.strides[1 + axis]
        active_watch().spend(3 * _STEPS_AN_ACCESS)
        return Views.spread(first, np.asarray(distances), whole.starts if isinstance(whole, Views) else None)

    return view
