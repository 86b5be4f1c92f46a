"""Starts copies to shared memory that follow one another together, and waits for them once."""

from __future__ import annotations

from tensorc.analysis.integers.queries import known_factor
from tensorc.dialects import vector
from tensorc.dialects.affine import IndexAlgebra
from tensorc.dialects.gpu.attributes import address_space
from tensorc.dialects.nvgpu.copies import TOKEN, AsyncCopyOp, AsyncWaitOp, CreateGroupOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, MemRefType
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import ACCESS_BYTES
from tensorc.transforms.bufferization.buffers import allocation_of
from tensorc.transforms.gpu.accesses import may_alias

Read = vector.TransferReadOp | vector.LoadOp
Write = vector.TransferWriteOp | vector.StoreOp


def _is_aligned_run(op: Read | Write) -> bool:
    """A buffer is taken to start at an aligned address."""
    type, lanes = op.base.type, op.vector_type.count
    if not isinstance(type, MemRefType) or op.vector_type.rank != 1 or type.element is not op.vector_type.element:
        return False
    if isinstance(op, vector.TransferOp) and (
        op.mask or not op.is_in_bounds or op.permutation_map.positions != (type.rank - 1,)
    ):
        return False
    if not type.rank or type.mapping or type.strides[-1] != 1:
        return False
    steps = [type.offset, *type.strides[:-1], known_factor(op.indices[-1])]
    return lanes == 1 or all(step != DYNAMIC and step % lanes == 0 for step in steps)


def _reads_only_global(op: Op) -> bool:
    return op.is_pure or (isinstance(op, Read) and address_space(op.base.type) in (None, "global"))


def _source_of(write: Write, started: set[Value]) -> Read | Declined:
    read, type = write.operands[0].defining_op, write.vector_type
    if not isinstance(read, Read) or read.output not in started:
        return Declined("the vector was not read from global memory since that may last have changed")
    if type.width % 8 or type.count * type.element_bytes not in (4, 8, ACCESS_BYTES):
        return Declined("it doesn't move 4, 8 or 16 bytes")
    if not (_is_aligned_run(read) and _is_aligned_run(write)):
        return Declined("the elements are not known to be contiguous and aligned")
    return read


def _may_overlap(write: Write, copy: AsyncCopyOp) -> bool:
    if write.base is not copy.dest:
        return may_alias(allocation_of(write.base), allocation_of(copy.dest))
    algebra = IndexAlgebra()
    gaps = [algebra.of(own) - algebra.of(other) for own, other in zip(write.indices, copy.dest_indices, strict=True)]
    is_beside = gaps[-1].is_constant and not -write.vector_type.count < gaps[-1].constant < copy.count
    return not is_beside and not any(gap.is_constant and gap.constant for gap in gaps[:-1])


def create_async_groups(root: Op, *, bypasses_l1: bool) -> None:
    for block in (block for op in root.walk() for region in op.regions for block in region.blocks):
        group, started = list[AsyncCopyOp](), set[Value]()
        for op in block:
            if isinstance(op, Write) and address_space(op.base.type) == "workgroup":
                read = _source_of(op, started)
                if isinstance(read, Declined) or any(_may_overlap(op, copy) for copy in group):
                    _wait_for(group)
                if isinstance(read, Declined):
                    report_decline(op, "create_async_groups", read.reason, outcome="made asynchronous")
                else:
                    group.append(_start(read, op, bypasses_l1))
            elif not _reads_only_global(op):
                _wait_for(group)
                started.clear()
            elif isinstance(op, Read):
                started.add(op.output)
        _wait_for(group)


def _start(read: Read, write: Write, bypasses_l1: bool) -> AsyncCopyOp:
    b, type = Rewriter().before(write), write.vector_type
    bypasses_l1 &= type.count * type.element_bytes == ACCESS_BYTES
    operands = [write.base, write.indices, read.base, read.indices, None]
    copy = b.insert(AsyncCopyOp(operands, [TOKEN], count=type.count, bypasses_l1=bypasses_l1))
    b.erase(write)
    b.erase_if_dead(read)
    return copy


def _wait_for(group: list[AsyncCopyOp]) -> None:
    if group:
        b = Rewriter().after(group[-1])
        b.insert(AsyncWaitOp([b.emit(CreateGroupOp([[copy.token for copy in group]], [TOKEN]))]))
        group.clear()
