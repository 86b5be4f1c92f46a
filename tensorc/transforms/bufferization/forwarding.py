"""Passes vectors from writes of a memref to its reads, and erases the writes that nothing reads."""

from __future__ import annotations

from collections.abc import Hashable

from tensorc.dialects import arith, memref, vector
from tensorc.ir.operation import Block, Effect, Op, Value
from tensorc.ir.types import MemRefType
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.buffers import allocation_of
from tensorc.transforms.gpu.accesses import may_alias

_WRITERS = (memref.StoreOp, memref.DeallocOp, vector.StoreOp, vector.TransferWriteOp)


def _place(op: vector.TransferOp) -> Hashable:
    return op.base, tuple(map(arith.as_size, op.indices)), op.permutation_map, op.vector_type


def forward_transfers(root: Op) -> None:
    for block in [block for op in root.walk() for region in op.regions for block in region.blocks]:
        _forward_in(block)


def _forward_in(block: Block) -> None:
    held: dict[Hashable, vector.TransferWriteOp] = {}
    unread: set[Op] = set()
    for op in block:
        if not (isinstance(op, vector.TransferOp) and isinstance(op.base.type, MemRefType)):
            if op.effects() is not Effect.NONE:
                unread.clear()
            if op.effects() is Effect.WRITE:
                held.clear()
            continue
        is_whole = op.is_in_bounds and op.mask is None
        last = held.get(_place(op)) if is_whole else None
        if isinstance(op, vector.TransferWriteOp):
            root = allocation_of(op.base)
            held = {place: each for place, each in held.items() if not may_alias(allocation_of(each.base), root)}
            if last and last in unread:
                last.erase()
            if is_whole:
                held[_place(op)] = op
                unread.add(op)
        elif last:
            Rewriter().replace(op, last.vector)
        else:
            unread.clear()


def _only_writers(buffer: Value) -> list[Op] | None:
    """The ops that name the buffer, each after its own users, if none reads it."""
    found: list[Op] = []
    for user in buffer.users:
        if isinstance(user, memref.SubViewOp) and (inner := _only_writers(user.output)) is not None:
            found += inner
        elif not isinstance(user, _WRITERS) or (isinstance(user, memref.StoreOp) and user.value is buffer):
            return None
        found.append(user)
    return found


def erase_unread_buffers(root: Op) -> None:
    for alloc in root.find(memref.AllocLike):
        if (writers := _only_writers(alloc.output)) is not None:
            for op in (*writers, alloc):
                op.erase()
