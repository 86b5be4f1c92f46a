"""Both vendors' copies to shared memory, the waits for those, and AMD's transposing loads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import amdgpu, nvgpu
from tensorc.interpreter.addresses import addresses_within, distances, span_length, span_of
from tensorc.interpreter.buffers import stated_strides
from tensorc.interpreter.checked_buffers import valid_row
from tensorc.interpreter.elements import undefined
from tensorc.interpreter.indexing import load
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, Role, Trap, interprets, interprets_subgroup, interprets_threads
from tensorc.interpreter.threads.accesses import Places
from tensorc.interpreter.threads.lockstep import running
from tensorc.interpreter.threads.team import Threads
from tensorc.interpreter.threads.values import Diverges, Stacked, Views, stacked
from tensorc.ir.operation import Op, Value

_WORD_BITS = 32


def _row_and_places(
    threads: Threads, base: Any, indices: Sequence[Any], offsets: Array, is_on: Array
) -> tuple[Array, Array]:
    """The row that holds all threads' memrefs, and places in it. `offsets` and `is_on` have a row for each thread."""
    view, is_used = base.at(0) if isinstance(base, Views) else base, is_on.any(1)
    starts = np.zeros(threads.count, np.int64)
    starts[is_used] = addresses_within(view, [stacked(x, threads.count)[is_used] for x in indices], np.asarray(0))
    places = starts[:, None] + offsets
    if (last := places.max(initial=-1, where=is_on)) >= span_length(view):
        raise Trap(f"reaches element {last} of a memref that spans {span_length(view)}")
    if not isinstance(base, Views):
        return span_of(base), places
    return span_of(base.rows), places + base.picks[:, None] * (base.rows.strides[0] // view.itemsize)


def _read(threads: Threads, source: Value, base: Any, indices: Sequence[Any], is_on: Array) -> Array:
    """A run of elements for each thread, with zeros where `is_on` isn't set."""
    offsets = np.arange(is_on.shape[1])
    if not amdgpu.is_fat_buffer(source.type):
        row, places = _row_and_places(threads, base, indices, offsets, is_on)
    elif isinstance(base, Views):
        # The lanes of a subgroup have one buffer, but each subgroup may have its own.
        if threads.running_subgroups[-1]:
            raise Diverges(threads.subgroups)
        raise Trap("gets a checked buffer that differs among the lanes of a subgroup")
    else:
        row, origin = valid_row(base)
        places = origin + distances(stated_strides(base), [stacked(x, threads.count) for x in indices], offsets)
        is_on = is_on & (places >= 0) & (places < len(row))
    found = Places(threads, row, [np.broadcast_to(places, is_on.shape)], is_on.shape[1:], is_on)
    return stacked(found.read(np.zeros((), row.dtype)), threads.count)


def _write(op: Op, dest: Value, threads: Threads, row: Array, places: Array, elements: Array, is_async: bool) -> None:
    def write(some: Array, written: Array) -> None:
        Places(threads.take(some), row, [places[some]], places.shape[1:]).write(Stacked(written[some]))

    # The hardware may write at any time before the wait, so until then nothing can be relied on.
    write(threads.positions, undefined(op, elements.shape, dest.type) if is_async else elements)
    if is_async:
        threads.team.copies.start(threads.ids, lambda some: write(some, elements))


@interprets_threads(nvgpu.AsyncCopyOp, role=Role.COLLECTIVE)
def _async_copy(op: nvgpu.AsyncCopyOp) -> Kernel:
    offsets, split = np.arange(op.count), 1 + len(op.dest_indices)

    def copy(frame: Frame, *operands: Any) -> None:
        threads, (dest, *dest_indices), (source, *rest) = running(frame), operands[:split], operands[split:]
        counts = stacked(rest.pop() if op.source_count else op.count, threads.count)
        if (outside := counts[(counts < 0) | (counts > op.count)]).size:
            raise Trap(f"reads {outside[0]} elements, but copies {op.count}")
        elements = _read(threads, op.source, source, rest, offsets < counts[:, None])
        row, places = _row_and_places(threads, dest, dest_indices, offsets, np.ones(elements.shape, np.bool_))
        _write(op, op.dest, threads, row, places, elements, is_async=True)

    return copy


@interprets_threads(amdgpu.LoadToSharedLike, role=Role.COLLECTIVE)
def _load_to_shared(op: amdgpu.LoadToSharedLike) -> Kernel:
    width, split, end = op.source.type.width, 1 + len(op.source_indices), 2 + len(op.source_indices + op.dest_indices)
    gathers, count = isinstance(op, amdgpu.GatherToLdsOp), op.moved_bits // width
    # A gathered piece is padded with zeros to 32 or 128 bits.
    room = (_WORD_BITS if op.moved_bits <= _WORD_BITS else 4 * _WORD_BITS) // width if gathers else count
    is_async = op.properties.get("is_async", True)

    def copy(frame: Frame, *operands: Any) -> None:
        threads, (source, *source_indices), (dest, *indices) = running(frame), operands[:split], operands[split:end]
        is_read = np.broadcast_to(np.arange(room) < count, (threads.count, room))
        elements, offsets = _read(threads, op.source, source, source_indices, is_read), np.arange(room)
        if gathers:
            leaders = np.searchsorted(threads.subgroups, threads.subgroups)
            indices = [Stacked(stacked(index, threads.count)[leaders]) for index in indices]
            offsets = offsets + room * threads.lanes[:, None]
        is_on = stacked(operands[end] if len(operands) > end else True, threads.count)
        row, places = _row_and_places(threads, dest, indices, offsets, is_on[:, None].repeat(room, 1))
        if (some := np.flatnonzero(is_on)).size:
            _write(op, op.dest, threads.take(some), row, places[some], elements[some], is_async)

    return copy


@interprets(amdgpu.HintLike, amdgpu.AsyncMarkOp, amdgpu.AsyncWaitOp, nvgpu.CreateGroupOp, nvgpu.AsyncWaitOp)
def _nothing(op: Op) -> Kernel:
    """Only threads start copies."""
    return lambda *tokens: None


@interprets_threads(nvgpu.CreateGroupOp, amdgpu.AsyncMarkOp, role=Role.OWN)
def _close_group(op: Op) -> Kernel:
    return lambda frame, *tokens: running(frame).team.copies.close_group(running(frame).ids)


@interprets_threads(nvgpu.AsyncWaitOp, amdgpu.AsyncWaitOp, amdgpu.CounterWaitOp, amdgpu.PackedWaitOp, role=Role.OWN)
def _wait(op: Op) -> Kernel:
    """The hardware's counters also count loads that don't show here, so a wait for those is taken to be for all."""
    pending = (op.pending or 0) if isinstance(op, nvgpu.AsyncWaitOp) else op.properties.get("count")

    def wait(frame: Frame, *token: Any) -> None:
        threads = running(frame)
        if threads.team.hazards:
            threads.team.hazards.enter(op, (), ())
        threads.team.copies.wait(threads.ids, pending)

    return wait


def _lanes_for(op: amdgpu.TransposeLoadLike) -> int:
    is_wave32 = isinstance(op, amdgpu.GlobalTransposeLoadOp) or op.output.type.count * op.output.type.width == 128
    return 32 if is_wave32 else 64


@interprets_subgroup(amdgpu.TransposeLoadLike, size=_lanes_for)
def _transposing_load(op: amdgpu.TransposeLoadLike) -> Kernel:
    type = op.output.type
    count, is_wave32 = type.count, _lanes_for(op) == 32
    if type.width == 6 or (is_wave32 and type.width != 16) or op.source.type.element is not type.element:
        raise Trap(f"is not supported by the interpreter for {type} from {op.source.type}")
    if not op.indices:
        raise Trap(f"loads rows from {op.source.type}, which has one element")
    group = 8 if is_wave32 else 16

    def read(source: Array, *indices: Array) -> Array:
        runs = load(span_of(source), addresses_within(source, indices, np.arange(count)))
        return np.asarray(runs.reshape(-1, count, group).swapaxes(1, 2).reshape(*runs.shape[:2], *type.shape))

    return read
