"""Finds two threads that touch one element with no barrier between them, of which one changes it.

Each byte of a buffer remembers the first and the last thread that has read it since their barrier, and likewise for
writes. Any third thread differs from one of those, so they stand for all. A write of the bits that are there already
changes nothing for anyone, and is no race.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds

from tensorc.convention.dtypes import Array
from tensorc.dialects.gpu.attributes import address_space
from tensorc.interpreter.buffers import address_of, buffer_of
from tensorc.interpreter.elements import spell_list
from tensorc.interpreter.threads.values import Parts, Views, bits_of, is_memory
from tensorc.interpreter.watch import ELEMENTS_A_STEP, Watch
from tensorc.ir.operation import Op, Value

_STEPS_AN_ACCESS = 20
_PASSES_AN_ELEMENT = 20
_FIRST, _LAST = 0, 1


class _Marks:
    """For each cell of a buffer, the first and the last thread that made one kind of access, and when."""

    def __init__(self, count: int) -> None:
        self.threads, self.times = np.zeros((2, count), np.int32), np.zeros((2, count), np.int32)
        self.latest = 0

    def split(self, factor: int) -> None:
        self.threads, self.times = (np.repeat(array, factor, axis=1) for array in (self.threads, self.times))

    def add(self, cells: Array, threads: Array, time: int, forgotten: Array) -> None:
        """The earlier accesses to the `forgotten` cells no longer count."""
        self.threads[_FIRST, forgotten], self.threads[_LAST, forgotten] = np.iinfo(np.int32).max, -1
        for end, extreme in ((_FIRST, np.minimum), (_LAST, np.maximum)):
            extreme.at(self.threads[end], cells, threads)
            self.times[end, cells[self.threads[end, cells] == threads]] = time
        self.latest = time


class _Shadow:
    """A cell is as wide as the narrowest element that the buffer has been used for."""

    def __init__(self, memory: Array, is_shared: bool, width: int) -> None:
        self.memory, self.is_shared, self._width = memory, is_shared, width
        self._start, end = byte_bounds(memory)
        count = -(-(end - self._start) // width)
        self.reads, self.writes = _Marks(count), _Marks(count)

    def cells(self, addresses: Array, width: int) -> Array:
        """With a last axis for the cells of one element."""
        if width < self._width:
            for marks in (self.reads, self.writes):
                marks.split(self._width // width)
            self._width = width
        return np.asarray(((addresses - self._start) // self._width)[..., None] + np.arange(width // self._width))


class _Access:
    """The cells that an op touches, each with the thread that does it, in one row."""

    def __init__(self, shadow: _Shadow, array: Array, key: Any, threads: Array, rank: int) -> None:
        self._indices, self._rank = _indices(array, key), rank
        addresses = sum(map(np.multiply, self._indices, array.strides), np.asarray(address_of(array)))
        self.shape = np.broadcast_shapes(addresses.shape, threads.shape)
        cells = shadow.cells(np.broadcast_to(addresses, self.shape), array.itemsize)
        self._whole = cells.shape
        self.shadow, self.cells, self.threads = shadow, cells.reshape(-1), self.per_cell(threads.astype(np.int32))

    def per_cell(self, per_element: Array) -> Array:
        return np.broadcast_to(np.asarray(per_element)[..., None], self._whole).reshape(-1)

    def element(self, place: int) -> str:
        indices = self._indices[len(self._indices) - self._rank :]
        return f"element {spell_list([self.per_cell(index)[place] for index in indices])}"


def _indices(array: Array, key: Any) -> list[Array]:
    """The index along each axis of each element of `array[key]`."""
    if not isinstance(key, tuple) or not all(isinstance(k, int) or getattr(k, "dtype", None) == np.int64 for k in key):
        axes: Sequence[Array] = np.indices(array.shape, sparse=True)
        return [np.broadcast_to(along, array.shape)[key] for along in axes]
    rest = np.indices(array.shape[len(key) :], sparse=True)
    return [*(np.reshape(index, np.shape(index) + (1,) * len(rest)) for index in key), *rest]


class Hazards:
    """Watches the threads of one team. Time counts the ops that touch memory."""

    def __init__(self, watch: Watch, workgroups: Array, workgroup_size: int, subgroup_size: int) -> None:
        self._watch, self._size = watch, workgroup_size
        self.workgroups: Sequence[Any] = list(workgroups)
        """The positions by which they are named."""
        ids = np.arange(len(workgroups) * workgroup_size)
        self._subgroup_leaders = ids - ids % workgroup_size % subgroup_size
        self._met = np.zeros((2, 2, len(ids)), np.int32)
        """When each thread last met [its workgroup, its subgroup], for [other memory, workgroup memory]."""
        self._shadows: dict[int, _Shadow] = {}
        self._ops: list[Op] = []
        self.running: Array | None = None
        """The threads to which plain accesses are put down; None while those aren't watched."""
        self.is_by_lane = False
        """Whether they are one subgroup, and an access may have the leading axes [subgroup, lane]."""

    def enter(self, op: Op, values: Sequence[Value], given: Sequence[Any]) -> None:
        """Called ahead of an op with what it uses. Only the memory among that is watched."""
        self._ops.append(op)
        for value, each in zip(values, given, strict=True):
            space = address_space(value.type)
            if space != "private" and (is_memory(value.type) or isinstance(each, Views)):
                for part in each.parts if isinstance(each, Parts) else [each]:
                    self._add(part.rows if isinstance(part, Views) else part, space == "workgroup")

    def _add(self, array: Array, is_shared: bool) -> None:
        memory = buffer_of(array).memory
        if array.flags.writeable and array.size and id(memory) not in self._shadows:
            self._watch.spend(memory.size // ELEMENTS_A_STEP)
            self._shadows[id(memory)] = _Shadow(memory, is_shared, array.itemsize)

    def meet(self, threads: Array, only_subgroups: bool = False, fences_shared: bool = True) -> None:
        self._met[int(only_subgroups) :, : 1 + fences_shared, threads] = len(self._ops)

    def _access(self, array: Array, key: Any, threads: Array | None, rank: int | None) -> _Access | None:
        shadow = self._shadows.get(id(buffer_of(array).memory))
        if shadow is None or (threads is None and self.running is None):
            return None
        access = _Access(
            shadow, array, key, self._running_threads(array[key]) if threads is None else threads, rank or 0
        )
        self._watch.spend(_STEPS_AN_ACCESS + access.cells.size * _PASSES_AN_ELEMENT // ELEMENTS_A_STEP)
        return access

    def _running_threads(self, elements: Any) -> Array:
        running, rank = self.running, np.ndim(elements)
        assert running is not None
        if not self.is_by_lane:
            return np.unique(running[[0, -1]]).reshape(-1, *[1] * rank)
        return (
            running.reshape(-1, *[1] * (rank - 2)) if np.shape(elements)[:2] == (1, len(running)) else running[0, ...]
        )

    def _unordered(self, access: _Access, marks: _Marks) -> Array:
        """Whether no barrier is between the earlier access of the first and of the last thread, and this one."""
        earlier, times = marks.threads[:, access.cells], marks.times[:, access.cells]
        workgroups, subgroups = self._met[:, int(access.shadow.is_shared)]
        is_mate = self._subgroup_leaders[earlier] == self._subgroup_leaders[access.threads]
        return np.asarray(times > np.where(is_mate, subgroups[earlier], workgroups[earlier]))

    def _is_pending(self, access: _Access, marks: _Marks) -> bool:
        return bool(marks.latest > self._met[0, int(access.shadow.is_shared)].min())

    def _settled_cells(self, access: _Access, marks: _Marks) -> Array:
        """Whether a workgroup's barrier has come since all earlier accesses."""
        if not self._is_pending(access, marks):
            return np.ones(access.cells.shape, np.bool_)
        met = self._met[0, int(access.shadow.is_shared)][marks.threads[:, access.cells]]
        return np.asarray((marks.times[:, access.cells] <= met).all(axis=0))

    def reading(self, array: Array, key: Any, threads: Array | None = None, rank: int | None = None) -> None:
        """`threads` broadcast with `array[key]`. The last `rank` axes of the array are those of the op's memref."""
        if (access := self._access(array, key, threads, array.ndim if rank is None else rank)) is None:
            return
        reads, writes = access.shadow.reads, access.shadow.writes
        if self._is_pending(access, writes):
            # A thread that may be one of several writers of a value reads that value in any order.
            first, last = writes.threads[:, access.cells]
            is_other = (access.threads < first) | (access.threads > last)
            self._check(access, "reads", writes, "wrote", is_other & self._unordered(access, writes).all(axis=0))
        reads.add(access.cells, access.threads, len(self._ops), access.cells[self._settled_cells(access, reads)])

    def writing(
        self, array: Array, key: Any, elements: Any, threads: Array | None = None, rank: int | None = None
    ) -> None:
        """Called ahead of the write."""
        if (access := self._access(array, key, threads, array.ndim if rank is None else rank)) is None:
            return
        bits, writes = bits_of(np.asarray(elements, array.dtype)), access.shadow.writes
        changes = access.per_cell(bits != bits_of(np.asarray(array[key])))
        for marks, deed in ((writes, "wrote"), (access.shadow.reads, "read")):
            if self._is_pending(access, marks):
                is_other = marks.threads[:, access.cells] != access.threads
                self._check(access, "writes", marks, deed, changes & is_other & self._unordered(access, marks))
        self._check_clashes(access, access.per_cell(bits))
        counts = changes | ~self._settled_cells(access, writes)
        writes.add(access.cells[counts], access.threads[counts], len(self._ops), access.cells[changes])

    def _check_clashes(self, access: _Access, bits: Array) -> None:
        order = np.argsort(access.cells, kind="stable")
        earlier, later = order[:-1], order[1:]
        clashes = (access.cells[earlier] == access.cells[later]) & (access.threads[earlier] != access.threads[later])
        for at in np.flatnonzero(clashes & (bits[earlier] != bits[later]))[:1]:
            first, second = (self._name(access.threads[place]) for place in (earlier[at], later[at]))
            what = f"{access.element(later[at])}{' of workgroup memory' * access.shadow.is_shared}"
            self._report(access, f"{first} and {second} write different values to {what}")

    def _check(self, access: _Access, does: str, marks: _Marks, did: str, races: Array) -> None:
        if not races.any():
            return
        end, place = np.argwhere(np.atleast_2d(races))[0]
        other, time = marks.threads[end, access.cells[place]], marks.times[end, access.cells[place]]
        what, earlier = (
            f"{access.element(place)}{' of workgroup memory' * access.shadow.is_shared}",
            self._ops[time - 1],
        )
        self._report(
            access,
            f"{self._name(access.threads[place])} {does} {what}, which {self._name(other)} {did} "
            f"with '{earlier.name}' at {earlier.location}, and no barrier is between them",
        )

    def _report(self, access: _Access, race: str) -> None:
        self._watch.thread_fault(self._ops[-1], f"is in a race: {race}", in_global_memory=not access.shadow.is_shared)

    def _name(self, thread: int) -> str:
        workgroup, local = divmod(int(thread), self._size)
        several = len(self.workgroups) > 1
        return f"thread {local}{f' of workgroup {spell_list(self.workgroups[workgroup])}' * several}"
