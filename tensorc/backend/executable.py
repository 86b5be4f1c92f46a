"""A compiled program as plain data. Nothing in it refers to the IR, so the IR can be freed."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.backend.abi import Dispatch, Failure, Global
from tensorc.convention.signature import Signature
from tensorc.target.cpu import CPU


@dataclass(frozen=True)
class Executable:
    cpu: CPU
    entries: dict[str, Signature]
    """By the symbol of the entry point."""
    globals: list[Global]
    """In the order of the table of pointers that an entry point takes."""
    failures: list[Failure]
    dispatches: list[Dispatch]

    @property
    def has_state(self) -> bool:
        return not all(entry.is_constant for entry in self.globals)

    def object_code(self) -> bytes:
        """A relocatable object that defines the entry points."""
        raise NotImplementedError


@dataclass(frozen=True)
class LLVMProgram(Executable):
    text: str

    def object_code(self) -> bytes:
        from tensorc.backend.llvm.machine import emit_object

        return emit_object(self.text, self.cpu)


@dataclass(frozen=True)
class NativeProgram(Executable):
    code: bytes
    needs_plain_bools: bool = False
    """Whether the code reads only the lowest bit of a bool's byte, as that of the first saved format does."""
    needs_inputs_apart: bool = False
    """Whether the entry points fail to copy an input that overlaps a written one, as that format's do too."""

    @staticmethod
    def of(program: Executable) -> NativeProgram:
        if isinstance(program, NativeProgram):
            return program
        tables = program.entries, program.globals, program.failures, program.dispatches
        return NativeProgram(program.cpu, *tables, program.object_code())

    def object_code(self) -> bytes:
        return self.code
