"""Writes the object file of `tensorc-compile --emit=object`."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator

from tensorc.backend.abi import ALIGNMENT, Global
from tensorc.backend.executable import LLVMProgram
from tensorc.backend.llvm.machine import emit_object
from tensorc.ir.diagnostics import Error, error_at
from tensorc.runtime.c.interface import c_functions
from tensorc.runtime.c.sections import Chunk, with_contents
from tensorc.runtime.c.wrappers import wrappers_text
from tensorc.runtime.source import CORE, runtime_source

_MOST_WRITABLE_BYTES = 1 << 30
"""Code reaches writable data by 32-bit offsets."""
_SPLAT_BYTES = 1 << 20


def object_parts(name: str, program: LLVMProgram) -> list[Chunk]:
    """The contents of the file, in order."""
    cpu = program.cpu
    if "linux" not in cpu.triple and not cpu.triple.endswith("elf"):
        raise Error(f"object files are written for Linux, but the target is {cpu.triple}; name a CPU with --target")
    functions = dict(zip(program.entries, c_functions(name, program.entries.values()), strict=True))
    runtime = runtime_source((*CORE, "limits", "standalone"), cpu)
    code = re.sub(r"^declare .* @tensorc_\w+\(.*$", "", program.text, flags=re.MULTILINE)
    code = re.sub(r"^define external ", "define internal ", code, flags=re.MULTILINE)
    globals, sections = _globals(program)
    wrappers = wrappers_text(name, functions, program.failures, program.has_state)
    text = "\n".join([code, _mergeable(runtime), wrappers, globals])
    return with_contents(emit_object(_versioned(text, runtime), cpu), sections)


def _mergeable(runtime: str) -> str:
    """The linker keeps one of each weak symbol, so the models in a program share one pool and one allocator."""
    text = re.sub(r"^define (?!internal)", "define weak hidden ", runtime, flags=re.MULTILINE)
    return re.sub(r"^(@\w+) = global", r"\1 = internal global", text, flags=re.MULTILINE)


def _versioned(text: str, runtime: str) -> str:
    """Only equal runtimes may be merged, so their symbols end with a hash."""
    version = hashlib.sha256(runtime.encode()).hexdigest()[:12]
    services = "|".join(re.findall(r"^define .* @(tensorc_\w+)\(", runtime, flags=re.MULTILINE))
    return re.sub(rf"@({services})(?=[(,)])", rf"@\1.{version}", text)


def _globals(program: LLVMProgram) -> tuple[str, dict[str, list[Chunk]]]:
    """The table of globals, which points into sections of one byte, and what those sections must hold instead."""
    # The linker puts x86's large sections last, where gigabytes of weights don't come between code and data.
    constants = ".lrodata.tensorc" if program.cpu.is_x86 else ".rodata.tensorc"
    sections: dict[str, list[Chunk]] = {}
    sizes = {constants: 0, ".data.tensorc": 0, ".bss": 0}
    pointers = []
    for entry in program.globals:
        section = ".bss" if not entry.data else constants if entry.is_constant else ".data.tensorc"
        pointers.append(f"ptr getelementptr (i8, ptr @section{section}, i64 {sizes[section]})")
        sizes[section] += entry.size + -entry.size % ALIGNMENT
        if section != constants and sizes[section] > _MOST_WRITABLE_BYTES:
            limit = f"an object file holds at most {_MOST_WRITABLE_BYTES} that are zero or mutable"
            raise error_at(entry.location, f"'memref.global' op needs {entry.size} bytes, but {limit}")
        if entry.data:
            sections.setdefault(section, []).extend(_contents(entry))
    lines = [f"@section.bss = internal global [{sizes['.bss']} x i8] zeroinitializer, align {ALIGNMENT}"]
    for section in sections:
        kind = "constant" if section == constants else "global"
        lines.append(f'@section{section} = internal {kind} i8 1, section "{section}", align {ALIGNMENT}')
    lines.append(f"@globals = internal constant [{len(pointers)} x ptr] [{', '.join(pointers)}]")
    return "\n".join(lines), sections


def _contents(entry: Global) -> Iterator[Chunk]:
    block = entry.data if len(entry.data) == entry.size else bytes(entry.data) * (_SPLAT_BYTES // len(entry.data))
    for start in range(0, entry.size, len(block)):
        yield memoryview(block)[: entry.size - start]
    yield bytes(-entry.size % ALIGNMENT)
