from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.integers.queries import known_factor
from tensorc.analysis.structured import is_positive_zero
from tensorc.dialects import arith, scf, vector
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import address_space
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.dialects.nvgpu.copies import AsyncCopyOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType
from tensorc.rewrite.observers import count, report_decline
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.buffers import allocation_of
from tensorc.transforms.gpu.accesses import Access, accesses_of, may_alias
from tensorc.transforms.gpu.async_copies import Read, Write, may_overlap, start_copy, wait_for, why_not_one_copy
from tensorc.transforms.gpu.tensor_cores import has_aligned_runs
from tensorc.transforms.gpu.workers import owner_of, worker_of


@dataclass(frozen=True)
class CreateAsyncCopies(Pass, name="create-async-copies", anchor=FuncOp):
    """Makes an `nvgpu.device_async_copy` of each vector that goes straight from global to shared memory.

    It may be read under an `scf.if` that otherwise gives zeros. The thread waits for its copies at the next barrier.
    """

    def run(self, function: FuncOp) -> None:
        rewriter, barriers = Rewriter(), dict[Op, list[Value]]()
        for write in function.find(vector.TransferWriteOp):
            read, condition = _source_of(write.vector)
            if read is None or address_space(write.base.type) != "workgroup":
                continue
            barrier = _why_not_runs(read, write) or _barrier_after(read, write)
            if isinstance(barrier, str):
                report_decline(write, self.name, barrier, outcome="made asynchronous")
                continue
            rewriter.before(write)
            lanes = write.vector_type.count
            present = condition and rewriter.emit(arith.SelectOp(condition, *arith.index_values(rewriter, [lanes, 0])))
            # A tile that is read once would only crowd the L1 cache.
            token = start_copy(read, write, may_bypass_l1=True, present=present).token
            count("asynchronous copies")
            barriers.setdefault(barrier, []).extend([token] * (token.block is barrier.block))
        for barrier, tokens in barriers.items():
            wait_for(rewriter.before(barrier), tokens)


def _source_of(value: Value) -> tuple[vector.TransferReadOp | None, Value | None]:
    """The read that gives the value, and the condition under which it does."""
    choice = value.defined_by(scf.IfOp)
    if choice is None:
        return value.defined_by(vector.TransferReadOp) if value.has_one_use else None, None
    given, other = (region.block.terminator.operands[0] for region in choice.regions)
    read = given.defined_by(vector.TransferReadOp)
    is_alone = (
        len(choice.results) == 1
        and value.has_one_use
        and all(op is read or op.is_pure for op in choice.children() if not op.is_terminator)
    )
    if read is None or not is_alone or any(each.is_defined_inside(choice) for each in (read.base, *read.indices)):
        return None, None
    return (read, choice.condition) if is_positive_zero(other) and choice.contains(read) else (None, None)


def _why_not_runs(read: vector.TransferReadOp, write: vector.TransferWriteOp) -> str | None:
    root = allocation_of(read.base)
    is_local = root.defining_op is not None and owner_of(root.defining_op) is not None
    if not isinstance(read.base.type, MemRefType) or read.base.type.space is not None or is_local:
        return "the source is not in global memory"
    declined = why_not_one_copy(read, write, _is_aligned)
    return declined.reason if declined else None


def _is_aligned(op: Read | Write) -> bool:
    type = op.vector_type
    return has_aligned_runs(op.base, known_factor(op.indices[-1]), type.count * type.element_bytes)


def _barrier_after(read: vector.TransferReadOp, write: vector.TransferWriteOp) -> Op | str:
    """Until the barrier, nothing may change the source or use the destination, but to write other elements of it."""
    source = allocation_of(read.base)
    op: Op | None = write.vector.defining_op
    while op is not None and not isinstance(op, BarrierOp):
        if op.is_terminator:
            op = op.parent_op if isinstance(op.parent_op, scf.IfOp) else None
        elif worker_of(op) or any(_disturbs(access, source, write) for access in accesses_of(op)):
            break
        op = op and op.next
    is_later = isinstance(op, BarrierOp) and (start := op.block.ancestor_of(write)) and start.is_before(op)
    return op if op and is_later else "no barrier follows before the memory is used again"


def _disturbs(access: Access, source: Value, write: vector.TransferWriteOp) -> bool:
    op = access.op
    if isinstance(op, AsyncCopyOp):
        return may_overlap(write, op)
    if access.is_write and may_alias(access.root, source):
        return True
    if isinstance(op, vector.TransferWriteOp):
        return op is not write and may_overlap(write, op)
    return may_alias(access.root, allocation_of(write.base))
