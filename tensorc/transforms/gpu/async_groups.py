"""Starts copies to shared memory that follow one another together, and waits for them once."""

from __future__ import annotations

from tensorc.analysis.integers.queries import known_factor
from tensorc.dialects.gpu.attributes import address_space
from tensorc.dialects.memref import memref_type
from tensorc.dialects.nvgpu.copies import AsyncCopyOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.gpu.async_copies import Read, Write, may_overlap, start_copy, wait_for, why_not_one_copy


def _is_aligned(op: Read | Write) -> bool:
    """A buffer is taken to start at an aligned address."""
    type, lanes = memref_type(op.base), op.vector_type.count
    steps = [type.offset, *type.strides[:-1], known_factor(op.indices[-1])]
    return lanes == 1 or all(step != DYNAMIC and step % lanes == 0 for step in steps)


def _reads_only_global(op: Op) -> bool:
    return op.is_pure or (isinstance(op, Read) and address_space(op.base.type) in (None, "global"))


def _source_of(write: Write, started: set[Value]) -> Read | Declined:
    read = write.operands[0].defining_op
    if not isinstance(read, Read) or read.output not in started:
        return Declined("the vector was not read from global memory since that may last have changed")
    return why_not_one_copy(read, write, _is_aligned) or read


def create_async_groups(root: Op, *, bypasses_l1: bool) -> None:
    for block in (block for op in root.walk() for region in op.regions for block in region.blocks):
        group, started = list[AsyncCopyOp](), set[Value]()
        for op in block:
            if isinstance(op, Write) and address_space(op.base.type) == "workgroup":
                read = _source_of(op, started)
                if isinstance(read, Declined) or any(may_overlap(op, copy) for copy in group):
                    _wait_for(group)
                if isinstance(read, Declined):
                    report_decline(op, "create_async_groups", read.reason, outcome="made asynchronous")
                else:
                    group.append(start_copy(read, op, may_bypass_l1=bypasses_l1))
            elif not _reads_only_global(op):
                _wait_for(group)
                started.clear()
            elif isinstance(op, Read):
                started.add(op.output)
        _wait_for(group)


def _wait_for(group: list[AsyncCopyOp]) -> None:
    if group:
        wait_for(Rewriter().after(group[-1]), [copy.token for copy in group])
        group.clear()
