"""Chooses the tile that one task of a dispatch works on."""

from __future__ import annotations

import math
from collections.abc import Iterable

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects import tensor
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC
from tensorc.target.cpu import CPU
from tensorc.transforms.structured_analysis import (
    element_stride,
    footprint,
    independent_loops,
    panel_of,
    planned_extents,
)
from tensorc.transforms.tiling.cache_blocks import is_only_reduction, planned_register_tile, reduction_block, row_block
from tensorc.transforms.tiling.machine import Machine, nanoseconds_of
from tensorc.transforms.tiling.register_tile import RegisterTile
from tensorc.transforms.tiling.sharing import LoopGroup, find_loop_group
from tensorc.transforms.tiling.skinny import least_task_width
from tensorc.transforms.tiling.streaming import is_streaming

# Packing or recomputing an operand in each task costs about as much as reading it this many times.
_COPIED_WEIGHT = 4
_COPIED_BYTES_PER_NANOSECOND = 80
# With fewer tasks than this, balance matters more than what they copy.
_FEWEST_TASKS = 8
# A halving that leaves more than this share of the bytes in the cache is taken only when no other helps.
_REAL_GAIN = 0.8
# Starting to read another row of a tensor costs about as much as reading this many more bytes of it.
_ROW_BYTES = 128
# A task with this many register tiles along a loop can afford a partial one.
_TILES_PER_TAIL = 6
# In multiples of the shortest task that is worth starting, and of the extent that is guessed for a dynamic loop.
_LONG_TASK, _LONG_RUN = 4, 4


def shared_loops(root: StructuredOp) -> tuple[list[int], LoopGroup]:
    """The loops of `root` that the most ops around it share, and those ops."""

    def group_of(loops: Iterable[int]) -> LoopGroup:
        return find_loop_group(root, list(loops), lambda producer, consumer: True)

    loops = [loop for loop in independent_loops(root) if root.static_extents[loop] != 1]
    reach = {loop: frozenset(filter(_needs_sharing, group_of([loop]).members)) for loop in loops}
    widest = max(reach.values(), key=len, default=frozenset())
    loops = [loop for loop in loops if reach[loop] >= widest]
    return loops, group_of(loops)


def _needs_sharing(op: StructuredOp) -> bool:
    """False for an op that its one consumer can as well recompute for each tile."""
    users = [user for result in op.results for user in result.users]
    feeds_one = op.is_elementwise and len(users) == 1 and isinstance(users[0], StructuredOp)
    producers = filter(None, (value.defined_by(StructuredOp) for value in op.inputs))
    return not feeds_one or any(producer.reduction_loops for producer in producers)


def choose_task_tile(root: StructuredOp, loops: list[int], group: LoopGroup, cpu: CPU, machine: Machine) -> list[int]:
    """A size for each loop of `root`, 0 where it stays whole. It never depends on the number of threads."""
    planner = _Planner(root, loops, group, cpu, machine)
    sizes = [planner.extents[loop] for loop in loops]
    if dynamic := [position for position, loop in enumerate(loops) if root.static_extents[loop] == DYNAMIC]:
        # The planned extent is only a guess: a longer loop must still get tasks that are worth starting.
        sizes[dynamic[0]] *= math.ceil(max(machine.task_nanoseconds / planner.nanoseconds(sizes), 1))
    while options := planner.smaller_tiles(sizes):
        resident = planner.resident_bytes(sizes)
        weighed = [(planner.resident_bytes(option), option) for option in options]
        lighter = [option for size, option in weighed if size < resident * _REAL_GAIN]
        lighter = lighter or [option for size, option in weighed if size < resident]
        must_shrink = resident > machine.cache_bytes and lighter
        smaller = min(lighter if must_shrink else options, key=planner.traffic)
        if not must_shrink and (planner.is_fine_enough(sizes, machine) or planner.copies_too_much(sizes, smaller)):
            break
        sizes = smaller
    chosen = dict(zip(loops, planner.with_long_runs(sizes), strict=True))
    return [
        0 if chosen.get(loop, extent) == extent else chosen[loop] for loop, extent in enumerate(root.static_extents)
    ]


class _Planner:
    """Sizes here are those of the shared loops, in the order of `loops`."""

    def __init__(self, root: StructuredOp, loops: list[int], group: LoopGroup, cpu: CPU, machine: Machine) -> None:
        self.root, self.loops, self.cpu, self.members = root, loops, cpu, group.members
        self.member_extents = {op: planned_extents(op) for op in group.members}
        self.extents = self.member_extents[root]
        self.is_streaming = all(map(is_streaming, group.members))
        self.growth = 1 << min(sum(root.static_extents[loop] == DYNAMIC for loop in loops), 2)
        """Dynamic loops are likely to be longer than planned where speed matters."""
        self.granules = [1] * len(loops)
        self.panels: set[int] = set()
        """The shared loops whose tiles must be whole granules."""
        self.copied: set[tuple[StructuredOp, int]] = set()
        """The operands that each task packs or recomputes for itself."""
        self.revisited: set[tuple[StructuredOp, int]] = set()
        """The operands that a task goes through once for each row of register tiles."""
        self.tiles: dict[StructuredOp, RegisterTile] = {}
        for op, shared in group.members.items():
            self._inspect(op, shared, machine)
        self.row_block = row_block(group, self.tiles, machine)
        self.reduction_blocks = {
            op: reduction_block(op, tile, machine, is_only_reduction(op, group))
            for op, tile in self.tiles.items()
            if is_contraction(op) and self.row_block is None
        }
        self.escaping = set(group.escaping_results())

    def _inspect(self, op: StructuredOp, shared: tuple[int, ...], machine: Machine) -> None:
        for index, value in enumerate(op.inputs):
            producer = value.defining_op
            is_fusable = isinstance(producer, (StructuredOp, tensor.PadOp)) and not isinstance(producer, FillOp)
            if is_fusable and producer not in self.members:
                self.copied.add((op, index))
        if op is not self.root and not is_contraction(op):
            return
        tile = planned_register_tile(op, machine)
        if tile is None:
            return
        self.tiles[op] = tile
        for position, loop in enumerate(shared):
            self.granules[position] = max(self.granules[position], tile.sizes[loop])
            if loop == tile.vector_loop and tile.packed_input is None:
                self.granules[position] = least_task_width(op, loop, self.granules[position])
            if (
                loop == tile.vector_loop
                and self.is_streaming
                and len(shared) > 1
                and op.static_extents[loop] == DYNAMIC
            ):
                # Other loops give tasks, so rows of unknown length stay long: whole, unless several ops reread them.
                least = self.extents[loop] // (1 if len(self.members) == 1 else _LONG_RUN) if op.reduction_loops else 1
                self.granules[position] = max(self.granules[position], least)
            if loop == tile.vector_loop and any(map(panel_of, op.indexing_maps)):
                self.panels.add(position)
        if tile.packed_input is not None:
            self.copied.add((op, tile.packed_input))
        if is_contraction(op):
            self.revisited.update(
                (op, index) for index, map in enumerate(op.input_maps) if tile.vector_loop in map.dims
            )

    def smaller_tiles(self, sizes: list[int]) -> list[list[int]]:
        """The tiles that halving one loop gives."""
        halves = [self._halved(position, size) for position, size in enumerate(sizes)]
        return [[*sizes[:position], half, *sizes[position + 1 :]] for position, half in enumerate(halves) if half]

    def _halved(self, position: int, size: int) -> int | None:
        """The next smaller size for a loop. One that divides the extent is best, since tiles then have static sizes."""
        granule, extent = self.granules[position], self.root.static_extents[self.loops[position]]
        if size <= granule:
            return None
        if extent != DYNAMIC:
            # Look between two thirds and a third of the present size.
            for count in range(math.ceil(extent * 1.5 / size), extent * 3 // size + 1):
                divisor = extent // count
                tolerates_tail = position not in self.panels and divisor >= _TILES_PER_TAIL * granule
                if extent % count == 0 and (divisor % granule == 0 or tolerates_tail):
                    return divisor
        return math.ceil(size / granule / 2) * granule

    def _tile_of(self, op: StructuredOp, sizes: list[int]) -> list[int]:
        chosen = dict(zip(self.members[op], sizes, strict=True))
        return [chosen.get(loop, extent) for loop, extent in enumerate(self.member_extents[op])]

    def _bytes(self, op: StructuredOp, operand: int, sizes: list[int]) -> int:
        return footprint(op.indexing_maps[operand], self._tile_of(op, sizes)) * op.operands[operand].type.element_bytes

    def tasks(self, sizes: list[int]) -> int:
        count = math.prod(math.ceil(self.extents[loop] / size) for loop, size in zip(self.loops, sizes, strict=True))
        return count * self.growth

    def is_fine_enough(self, sizes: list[int], machine: Machine) -> bool:
        """A dynamic loop may also be much shorter than planned, so where small tasks cost nothing they stay small."""
        nanoseconds = self.nanoseconds(sizes)
        is_dynamic = any(self.root.static_extents[loop] == DYNAMIC for loop in self.loops)
        has_rows = any(
            size > granule and not element_stride(self.root, 0, loop)
            for loop, size, granule in zip(self.loops, sizes, self.granules, strict=True)
        )
        is_long = (
            is_dynamic and self.is_streaming and has_rows and nanoseconds > _LONG_TASK * machine.task_nanoseconds > 0
        )
        return nanoseconds < 2 * machine.task_nanoseconds or (self.tasks(sizes) >= machine.tasks and not is_long)

    def copies_too_much(self, sizes: list[int], smaller: list[int]) -> bool:
        """Whether smaller tasks lose more by copying operands again than they gain by finishing closer together."""
        tasks = self.tasks(sizes)
        extra = self.traffic(smaller, only_copies=True) - self.traffic(sizes, only_copies=True)
        return (
            tasks >= _FEWEST_TASKS and extra * self.growth / _COPIED_BYTES_PER_NANOSECOND > self.nanoseconds(sizes) / 2
        )

    def with_long_runs(self, sizes: list[int]) -> list[int]:
        """Rows of unknown length that the plan leaves whole are not cut at the length that it guessed."""

        def is_whole_row(loop: int, size: int) -> bool:
            strides = {element_stride(self.root, index, loop) for index in range(len(self.root.operands))}
            return self.root.static_extents[loop] == DYNAMIC and size == self.extents[loop] and strides <= {0, 1}

        may_grow = self.is_streaming and len(self.members) == 1 and len(sizes) > 1
        return [
            n * _LONG_RUN if may_grow and is_whole_row(loop, n) else n
            for loop, n in zip(self.loops, sizes, strict=True)
        ]

    def nanoseconds(self, sizes: list[int]) -> float:
        return sum(nanoseconds_of(op, self.cpu, self._tile_of(op, sizes)) for op in self.members)

    def resident_bytes(self, sizes: list[int]) -> int:
        """The most that a task needs in its cache at once: two values between ops, or what one op rereads."""
        if self.row_block is not None:
            position, rows, streams_panels = self.row_block
            if streams_panels:
                return 0
            sizes = [*sizes[:position], min(sizes[position], rows), *sizes[position + 1 :]]
        passed = [(op, result) for op in self.members for result in op.results if _needs_scratch(op, result)]
        scratch = sorted(self._bytes(op, op.tied_operand(result), sizes) for op, result in passed)
        return max(sum(scratch[-2:]), *(self._reread_bytes(op, sizes) for op in self.members))

    def _reread_bytes(self, op: StructuredOp, sizes: list[int]) -> int:
        tile, block = self._tile_of(op, sizes), self.reduction_blocks.get(op, [0] * op.num_loops)
        blocked = [min(size, limit or size) for size, limit in zip(tile, block, strict=True)]
        total = self._bytes(op, op.num_inputs, sizes) // 2 if any(block) else 0
        for operand, (value, map) in enumerate(zip(op.inputs, op.input_maps, strict=True)):
            if (op, operand) in self.copied:
                total += footprint(map, blocked) * value.type.element_bytes
            elif (op, operand) in self.revisited:
                # While a block of weights is in use, half of any next one has arrived on average.
                held, whole = footprint(map, blocked), footprint(map, self.member_extents[op])
                total += min(held + (held // 2 if panel_of(map) else 0), whole) * value.type.element_bytes
        return total

    def traffic(self, sizes: list[int], only_copies: bool = False) -> float:
        """The cost of the bytes that all tasks move."""
        total = 0.0
        for op in self.members:
            tile = self._tile_of(op, sizes)
            for index, value in enumerate(op.operands):
                is_local = value.defining_op in self.members or isinstance(value.defining_op, FillOp)
                is_output = index >= op.num_inputs and op.results[index - op.num_inputs] in self.escaping
                if is_output or (index < op.num_inputs and op.reads(index) and not is_local):
                    row = next((tile[loop] for loop in range(op.num_loops) if element_stride(op, index, loop)), 1)
                    cost = self._bytes(op, index, sizes) * (1 + _ROW_BYTES / (row * value.type.element_bytes))
                    weight = _COPIED_WEIGHT if (op, index) in self.copied else not only_copies
                    total += cost * weight * self._tiles_moved(op, index, sizes)
        return total

    def _tiles_moved(self, op: StructuredOp, operand: int, sizes: list[int]) -> float:
        """A partial last task saves only along a loop that is an axis of its own. A window's border stays whole."""
        counts = (self.extents[loop] / size for loop, size in zip(self.loops, sizes, strict=True))
        axes = op.indexing_maps[operand].positions
        return math.prod(n if loop in axes else math.ceil(n) for n, loop in zip(counts, self.members[op], strict=True))


def _needs_scratch(op: StructuredOp, result: Value) -> bool:
    """Whether a result goes to another op through memory. A reduction's goes to its epilogue in registers."""
    users = [user for user in result.users if isinstance(user, StructuredOp)]
    return any(not (op.reduction_loops and user.is_elementwise) for user in users)
