"""Copies to shared memory that go on while the thread does. Their tokens only order the ops, and hold nothing."""

from __future__ import annotations

from tensorc.backend.llvm.operands import INT32, VOID, Operand, constant, index
from tensorc.backend.nvidia.builder import GLOBAL, SHARED
from tensorc.backend.nvidia.frame import KernelFrame, translates_in_kernel
from tensorc.dialects.nvgpu.copies import AsyncCopyOp, AsyncWaitOp, CreateGroupOp


@translates_in_kernel(AsyncCopyOp)
def _start_copy(frame: KernelFrame, op: AsyncCopyOp) -> Operand:
    b, type = frame.b, op.source.type
    if type.width < 8:
        raise op.error(f"copies {type.element}, but the back end stores no element in less than a byte")
    places = ((op.dest, op.dest_indices, SHARED), (op.source, op.source_indices, GLOBAL))
    arguments = [b.in_space(frame.view(base).address(b, frame.operands(at)), space) for base, at, space in places]
    name = f"cp.async.{'cg' if op.bypasses_l1 else 'ca'}.shared.global.{op.count * type.element_bytes}"
    if op.source_count is not None:
        read = b.multiply(frame.operand(op.source_count), type.element_bytes)
        name, arguments = f"{name}.s", [*arguments, b.resize(read, 32, is_signed=False)]
    b.nvvm(name, VOID, *arguments)
    return index(0)


@translates_in_kernel(CreateGroupOp)
def _commit(frame: KernelFrame, op: CreateGroupOp) -> Operand:
    frame.b.nvvm("cp.async.commit.group", VOID)
    return index(0)


@translates_in_kernel(AsyncWaitOp)
def _wait(frame: KernelFrame, op: AsyncWaitOp) -> None:
    frame.b.nvvm("cp.async.wait.group", VOID, constant(INT32, op.pending or 0))
