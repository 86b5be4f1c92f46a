"""Scans, sorts and selections. Each steps along its axis, on all lines at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.accumulators import wide_values
from tensorc.dialects.linalg.composite import AlongAxisOp
from tensorc.dialects.linalg_ext import ArgCompareOp, ScanOp, SortOp, TopKOp
from tensorc.interpreter.accumulators import WideRoutine, from_f32, to_f32
from tensorc.interpreter.elements import signed_reader, wrapper
from tensorc.interpreter.lanes import ScalarBody
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.ops.composite.kernels import composite
from tensorc.ir.operation import Value


def _axis_first(op: AlongAxisOp, frame: Frame, value: Value) -> Array:
    array: Array = frame[value]
    return np.moveaxis(array, op.axis, 0)


@composite(ScanOp)
def _scan(op: ScanOp, frame: Frame) -> list[Array]:
    wide = wide_values(op.body.arguments[0])
    body = ScalarBody(op.body, WideRoutine(op.body, wide) if wide else None)
    source, running = _axis_first(op, frame, op.input), frame[op.accumulator]
    running = to_f32(running) if wide else running
    scanned = np.empty_like(source, running.dtype)
    for index in range(len(source)):
        if index > 0:
            (running,) = body.map(frame, [running, source[index if op.is_inclusive else index - 1]])
        elif op.is_inclusive:
            running = source[0]
        scanned[index] = running
    results = [np.moveaxis(scanned, 0, op.axis), np.array(np.broadcast_to(running, source.shape[1:]))]
    return [from_f32(result, op.input.type) for result in results] if wide else results


def _entries(op: ArgCompareOp | TopKOp, frame: Frame, base: int = 0) -> list[Array]:
    """The candidates' values and, where the op gives indices, theirs."""
    entries = [_axis_first(op, frame, value) for value in op.inputs]
    positions = np.arange(len(entries[0])) + base
    return entries + [wrapper(init.type)(positions) for init in op.inits[len(entries) :]]


@composite(ArgCompareOp)
def _arg_compare(op: ArgCompareOp, frame: Frame) -> list[Array]:
    body, best, best_index = ScalarBody(op.body), frame[op.init], frame[op.init_indices]
    for value, index in zip(*_entries(op, frame, frame[op.index_base] if op.index_base else 0), strict=True):
        (wins,) = body.map(frame, [value, best])
        best, best_index = np.where(wins, value, best), np.where(wins, index, best_index)
    return [best, best_index]


def _ask(body: ScalarBody, frame: Frame, left: Sequence[Any], right: Sequence[Any]) -> Array:
    return np.asarray(body.map(frame, [value for pair in zip(left, right, strict=True) for value in pair])[0], bool)


@composite(TopKOp)
def _top_k(op: TopKOp, frame: Frame) -> list[Array]:
    body, kept = ScalarBody(op.body), [_axis_first(op, frame, init) for init in op.inits]

    def ranks_before(left: Sequence[Array], right: Sequence[Array]) -> Array:
        forward, backward = _ask(body, frame, left[:1], right[:1]), _ask(body, frame, right[:1], left[:1])
        if op.init_indices is None:
            return np.asarray(forward & ~backward)
        read = signed_reader(op.init_indices.type)
        return np.where(forward == backward, read(left[1]) < read(right[1]), forward)

    later, earlier = [array[1:] for array in kept], [array[:-1] for array in kept]
    frame.context.watch.assume(lambda: not ranks_before(later, earlier).any(), "needs inits that are in order")
    for entry in zip(*_entries(op, frame), strict=True):
        beats = np.broadcast_to(ranks_before(entry, kept), kept[0].shape)
        # An entry that beats the last slot takes the first that it beats, and those from there on move down by one.
        moves = np.logical_or.accumulate(beats, axis=0) & beats[-1:]
        is_first = np.cumsum(moves, axis=0) == 1
        kept = [
            np.where(is_first, new, np.where(moves, np.roll(old, 1, axis=0), old))
            for new, old in zip(entry, kept, strict=True)
        ]
    return [np.moveaxis(array, 0, op.axis) for array in kept]


@composite(SortOp)
def _sort(op: SortOp, frame: Frame) -> list[Array]:
    body, arrays = ScalarBody(op.body), [np.moveaxis(frame[value], op.axis, -1) for value in op.unsorted]
    width = 1
    while arrays[0].size and width < arrays[0].shape[-1]:
        order = _merged_order(body, frame, arrays, width)
        arrays, width = [np.take_along_axis(array, order, -1) for array in arrays], 2 * width
    return [np.moveaxis(array, -1, op.axis).copy() for array in arrays]


def _merged_order(body: ScalarBody, frame: Frame, arrays: Sequence[Array], width: int) -> Array:
    """The positions that merge each two adjacent sorted runs of the last axis. All merges advance together."""
    *lines, length = arrays[0].shape
    starts = np.arange(0, length, 2 * width)
    middles, ends = np.minimum(starts + width, length), np.minimum(starts + 2 * width, length)
    left, right = (np.broadcast_to(cursors, (*lines, len(starts))) for cursors in (starts, middles))
    taken = []
    for _ in range(min(2 * width, length)):
        lefts, rights = ([np.take_along_axis(x, np.minimum(at, ends - 1), -1) for x in arrays] for at in (left, right))
        right_is_less = _ask(body, frame, rights, lefts) & ~_ask(body, frame, lefts, rights)
        takes_right = (left >= middles) | ((right < ends) & right_is_less)
        taken.append(np.where(takes_right, right, left))
        left, right = left + ~takes_right, right + takes_right
    return np.stack(taken, -1).reshape(*lines, -1)[..., :length]
