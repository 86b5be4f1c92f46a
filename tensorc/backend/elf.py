"""Reads, joins and writes the relocatable objects that LLVM makes for x86-64 and AArch64, as `ld -r` would.

Both architectures state each relocation's addend outside the code, so joining objects never looks at an instruction.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field

from tensorc.ir.diagnostics import Error

Chunk = bytes | memoryview

_MAGIC = b"\x7fELF\x02\x01"
"""With the marks for 64 bits and little-endian."""
_HEADER = struct.Struct("<40sQ10sHHH")
"""The file's kind, where the section headers are, flags and sizes, and those headers' size, number and names."""
_SECTION = struct.Struct("<IIQQQQIIQQ")
_SYMBOL = struct.Struct("<IBBHQQ")
_RELOCATION = struct.Struct("<QIIq")

_SYMBOL_TABLE, _STRING_TABLE, _RELOCATIONS, _ZEROS = 2, 3, 4, 8
_LINKS_TO_SECTION = 0x40
_LOCAL, _STRONG = 0, 1
_SECTION_START, _FILE_NAME = 3, 4
_HIDDEN = 2


@dataclass(eq=False)
class Section:
    type: int
    flags: int
    alignment: int
    entry_size: int
    size: int = 0
    chunks: list[Chunk] = field(default_factory=list)
    relocations: list[tuple[int, int, Symbol, int]] = field(default_factory=list)
    """Each has an offset, a type, a symbol and an addend."""


@dataclass(eq=False)
class Symbol:
    name: str
    binding: int
    type: int
    visibility: int
    section: Section | None
    """None where another file must define the symbol."""
    offset: int
    size: int


@dataclass
class ObjectFile:
    header: bytes
    sections: dict[str, Section] = field(default_factory=dict)
    symbols: list[Symbol] = field(default_factory=list)

    @staticmethod
    def read(code: bytes) -> ObjectFile:
        if not code.startswith(_MAGIC):
            raise Error("the target's objects are not ELF, but tensorc links only those; name a CPU with --target")
        _, start, _, size, count, names = _HEADER.unpack_from(code)
        headers = list(_SECTION.iter_unpack(code[start : start + size * count]))
        contents = [b"" if row[1] == _ZEROS else code[row[4] : row[4] + row[5]] for row in headers]
        file, sections = ObjectFile(code[: _HEADER.size]), dict[int, Section]()
        for number, (name, type, flags, _, _, size, _, _, alignment, entry_size) in enumerate(headers):
            if number and type not in (_SYMBOL_TABLE, _STRING_TABLE, _RELOCATIONS):
                sections[number] = Section(type, flags, alignment or 1, entry_size, size, [contents[number]])
                file.sections[_string(contents[names], name)] = sections[number]
        symbols = [
            Symbol(_string(contents[row[6]], name), kind >> 4, kind & 15, visibility, sections.get(home), offset, size)
            for row, table in zip(headers, contents, strict=True)
            if row[1] == _SYMBOL_TABLE
            for name, kind, visibility, home, offset, size in _SYMBOL.iter_unpack(table)
        ]
        file.symbols = [symbol for symbol in symbols[1:] if symbol.type != _FILE_NAME]
        for row, table in zip(headers, contents, strict=True):
            if row[1] == _RELOCATIONS:
                entries = _RELOCATION.iter_unpack(table)
                sections[row[7]].relocations = [(at, type, symbols[to], addend) for at, type, to, addend in entries]
        return file

    def copy(self) -> ObjectFile:
        return ObjectFile.read(b"".join(self.parts()))

    def renamed(self, rename: Callable[[str], str]) -> ObjectFile:
        """Changes this file."""
        for symbol in self.symbols:
            symbol.name = rename(symbol.name)
        return self

    def parts(self) -> list[Chunk]:
        """The contents of the file, in order. Those of the sections are not copied."""
        symbols = sorted(self.symbols, key=lambda symbol: symbol.binding != _LOCAL)
        positions = {symbol: number for number, symbol in enumerate(symbols, start=1)}
        homes = {section: number for number, section in enumerate(self.sections.values(), start=1)}
        table, writer = len(homes) + 1, _Writer()
        for name, section in self.sections.items():
            writer.add(name, section)
        entries = bytes(_SYMBOL.size) + b"".join(
            _SYMBOL.pack(
                writer.string(symbol.name),
                symbol.binding << 4 | symbol.type,
                symbol.visibility,
                homes[symbol.section] if symbol.section else 0,
                symbol.offset,
                symbol.size,
            )
            for symbol in symbols
        )
        relocated = {name: section for name, section in self.sections.items() if section.relocations}
        strings, first_global = table + len(relocated) + 1, 1 + sum(symbol.binding == _LOCAL for symbol in symbols)
        writer.add(
            ".symtab", Section(_SYMBOL_TABLE, 0, 8, _SYMBOL.size, len(entries), [entries]), strings, first_global
        )
        for name, section in relocated.items():
            entries = b"".join(
                _RELOCATION.pack(at, type, positions[symbol], addend)
                for at, type, symbol, addend in section.relocations
            )
            listed = Section(_RELOCATIONS, _LINKS_TO_SECTION, 8, _RELOCATION.size, len(entries), [entries])
            writer.add(f".rela{name}", listed, table, homes[section])
        return writer.finish(self.header)


def join_objects(files: Iterable[ObjectFile], internal: Container[str] = ()) -> ObjectFile:
    """Uses the files up. Hidden symbols, but for weak ones, and those in `internal`, become the result's own affair."""
    files = list(files)
    joined, shared = ObjectFile(files[0].header), dict[str, Symbol]()
    symbols = [symbol for file in files for symbol in file.symbols]
    for symbol in sorted(symbols, key=lambda symbol: symbol.section is None):
        if symbol.binding != _LOCAL:
            first = shared.setdefault(symbol.name, symbol)
            assert first is symbol or symbol.section is None, f"two objects define {symbol.name}"
    targets = {symbol: symbol if symbol.binding == _LOCAL else shared[symbol.name] for symbol in symbols}
    starts: dict[Section, Symbol] = {}
    for file in files:
        places = {section: _append(joined, name, section) for name, section in file.sections.items()}
        shifts = {}
        for symbol in file.symbols:
            if symbol.section:
                symbol.section, offset = places[symbol.section]
                if symbol.type == _SECTION_START:
                    targets[symbol], shifts[symbol] = starts.setdefault(symbol.section, symbol), offset
                else:
                    symbol.offset += offset
        for section, (whole, offset) in places.items():
            whole.relocations += [
                (at + offset, type, targets[symbol], addend + shifts.get(symbol, 0))
                for at, type, symbol, addend in section.relocations
            ]
    joined.symbols = [symbol for symbol in symbols if targets[symbol] is symbol]
    for symbol in joined.symbols:
        if symbol.section and symbol.binding == _STRONG and (symbol.visibility == _HIDDEN or symbol.name in internal):
            symbol.binding, symbol.visibility = _LOCAL, 0
    return joined


def _append(file: ObjectFile, name: str, part: Section) -> tuple[Section, int]:
    """Gives the file's section of that name, and where in it the part now lies."""
    whole = file.sections.setdefault(name, Section(part.type, part.flags, part.alignment, part.entry_size))
    padding = -whole.size % part.alignment
    whole.alignment = max(whole.alignment, part.alignment)
    whole.chunks += (bytes(padding), *part.chunks)
    whole.size += padding + part.size
    return whole, whole.size - part.size


def _string(table: bytes, start: int) -> str:
    return table[start : table.index(0, start)].decode(errors="surrogateescape")


class _Writer:
    """Lays sections out one after another. The last one holds the names of sections and symbols alike."""

    def __init__(self) -> None:
        self._parts: list[Chunk] = []
        self._end = _HEADER.size
        self._headers = [bytes(_SECTION.size)]
        self._strings = bytearray(1)
        self._known = {"": 0}

    def string(self, text: str) -> int:
        if text not in self._known:
            self._known[text] = len(self._strings)
            self._strings += text.encode(errors="surrogateescape") + b"\0"
        return self._known[text]

    def add(self, name: str, section: Section, link: int = 0, detail: int = 0) -> None:
        start = self._place(() if section.type == _ZEROS else section.chunks, section.alignment)
        kind, place = (self.string(name), section.type, section.flags), (0, start, section.size)
        self._headers.append(_SECTION.pack(*kind, *place, link, detail, section.alignment, section.entry_size))

    def finish(self, model: bytes) -> list[Chunk]:
        """`model` is the header of another object for the same machine."""
        self.string(".strtab")
        self.add(".strtab", Section(_STRING_TABLE, 0, 1, 0, len(self._strings), [bytes(self._strings)]))
        kind, _, flags, size, _, _ = _HEADER.unpack(model)
        start, count = self._place(self._headers, 8), len(self._headers)
        return [_HEADER.pack(kind, start, flags, size, count, count - 1), *self._parts]

    def _place(self, chunks: Iterable[Chunk], alignment: int) -> int:
        padding = bytes(-self._end % alignment)
        start = self._end + len(padding)
        for chunk in (padding, *chunks):
            self._parts.append(chunk)
            self._end += len(chunk)
        return start
