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
from tensorc.transforms.attention.matching import Attention
from tensorc.transforms.tiling.schedule import Schedule

_VECTORS_OF_A_PART = 8
"""A part has as many keys as this many vectors have scores. That takes a microsecond or more."""
_ROWS_FOR_EACH_ACCUMULATOR = 4
"""A block has this many rows for each accumulator. More would waste work on a diagonal, and fewer on packing keys."""
_LARGEST_GROUP = 8
"""A block takes up to this many heads that share their keys."""
_MOST_QUERIES_OF_A_TILE = 4


class Blocks(NamedTuple):
    sizes: dict[int, int]
    """For each shared loop that is cut."""


class Parts(NamedTuple):
    keys: int
    reads_in_place: bool
    """Whether the queries are too few to repay a copy of the keys or values."""


class AttentionSizes:
    def __init__(self, attention: Attention, machine: Machine) -> None:
        nest = Nest.of(attention.maximum, machine)
        self.attention, self.machine, self.keys = attention, machine, nest.spans[attention.keys[attention.maximum]]
        self.rows = [nest.spans[loop] for loop in attention.members[attention.maximum]]
        self.part = _VECTORS_OF_A_PART * max(machine.vector_bytes // attention.maximum.result.type.element_bytes, 1)
        self.block = _ROWS_FOR_EACH_ACCUMULATOR * machine.accumulators

    @property
    def may_be_long(self) -> bool:
        return not self.keys.is_bounded or self.keys.planned > self.part

    def may_have_parts(self) -> bool:
        """Whether one block may hold all the queries of an item. It can't where they are as many as the long keys."""
        maximum, loops = self.attention.maximum, self.attention.query_loops
        keys, *rows = (
            size_key(maximum.loop_axes(loop)[0])
            for loop in (self.attention.keys[maximum], *(self.attention.members[maximum][each] for each in loops))
        )
        queries, items = self._static_points(loops), self._static_points(self.attention.item_loops)
        return keys not in rows and queries <= self.block and items < self.machine.parallelism

    def _static_points(self, loops: Collection[int]) -> int:
        return math.prod(self.rows[loop].planned for loop in loops if self.rows[loop].is_static)

    def choose(self, moving: Collection[int]) -> Blocks | Parts:
        """`moving` are the shared loops along which the keys that count change."""
        loops = self.attention.query_loops
        queries = math.prod(self.rows[loop].planned if self.rows[loop].is_bounded else math.inf for loop in loops)
        sizes = dict.fromkeys(self.attention.item_loops, 1)
        if queries <= self.block:
            parts = Parts(self.part, queries < rows_that_repay_packing(self.machine))
            return parts if self.may_have_parts() else Blocks(sizes)
        longest = max(loops, key=lambda loop: (loop in moving, self.rows[loop].planned))
        group = 1
        for loop in (loop for loop in reversed(loops) if loop != longest):
            if self.rows[loop].is_static and group * self.rows[loop].planned <= _LARGEST_GROUP:
                group *= self.rows[loop].planned
            else:
                sizes[loop] = 1
        return Blocks(sizes | {longest: max(self.block // group, self.machine.accumulators)})


def in_place_schedule(nest: Nest, key: int, queries: Sequence[int]) -> Schedule:
    """For a product of a few queries. Where it sums along contiguous keys, a tile multiplies some of each."""
    op, plain = nest.op, Schedule(packing=False, prefetch=False)
    depth, keys = op.reduction_loops[-1], (at for at, map in enumerate(op.input_maps) if key in map.dims)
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
