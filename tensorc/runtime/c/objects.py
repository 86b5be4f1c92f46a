"""Writes the object file of `tensorc-compile --emit=object`."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator

from tensorc.backend.cpu.abi import ALIGNMENT, Global
from tensorc.backend.elf import Chunk, ObjectFile, join_objects
from tensorc.backend.executable import Executable
from tensorc.backend.llvm.machine import emit_object
from tensorc.ir.diagnostics import Error, error_at
from tensorc.runtime.c.interface import c_functions
from tensorc.runtime.c.wrappers import wrappers_text
from tensorc.runtime.source import CORE, runtime_source

_MOST_WRITABLE_BYTES = 1 << 30
"""Code reaches writable data by 32-bit offsets."""
_SPLAT_BYTES = 1 << 20


def object_parts(name: str, program: Executable) -> list[Chunk]:
    """The contents of the file, in order."""
    cpu = program.cpu
    if "linux" not in cpu.triple and not cpu.triple.endswith("elf"):
        raise Error(f"object files are written for Linux, but the target is {cpu.triple}; name a CPU with --target")
    functions = dict(zip(program.entries, c_functions(name, program.entries.values()), strict=True))
    runtime = runtime_source((*CORE, "limits", "standalone"), cpu)
    globals, contents = _globals(program)
    wrappers = wrappers_text(name, functions, program.failures, program.has_state)
    support = ObjectFile.read(emit_object("\n".join([_mergeable(runtime), wrappers, globals]), cpu))
    # As LLVM text, each megabyte of data would take 0.1 s.
    for section, chunks in contents.items():
        support.sections[section].chunks, support.sections[section].size = chunks, sum(map(len, chunks))
    whole = join_objects([ObjectFile.read(program.object_code()), support], internal=program.entries)
    return _versioned(whole, runtime).parts()


def _mergeable(runtime: str) -> str:
    """The linker keeps one of each weak symbol, so the models in a program share one pool and one allocator."""
    text = re.sub(r"^define (?!internal)", "define weak hidden ", runtime, flags=re.MULTILINE)
    return re.sub(r"^(@\w+) = global", r"\1 = internal global", text, flags=re.MULTILINE)


def _versioned(file: ObjectFile, runtime: str) -> ObjectFile:
    """Only equal runtimes may be merged, so their symbols end with a hash."""
    version = hashlib.sha256(runtime.encode()).hexdigest()[:12]
    services = set(re.findall(r"^define .* @(tensorc_\w+)\(", runtime, flags=re.MULTILINE))
    return file.renamed(lambda symbol: f"{symbol}.{version}" if symbol in services else symbol)


def _globals(program: Executable) -> tuple[str, dict[str, list[Chunk]]]:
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
