"""A compiled program as plain data. Nothing in it refers to the IR, so the IR can be freed."""

from __future__ import annotations

from dataclasses import dataclass, field

from tensorc.backend.cpu.abi import Dispatch, Failure, Global
from tensorc.backend.elf import ObjectFile
from tensorc.backend.linking import join_code, object_of
from tensorc.backend.llvm.listing import Listing
from tensorc.convention.signature import Signature
from tensorc.target.cpu import CPU
from tensorc.target.gpu import NAMED_GPUS


@dataclass(frozen=True)
class Executable:
    cpu: CPU
    entries: dict[str, Signature]
    """By the symbol of the entry point."""
    globals: list[Global]
    """In the order of the table of pointers that an entry point takes."""
    failures: list[Failure]
    dispatches: list[Dispatch]
    gpu: str | None = field(default=None, kw_only=True)
    """The GPU that holds its buffers and runs its kernels, if any. `cpu` is then its host."""

    @property
    def has_state(self) -> bool:
        return not all(entry.is_constant for entry in self.globals)

    def object_code(self) -> bytes:
        """A relocatable object that defines the entry points."""
        raise NotImplementedError


@dataclass(frozen=True)
class LLVMProgram(Executable):
    host_code: Listing
    dispatch_code: list[Listing]
    link_code: Listing

    @property
    def text(self) -> str:
        """All the code as one LLVM module. For a GPU, that is the kernels."""
        listings = [self.host_code, *self.dispatch_code, self.link_code]
        if self.gpu is None:
            return Listing.joined(listings).text(self.cpu)
        from tensorc.backend.nvidia.ptx import module_text

        return module_text([kernel for listing in listings for kernel in listing.kernels])

    def assembly(self) -> str:
        from tensorc.backend.llvm.machine import emit_assembly
        from tensorc.backend.nvidia.ptx import emit_ptx

        return emit_assembly(self.text, self.cpu) if self.gpu is None else emit_ptx(self.text, NAMED_GPUS[self.gpu])

    def object_code(self) -> bytes:
        dispatches = [ObjectFile.read(object_of(listing, self.cpu)) for listing in self.dispatch_code]
        return join_code(object_of(self.host_code, self.cpu), dispatches, self.link_code, self.cpu)


@dataclass(frozen=True)
class NativeProgram(Executable):
    code: bytes
    needs_plain_bools: bool = False
    """Whether the code reads only the lowest bit of a bool's byte, as that of the first saved format does."""
    needs_inputs_apart: bool = False
    """Whether the entry points fail to copy an input that overlaps a written one, as that format's do too."""

    @property
    def size(self) -> int:
        """The bytes of code and data."""
        return len(self.code) + sum(len(entry.data) for entry in self.globals)

    @staticmethod
    def of(program: Executable) -> NativeProgram:
        if isinstance(program, NativeProgram):
            return program
        tables = program.entries, program.globals, program.failures, program.dispatches
        return NativeProgram(program.cpu, *tables, program.object_code(), gpu=program.gpu)

    def object_code(self) -> bytes:
        return self.code
