"""Which of a function's ops still need a schedule, and which of them can share the loops over blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from tensorc.analysis.structured import independent_loops
from tensorc.dialects.iree.gpu_config import WORKGROUP
from tensorc.dialects.iree.lowering_config import set_tile_sizes, tile_sizes
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.rewrite.patterns import Declined
from tensorc.target.gpu import GPU
from tensorc.transforms.tiling.sharing import LoopGroup, MayJoin, find_loop_group, is_tileable


class Plan:
    def __init__(self, function: Op, gpu: GPU, *, fast_math: bool = False) -> None:
        self.gpu, self.machine, self.fast_math = gpu, gpu.machine, fast_math
        ops = [op for op in function.find(StructuredOp) if is_tileable(op) and not op.enclosing(StructuredOp)]
        # A fill is computed again in each tile that starts from it.
        self.pending = dict.fromkeys(op for op in ops if not _only_feeds_tiles(op))

    def in_turn(self, ops: Iterable[StructuredOp]) -> list[StructuredOp]:
        """Those with given sizes, then the reductions, and then the others, each with consumers before producers."""
        ordered = reversed(list(ops))
        return sorted(ordered, key=lambda op: (tile_sizes(op, WORKGROUP) is None, not op.reduction_loops))

    def group(self, op: StructuredOp, loops: list[int], may_join: MayJoin | None = None) -> LoopGroup:
        """The pending ops that can share these loops of `op`."""

        def joins(producer: StructuredOp, consumer: StructuredOp) -> bool:
            is_free = producer in self.pending and consumer in self.pending
            return bool(loops) and is_free and (may_join is None or may_join(producer, consumer))

        return find_loop_group(op, loops, joins)

    def widest_group(self, root: StructuredOp) -> LoopGroup:
        """The ops that share a block with `root`. `members[root]` are the loops of it that the most of them share."""
        loops = shared_out_loops(root)
        reach = {loop: frozenset(filter(_needs_sharing, self.group(root, [loop]).members)) for loop in loops}
        widest = max(reach.values(), key=len, default=frozenset())
        return self.group(root, [loop for loop in loops if reach[loop] >= widest])

    def fill_in(self, op: StructuredOp, level: str, sizes: Mapping[int, int]) -> None:
        """Sets a level, unless the user has. The loops that `sizes` leaves out stay whole."""
        if tile_sizes(op, level) is None:
            set_tile_sizes(op, level, [sizes.get(loop, 0) for loop in range(op.num_loops)])

    def settle(self, ops: Iterable[StructuredOp]) -> None:
        """No other model is asked about these ops."""
        for op in ops:
            self.pending.pop(op, None)


Model = Callable[[StructuredOp, Plan], Declined | None]
"""Schedules an op with all that share its blocks, and settles them. Or else it declines, and changes nothing."""


def shared_out_loops(op: StructuredOp) -> list[int]:
    """The loops that several workers can share."""
    return [loop for loop in independent_loops(op) if op.static_extents[loop] != 1]


def only_reader(op: StructuredOp) -> StructuredOp | None:
    """The op that can compute this one again for each of its tiles."""
    if not op.is_elementwise or len(op.results) != 1 or not op.result.has_one_use:
        return None
    (user,) = op.result.users
    is_reader = isinstance(user, StructuredOp) and op.result in user.inputs and user.parent is op.parent
    return user if isinstance(user, StructuredOp) and is_reader and is_tileable(user) else None


def _only_feeds_tiles(op: StructuredOp) -> bool:
    return isinstance(op, FillOp) and all(map(is_tileable, op.result.users))


def _needs_sharing(op: StructuredOp) -> bool:
    producers = filter(None, (value.defined_by(StructuredOp) for value in op.inputs))
    return only_reader(op) is None or any(producer.reduction_loops for producer in producers)
