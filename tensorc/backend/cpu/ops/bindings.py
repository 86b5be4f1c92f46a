"""The buffers, push constants and counts of workgroups that a dispatch function gets from its caller."""

from __future__ import annotations

from tensorc.backend.cpu import abi
from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.ops.buffers import spanned_bytes
from tensorc.backend.cpu.values import View, register_type
from tensorc.backend.llvm.operands import INT32, INT64, POINTER, LLVMType, Operand
from tensorc.dialects.func import FuncOp
from tensorc.dialects.iree import interface
from tensorc.dialects.memref import memref_type
from tensorc.ir.types import is_float, is_integer


@translates(interface.SubspanOp)
def _subspan(frame: Frame, op: interface.SubspanOp) -> View:
    b, type = frame.b, memref_type(op.output)
    position = frame.unit.bindings.setdefault(op.slot, len(frame.unit.bindings))
    binding = b.advance(frame.call_table(abi.CALL_BINDINGS), abi.BINDING, position)
    memory = b.load_unchanging(POINTER, b.field(binding, abi.BINDING, 0))
    available = b.load_unchanging(INT64, b.field(binding, abi.BINDING, 1))
    offset = frame.operand(op.byte_offset or 0)
    pointer = b.advance(memory, LLVMType("i8"), offset)
    view = View.contiguous(b, type.element, pointer, frame.operands(op.sizes)).as_type(b, type)
    needed = b.intrinsic("uadd.sat", spanned_bytes(b, view), offset)
    failure = abi.Failure(op.location, f"'{op.name}' op needs {{bytes}}", reports_bytes=True, binding=op.slot)
    frame.require(b.compare("ule", needed, available), failure, needed)
    return view._replace(base=memory)


@translates(interface.ConstantLoadOp)
def _push_constant(frame: Frame, op: interface.ConstantLoadOp) -> Operand:
    b, type = frame.b, op.output.type
    if type.element is not type or not (is_integer(type) or is_float(type)):
        raise op.error(f"gives {type}, but a push constant is an integer or a float")
    word = b.load_unchanging(INT32, b.advance(frame.call_table(abi.CALL_CONSTANTS), INT32, op.ordinal), alignment=4)
    return b.cast("bitcast", b.resize(word, type.width, is_signed=False), register_type(type).element)


@translates(interface.WorkgroupCountOp)
def _workgroup_count(frame: Frame, op: interface.WorkgroupCountOp) -> Operand:
    function = op.enclosing(FuncOp)
    if function is None or not function.is_public:
        raise op.error("is in a private function, but only a public one has a caller that sizes the grid")
    b = frame.b
    count = b.load_unchanging(INT32, b.advance(frame.call_table(abi.CALL_WORKGROUPS), INT32, op.dimension), alignment=4)
    return b.resize(count, 64, is_signed=False)
