"""Decides where each instruction goes.

A pure instruction is written once, and not before something needs it. LLVM's scheduler stays close to the order that it
is given, and computing every row of a tile one op at a time would keep more values alive than there are registers.
Index and address arithmetic moves out of the loops that it doesn't depend on, since LLVM's code generator leaves it in
a loop where registers are scarce. Every pure instruction is safe to run early.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tensorc.backend.llvm.operands import INT64, VOID, LLVMType, Operand

_VALUE = re.compile(r"%v\d+")


class Stream:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._count = 0
        self._available: dict[str, Operand] = {}
        """The pure instructions that dominate this point, by their text, oldest first."""
        self._waiting: dict[str, tuple[int, str]] = {}
        """The pure instructions of this block that are not written yet, by their results: their age and text."""
        self._read_group: object = None
        self._preheaders: list[list[str]] = []
        """For each loop around this point, outermost first, the lines of the block that jumps into it."""
        self._depths: dict[str, int] = {}
        """The number of loops around the definition of each value."""
        self._types: dict[str, LLVMType] = {}
        self._hoists_all = False

    def fresh(self, type: LLVMType) -> Operand:
        self._count += 1
        name = f"%v{self._count}"
        self._depths[name] = len(self._preheaders)
        self._types[name] = type
        return Operand(type, name)

    def pure(self, type: LLVMType, text: str) -> Operand:
        known = self._available.get(text)
        if known is None:
            known = self._available[text] = self.fresh(type)
            may_hoist = self._hoists_all or type == INT64 or (type.is_pointer and not type.lanes)
            if not (may_hoist and self._hoist(known.text, text)):
                self._waiting[known.text] = self._count, text
        return known

    def _hoist(self, name: str, text: str) -> bool:
        depth = max((self._depths[operand] for operand in _VALUE.findall(text)), default=0)
        if depth >= len(self._preheaders):
            return False
        self._depths[name] = depth
        self._preheaders[depth].insert(-1, f"  {name} = {text}")
        return True

    @contextmanager
    def hoisting(self) -> Iterator[None]:
        """Holds pure instructions that leave the loops which they don't depend on, whatever their types."""
        self._hoists_all = True
        yield
        self._hoists_all = False

    @contextmanager
    def inside_loop(self, carried: Iterable[Operand]) -> Iterator[None]:
        """Holds a loop that the block which has just ended jumps into."""
        self._preheaders.append(self.lines)
        self._depths.update({value.text: len(self._preheaders) for value in carried})
        yield
        self._preheaders.pop()

    def emit(self, type: LLVMType, text: str) -> Operand:
        """An instruction that touches memory or has another effect."""
        result = self.fresh(type)
        self.write(text if type == VOID else f"{result.text} = {text}")
        return result

    def write(self, line: str) -> None:
        self.compute(_VALUE.findall(line))
        self.lines.append(f"  {line}")

    def compute(self, names: Iterable[str]) -> None:
        """Writes the waiting instructions that these values depend on, oldest first."""
        needed, pending = [], list(names)
        while pending:
            name = pending.pop()
            if name in self._waiting:
                age, text = self._waiting.pop(name)
                needed.append((age, f"  {name} = {text}"))
                pending += _VALUE.findall(text)
        self.lines += (line for _, line in sorted(needed))

    def read(self, type: LLVMType, text: str) -> Operand:
        """A load. Nothing waits past one, or the loads of unrolled code would all come before their users."""
        self._compute_all()
        return self.emit(type, text)

    def separate_reads(self, group: object) -> None:
        """Keeps LLVM from merging the loads that follow with those of another group in this block."""
        if self._read_group not in (None, group):
            self.read(VOID, 'call void asm sideeffect "", "~{memory}"()')
        self._read_group = group

    def _compute_all(self) -> None:
        self.lines += (f"  {name} = {text}" for name, (_, text) in self._waiting.items())
        self._waiting.clear()

    def end_block(self, terminator: str) -> None:
        self._read_group = None
        self._compute_all()
        self.lines.append(f"  {terminator}")

    def forget_values(self) -> None:
        """For a block that no instruction so far is sure to dominate."""
        self._available.clear()

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Holds code that may not run, so that nothing after it reuses its values."""
        count = len(self._available)
        yield
        while len(self._available) > count:
            self._available.popitem()
