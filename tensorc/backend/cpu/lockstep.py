"""Keeps the chains of a long polynomial interleaved, a few vectors at a time.

Where registers are scarce, as in a product's epilogue, LLVM finishes one vector's chain before it starts the next. A
core that another thread shares looks too few instructions ahead to overlap them, and waits out each one's latency.
"""

from __future__ import annotations

from tensorc.backend.cpu.lanes import Lane, Vector, collect
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import Operand, listed, structure

_REGISTER_BITS = 512
_ABREAST = 6
"""In registers. Measured on Zen 4: fewer hide too little, and more spill."""


def in_lockstep(b: InstructionBuilder, vector: Vector) -> Vector:
    """The same value, of which no register can be used before its neighbours are computed. It needs AVX-512."""
    type = vector.segments[0].type
    lanes = _REGISTER_BITS // type.width
    parts = type.lanes // lanes
    if len(vector.segments) * parts <= _ABREAST:
        return vector
    runs = [range(start, start + lanes) for start in range(0, type.lanes, lanes)]
    registers = [b.shuffle(segment, segment, run) for segment in vector.segments for run in runs]
    tied = [
        each for start in range(0, len(registers), _ABREAST) for each in _tie(b, registers[start : start + _ABREAST])
    ]
    places = [Lane(register, lane) for register in tied for lane in range(lanes)]
    starts = range(0, len(places), type.lanes)
    return Vector(vector.layout, [collect(b, places[start : start + type.lanes], type.lanes) for start in starts])


def _tie(b: InstructionBuilder, registers: list[Operand]) -> list[Operand]:
    """No instruction: assembly that is empty, but takes and gives them all."""
    if len(registers) == 1:
        return registers
    type = structure(register.type for register in registers)
    constraints = ",".join(["=v"] * len(registers) + [str(number) for number in range(len(registers))])
    results = b.pure(type, f'call {type} asm "", "{constraints}"({listed(registers)}) memory(none)')
    return [b.member(results, number, register.type) for number, register in enumerate(registers)]
