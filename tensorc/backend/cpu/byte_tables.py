"""Gathers from a table of 256 bytes by permuting its four vectors."""

from __future__ import annotations

from tensorc.backend.cpu.lanes import Lane, collect
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import LLVMType, Operand, index
from tensorc.ir.types import I8, Type
from tensorc.target.cpu import CPU
from tensorc.target.gpu import Target

_LANES = 64
_BYTE = LLVMType("i8")


def is_byte_table(cpu: Target, type: Type) -> bool:
    return isinstance(cpu, CPU) and cpu.permutes_bytes and type.element is I8 and type.shape == (4 * _LANES,)


def look_up_bytes(b: InstructionBuilder, table: Operand, offsets: Operand) -> Operand:
    """An instruction picks from two vectors by the low 7 bits of an offset. The top bit chooses between two such."""
    type, count = _BYTE.with_lanes(_LANES), offsets.type.lanes
    quarters = [b.load(type, b.advance(table, _BYTE, index(at * _LANES)), 1) for at in range(4)]
    offsets, found = b.resize(offsets, 8, is_signed=False), list[Lane]()
    for start in range(0, count, _LANES):
        width = min(_LANES, count - start)
        own = range(start, start + width)
        picks = collect(b, [Lane(offsets, lane) for lane in own], _LANES)
        low, high = (
            b.call_pure("llvm.x86.avx512.vpermi2var.qi.512", type, quarters[at], picks, quarters[at + 1])
            for at in (0, 2)
        )
        picked = b.select(b.compare("slt", picks, 0), high, low)
        found += [Lane(picked, lane) for lane in range(width)]
    return collect(b, found, count)
