"""Finds what keeps a producer from being tiled together with its consumer, for the errors of the size guards."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from tensorc.dialects import linalg, memref, scf, tensor, vector
from tensorc.dialects.shaped import ReshapeLike, SliceLike
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType, VectorType
from tensorc.transforms.bufferization.buffers import accessors, allocation_of

_Slicing = tensor.ExtractSliceOp | memref.SubViewOp
_COMPUTING_DIALECTS = ("linalg.", "iree_linalg_ext.", "tm_tensor.")


class Cause(NamedTuple):
    op: Op
    message: str


class Chain(NamedTuple):
    producer: Op
    barrier: Op
    consumer: Op


def barrier_kind(op: Op) -> str | None:
    """What `op` is, if a tile can't be traced through it."""
    if isinstance(op, (ReshapeLike, tensor.ReshapeOp)):
        return "reshape"
    if isinstance(op, _Slicing) and op.drops_axes:
        return "rank-reducing slice"
    return "insert slice" if isinstance(op, tensor.InsertSliceOp) else None


def unfusable_chains(function: Op) -> Iterator[Chain]:
    """Each barrier that directly follows a computation on tensors, and whose result another one reads."""
    for op in function.walk():
        producer = op.operands[0].defining_op if barrier_kind(op) else None
        while isinstance(producer, (tensor.CastOp, tensor.ExtractSliceOp)) and not barrier_kind(producer):
            producer = producer.source.defining_op
        if producer and _computes(producer) and (consumer := _consumer_of(op.result)):
            yield Chain(producer, op, consumer)


def cause_of_size(value: Value) -> Cause | None:
    """Why a vector, tensor or buffer exists whole: the first barrier or tiled reader that its elements go to."""
    pending, seen = deque([(value, value.defining_op)]), {value}
    while pending:
        value, producer = pending.popleft()
        if isinstance(value.type, MemRefType):
            producer = _writer_of(allocation_of(value)) or producer
        for user, position in value.uses:
            if cause := _cause_at(user, position, producer):
                return cause
            for successor in _successors(user, position):
                if successor not in seen:
                    seen.add(successor)
                    pending.append(
                        (successor, user if _computes(user) or isinstance(user, vector.TransferWriteOp) else producer)
                    )
    return None


def _cause_at(user: Op, position: int, producer: Op | None) -> Cause | None:
    if position != 0 or producer is None:
        return None
    if (kind := barrier_kind(user)) and (consumer := _consumer_of(user.result)):
        return Cause(user, f"this {kind} keeps '{producer.name}' from being tiled with '{consumer.name}'")
    loop = next((op for op in user.ancestors() if isinstance(op, (scf.ForOp, scf.ForallOp))), None)
    if isinstance(user, _Slicing | vector.TransferReadOp) and loop and not loop.contains(producer):
        line, tile = loop.location.line, user.result.type
        message = f"this '{producer.name}' is not fused into the loop on line {line}, which reads it as {tile}"
        return Cause(producer, message)
    return None


def _successors(user: Op, position: int) -> list[Value]:
    """The values in which the elements of that operand go on at their full size."""
    if isinstance(user, vector.TransferWriteOp):
        return user.results or [allocation_of(user.base)]
    if isinstance(user.operands[position].type, VectorType):
        return [result for result in user.results if result.type.count == user.operands[position].type.count]
    if isinstance(user, (tensor.CastOp, memref.CastOp, memref.ViewOp)):
        return user.results
    return [result for result in user.results if user.tied_operand(result) == position]


def _consumer_of(value: Value) -> Op | None:
    pending = [value]
    while pending:
        for user in pending.pop().users:
            if _computes(user) or isinstance(user, vector.TransferReadOp):
                return user
            if isinstance(user, (SliceLike, ReshapeLike, tensor.ReshapeOp, tensor.CastOp, memref.CastOp)):
                pending += user.results
    return None


def _computes(op: Op) -> bool:
    return op.name.startswith(_COMPUTING_DIALECTS) and not isinstance(op, linalg.FillOp)


def _writer_of(buffer: Value) -> Op | None:
    for op in accessors(buffer):
        is_init = isinstance(op, linalg.StructuredOp) and buffer in map(allocation_of, op.inits)
        if (is_init and _computes(op)) or isinstance(op, vector.TransferWriteOp):
            return op
    return None
