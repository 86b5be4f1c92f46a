"""Ids, barriers and shuffles."""

from __future__ import annotations

from functools import partial

from tensorc.backend.cpu.lanes import Vector
from tensorc.backend.llvm.operands import INT32, VOID, Operand, constant, index, zero
from tensorc.backend.nvidia.builder import KernelBuilder
from tensorc.backend.nvidia.frame import ALL_LANES, KernelFrame, Meeting, translates_in_kernel
from tensorc.dialects.gpu import barriers, collectives, ids
from tensorc.dialects.nvgpu.copies import NativeBarrierOp
from tensorc.ir.operation import Op
from tensorc.target.gpu import WARP

_REGISTERS: dict[type[Op], str] = {
    ids.ThreadIdOp: "tid",
    ids.BlockDimOp: "ntid",
    ids.BlockIdOp: "ctaid",
    ids.GridDimOp: "nctaid",
}
_MODES = {"xor": ("bfly", "xor"), "down": ("down", "add"), "up": ("up", "sub"), "idx": ("idx", None)}
"""PTX's name, and what makes the source lane of the thread's own and the offset."""


@translates_in_kernel(*_REGISTERS)
def _register(frame: KernelFrame, op: ids.AxisQueryOp) -> Operand:
    return frame.launch_register(_REGISTERS[type(op)], op.dimension)


@translates_in_kernel(ids.GlobalIdOp)
def _global_id(frame: KernelFrame, op: ids.GlobalIdOp) -> Operand:
    block, size, thread = (frame.launch_register(name, op.dimension) for name in ("ctaid", "ntid", "tid"))
    return frame.b.add(frame.b.multiply(block, size), thread)


@translates_in_kernel(ids.LaneIdOp, ids.SubgroupIdOp, ids.NumSubgroupsOp, ids.SubgroupSizeOp)
def _place_among_warps(frame: KernelFrame, op: ids.QueryOp) -> Operand:
    b, thread, sizes = frame.b, index(0), [frame.launch_register("ntid", axis) for axis in range(3)]
    if isinstance(op, ids.SubgroupSizeOp):
        return index(WARP)
    if isinstance(op, ids.NumSubgroupsOp):
        return b.binary("udiv", b.add(b.product(sizes), WARP - 1), WARP)
    for axis in reversed(range(3)):
        thread = b.add(b.multiply(thread, sizes[axis]), frame.launch_register("tid", axis))
    return b.binary("urem" if isinstance(op, ids.LaneIdOp) else "udiv", thread, WARP)


@translates_in_kernel(barriers.BarrierOp, NativeBarrierOp)
def _barrier(frame: KernelFrame, op: barriers.BarrierOp) -> None:
    if op.named or op.scope == "cluster":
        raise op.error("is named or spans a cluster, but the back end takes only those of a warp or a block")
    if op.scope == "subgroup":
        frame.b.nvvm("bar.warp.sync", VOID, ALL_LANES)
    else:
        frame.b.barrier()


@translates_in_kernel(collectives.ShuffleOp, meets=Meeting.WARP)
def _shuffle(frame: KernelFrame, op: collectives.ShuffleOp) -> None:
    b, (offset, width), (mode, combine) = frame.b, frame.operands([op.offset, op.width]), _MODES[op.mode]
    members = b.binary("lshr", ALL_LANES, b.subtract(constant(INT32, WARP), width))
    # The last operand is the lowest lane that a shuffle up may read, and otherwise the highest.
    limit = zero(INT32) if op.mode == "up" else b.subtract(width, 1)
    move, value = partial(_shuffled, b, mode, members, offset, limit), frame.values[op.value]
    frame.values[op.output] = (
        Vector(value.layout, list(map(move, value.segments)))
        if isinstance(value, Vector)
        else move(frame.operand(op.value))
    )
    if op.is_valid.is_used:
        lane = b.resize(b.special_register("laneid", WARP), 32, is_signed=False)
        frame.values[op.is_valid] = b.compare("ult", b.binary(combine, lane, offset) if combine else offset, width)


def _shuffled(
    b: KernelBuilder, mode: str, members: Operand, offset: Operand, limit: Operand, value: Operand
) -> Operand:
    """A shuffle moves 32 bits."""
    move, type = partial(_shuffled, b, mode, members, offset, limit), value.type
    if type.lanes:
        for lane in range(type.lanes):
            value = b.insert_lane(value, move(b.extract_lane(value, lane)), lane)
        return value
    bits = b.cast("bitcast", value, f"i{type.width}")
    moved = zero(bits.type)
    for shift in range(0, type.width, 32):
        word = b.resize(b.binary("lshr", bits, shift), 32, is_signed=False)
        word = b.nvvm(f"shfl.sync.{mode}.i32", INT32, members, word, offset, limit)
        moved = b.binary("or", moved, b.binary("shl", b.resize(word, type.width, is_signed=False), shift))
    return b.cast("bitcast", moved, type.element)
