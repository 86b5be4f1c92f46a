"""The schedules of a function's ops while they are being chosen, and the tile and loops that those give each op."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tensorc.dialects.iree.lowering_config import CACHE_REDUCTION, DISTRIBUTION
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.passes.schedule.nests import Nest, Span
from tensorc.passes.schedule.register_tile import RegisterTile, choose_register_tile
from tensorc.passes.schedule.strips import narrowed_layers
from tensorc.rewrite.observers import report_rewrite
from tensorc.target.machine import Machine
from tensorc.transforms.tiling.reductions import stored_producer
from tensorc.transforms.tiling.schedule import RECOMPUTED, set_schedule
from tensorc.transforms.tiling.sharing import LoopGroup, MayJoin, find_loop_group, is_tileable


class Plan:
    """The IR stays as it is until `record`. Once a level is settled, `descend` steps into one of its tiles."""

    def __init__(self, function: Op, machine: Machine) -> None:
        self.machine = machine
        self.ops = [op for op in function.find(StructuredOp) if is_tileable(op) and not op.enclosing(StructuredOp)]
        self.nests = {op: Nest.of(op, machine) for op in self.ops}
        self.schedules = {op: nest.given for op, nest in self.nests.items()}
        self.levels: dict[StructuredOp, set[str]] = {op: set() for op in self.ops}
        """The levels whose loops each op is in."""
        self.layers: dict[StructuredOp, list[StructuredOp]] = {}
        """For an op whose tasks each compute their part of its padded image, the layers that give that."""
        self._bodies: dict[Op, object] = {op: op.parent for op in self.ops}
        """The innermost loop body that each op is in."""
        self._tiles: dict[StructuredOp, tuple[Nest, RegisterTile | None]] = {}

    def reductions_first(self) -> list[StructuredOp]:
        """The order in which ops are tiled: the reductions and then the others, with consumers before producers."""
        return [op for reduces in (True, False) for op in reversed(self.ops) if bool(op.reduction_loops) is reduces]

    def tile(self, op: StructuredOp) -> RegisterTile | None:
        """The register tile for the op's present nest. Only that of its last nest is recorded."""
        nest = self.nests[op]
        if op not in self._tiles or self._tiles[op][0] is not nest:
            self._tiles[op] = nest, choose_register_tile(nest)
        return self._tiles[op][1]

    def sizes(self, op: StructuredOp, level: str) -> tuple[int, ...] | None:
        return self.schedules[op].levels.get(level)

    def fill_in(self, op: StructuredOp, level: str, sizes: Sequence[int]) -> None:
        """Sets a level, unless the user has."""
        if self.sizes(op, level) is None:
            self.schedules[op] = self.schedules[op].with_sizes(level, sizes)

    def update(self, op: StructuredOp, **parts: Any) -> None:
        self.schedules[op] = replace(self.schedules[op], **parts)

    def record(self) -> None:
        for op, schedule in self.schedules.items():
            set_schedule(op, schedule)
        for pad in filter(None, (op.inputs[0].defining_op for op in self.layers)):
            pad.attributes[RECOMPUTED] = True

    def is_in_strips(self, op: StructuredOp) -> bool:
        """Whether the op is a layer whose result stays in the scratch of another's tasks."""
        return any(op in layers for layers in self.layers.values())

    def are_together(self, first: Op | None, second: Op) -> bool:
        """Whether two ops will be in the same loops."""
        return first in self._bodies and self._bodies[first] is self._bodies.get(second)

    def group(self, op: StructuredOp, loops: Iterable[int], may_join: MayJoin | None = None) -> LoopGroup:
        """The ops that can share these loops of `op`."""

        def joins(producer: StructuredOp, consumer: StructuredOp) -> bool:
            return self.are_together(producer, consumer) and (may_join is None or may_join(producer, consumer))

        return find_loop_group(op, list(loops), joins)

    def widest_group(self, root: StructuredOp) -> tuple[list[int], LoopGroup]:
        """The loops of `root` that the most ops around it share, and those ops."""
        nest = self.nests[root]
        loops = [loop for loop in nest.independent_loops if nest.static[loop] != 1]
        reach = {loop: frozenset(filter(_needs_sharing, self.group(root, [loop]).members)) for loop in loops}
        widest = max(reach.values(), key=len, default=frozenset())
        loops = [loop for loop in loops if reach[loop] >= widest]
        return loops, self.group(root, loops)

    def descend(self, level: str) -> None:
        """Restricts each op to a tile of this level, and puts it in the loops that `tile-and-fuse` makes of it."""
        for op in self.reductions_first():
            nest, sizes = self.nests[op], self.sizes(op, level) or ()
            eligible = op.reduction_loops if level == CACHE_REDUCTION else nest.independent_loops
            cuts = {loop: n for loop, n in enumerate(sizes) if loop in eligible and nest.spans[loop].is_cut_by(n)}
            if not cuts or level in self.levels[op]:
                continue
            if level == CACHE_REDUCTION:
                members = {op: tuple(cuts)}
            else:
                members = self.group(op, cuts).members
                cuts = self._in_whole_panels(op, level, cuts, members)
            self._enter(level, members, list(cuts.values()))

    def _in_whole_panels(
        self, op: StructuredOp, level: str, cuts: dict[int, int], members: Mapping[StructuredOp, Sequence[int]]
    ) -> dict[int, int]:
        """A tile that straddles two panels could only gather from them."""
        panels = [(self.nests[member].panel, shared) for member, shared in members.items()]
        for position, (loop, size) in enumerate(list(cuts.items())):
            widths = [panel[1] for panel, shared in panels if panel and panel[0] == shared[position]]
            if any(size % width and width % size for width in widths):
                cuts[loop] = math.ceil(size / math.lcm(*widths)) * math.lcm(*widths)
                sizes = [cuts.get(each, old) for each, old in enumerate(self.sizes(op, level) or ())]
                self.schedules[op] = self.schedules[op].with_sizes(level, sizes)
                report_rewrite(op, "given whole panels", f"its {level} size {size} is now {cuts[loop]}")
        return cuts

    def _enter(self, level: str, members: Mapping[StructuredOp, Sequence[int]], sizes: Sequence[int]) -> None:
        """Puts the members in new loops, together with the producers that each tile computes again."""
        outer, body = self._bodies[next(iter(members))], object()

        def move(op: StructuredOp, spans: dict[int, Span]) -> None:
            self.nests[op], self._bodies[op] = self.nests[op].with_spans(spans), body
            self.levels[op].add(level)

        def is_outside(op: Op) -> bool:
            return self._bodies.get(op) is outer

        pending: list[tuple[StructuredOp, set[int]]] = []
        for op, loops in members.items():
            move(op, {loop: self.nests[op].spans[loop].cut(size) for loop, size in zip(loops, sizes, strict=True)})
            pending.append((op, set(loops)))
            if level == DISTRIBUTION and op in self.layers:
                for part in narrowed_layers(self.nests[op], [self.nests[layer] for layer in self.layers[op]]):
                    move(part.op, dict(enumerate(part.spans)))
        while pending:
            op, narrowed = pending.pop()
            takes_stored = level == CACHE_REDUCTION and op in members
            for index in range(op.num_inputs if takes_stored else len(op.operands)):
                producer = _recomputed_producer(op, index, is_outside, takes_stored)
                read = op.indexing_maps[index]
                if producer is not None and read.dims & narrowed:
                    axes = zip(producer.init_maps[op.operands[index].index].projected_dims, read.results, strict=True)
                    spans = {loop: self.nests[op].span_of(at) for loop, at in axes if at.dims & narrowed}
                    move(producer, spans)
                    pending.append((producer, set(spans)))


def _recomputed_producer(
    op: StructuredOp, index: int, is_outside: Callable[[Op], bool], takes_stored: bool
) -> StructuredOp | None:
    producer = op.operands[index].defined_by(StructuredOp)
    if producer is None or not is_outside(producer) or not producer.is_elementwise or not op.reads(index):
        return None
    is_private = isinstance(producer, FillOp) or sum(len(result.uses) for result in producer.results) == 1
    return producer if is_private or (takes_stored and stored_producer(op, index)) else None


def _needs_sharing(op: StructuredOp) -> bool:
    """False for an op that its one consumer can as well recompute for each tile."""
    users = [user for result in op.results for user in result.users]
    feeds_one = op.is_elementwise and len(users) == 1 and isinstance(users[0], StructuredOp)
    producers = filter(None, (value.defined_by(StructuredOp) for value in op.inputs))
    return not feeds_one or any(producer.reduction_loops for producer in producers)
