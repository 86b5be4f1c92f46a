"""Makes one program of the host's unit and those of its dispatches.

A unit numbers its failures, profile rows and globals as if it were alone. The host comes first, so its numbers stand.
A dispatch reads what has become of its own from a small array that the link defines, so its code fits any program.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from tensorc.backend.cpu.abi import Dispatch, Failure, Global
from tensorc.backend.elf import ObjectFile, join_objects
from tensorc.backend.llvm.listing import Listing
from tensorc.backend.llvm.operands import index, listed, quoted
from tensorc.ir.diagnostics import printable
from tensorc.target.cpu import CPU

Code = TypeVar("Code", covariant=True)
Other = TypeVar("Other")

FAILURES_BEFORE, FIRST_ROW, FIRST_GLOBAL = range(3)
"""Positions in a dispatch's array. From the last one on, it has the position of each of the dispatch's globals."""


@dataclass(frozen=True)
class CompiledUnit(Generic[Code]):
    """A listing or an object, and the tables that its code indexes."""

    code: Code
    globals: list[Global]
    failures: list[Failure]
    dispatches: list[Dispatch]

    def with_code(self, code: Other) -> CompiledUnit[Other]:
        return CompiledUnit(code, self.globals, self.failures, self.dispatches)


def function_symbol(name: str) -> str:
    # The prefix keeps a function called `memcpy` or `llvm.fma` apart from those. LLVM would copy other control
    # characters, and bytes that aren't UTF-8, into assembly.
    is_plain = printable(name, kept="\n") == name and not name.startswith("hex.")
    return f"func.{name}" if is_plain else f"func.hex.{name.encode(errors='surrogateescape').hex()}"


def symbol_beside(function: str, role: str) -> str:
    """The symbol of something that belongs to the function with that symbol, such as a task."""
    return f"{role}.{function.removeprefix('func.')}"


def numbers_symbol(name: str) -> str:
    return symbol_beside(function_symbol(name), "numbers")


def renamed(unit: CompiledUnit[bytes], old: str, new: str) -> CompiledUnit[ObjectFile]:
    """A dispatch as if its function had been called `new`."""
    before, after = (function_symbol(name).removeprefix("func") for name in (old, new))
    file = ObjectFile.read(unit.code).renamed(
        lambda symbol: symbol.removesuffix(before) + after if symbol.endswith(before) else symbol
    )
    return replace(unit, dispatches=[row._replace(name=new) for row in unit.dispatches]).with_code(file)


def join_tables(host: CompiledUnit[object], dispatches: Mapping[str, CompiledUnit[object]]) -> CompiledUnit[Listing]:
    """The program's tables, with the code that defines each dispatch's array."""
    globals, failures, rows = list(host.globals), list(host.failures), list(host.dispatches)
    uniform = {_contents(entry): position for position, entry in enumerate(globals) if _is_uniform(entry)}
    arrays = Listing()
    for name, unit in dispatches.items():
        numbers = [len(failures), len(rows)]
        for entry in unit.globals:
            numbers.append(uniform.setdefault(_contents(entry), len(globals)) if _is_uniform(entry) else len(globals))
            globals += [entry] * (numbers[-1] == len(globals))
        failures += unit.failures
        rows += unit.dispatches
        value = f"[{len(numbers)} x i64] [{listed(map(index, numbers))}]"
        arrays.definitions.append(f"@{quoted(numbers_symbol(name))} = hidden constant {value}, align 8")
    return CompiledUnit(arrays, globals, failures, rows)


def _is_uniform(entry: Global) -> bool:
    """Such a constant may be large, and yet each dispatch that reads it has a copy in its text."""
    return entry.is_constant and len(entry.data) < entry.size


def _contents(entry: Global) -> tuple[int, bytes]:
    return entry.size, bytes(entry.data)


def object_of(listing: Listing, cpu: CPU) -> bytes:
    from tensorc.backend.llvm.machine import emit_object

    return emit_object(listing.text(cpu), cpu)


def join_code(host: bytes, dispatches: list[ObjectFile], arrays: Listing, cpu: CPU) -> bytes:
    """One object, in which only the entry points can be seen."""
    if not dispatches:
        return host
    files = [ObjectFile.read(host), *dispatches, ObjectFile.read(object_of(arrays, cpu))]
    return b"".join(join_objects(files).parts())
