"""Chooses how attention is split into tasks: by blocks of queries, or where those are few by parts of the keys."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from tensorc.dialects.iree.lowering_config import VECTOR_PARALLEL, VECTOR_REDUCTION
from tensorc.dialects.sizes import size_key
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.skinny import rows_that_repay_packing
from tensorc.target.machine import Machine
from tensorc.transforms.attention.hiding import Bound
from tensorc.transforms.attention.matching import Attention
from tensorc.transforms.tiling.schedule import Prefetch, Schedule

_VECTORS_OF_A_PART = 8
"""A part has as many keys as this many vectors have scores. That takes a microsecond or more."""
_VECTORS_OF_A_BLOCK = 2
"""Where the queries are the lanes. More would waste work along a diagonal, and gain none."""
_ROWS_FOR_EACH_ACCUMULATOR = 4
"""Where the keys are the lanes, each block packs them, and so has more rows."""
_LARGEST_GROUP = 8
"""A task takes up to this many heads that share their keys."""
_FEWEST_BLOCKS = 8
_MOST_QUERIES_OF_A_TILE = 4


class Blocks(NamedTuple):
    sizes: dict[int, int]
    """For each shared loop that is cut."""
    lanes: int | None = None
    """The shared loop that the scores have last, so that only the queries are packed."""


class Parts(NamedTuple):
    keys: int


class AttentionSizes:
    def __init__(self, attention: Attention, machine: Machine) -> None:
        nest = Nest.of(attention.maximum, machine)
        self.attention, self.machine, self.keys = attention, machine, nest.spans[attention.keys[attention.maximum]]
        self.rows = [nest.spans[loop] for loop in attention.members[attention.maximum]]
        self.lanes = max(machine.vector_bytes // attention.maximum.result.type.element_bytes, 1)
        self.part, self.block = _VECTORS_OF_A_PART * self.lanes, _ROWS_FOR_EACH_ACCUMULATOR * machine.accumulators
        spans = [self.rows[loop] for loop in attention.query_loops]
        self.queries = math.prod(span.planned if span.is_bounded else math.inf for span in spans)
        """The most that one item has."""

    @property
    def may_be_long(self) -> bool:
        return not self.keys.is_bounded or self.keys.planned > self.part

    @property
    def reads_in_place(self) -> bool:
        """Whether the queries are too few to repay a copy of the keys or values."""
        return self.queries < rows_that_repay_packing(self.machine)

    def may_have_few_queries(self) -> bool:
        """They are not few where they are as many as the long keys."""
        maximum, loops = self.attention.maximum, self.attention.query_loops
        keys, *rows = (
            size_key(maximum.loop_axes(loop)[0])
            for loop in (self.attention.keys[maximum], *(self.attention.members[maximum][each] for each in loops))
        )
        return keys not in rows and self._are_few(self._static_points(loops))

    def _are_few(self, queries: float) -> bool:
        has_few_blocks = queries <= self.block and self._static_points(self.attention.item_loops) < _FEWEST_BLOCKS
        return queries < rows_that_repay_packing(self.machine) or has_few_blocks

    def _static_points(self, loops: Collection[int]) -> int:
        return math.prod(self.rows[loop].planned for loop in loops if self.rows[loop].is_static)

    def choose(self, bounds: Sequence[Bound]) -> Blocks | Parts | None:
        """None where the schedule of any other ops is as good."""
        items, loops = dict.fromkeys(self.attention.item_loops, 1), self.attention.query_loops
        if self._are_few(self.queries):
            return Parts(self.part) if self._static_points(items) < self.machine.parallelism else Blocks(items)
        if not bounds:
            return None
        moving = {loop for bound in bounds for loop in bound.test.rows}
        rows = _VECTORS_OF_A_BLOCK * self.lanes
        longest = max(loops, key=lambda at: (at in moving and self.rows[at].planned >= rows, self.rows[at].planned))
        group = 1
        for loop in (loop for loop in reversed(loops) if loop != longest):
            if self.rows[loop].is_static and group * self.rows[loop].planned <= _LARGEST_GROUP:
                group *= self.rows[loop].planned
            else:
                items[loop] = 1
        if self.rows[longest].planned >= rows and not self._reads_matrix_along_keys(longest):
            return Blocks(items | {longest: rows}, longest)
        return Blocks(items | {longest: self.block // min(group, _ROWS_FOR_EACH_ACCUMULATOR)})

    def _reads_matrix_along_keys(self, rows: int) -> bool:
        """Such as a stored mask, which lanes along the rows would have to transpose."""
        attention = self.attention
        return any(
            {key, attention.members[op][rows]} <= op.input_maps[at].dims
            for op, key in attention.keys.items()
            for at in attention.factors(op)
        )


def in_place_schedule(nest: Nest, key: int, queries: Sequence[int]) -> Schedule:
    """For a product of a few queries. Where it sums along contiguous keys, a tile multiplies some of each."""
    op = nest.op
    keys = [at for at, map in enumerate(op.input_maps) if key in map.dims]
    runs = [
        at for at in keys if op.input_maps[at].positions[-2:-1] == (key,) and op.input_maps[at].dims.isdisjoint(queries)
    ]
    depth, plain = op.reduction_loops[-1], Schedule(packing=False, prefetch=Prefetch(runs=tuple(runs)))
    if key in op.reduction_loops or any(nest.stride(at, depth) != 1 for at in keys):
        return plain
    sizes = [int(loop in op.parallel_loops) for loop in range(op.num_loops)]
    if queries:
        rows = max(queries, key=lambda loop: nest.static[loop])
        sizes[rows] = nest.even_rows(rows, min(_MOST_QUERIES_OF_A_TILE, nest.extents[rows]))
    most = min(nest.machine.accumulators // math.prod(sizes[loop] for loop in queries), nest.lanes)
    sizes[key] = 1 << (max(most, 1).bit_length() - 1)
    steps = [nest.lanes if loop == depth else int(loop in op.reduction_loops) for loop in range(op.num_loops)]
    return replace(plain, levels={VECTOR_PARALLEL: tuple(sizes), VECTOR_REDUCTION: tuple(steps)}, vector_loop=depth)


def merge_schedule(nest: Nest) -> Schedule:
    """The parts are mostly too few to fill lanes."""
    loops = [loop for loop in nest.op.parallel_loops if nest.extents[loop] > 1]
    return Schedule(vector_loop=loops[-1]) if loops else Schedule()
