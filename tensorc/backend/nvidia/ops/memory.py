"""A kernel's own buffers, and the ops that only the host can do."""

from __future__ import annotations

from tensorc.backend.cpu.values import View, memory_type
from tensorc.backend.nvidia.frame import KernelFrame, translates_in_kernel
from tensorc.dialects import func, memref
from tensorc.dialects.gpu.attributes import address_space
from tensorc.dialects.gpu.kernels import DynamicSharedMemoryOp
from tensorc.dialects.iree import interface
from tensorc.dialects.runner import RunnerPrintOp
from tensorc.ir.operation import Op
from tensorc.ir.types import I8
from tensorc.target.gpu import ACCESS_BYTES


@translates_in_kernel(memref.AllocaOp)
def _local_buffer(frame: KernelFrame, op: memref.AllocaOp) -> View:
    type = op.output.type
    if not type.is_static or address_space(type) == "workgroup":
        raise op.error(f"makes {type} in a kernel; 'place-scratch' and 'launch-kernels' must give it a place")
    pointer = frame.b.stack_slot(memory_type(type.element), max(type.count, 1), ACCESS_BYTES)
    return View.contiguous(frame.b, type.element, pointer, frame.operands(type.shape))


@translates_in_kernel(DynamicSharedMemoryOp)
def _dynamic_shared(frame: KernelFrame, op: DynamicSharedMemoryOp) -> View:
    asked = frame.launch.shared_bytes
    if asked is None or frame.dynamic_shared is None:
        raise op.error("is in a launch with no dynamic_shared_memory_size")
    size = frame.b.resize(frame.operand(asked), 64, is_signed=False)
    return View.contiguous(frame.b, I8, frame.dynamic_shared, [size])


@translates_in_kernel(memref.PrefetchOp)
def _prefetch(frame: KernelFrame, op: memref.PrefetchOp) -> None:
    """Other warps run while one waits for memory."""


@translates_in_kernel(
    *(memref.AllocOp, memref.DeallocOp, memref.CopyOp, memref.GetGlobalOp, func.CallOp, RunnerPrintOp),
    *(interface.SubspanOp, interface.ConstantLoadOp, interface.WorkgroupCountOp),
)
def _refuse(frame: KernelFrame, op: Op) -> None:
    raise op.error("has no translation inside a kernel; the stage 'lower' must replace it, or leave it to the host")
