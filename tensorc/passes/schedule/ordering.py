"""Chooses the blocks and tasks of sorts, top-k, scans and scatters. For dynamic sizes it builds the ops that choose."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.integers.queries import upper_bound
from tensorc.dialects import affine
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size
from tensorc.ir.types import Type
from tensorc.target.machine import Machine

SORTED, PASSED_OVER, MOVED = 5, 0.25, 1
"""The nanoseconds that an element takes in a sort, in a top-k and in a merge. Fitted."""
_PASSED_FOR_EACH_KEPT = 64
"""Each part of a top-k finds its own limit, so it must be this much longer than what it keeps."""

_MOST_SCANNED_LANES = 16
_STRIP_BYTES = (256, 4096)
"""How wide a task's part of a row is, at least and at most. The processor prefetches only along long runs."""

_SLICE_BYTES_A_TASK = 512
"""Where every task looks at all the indices, short slices repay only a few tasks. Fitted."""
_NARROWEST_BAND = 32
"""Of columns, since tasks that write to one cache line hold each other up."""


def sort_lanes(word: Type, machine: Machine) -> int:
    return max(machine.vector_bytes // word.element_bytes, 2)


def choose_sort_block(word: Type, words: int, length: Size, machine: Machine) -> int:
    """A network holds two blocks, and as much again while it shuffles them. It leaves half the registers free."""
    block = sort_lanes(word, machine) * max(machine.registers // (8 * words), 1)
    if (longest := upper_bound(length)) is not None:
        block = min(block, max(longest - 1, 2))
    return 1 << block.bit_length() - 1


def short_sort_lengths(length: Size, kept: Size | None, block: int) -> list[int]:
    """The bounds on a dynamic length that get code of their own: one network, with no merge and no heap memory."""
    return [] if isinstance(length, int) or kept is not None else [block, 2 * block]


def shortest_sort_part(kept: Size | None, machine: Machine) -> int:
    """`kept` is the k of a top-k, and None for a sort."""
    return machine.reduction_part // 4 if kept is None else machine.reduction_part * 4


def choose_sort_part(builder: Builder, lines: Size, length: Size, kept: Size | None, machine: Machine) -> Size:
    """How much of a line one task takes."""
    even = affine.ceil_divide(builder, length, affine.ceil_divide(builder, machine.parallelism, lines))
    worthwhile = affine.multiply(builder, kept or 0, _PASSED_FOR_EACH_KEPT)
    return affine.maximum(builder, even, shortest_sort_part(kept, machine), worthwhile)


class ScanTile(NamedTuple):
    lanes: int
    steps: int
    """The lines in a vector, and how far they advance at a time."""
    strip: int
    """The lines of a task."""


def choose_scan_tile(outer: Size, inner: Size, read: Type, held: Type, machine: Machine) -> ScanTile:
    """`outer` and `inner` count the lines before and after the scanned axis. `held` is the type of a running value."""
    register = min(max(machine.vector_bytes // read.element_bytes, 2), _MOST_SCANNED_LANES)
    # A tile takes two vectors from each of as many rows as a core can stream.
    rows, columns = machine.streams, 2 * register
    lines, lanes, steps = (outer, rows, columns) if inner == 1 else (inner, columns, rows)
    if isinstance(lines, int):
        lanes = max(min(lanes, lines), 1)
    strip = lanes if inner == 1 else math.ceil(_strip_width(outer, inner, held, machine) / lanes) * lanes
    return ScanTile(lanes, steps, strip)


def _strip_width(outer: Size, inner: Size, held: Type, machine: Machine) -> int:
    """As wide as leaves a few tasks."""
    narrowest, widest = (size // held.element_bytes for size in _STRIP_BYTES)
    if not isinstance(inner, int):
        return widest // 4
    strips = math.ceil(machine.streams / max(outer, 1)) if isinstance(outer, int) else 1
    return min(max(math.ceil(inner / strips), narrowest), widest, max(inner, 1))


def choose_scan_parts(length: int, machine: Machine) -> int:
    """Enough to fill the lanes of every task. One that divides the length saves the copy that pads it."""
    most = min(machine.parallelism * machine.streams, math.isqrt(length))
    return next((count for count in range(most, most // 16, -1) if count > 1 and length % count == 0), most)


class ScatterWork(NamedTuple):
    updates: Size
    slice_bytes: Size
    nanoseconds: Size

    @staticmethod
    def of(builder: Builder, batch: Sequence[Size], slice: Sequence[Size], type: Type, machine: Machine) -> ScatterWork:
        slice_bytes = affine.multiply(builder, type.element_bytes, *slice)
        updates = affine.multiply(builder, *batch)
        each = affine.ceil_divide(builder, slice_bytes, machine.bytes_per_nanosecond)
        return ScatterWork(updates, slice_bytes, affine.multiply(builder, updates, each))


def scatter_task_limits(
    builder: Builder, work: ScatterWork, extent: Size, machine: Machine, *, shares_batch: bool, is_of_columns: bool
) -> list[Size]:
    """The least of these is the number of bands. Tasks that don't share out the batch each look at all of it."""
    limits = [machine.parallelism, affine.floor_divide(builder, work.nanoseconds, max(machine.task_nanoseconds, 1))]
    if shares_batch:
        return [*limits, affine.floor_divide(builder, extent, _NARROWEST_BAND if is_of_columns else 1)]
    return [*limits, extent, work.updates, affine.floor_divide(builder, work.slice_bytes, _SLICE_BYTES_A_TASK)]
