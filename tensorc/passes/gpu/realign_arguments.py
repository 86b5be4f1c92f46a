from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.alignment import alignment_of, promised_alignment
from tensorc.dialects import func, memref
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.builder import Builder
from tensorc.ir.symbols import symbol_table
from tensorc.ir.types import MemRefType
from tensorc.rewrite.observers import count, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.transforms.bufferization.buffers import allocate_like


@dataclass(frozen=True)
class RealignArguments(Pass, name="realign-arguments", anchor=ModuleOp):
    """Passes a copy of a buffer to a function that was promised more alignment than the buffer is known to have."""

    def run(self, module: ModuleOp) -> None:
        symbols = symbol_table(module)
        for call in module.find(func.CallOp):
            callee = symbols[call.callee]
            assert isinstance(callee, func.FunctionLike)
            for position, value in enumerate(call.arguments):
                if isinstance(value.type, MemRefType) and alignment_of(value) < promised_alignment(callee, position):
                    _pass_copy(call, position, callee.argument_attributes(position).get("bufferization.writable"))


def _pass_copy(call: func.CallOp, position: int, is_writable: object) -> None:
    builder, buffer = Builder().before(call), call.operands[position]
    copy = allocate_like(builder, buffer)
    builder.insert(memref.CopyOp(buffer, copy))
    call.set_operand(position, builder.emit(memref.CastOp(copy, buffer.type)))
    builder.after(call)
    if is_writable is not False:
        builder.insert(memref.CopyOp(copy, buffer))
    builder.insert(memref.DeallocOp(copy))
    report_rewrite(call, "given an aligned copy", f"of its argument {position}")
    count("copies")
