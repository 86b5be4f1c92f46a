"""Finds the ops that can run inside the same parallel loops, each on its own tile of the others' results."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tensorc.analysis.structured import independent_loops, only_asserts
from tensorc.dialects.iree.dispatch_tensor import DispatchStoreOp, StoreToBufferOp
from tensorc.dialects.iree.gpu_config import ON_BUFFERS
from tensorc.dialects.iree.lowering_config import gpu_config
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Effect, Op, Value
from tensorc.transforms.tiling.tiles import can_tile_inits, has_work

SharedLoops = tuple[int, ...]
"""For each shared loop, the loop of one op that it is."""

MayJoin = Callable[[StructuredOp, StructuredOp], bool]
"""Whether an edge from a producer to a consumer may bring one of them into the group."""


def waits_for_buffers(op: Op) -> bool:
    """Whether the op belongs to a product that `tile-products` tiles."""
    return bool(op.attributes) and ON_BUFFERS in gpu_config(op).entries


def is_tileable(op: Op | None) -> bool:
    """Tiling moves ops and reorders their points, so neither the operands nor the body may use memory."""
    return isinstance(op, StructuredOp) and only_asserts(op) and has_work(op) and not waits_for_buffers(op)


def loop_across(source: AffineMap, loop: int, target: AffineMap) -> int | None:
    """The loop of `target` that indexes the axis which `loop` indexes in `source`, where neither indexes another."""
    if loop not in source.positions:
        return None
    other = target.positions[source.positions.index(loop)]
    uses = (sum(each in result.dims for result in map.results) for map, each in ((source, loop), (target, other)))
    return other if other is not None and tuple(uses) == (1, 1) else None


def edges_between(producer: StructuredOp, consumer: StructuredOp) -> Iterator[tuple[AffineMap, AffineMap]]:
    """For each use of one op's result by the other, the map that writes it and the map that reads it."""
    for value, map in zip(consumer.operands, consumer.indexing_maps, strict=True):
        if value.defining_op is producer:
            yield producer.init_maps[value.index], map


def loop_in_consumer(producer: StructuredOp, loop: int, consumer: StructuredOp) -> int | None:
    """The consumer's loop that can be one with a loop of the producer."""
    found = {loop_across(written, loop, read) for written, read in edges_between(producer, consumer)}
    only = found.pop() if len(found) == 1 else None
    return only if only in independent_loops(consumer) else None


def _loop_in_producer(producer: StructuredOp, consumer: StructuredOp, loop: int) -> int | None:
    found = {loop_across(read, loop, written) for written, read in edges_between(producer, consumer)}
    only = found.pop() if len(found) == 1 else None
    return only if only in independent_loops(producer) else None


@dataclass
class LoopGroup:
    members: dict[StructuredOp, SharedLoops]
    """In the order of the block."""
    delayed: list[Op]
    """The other ops that stand among the members, and must follow them once they are in one loop."""

    @property
    def last(self) -> StructuredOp:
        return next(reversed(self.members))

    def escaping_results(self) -> list[Value]:
        return [r for op in self.members for r in op.results if any(user not in self.members for user in r.users)]


def find_loop_group(
    anchor: StructuredOp, loops: Sequence[int], may_join: MayJoin, steps: Sequence[int] = ()
) -> LoopGroup:
    """The ops around `anchor` that share these loops of it, and that can be brought together and tiled by `steps`."""
    excluded: set[Op] = set()
    while True:
        members = _connect(anchor, tuple(loops), may_join, excluded)
        ordered = sorted(members, key=lambda op: op.order)
        delayed, blocked = schedule(ordered)
        if blocked is None:
            others = (op for op in ordered if op is not anchor)
            blocked = next((op for op in others if not all(map(partial(can_tile_inits, op), members[op], steps))), None)
        if blocked is None:
            return LoopGroup({op: members[op] for op in ordered}, delayed)
        excluded.add(ordered[0] if blocked is anchor else blocked)


def _connect(
    anchor: StructuredOp, loops: SharedLoops, may_join: MayJoin, excluded: set[Op]
) -> dict[StructuredOp, SharedLoops]:
    members, pending = {anchor: loops}, [anchor]
    while pending:
        member = pending.pop()
        consumers = [user for result in member.results for user in result.users]
        for other in (*consumers, *(value.defining_op for value in member.operands)):
            if (
                not isinstance(other, StructuredOp)
                or isinstance(other, FillOp)
                or other in members
                or other in excluded
            ):
                continue
            edge = (member, other) if other in consumers else (other, member)
            if other.parent is anchor.parent and is_tileable(other) and may_join(*edge):
                shared = _agreed_loops(other, members)
                if shared is not None:
                    members[other] = shared
                    pending.append(other)
    return members


def _agreed_loops(op: StructuredOp, members: dict[StructuredOp, SharedLoops]) -> SharedLoops | None:
    """The loops of `op` that are the shared ones, if every edge to a member says the same."""
    opinions: set[tuple[int | None, ...]] = set()
    for producer in {value.defining_op for value in op.operands}:
        if isinstance(producer, StructuredOp) and producer in members:
            opinions.add(tuple(loop_in_consumer(producer, loop, op) for loop in members[producer]))
    for consumer in {user for result in op.results for user in result.users}:
        if isinstance(consumer, StructuredOp) and consumer in members:
            opinions.add(tuple(_loop_in_producer(op, consumer, loop) for loop in members[consumer]))
    if len(opinions) != 1:
        return None
    (opinion,) = opinions
    return None if None in opinion else tuple(loop for loop in opinion if loop is not None)


def schedule(members: Sequence[Op]) -> tuple[list[Op], Op | None]:
    """The ops to move below the members, or else the first member that can't join those before it."""
    delayed: list[Op] = []
    from_members: set[Value] = set()
    from_delayed: set[Value] = set()
    delays_store = delays_failure = False
    op: Op | None = members[0]
    while op is not None:
        captured = op.captured_values()
        if op in members:
            # A body that reads a member's result by position needs all of it, not a tile.
            if (
                delays_failure
                or from_delayed.intersection((*op.operands, *captured))
                or from_members.intersection(captured)
            ):
                return delayed, op
            if op is members[-1]:
                break
            from_members.update(op.results)
        elif any(value in from_members or value in from_delayed for value in (*op.operands, *captured)) or (
            delays_store and op.effects() is not Effect.NONE
        ):
            delayed.append(op)
            from_delayed.update(op.results)
            is_store = isinstance(op, (DispatchStoreOp, StoreToBufferOp))
            delays_store |= is_store
            # Whatever follows an assertion may rely on it.
            delays_failure |= not is_store and op.effects() is Effect.WRITE
        op = op.next
    return delayed, None
