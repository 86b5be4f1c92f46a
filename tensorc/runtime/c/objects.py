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
from tensorc.runtime.c.interface import c_interface
from tensorc.runtime.c.wrappers import wrappers_text
from tensorc.runtime.source import CORE, runtime_source

_MOST_ZERO_BYTES = 1 << 30
"""Constant zeros lie with the writable data, which code reaches by 32-bit offsets."""
_SPLAT_BYTES = 1 << 20


def object_parts(name: str, program: Executable) -> list[Chunk]:
    """The contents of the file, in order."""
    cpu = program.cpu
    if "linux" not in cpu.triple and not cpu.triple.endswith("elf"):
        raise Error(f"object files are written for Linux, but the target is {cpu.triple}; name a CPU with --target")
    runtime = runtime_source((*CORE, "limits", "standalone", "instances"), cpu)
    globals, contents = _globals(program)
    wrappers = wrappers_text(name, c_interface(name, program.entries.values()), program)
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
    """The tables of globals, which point into a section of one byte, and what that section must hold instead."""
    # The linker puts x86's large sections last, where gigabytes of weights don't come between code and data.
    section, chunks = ".lrodata.tensorc" if program.cpu.is_x86 else ".rodata.tensorc", list[Chunk]()
    sizes, pointers, variables = {"data": 0, "zeros": 0, "state": 0}, [], []

    def place(home: str, size: int) -> int:
        offset, sizes[home] = sizes[home], sizes[home] + size + -size % ALIGNMENT
        return offset

    def stored(entry: Global) -> str:
        home = "data" if entry.data else "zeros"
        pointer = f"ptr getelementptr (i8, ptr @section.{home}, i64 {place(home, entry.size)})"
        if sizes["zeros"] > _MOST_ZERO_BYTES:
            limit = f"an object file holds at most {_MOST_ZERO_BYTES} that are constant zeros"
            raise error_at(entry.location, f"'memref.global' op needs {entry.size} bytes, but {limit}")
        chunks.extend(_contents(entry) if entry.data else ())
        return pointer

    for position, entry in enumerate(program.globals):
        pointers.append(stored(entry) if entry.is_constant else "ptr null")
        if not entry.is_constant:
            offset, data = place("state", entry.size), stored(entry._replace(size=len(entry.data)))
            fields = f"i64 {position}, i64 {offset}, i64 {entry.size}, {data}, i64 {len(entry.data)}"
            variables.append(f"%Variable {{{fields}, i64 {int(entry.holds_buffer)}}}")
    # No mapping is empty, and none has more bytes than an i64 counts.
    state_bytes = min(max(sizes["state"], 1), 2**63 - 1)
    model = f"ptr @globals, i64 {len(pointers)}, ptr @instance.variables, i64 {len(variables)}, i64 {state_bytes}"
    lines = [
        f"@section.zeros = internal global [{sizes['zeros']} x i8] zeroinitializer, align {ALIGNMENT}",
        f'@section.data = internal constant i8 1, section "{section}", align {ALIGNMENT}' * bool(chunks),
        f"@globals = internal constant [{len(pointers)} x ptr] [{', '.join(pointers)}]",
        f"@instance.variables = internal constant [{len(variables)} x %Variable] [{', '.join(variables)}]",
        f"@instance.model = internal constant %Model {{{model}}}",
    ]
    return "\n".join(lines), {section: chunks} if chunks else {}


def _contents(entry: Global) -> Iterator[Chunk]:
    block = entry.data if len(entry.data) == entry.size else bytes(entry.data) * (_SPLAT_BYTES // len(entry.data))
    for start in range(0, entry.size, len(block)):
        yield memoryview(block)[: entry.size - start]
    yield bytes(-entry.size % ALIGNMENT)
