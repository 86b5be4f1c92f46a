"""The changes to one op's schedule that are worth a try. Each fixes one part, and the cost models choose the rest."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from tensorc.dialects import scf
from tensorc.dialects.iree.lowering_config import (
    CACHE_PARALLEL,
    CACHE_REDUCTION,
    DISTRIBUTION,
    VECTOR_PARALLEL,
    VECTOR_REDUCTION,
)
from tensorc.passes.schedule.nests import Nest
from tensorc.transforms.tiling.schedule import PACKING_LEVELS, Packing, Prefetch, Schedule

_TASKS_FOR_A_THREAD = (4, 1)
_LONGEST_UNROLLED = 8


class Move(NamedTuple):
    kind: str
    """Says what changes, in words that fit other ops too: what gains in one dispatch is tried early in the others."""
    given: Schedule


def moves_of(nest: Nest, whole: Schedule, threads: int, *, leads: bool) -> list[Move]:
    """`whole` is what the op gets with `nest.given`. An op that `leads` may get levels of tiles that it lacks."""
    mover = _Mover(nest, whole, leads)
    groups = mover.tasks(threads), mover.register_tiles(), mover.blocks(), mover.unrolling(), mover.copies()
    return [move for moves in zip_longest(*groups) for move in moves if move]


class _Mover:
    def __init__(self, nest: Nest, whole: Schedule, leads: bool) -> None:
        self.nest, self.whole, self.leads = nest, whole, leads
        self.loops = [loop for loop in nest.independent_loops if nest.extents[loop] > 1]
        self.reductions = [loop for loop in nest.op.reduction_loops if nest.extents[loop] > 1]
        self.task = self._sizes(DISTRIBUTION, nest.extents)
        self.tile = self._sizes(VECTOR_PARALLEL, self.task)

    def tasks(self, threads: int) -> Iterator[Move]:
        if self.nest.op.enclosing(scf.ForallOp) or not (self.leads or DISTRIBUTION in self.whole.levels):
            return
        for share in _TASKS_FOR_A_THREAD:
            for loop in self.loops:
                size = self._in_tiles(loop, self.nest.extents[loop] / (share * threads))
                sizes = dict.fromkeys(self.loops, 0) | {loop: size}
                yield self._with(f"tasks, {share} to a thread, along {self._role(loop)}", DISTRIBUTION, sizes)
        for factor in (2, 0.5, 4):
            for loop in self.loops:
                size = self._in_tiles(loop, self.task[loop] * factor)
                yield self._with(f"tasks {factor} times as long along {self._role(loop)}", DISTRIBUTION, {loop: size})
        yield self._with("one task", DISTRIBUTION, dict.fromkeys(self.loops, 0))

    def register_tiles(self) -> Iterator[Move]:
        lanes, tile = self.whole.vector_loop, self.tile
        if lanes is None or not any(self.whole.levels.get(VECTOR_PARALLEL, ())):
            return
        others = [loop for loop in self.loops if loop != lanes]
        if others:
            row = max(reversed(others), key=tile.__getitem__)
            rows = tile[row]
            counts = {"half the": (rows + 1) // 2, "twice the": rows * 2, "fewer": rows - 1, "more": rows + 1}
            counts |= {"two fewer": rows - 2, "two more": rows + 2}
            for words, count in counts.items():
                if count > 0:
                    yield self._with(f"{words} rows in registers", VECTOR_PARALLEL, {row: count})
            for loop in others:
                if loop != row:
                    sizes = {row: 1, loop: max(rows, 2)}
                    yield self._with(f"rows in registers along {self._role(loop)}", VECTOR_PARALLEL, sizes)
        if lanes in self.loops:
            for factor in (0.5, 2):
                wide = {lanes: max(1, int(tile[lanes] * factor))}
                yield self._with(f"{factor} times the vectors", VECTOR_PARALLEL, wide)
                rest = {loop: math.ceil(tile[loop] / factor) for loop in others if tile[loop] > 1}
                yield self._with(f"{factor} times the vectors, in as many registers", VECTOR_PARALLEL, wide | rest)
        if self.nest.panel is None:
            levels = {level: sizes for level, sizes in self.nest.given.levels.items() if level != VECTOR_PARALLEL}
            for loop in others:
                yield Move(f"lanes along {self._role(loop)}", replace(self.nest.given, levels=levels, vector_loop=loop))
        if len(self.loops) > 1:
            order = list(self.whole.loop_order or range(self.nest.op.num_loops))
            for loop in self.loops:
                moved = (loop, *(each for each in order if each != loop))
                yield Move(f"{self._role(loop)} outermost", replace(self.nest.given, loop_order=moved))

    def blocks(self) -> Iterator[Move]:
        for level, loops in ((CACHE_REDUCTION, self.reductions[:1]), (CACHE_PARALLEL, self.loops)):
            has_blocks, block = any(self.whole.levels.get(level, ())), self._sizes(level, self.task)
            if has_blocks:
                yield self._with(f"no {level}", level, dict.fromkeys(range(len(block)), 0))
            for factor in (0.5, 2) if has_blocks else (0.25,) * self.leads:
                for loop in loops:
                    size = self._in_tiles(loop, block[loop] * factor)
                    if min(size, block[loop]) < self.task[loop]:
                        yield self._with(f"{level} times {factor} along {self._role(loop)}", level, {loop: size})

    def unrolling(self) -> Iterator[Move]:
        if not (self.reductions and (steps := self.whole.levels.get(VECTOR_REDUCTION))):
            return
        loop = self.whole.vector_loop if self.whole.vector_loop in self.reductions else self.reductions[-1]
        assert loop is not None
        for factor in (2, 4, 0.5):
            size = max(1, int(steps[loop] * factor))
            yield self._with(f"{factor} times the steps unrolled", VECTOR_REDUCTION, {loop: size})
        for each in self.reductions:
            if steps[each] < self.nest.static[each] <= _LONGEST_UNROLLED:
                yield self._with("a short reduction unrolled", VECTOR_REDUCTION, {each: self.nest.static[each]})

    def copies(self) -> Iterator[Move]:
        given, whole, nest = self.nest.given, self.whole, self.nest
        if whole.prefetch:
            yield Move("no prefetch", replace(given, prefetch=False))
        elif panels := tuple(index for index in nest.read_inputs if nest.is_packed(index)):
            yield Move("panels prefetched", replace(given, prefetch=Prefetch(panels=panels)))
        if whole.staging:
            yield Move("no staging", replace(given, staging=False))
        if whole.packing:
            yield Move("no packing", replace(given, packing=False))
            for level in PACKING_LEVELS[bool(nest.op.enclosing(scf.ForallOp)) :]:
                packing = Packing(whole.packing.input, before=level)
                yield Move(f"packed before {level}", replace(given, packing=packing))
        elif nest.is_contraction and nest.panel is None:
            for index in nest.read_inputs:
                yield Move(f"input {index} packed", replace(given, packing=Packing(index)))

    def _sizes(self, level: str, around: Sequence[int]) -> list[int]:
        """With the size of the level around it for a loop that stays whole."""
        sizes = self.whole.levels.get(level, around)
        return [size or outer for size, outer in zip(sizes, around, strict=True)]

    def _in_tiles(self, loop: int, size: float) -> int:
        step = self.whole.levels.get(VECTOR_PARALLEL, [1] * len(self.tile))[loop] or 1
        return math.ceil(size / step) * step

    def _role(self, loop: int) -> str:
        return "the lanes" if loop == self.whole.vector_loop else f"d{loop}"

    def _with(self, kind: str, level: str, changes: Mapping[int, int]) -> Move:
        sizes = list(self.whole.levels.get(level, [0] * len(self.tile)))
        for loop, size in changes.items():
            is_whole = 0 < self.nest.static[loop] <= size and level not in (VECTOR_PARALLEL, VECTOR_REDUCTION)
            sizes[loop] = 0 if is_whole else size
        return Move(kind, self.nest.given.with_sizes(level, sizes))
