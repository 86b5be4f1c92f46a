"""Chooses the tile that one task of a dispatch works on. It never depends on the number of threads."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import compress

from tensorc.analysis.structured import is_streaming
from tensorc.dialects import scf
from tensorc.dialects.iree.lowering_config import DISTRIBUTION
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.nests import Nest, Relayout, Span, small_image_side
from tensorc.passes.schedule.packing import pack_input, packs_input
from tensorc.passes.schedule.plan import Plan
from tensorc.passes.schedule.register_tile import RegisterTile, choose_register_tile
from tensorc.passes.schedule.skinny import least_task_width, rows_that_repay_packing
from tensorc.passes.schedule.strips import choose_strips, padded_image
from tensorc.passes.schedule.task_costs import TaskCosts
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.transforms.tiling.estimates import nanoseconds_of
from tensorc.transforms.tiling.layers import layers_behind
from tensorc.transforms.tiling.sharing import LoopGroup

_FEWEST_TASKS = 8
"""With fewer tasks than this, balance matters more than what they copy."""
_BALANCED_TASKS = 32
"""This many tasks finish close together on a few cores, which is worth reading operands more often."""
# Still more tasks only help many cores, so they may add just these shares of one core's estimated time: in all, and in
# copies. The rest is reading, which overlaps with arithmetic and doesn't show in measured times.
_NEGLIGIBLE_SHARE, _NEGLIGIBLE_COPIES = 0.05, 0.01
# Work that gives every core of a server a task of this many times the shortest may add more, since all of it would
# otherwise wait for a few cores.
_COSTLY_TASK, _TOLERABLE_SHARE = 16, 0.15
_MEMORY_SLOWDOWN = 4
"""How many times longer a copy takes that doesn't fit in the last-level cache. Measured on Zen 4."""
_FEW_ROWS = 64
"""Up to this many rows of results, a product waits for a matrix that comes from memory. Measured on Zen 4."""
_REAL_GAIN = 0.8
"""A halving that leaves more than this share of the bytes in the cache is taken only when no other helps."""
_TILES_PER_TAIL = 6
"""A task with this many register tiles along a loop can afford a partial one."""
# In multiples of the shortest task that is worth starting: the most that a task on rows of unknown number takes, and
# the least that one takes which exists only for many cores.
_LONG_TASK, _LARGE_TASK = 4, 8
_LONG_RUN = 4
"""In multiples of the extent that is guessed for a dynamic loop."""

_SPLIT = "split into tasks"


def choose_tasks(plan: Plan) -> None:
    """Gives sizes to the costliest op of each set that shares parallel loops, unless the user gave some to one."""

    def turn(op: StructuredOp) -> tuple[bool, bool, bool, float]:
        is_given, nest = plan.sizes(op, DISTRIBUTION) is not None, plan.nests[op]
        return not is_given, not nest.is_contraction, not op.reduction_loops, -nanoseconds_of(op, plan.machine)

    covered: set[Op] = set()
    for op in reversed(plan.ops):
        if op not in covered:
            covered.update(_choose_strips(plan, op))
    # Of equally costly ops the last is the root, so that its producers are fused.
    for root in sorted(plan.reductions_first(), key=turn):
        if root in covered or _is_recomputed_by(root, covered):
            covered.add(root)
        elif (given := plan.sizes(root, DISTRIBUTION)) is not None:
            covered.update(
                plan.group(root, [loop for loop in plan.nests[root].independent_loops if given[loop]]).members
            )
        elif root.enclosing(scf.ForallOp):
            report_decline(root, "select-schedule", "the op is inside a parallel loop already", outcome=_SPLIT)
        else:
            loops, group = plan.widest_group(root)
            covered.update(group.members)
            if any(sizes := _task_tile(plan, root, group)):
                plan.fill_in(root, DISTRIBUTION, sizes)
                report_rewrite(root, _SPLIT, f"tiles of {sizes}, where 0 is a whole loop")
            else:
                reason = "one task is enough for its work" if loops else "it has no parallel loop to split"
                report_decline(root, "select-schedule", reason, outcome=_SPLIT)


def _choose_strips(plan: Plan, op: StructuredOp) -> list[StructuredOp]:
    """Gives the layers that the op's tasks compute for themselves, if any."""
    pad = padded_image(op)
    layers = layers_behind(pad) if pad and not op.enclosing(scf.ForallOp) else []
    if not layers or any(plan.sizes(layer, DISTRIBUTION) is not None for layer in layers):
        return []
    strips = choose_strips(plan.nests[op], [plan.nests[layer] for layer in layers], plan.widest_group(op)[0])
    if strips is None:
        return []
    plan.fill_in(op, DISTRIBUTION, strips.sizes)
    plan.layers[op] = layers
    report_rewrite(op, _SPLIT, "each computes its own part of the padded image")
    return layers


def _is_recomputed_by(op: StructuredOp, consumers: set[Op]) -> bool:
    users = [user for result in op.results for user in result.users]
    if isinstance(op, FillOp):
        return all(isinstance(user, StructuredOp) for user in users)
    return op.is_elementwise and len(users) == 1 and users[0] in consumers


def _task_tile(plan: Plan, root: StructuredOp, group: LoopGroup) -> list[int]:
    """A size for each loop of `root`, 0 where it stays whole."""
    tiled = (op for op in group.members if op is root or plan.nests[op].is_contraction)
    tiles = {op: tile for op in tiled if (tile := plan.tile(op))}
    nests = {op: plan.nests[op] for op in group.members} | {root: _as_small_image(plan.nests[root], tiles.get(root))}
    search = _Search(TaskCosts(root, group, nests, tiles))
    sizes = search.balanced()
    alone = search.costs.total_nanoseconds(sizes)
    sizes = search.spread(sizes, alone * (1 + _NEGLIGIBLE_SHARE), _NEGLIGIBLE_COPIES * alone)
    if plan.machine.parallelism > max(search.costs.tasks(sizes), _BALANCED_TASKS) and not _is_fed_by_memory(
        search.root
    ):
        is_large = alone >= plan.machine.parallelism * _COSTLY_TASK * plan.machine.task_nanoseconds
        budget = alone * (1 + (_TOLERABLE_SHARE if is_large else _NEGLIGIBLE_SHARE))
        sizes = search.spread(sizes, budget) if is_large else sizes
        if search.costs.tasks(sizes) >= plan.machine.parallelism:
            budget = search.costs.total_nanoseconds(sizes)
        if list(tiles) == [root]:
            sizes = _with_shared_panels(plan, root, group, tiles[root], budget) or sizes
    chosen = dict(zip(group.members[root], search.with_long_runs(sizes), strict=True))
    return [0 if chosen.get(loop, n) == n else chosen[loop] for loop, n in enumerate(plan.nests[root].static)]


def _as_small_image(nest: Nest, tile: RegisterTile | None) -> Nest:
    """Tasks that suit a small image suit a large one too, which just has more of them."""
    if not nest.open_image_axes or tile is None:
        return nest
    sides = {loop: small_image_side(is_lanes=loop == tile.vector_loop) for loop in nest.open_image_axes}
    whole_tiles = {loop: math.ceil(side / tile.sizes[loop]) * tile.sizes[loop] for loop, side in sides.items()}
    return nest.with_spans({loop: Span(side, is_static=False, is_bounded=True) for loop, side in whole_tiles.items()})


def _is_fed_by_memory(nest: Nest) -> bool:
    """Whether few rows multiply a matrix that no cache holds. Narrower tasks would read it in shorter runs."""
    op = nest.op
    return nest.is_contraction and any(
        2 * nest.bytes(index) > nest.machine.l3_bytes
        and any(nest.stride(index, loop) == 1 for loop in op.parallel_loops)
        and not nest.is_packed(index)
        and nest.points(loop for loop in op.parallel_loops if loop not in op.input_maps[index].dims) <= _FEW_ROWS
        for index in nest.read_inputs
    )


def _with_shared_panels(
    plan: Plan, root: StructuredOp, group: LoopGroup, tile: RegisterTile, budget: float
) -> list[int] | None:
    """More tasks would each pack the same panels again. Tries one copy for all."""
    nest, machine, input = plan.nests[root], plan.machine, tile.packed_input
    if input is None or not packs_input(nest, tile) or DYNAMIC in nest.static or nest.given.packing:
        return None
    if root.inputs[input].defining_op in group.members:
        return None
    packed = replace(nest, relayout=Relayout(input, tile.vector_loop, tile.width))
    nests = {op: packed if op is root else plan.nests[op] for op in group.members}
    search = _Search(TaskCosts(root, group, nests, {root: choose_register_tile(packed) or tile}))
    moved = 2 * nest.bytes(input)
    budget -= moved * (1 if moved <= machine.l3_bytes else _MEMORY_SLOWDOWN) / machine.bytes_per_nanosecond
    sizes = search.spread(search.balanced(), budget)
    if search.costs.tasks(sizes) < machine.parallelism or search.costs.total_nanoseconds(sizes) > budget:
        return None
    read = root.input_maps[input].dims
    rows = math.prod(size for loop, size in zip(group.members[root], sizes, strict=True) if loop not in read)
    if rows < rows_that_repay_packing(machine):
        # Such a task would spend its time waiting for the panels.
        return None
    pack_input(plan, root, DISTRIBUTION)
    return sizes


class _Search:
    """Halves one shared loop at a time, each time the one that adds the least traffic."""

    def __init__(self, costs: TaskCosts) -> None:
        self.costs, self.root, self.loops, self.machine = costs, costs.root, costs.loops, costs.machine
        self.is_streaming = all(map(is_streaming, costs.members))
        self.granules = [1] * len(self.loops)
        self.panels: set[int] = set()
        """The shared loops whose tiles must be whole granules."""
        for op, tile in costs.tiles.items():
            for position, loop in enumerate(costs.members[op]):
                self.granules[position] = max(self.granules[position], tile.sizes[loop])
                if loop == tile.vector_loop:
                    self._keep_rows_long(position, costs.nests[op], tile)

    def _keep_rows_long(self, position: int, nest: Nest, tile: RegisterTile) -> None:
        loop = tile.vector_loop
        if tile.packed_input is None:
            self.granules[position] = least_task_width(nest, loop, self.granules[position])
        if self.is_streaming and len(self.loops) > 1 and nest.static[loop] == DYNAMIC and nest.op.reduction_loops:
            # Other loops give tasks, so rows of unknown length stay long: whole, unless several ops reread them.
            least = nest.extents[loop] // (1 if len(self.costs.members) == 1 else _LONG_RUN)
            self.granules[position] = max(self.granules[position], least)
        if nest.panel:
            self.panels.add(position)

    def balanced(self) -> list[int]:
        """Tasks that fit in the cache, and are enough for a few cores."""
        costs, sizes = self.costs, [self.root.extents[loop] for loop in self.loops]
        if dynamic := [position for position, loop in enumerate(self.loops) if self.root.static[loop] == DYNAMIC]:
            # The planned extent is only a guess: a longer loop must still get tasks that are worth starting.
            sizes[dynamic[0]] *= math.ceil(max(self.machine.task_nanoseconds / costs.nanoseconds(sizes), 1))
        while options := self._smaller_tiles(sizes):
            resident = costs.resident_bytes(sizes)
            weighed = [(costs.resident_bytes(option), option) for option in options]
            lighter = [option for size, option in weighed if size < resident * _REAL_GAIN]
            lighter = lighter or [option for size, option in weighed if size < resident]
            must_shrink = resident > self.machine.task_bytes and lighter
            smaller = min(lighter if must_shrink else options, key=costs.traffic)
            if not must_shrink and (self._is_fine_enough(sizes) or self._copies_too_much(sizes, smaller)):
                break
            sizes = smaller
        return sizes

    def spread(self, sizes: list[int], budget: float, more_copies: float = math.inf) -> list[int]:
        """More tasks, up to the machine's parallelism, while they stay long and one core's time within the budget."""
        costs = self.costs
        most_copies = costs.copy_nanoseconds(sizes) + more_copies
        while costs.tasks(sizes) < self.machine.parallelism and (options := self._without_new_tails(sizes)):
            smaller = min(options, key=costs.total_nanoseconds)
            is_short = costs.nanoseconds(smaller) < _LARGE_TASK * self.machine.task_nanoseconds
            if is_short or costs.total_nanoseconds(smaller) > budget or costs.copy_nanoseconds(smaller) > most_copies:
                break
            sizes = smaller
        return sizes

    def _without_new_tails(self, sizes: list[int]) -> list[list[int]]:
        """The smaller tiles in which the halved loop is whole register tiles, as the estimate sees no partial ones."""
        halves = [math.ceil(size / granule / 2) * granule for size, granule in zip(sizes, self.granules, strict=True)]
        exact = [self._halved(position, size) or size for position, size in enumerate(sizes)]
        halves = [
            n if n % granule == 0 else half for n, half, granule in zip(exact, halves, self.granules, strict=True)
        ]
        tiles = [[*sizes[:at], half, *sizes[at + 1 :]] for at, half in enumerate(halves) if half < sizes[at]]
        return [tile for tile in tiles if not self._would_starve(sizes, tile)]

    def _smaller_tiles(self, sizes: list[int]) -> list[list[int]]:
        """The tiles that halving one loop gives."""
        halves = [self._halved(position, size) for position, size in enumerate(sizes)]
        tiles = [[*sizes[:position], half, *sizes[position + 1 :]] for position, half in enumerate(halves) if half]
        return [tile for tile in tiles if not self._would_starve(sizes, tile)]

    def _would_starve(self, sizes: list[int], smaller: list[int]) -> bool:
        """Whether it leaves too few rows to work on while weights arrive that the core's cache can't keep."""
        root = self.root
        large = [i for i in root.read_inputs if root.is_packed(i) and root.bytes(i) > self.machine.l2_bytes]
        if not root.is_contraction or not large:
            return False
        reusing = [loop not in root.op.input_maps[large[0]].dims for loop in self.loops]
        before, after = (math.prod(compress(tile, reusing)) for tile in (sizes, smaller))
        return after < min(before, rows_that_repay_packing(self.machine))

    def _halved(self, position: int, size: int) -> int | None:
        """The next smaller size for a loop. One that divides the extent is best, since tiles then have static sizes."""
        granule, extent = self.granules[position], self.root.static[self.loops[position]]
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

    def _is_fine_enough(self, sizes: list[int]) -> bool:
        """A dynamic loop may also be much shorter than planned, so where small tasks cost nothing they stay small."""
        nanoseconds, shortest = self.costs.nanoseconds(sizes), self.machine.task_nanoseconds
        has_rows = any(
            size > granule and not self.root.stride(0, loop)
            for loop, size, granule in zip(self.loops, sizes, self.granules, strict=True)
        )
        is_long = self.costs.growth > 1 and self.is_streaming and has_rows and nanoseconds > _LONG_TASK * shortest > 0
        count = self.costs.tasks(sizes)
        # Of a few tasks, an odd one leaves all but one core idle.
        is_uneven = 1 < count < _FEWEST_TASKS and count % 2 == 1
        are_enough = count >= min(_BALANCED_TASKS, self.machine.parallelism)
        return nanoseconds < (1 if is_uneven else 2) * shortest or (are_enough and not is_long)

    def _copies_too_much(self, sizes: list[int], smaller: list[int]) -> bool:
        """Whether smaller tasks lose more by copying operands again than they gain by finishing closer together."""
        costs = self.costs
        extra = (costs.copy_nanoseconds(smaller) - costs.copy_nanoseconds(sizes)) * costs.growth
        return costs.tasks(sizes) >= _FEWEST_TASKS and extra > costs.nanoseconds(sizes) / 2

    def with_long_runs(self, sizes: list[int]) -> list[int]:
        """Rows of unknown length that the plan leaves whole are not cut at the length that it guessed."""
        root = self.root

        def is_whole_row(loop: int, size: int) -> bool:
            strides = {root.stride(index, loop) for index in range(len(root.op.operands))}
            return root.static[loop] == DYNAMIC and size == root.extents[loop] and strides <= {0, 1}

        may_grow = self.is_streaming and len(self.costs.members) == 1 and len(sizes) > 1
        return [
            n * _LONG_RUN if may_grow and is_whole_row(loop, n) else n
            for loop, n in zip(self.loops, sizes, strict=True)
        ]
