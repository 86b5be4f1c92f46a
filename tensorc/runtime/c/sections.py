"""Puts data into an ELF object after LLVM has written it. As LLVM text, each megabyte would take 0.1 s."""

from __future__ import annotations

import struct
from collections.abc import Mapping, Sequence

from tensorc.backend.abi import ALIGNMENT

Chunk = bytes | memoryview

_TABLE = struct.Struct("<40xQ10xHHH")
"""From the file's header: where the section headers are, the size of one, their number, and that of the names."""
_NAME = struct.Struct("<I")
_PLACE = struct.Struct("<QQ")
"""A section's offset in the file and its size, which lie this far into its header."""
_PLACE_OFFSET = 24


def with_contents(code: bytes, contents: Mapping[str, Sequence[Chunk]]) -> list[Chunk]:
    """The parts of an object in which each named section, a placeholder in `code`, has these contents instead."""
    patched, appended, end = bytearray(code), list[Chunk](), len(code)
    headers = _section_headers(code)
    for name, chunks in contents.items():
        padding, size = bytes(-end % ALIGNMENT), sum(map(len, chunks))
        _PLACE.pack_into(patched, headers[name] + _PLACE_OFFSET, end + len(padding), size)
        appended += (padding, *chunks)
        end += len(padding) + size
    return [bytes(patched), *appended]


def _section_headers(code: bytes) -> dict[str, int]:
    first, size, count, names_number = _TABLE.unpack_from(code)
    names, _ = _PLACE.unpack_from(code, first + names_number * size + _PLACE_OFFSET)
    starts = {header: names + _NAME.unpack_from(code, header)[0] for header in range(first, first + count * size, size)}
    return {code[start : code.index(0, start)].decode(): header for header, start in starts.items()}
