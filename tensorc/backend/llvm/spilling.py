"""Keeps a function's long-lived values in stack slots.

LLVM's liveness analysis and register allocator take time in proportion to the number of values times the number of
blocks that each lives through. A value in a slot lives through none.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tensorc.backend.llvm.operands import LLVMType, Operand

_LONGEST_LIFE = 32
"""In blocks."""
_MOST_PHIS = 32
_VALUE_OR_STRING = re.compile(r'%v\d+|"[^"]*"')
_DEFINITION = re.compile(r"  (%v\d+) = ")


class Phi(NamedTuple):
    result: Operand
    incoming: list[tuple[str, str]]
    """The value that comes along each edge, and the label of the block that it comes from."""


class BasicBlock(NamedTuple):
    label: str
    phis: list[Phi]
    lines: list[str]
    """The last one is the terminator."""


def spill_long_lives(blocks: Sequence[BasicBlock], arguments: Sequence[Operand], types: Mapping[str, LLVMType]) -> None:
    """Changes the blocks. A value that is neither defined in them nor an argument, such as a stack slot, stays."""
    slots = _phis_through_slots(blocks)
    homes = {argument.text: 0 for argument in arguments if argument.text in types}
    for number, block in enumerate(blocks):
        homes |= {phi.result.text: number for phi in block.phis}
        homes |= {found[1]: number for line in block.lines if (found := _DEFINITION.match(line))}
    spilled = {
        name: types[name]
        for number, block in enumerate(blocks)
        for line in block.lines
        for name in _VALUE_OR_STRING.findall(line)
        if number - homes.get(name, number) > _LONGEST_LIFE
    }
    for number, block in enumerate(blocks):
        given = [phi.result for phi in block.phis] if number else arguments
        lines = [_store(value.text, spilled) for value in given if value.text in spilled]
        for line in block.lines:
            lines += _through_slots(line, f"{number}.{len(lines)}", spilled)
        block.lines[:] = lines
    blocks[0].lines[:0] = [*slots, *(f"  {name}.slot = alloca {type}" for name, type in spilled.items())]


def _phis_through_slots(blocks: Sequence[BasicBlock]) -> list[str]:
    """Replaces the phis of each block that has many by a store on each edge and a load, and gives the allocations."""
    slots, by_label = [], {block.label: block for block in blocks}
    for block in (block for block in blocks if len(block.phis) > _MOST_PHIS):
        for result, incoming in block.phis:
            slots.append(f"  {_slot(result)} = alloca {result.type}")
            for value, source in incoming:
                by_label[source].lines.insert(-1, f"  store {result.type} {value}, ptr {_slot(result)}")
        block.lines[:0] = (f"  {result.text} = load {result.type}, ptr {_slot(result)}" for result, _ in block.phis)
        block.phis.clear()
    return slots


def _slot(phi: Operand) -> str:
    return f"%in.{phi.text[1:]}"


def _store(name: str, types: Mapping[str, LLVMType]) -> str:
    return f"  store {types[name]} {name}, ptr {name}.slot"


def _through_slots(line: str, place: str, spilled: Mapping[str, LLVMType]) -> list[str]:
    """The line, after loads of the spilled values that it reads and before a store of the one that it defines."""
    defined = found[1] if (found := _DEFINITION.match(line)) else None
    read = {name: f"{name}.{place}" for name in _VALUE_OR_STRING.findall(line) if name in spilled and name != defined}
    return [
        *(f"  {copy} = load {spilled[name]}, ptr {name}.slot" for name, copy in read.items()),
        _VALUE_OR_STRING.sub(lambda name: read.get(name[0], name[0]), line) if read else line,
        *([_store(defined, spilled)] if defined and defined in spilled else []),
    ]
