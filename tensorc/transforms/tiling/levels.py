"""Tiles one level of each op's `lowering_config`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.analysis.structured import crosses_short_rows, independent_loops
from tensorc.dialects.gpu.attributes import Worker, linear_mapping
from tensorc.dialects.iree.gpu_config import LANE, PARTIAL_REDUCTION, REDUCTION, SERIAL, SUBGROUP, THREAD, WORKGROUP
from tensorc.dialects.iree.lowering_config import (
    CACHE_REDUCTION,
    TASK_NANOSECONDS,
    VECTOR_LEVELS,
    VECTOR_LOOP,
    VECTOR_PARALLEL,
    VECTOR_REDUCTION,
    set_tile_sizes,
    tile_sizes,
)
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import Target
from tensorc.transforms.tiling.estimates import lanes_of, nanoseconds_of
from tensorc.transforms.tiling.fusion import FusionPolicy, tile_parallel_loops
from tensorc.transforms.tiling.loops import GivenLoop, Tail, TiledLoop
from tensorc.transforms.tiling.reductions import ReductionTiler, stored_producer
from tensorc.transforms.tiling.schedule import LOOP_ORDER, schedule_of
from tensorc.transforms.tiling.sharing import SharedLoops, find_loop_group, is_tileable
from tensorc.transforms.tiling.tiles import can_tile_inits
from tensorc.transforms.vector_legality import vector_loop

_WORKERS = {WORKGROUP: Worker.WORKGROUP, SUBGROUP: Worker.SUBGROUP, THREAD: Worker.THREAD, LANE: Worker.LANE}
_IN_A_BLOCK = (SUBGROUP, THREAD, LANE)
_REDUCTION_LEVELS = (CACHE_REDUCTION, VECTOR_REDUCTION, REDUCTION, PARTIAL_REDUCTION)


def has_own_threads(op: Op) -> bool:
    """Whether the op has sizes for the workers of a block. One that has none runs in a neighbour's loops."""
    return any(tile_sizes(op, level) is not None for level in _IN_A_BLOCK)


def _is_shared_reduction(op: StructuredOp) -> bool:
    """Whether the op's threads share a reduction, which they can only do within a block."""
    sizes = zip(*(tile_sizes(op, level) or () for level in (THREAD, PARTIAL_REDUCTION)), strict=False)
    return any(0 < own < step for own, step in sizes)


def _is_wider(op: StructuredOp, anchor: StructuredOp) -> bool:
    """Whether a worker would get whole rows of `op` for each element of `anchor`'s result."""
    own, others = (sum(each.static_extents[loop] != 1 for loop in each.parallel_loops) for each in (op, anchor))
    return own > others


def has_register_tile(op: Op) -> bool:
    return any(tile_sizes(op, level) is not None for level in VECTOR_LEVELS)


def is_left_to_consumer(op: Op) -> bool:
    """Whether the choice of register tiles gave `op` neither a tile nor, as it does an epilogue, a vector loop."""
    return not has_register_tile(op) and VECTOR_LOOP not in op.attributes


def feeds_inputs(producer: Op, consumer: StructuredOp) -> bool:
    return any(value.defining_op is producer for value in consumer.inputs)


def register_tail(op: StructuredOp, loop: int, target: Target) -> Tail:
    is_maskable = all(target.has_masked_access(value.type.element_bytes) for value in op.operands if value.type.rank)
    if loop == vector_loop(op):
        # Under a mask, short rows would be gathered, which is much more code.
        return Tail.MASKED if is_maskable and not crosses_short_rows(op, loop) else Tail.STEPPED
    if is_maskable and _is_transposed_along(op, loop):
        return Tail.MASKED
    # One row of a contraction takes nearly as long as several, since each sum waits for the last.
    return Tail.HALVED if loop in op.parallel_loops and is_contraction(op) else Tail.STEPPED


def _is_transposed_along(op: StructuredOp, loop: int) -> bool:
    """Whether a tile's rows are the lanes of some operand, so that a single row would be gathered or scattered."""
    lanes = vector_loop(op)
    return not op.reduction_loops and any(lanes in map.dims and map.positions[-1] == loop for map in op.indexing_maps)


def _peeled(op: StructuredOp, tiled: TiledLoop, target: Target) -> TiledLoop:
    """A streaming op or a pool may have rows much shorter than its tile, so its tail takes whole vectors first."""
    lanes = lanes_of(op, target.machine)
    is_wide = tiled.loop == vector_loop(op) and tiled.step > lanes and tiled.step % lanes == 0
    takes_vectors = is_wide and not is_contraction(op) and tiled.loop in op.parallel_loops
    return tiled._replace(tail=register_tail(op, tiled.loop, target), tail_step=lanes if takes_vectors else None)


@dataclass(frozen=True)
class LevelTiler:
    level: str
    target: Target
    only_inputs: bool = False
    """Fuses neither consumers nor the producers of inits."""
    starts_at_reductions: bool = True
    """Tiles reductions first, so that the elementwise ops around them join their loops."""
    is_threaded: bool = False
    """Makes one `scf.forall` of the parallel loops."""
    peels: bool = False
    keeps_register_tiles: bool = False
    """At the vector levels and within a block, doesn't fuse an op that has such sizes of its own."""

    def tile_all(self, root: Op) -> None:
        """Tiles every op that has sizes at this level, and removes those sizes."""
        if not (pending := self._configured(root)):
            report_decline(root, "tile-and-fuse", f"no op in it has a lowering_config with sizes for {self.level}")
        while pending:
            pending.reverse()
            for op in sorted(pending, key=self._turn):
                if op.parent is not None:
                    self._tile(op)
            pending = self._configured(root)

    def _turn(self, op: StructuredOp) -> tuple[bool, bool]:
        """A reduction that stores a shared producer goes first, since any other user would compute that again."""
        may_store = self.keeps_register_tiles and bool(op.reduction_loops)
        shared = (stored_producer(op, index) for index in range(op.num_inputs) if may_store)
        stores = any(producer is not None and is_left_to_consumer(producer) for producer in shared)
        return self.starts_at_reductions and not op.reduction_loops, not stores

    def _configured(self, root: Op) -> list[StructuredOp]:
        ops = [op for op in root.find(StructuredOp) if any(tile_sizes(op, self.level) or ())]
        leaves_shared = self.keeps_register_tiles and self.level == PARTIAL_REDUCTION
        return [op for op in ops if not (leaves_shared and _is_shared_reduction(op))]

    def _tile(self, op: StructuredOp) -> None:
        schedule = schedule_of(op)
        sizes = schedule.levels.get(self.level, ())
        self._mark_tiled(op, tuple(range(op.num_loops)))
        if not is_tileable(op):
            report_decline(op, "tile-and-fuse", "the op uses memory, or has a loop that never runs", outcome="tiled")
            return
        extents = op.extents(Builder().before(op))
        loops = [
            _peeled(op, TiledLoop(loop, extent, size), self.target) if self.peels else TiledLoop(loop, extent, size)
            for loop, (size, extent) in enumerate(zip(sizes, extents, strict=False))
            if size and not (isinstance(extent, int) and extent <= size)
        ]
        if self.level == VECTOR_PARALLEL and (order := schedule.loop_order):
            loops.sort(key=lambda tiled: order.index(tiled.loop))
            del op.attributes[LOOP_ORDER]
        reduced = [tiled for tiled in loops if tiled.loop in op.reduction_loops]
        if self.level in _REDUCTION_LEVELS or (self.level == SERIAL and reduced):
            if self.level == SERIAL:
                # The tiles take the parallel loops in turn.
                set_tile_sizes(op, SERIAL, [0 if loop in op.reduction_loops else n for loop, n in enumerate(sizes)])
            self._tile_reductions(op, reduced)
        else:
            self._tile_parallel(op, [tiled for tiled in loops if tiled.loop in independent_loops(op)])

    def _tile_parallel(self, op: StructuredOp, loops: list[TiledLoop]) -> None:
        loops = [tiled for tiled in loops if can_tile_inits(op, tiled.loop, tiled.step)]
        if not loops:
            if self.level == WORKGROUP and self.is_threaded and _is_shared_reduction(op):
                self._give_one_block(op)
            return
        steps = [tiled.step for tiled in loops]
        group = find_loop_group(op, [tiled.loop for tiled in loops], lambda *edge: self._may_join(op, *edge), steps)
        shared = [tiled._replace(loop=index) for index, tiled in enumerate(loops)]
        self._report(op, loops, group.members)
        # Neighbouring workers lie along the vector loop, so that their accesses coalesce.
        order = sorted(range(len(loops)), key=lambda index: loops[index].loop == vector_loop(op))
        # A product's register tile may span all of a producer that is left to it, and has no tile to run in outside.
        is_product = self.keeps_register_tiles and self.level == VECTOR_PARALLEL and is_contraction(op)
        policy = replace(self.policy, recomputes_whole=is_product)
        forall = tile_parallel_loops(group, shared, policy, threaded=self.is_threaded and self.level != SERIAL)
        count("ops tiled", len(group.members))
        if forall is not None and self.level in _WORKERS:
            forall.set_property("mapping", linear_mapping(_WORKERS[self.level], order))
        elif forall is not None:
            forall.attributes[TASK_NANOSECONDS] = round(
                sum(nanoseconds_of(each, self.target.machine) for each in forall.find(StructuredOp))
            )

    def _give_one_block(self, op: StructuredOp) -> None:
        """The ops around it that have no blocks of their own go there too."""
        group = find_loop_group(op, [], lambda *edge: all(tile_sizes(each, WORKGROUP) is None for each in edge))
        report_rewrite(op, "tiled", "in one block")
        forall = tile_parallel_loops(group, [TiledLoop(0, 1, 1)], self.policy, threaded=True)
        assert forall is not None
        forall.set_property("mapping", linear_mapping(Worker.WORKGROUP, [0]))

    def _tile_reductions(self, op: StructuredOp, loops: list[TiledLoop]) -> None:
        if not loops:
            return
        if any(map.dims.intersection(op.reduction_loops) for map in op.init_maps):
            report_decline(op, "tile-and-fuse", "an init is indexed by a reduction loop", outcome="tiled")
            return
        if not may_reorder_reduction(op) and not keeps_order(op, loops):
            reason = "the tiles would reorder a reduction with no known combiner"
            report_decline(op, "tile-and-fuse", reason, outcome="tiled")
            return
        self._report(op, loops)
        tiler = ReductionTiler(op, Rewriter().before(op), self.policy)
        tiler.finish(tiler.loop_over(loops, op.inits))
        count("ops tiled")

    def _report(self, op: StructuredOp, loops: list[TiledLoop], members: Iterable[Op] = ()) -> None:
        steps = ", ".join(f"d{tiled.loop} by {tiled.step}" for tiled in loops)
        report_rewrite(op, "tiled", f"{steps}, at the level {self.level}")
        for member in members:
            if member is not op:
                report_rewrite(member, "tiled", f"in the {self.level} loops of the op at line {op.location.line}")

    @property
    def policy(self) -> FusionPolicy:
        return FusionPolicy(self._may_recompute, self._mark_tiled, fuses_inits=not self.only_inputs)

    def _may_recompute(self, op: Op) -> bool:
        if self.keeps_register_tiles and self.level in _IN_A_BLOCK:
            return not has_own_threads(op)
        return not self.keeps_register_tiles or self.level not in VECTOR_LEVELS or is_left_to_consumer(op)

    def _may_join(self, anchor: StructuredOp, producer: StructuredOp, consumer: StructuredOp) -> bool:
        others = [op for op in (producer, consumer) if op is not anchor]
        if self.level in _IN_A_BLOCK and not self.only_inputs:
            if self.keeps_register_tiles and any(has_own_threads(op) or _is_wider(op, anchor) for op in others):
                return False
            return all(op.is_elementwise for op in others)
        if self.only_inputs or self.level not in VECTOR_LEVELS:
            return not self.only_inputs and self.level != SERIAL
        if not all(op.is_elementwise for op in others):
            return False
        if not self.keeps_register_tiles:
            return True
        if VECTOR_LOOP not in anchor.attributes:
            return all(map(is_left_to_consumer, others))
        if consumer is anchor and feeds_inputs(producer, anchor):
            return is_left_to_consumer(producer)
        return all(VECTOR_LOOP in op.attributes and not has_register_tile(op) for op in others)

    def _mark_tiled(self, op: Op, loops: SharedLoops) -> None:
        """Clears the sizes that have been applied. An op that is recomputed slice by slice has applied them all."""
        if (sizes := tile_sizes(op, self.level)) is not None:
            left = [0 if loop in loops or not loops else size for loop, size in enumerate(sizes)]
            is_kept = any(left) or self.level in (*VECTOR_LEVELS, *_IN_A_BLOCK)
            set_tile_sizes(op, self.level, left if is_kept else None)


def keeps_order(op: StructuredOp, loops: Sequence[TiledLoop | GivenLoop]) -> bool:
    """Whether the points are visited in their original order: all loops before the last tiled one step by 1."""
    steps = {tiled.loop: tiled.step for tiled in loops}
    before = [loop for loop in op.reduction_loops if loop < loops[-1].loop]
    is_nested_alike = list(steps) == sorted(steps)
    return is_nested_alike and all(steps.get(loop) == 1 or op.static_extents[loop] == 1 for loop in before)
