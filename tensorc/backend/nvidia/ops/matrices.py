"""The tensor cores' product, and the load of its fragments. Each row of such an operand is one register."""

from __future__ import annotations

from tensorc.backend.cpu.lanes import Vector
from tensorc.backend.cpu.values import register_type
from tensorc.backend.llvm.operands import INT32, LLVMType, Operand, structure, zero
from tensorc.backend.nvidia.builder import SHARED, KernelBuilder
from tensorc.backend.nvidia.frame import KernelFrame, Meeting, translates_in_kernel
from tensorc.dialects.nvgpu.warp import LdMatrixOp, MmaSyncOp

_HALVES = LLVMType("half", 2)

_PRODUCTS = {
    **{(16, 8, depth, "f16", total): f"{total}.{total}" for depth in (8, 16) for total in ("f16", "f32")},
    **{(16, 8, depth, "bf16", "f32"): "bf16" for depth in (8, 16)},
    **{(16, 8, depth, "f32", "f32"): "tf32" for depth in (4, 8)},
    **{(rows, 8, depth, "i8", "i32"): "satfinite.s8" for rows, depth in ((8, 16), (16, 16), (16, 32))},
}
"""The end of the intrinsic's name for each shape, type of factors and type of sums that sm_80 has."""


def _as(b: KernelBuilder, value: Operand, type: LLVMType) -> Operand:
    return value if value.type == type else b.pure(type, f"bitcast {value} to {type}")


@translates_in_kernel(MmaSyncOp, meets=Meeting.WARP)
def _product(frame: KernelFrame, op: MmaSyncOp) -> Vector:
    b, (rows, columns, depth), totals = frame.b, op.shape, frame.vector(op.accumulator)
    factor, total = str(op.lhs.type.element), str(op.output.type.element)
    variant = _PRODUCTS.get((rows, columns, depth, factor, total))
    if variant is None or (factor == "f32" and not op.uses_tf32):
        raise op.error(f"is {list(op.shape)} on {factor} and {total}, for which the back end has no instruction")
    register = _HALVES if factor == "f16" else INT32
    factors = [_as(b, row, register) for value in (op.lhs, op.rhs) for row in frame.vector(value).segments]
    if total == "f16":
        sums = [_as(b, row, _HALVES) for row in totals.segments]
    else:
        sums = [b.extract_lane(row, lane) for row in totals.segments for lane in range(2)]
    name = f"mma.m{rows}n{columns}k{depth}.row.col.{variant}"
    returned = b.nvvm(name, structure(value.type for value in sums), *factors, *sums)
    sums, row = (
        [b.member(returned, position, value.type) for position, value in enumerate(sums)],
        totals.segments[0].type,
    )
    if total == "f16":
        return Vector(totals.layout, [_as(b, pair, row) for pair in sums])
    pairs = zip(sums[::2], sums[1::2], strict=True)
    return Vector(totals.layout, [b.insert_lane(b.insert_lane(zero(row), x, 0), y, 1) for x, y in pairs])


@translates_in_kernel(LdMatrixOp, meets=Meeting.WARP)
def _load_fragments(frame: KernelFrame, op: LdMatrixOp) -> Vector:
    b, type, count = frame.b, op.output.type, op.tile_count
    if type.width < 8:
        raise op.error(f"loads {type.element}, but the back end stores no element in less than a byte")
    address = b.in_space(frame.view(op.source).address(b, frame.operands(op.indices)), SHARED)
    name = f"ldmatrix.sync.aligned.m8n8.x{count}{'.trans' * op.transposes}.b16.p3"
    returned = b.nvvm(name, INT32 if count == 1 else structure([INT32] * count), address)
    words = [returned] if count == 1 else [b.member(returned, position, INT32) for position in range(count)]
    row = register_type(type.element).with_lanes(type.shape[-1])
    return Vector(frame.layout(type.shape), [_as(b, word, row) for word in words])
