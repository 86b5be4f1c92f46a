"""Carries the sizes that a user gave over to an op with other loops, so that no rewrite has to decline for them.

What names an input doesn't survive, since such a rewrite may renumber those. It is chosen anew.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from tensorc.dialects.iree.lowering_config import VECTOR_LEVELS
from tensorc.ir.types import DYNAMIC
from tensorc.transforms.tiling.schedule import Schedule, Sizes


def over_loops(schedule: Schedule, kept: Sequence[int | None]) -> Schedule:
    """For loops that are dropped or reordered. `kept` gives the old loop of each new one, or None for an added one."""

    def resized(level: str, sizes: Sizes) -> list[int]:
        return [int(any(sizes)) if old is None else sizes[old] for old in kept]

    lanes = schedule.vector_loop
    return _resized(schedule, resized, kept.index(lanes) if lanes is not None and lanes in kept else None)


def over_split_loops(schedule: Schedule, groups: Sequence[Sequence[int]], extents: Sequence[int]) -> Schedule:
    """`groups` has the new loops of each old one, and `extents` are those of the new loops."""

    def split(size: int, group: Sequence[int]) -> list[int]:
        sizes = [0] * len(group)
        for position in reversed(range(len(group) if size else 0)):
            extent = extents[group[position]]
            is_whole = position > 0 and 0 < extent <= size
            sizes[position], size = (0, size // extent) if is_whole else (size, 1)
        return sizes

    def resized(level: str, sizes: Sizes) -> list[int]:
        return [each for size, group in zip(sizes, groups, strict=True) for each in split(size, group)]

    return _resized(schedule, resized, None if schedule.vector_loop is None else groups[schedule.vector_loop][-1])


def over_merged_loops(schedule: Schedule, groups: Sequence[Sequence[int]], extents: Sequence[int]) -> Schedule:
    """`groups` has the old loops of each new one, and `extents` are those of the old loops. A tile keeps its area."""

    def merged(level: str, sizes: Sizes, group: Sequence[int]) -> int:
        spans = [sizes[loop] or extents[loop] for loop in group]
        if not any(sizes[loop] for loop in group) or (DYNAMIC in spans and level in VECTOR_LEVELS):
            return 0
        return math.prod(span for span in spans if span != DYNAMIC)

    lanes = next((new for new, group in enumerate(groups) if schedule.vector_loop in group), None)
    return _resized(schedule, lambda level, sizes: [merged(level, sizes, group) for group in groups], lanes)


def _resized(schedule: Schedule, resize: Callable[[str, Sizes], list[int]], vector_loop: int | None) -> Schedule:
    return Schedule(
        {level: tuple(resize(level, sizes)) for level, sizes in schedule.levels.items()},
        vector_loop,
        packing=False if schedule.packing is False else None,
        staging=False if schedule.staging is False else None,
        prefetch=False if schedule.prefetch is False else None,
    )
