"""Tiles ops and runs their neighbours in the same loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from tensorc.analysis.structured import panel_of
from tensorc.analysis.words import broadcast_join
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Op, Size, Value
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.loops import TiledLoop, Update, build_parallel_loop, build_sequential_loops
from tensorc.transforms.tiling.producers import ProducerFusion
from tensorc.transforms.tiling.schedule import schedule_of
from tensorc.transforms.tiling.sharing import LoopGroup, SharedLoops
from tensorc.transforms.tiling.tiles import OperandTile, Tile, build_tile, take_slice


@dataclass(frozen=True)
class FusionPolicy:
    may_recompute: Callable[[Op], bool]
    """Whether a producer that only the tiled ops use is computed slice by slice inside the loops."""
    on_tiled: Callable[[Op, SharedLoops], None] = lambda op, loops: None
    """Gets each op made inside the loops, with those of its loops that are shared."""
    fuses_inits: bool = True
    recomputes_whole: bool = False
    """Whether a producer comes inside even where each tile reads all of it."""


def tile_parallel_loops(
    group: LoopGroup, loops: Sequence[TiledLoop], policy: FusionPolicy, *, threaded: bool
) -> Op | None:
    """Replaces the group by loops over its tiles; `loops[i].loop` is `i`. Gives the `scf.forall`, if it makes one."""
    rewriter = Rewriter().before(group.last)
    tiler = _GroupTiler(rewriter, group, policy)
    forall = build_parallel_loop(rewriter, loops, tiler.destinations, tiler.build) if threaded else None
    results = forall.results if forall else build_sequential_loops(rewriter, loops, tiler.destinations, tiler.build)
    for op in group.delayed:
        op.move_before(group.last)
    for old, new in zip(tiler.escaping, results, strict=True):
        rewriter.replace_uses(old, new)
    erase_tiled(rewriter, list(group.members), tiler.producers)
    return forall


def producer_fusion(rewriter: Rewriter, members: Sequence[StructuredOp], policy: FusionPolicy) -> ProducerFusion:
    """Recomputes the producers that nothing but the members needs, so that no work is left to do twice."""

    @cache
    def may_fuse(op: Op) -> bool:
        if isinstance(op, FillOp):
            return op not in members
        # Fusing from another block would move the work into a loop or branch that it stands outside of.
        is_private = op.parent is members[0].parent and sum(len(result.uses) for result in op.results) == 1
        return is_private and op not in members and policy.may_recompute(op)

    return ProducerFusion(
        rewriter, may_fuse, lambda op: policy.on_tiled(op, ()), recomputes_whole=policy.recomputes_whole
    )


def take_input(producers: ProducerFusion, op: StructuredOp, index: int, part: OperandTile) -> Value:
    value = op.operands[index]
    if part.is_whole and broadcast_join(op, index, schedule_of(op).vector_loop):
        # It follows its contraction into every loop, down to the register tile.
        part = part._replace(is_whole=False)
    # An input that the body ignores, such as a pooling window, only gives extents.
    return producers.take(value, part) if op.reads(index) or part.is_whole else producers.scratch(value, part)


def erase_tiled(rewriter: Rewriter, members: Sequence[Op], producers: ProducerFusion) -> None:
    operands = [value.defining_op for op in (*members, *producers.fused) for value in op.operands]
    # These are erased by name: one with an assertion in its body never counts as dead.
    for op in (*reversed(members), *producers.fused):
        if op.parent is not None and not op.is_used:
            rewriter.erase(op)
    rewriter.erase_if_dead(*operands)


class _GroupTiler:
    def __init__(self, rewriter: Rewriter, group: LoopGroup, policy: FusionPolicy) -> None:
        self.rewriter = rewriter
        self.members = group.members
        self.policy = policy
        self.producers = producer_fusion(rewriter, list(group.members), policy)
        self.extents: dict[StructuredOp, list[Size]] = {op: op.extents(rewriter) for op in group.members}
        self.escaping = group.escaping_results()
        self.homes: dict[Value, int] = {}
        """For a member's result that starts a chain of updates, the destination that the chain is computed in."""
        self.destinations = [self._destination(result, index) for index, result in enumerate(self.escaping)]

    def _destination(self, result: Value, index: int) -> Value:
        """Follows inits up through the ops that go into the loops, to the tensor that the loops update."""
        while True:
            op = result.defining_op
            assert isinstance(op, StructuredOp)
            init = op.inits[result.index]
            if init.defining_op not in self.members:
                break
            result = init
        self.homes.setdefault(result, index)
        if self._fuses_init(op, result.index):
            while producer := self.producers.fusable_producer(init):
                init = producer.inits[init.index]
        return init

    def _fuses_init(self, op: StructuredOp, init: int) -> bool:
        """Tiles along a packed init's panels may leave some of it out, and that part needs its producer too."""
        panel = panel_of(op.init_maps[init])
        return self.policy.fuses_inits and not (panel and panel[0] in self.members[op])

    def build(self, shared: Tile, destinations: Sequence[Value]) -> list[Update]:
        updates: dict[Value, Update] = {}
        for op, loops in self.members.items():
            self._build_member(op, {loop: shared[index] for index, loop in enumerate(loops)}, destinations, updates)
        return [updates[result] for result in self.escaping]

    def _build_member(
        self, op: StructuredOp, tile: Tile, destinations: Sequence[Value], updates: dict[Value, Update]
    ) -> None:
        parts: dict[int, OperandTile] = {}

        def take(index: int, part: OperandTile) -> Value:
            value, parts[index] = op.operands[index], part
            if value in updates:
                return updates[value].value
            if index < op.num_inputs:
                return take_input(self.producers, op, index, part)
            home = self.homes.get(op.results[index - op.num_inputs])
            storage = None if home is None else destinations[home]
            if op.reads(index) and self._fuses_init(op, index - op.num_inputs):
                return self.producers.take(value, part, storage)
            if storage or op.reads(index):
                return take_slice(self.rewriter, storage or value, part)
            return self.producers.scratch(value, part)

        tiled = build_tile(self.rewriter, op, tile, self.extents[op], take)
        self.policy.on_tiled(tiled, self.members[op])
        for old, new in zip(op.results, tiled.results, strict=True):
            updates[old] = Update(new, parts[op.num_inputs + old.index].slice)
