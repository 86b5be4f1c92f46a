"""Turns files into sources, whichever way an editor saved them."""

from __future__ import annotations

import codecs
from pathlib import Path

from tensorc.ir.diagnostics import Error, Source

SAVED_PROGRAM_MAGIC = b"\x89tensorc"
_BYTECODE_MAGIC = b"ML\xefR"


def read_source(path: Path) -> Source:
    try:
        return decode_source(path.read_bytes(), str(path))
    except OSError as error:
        raise Error(f"can't read '{path}': {error.strerror}") from None


def decode_source(data: bytes, name: str) -> Source:
    if data.startswith(SAVED_PROGRAM_MAGIC):
        raise Error(f"'{name}' is a saved program, which holds no IR; run it with tensorc-run or tensorc.load")
    if data.startswith(_BYTECODE_MAGIC):
        raise Error(
            f"'{name}' is MLIR bytecode, but tensorc reads text; convert it with `iree-opt {name} -o text.mlir`"
        )
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        text = data.decode("utf-8-sig", errors="surrogateescape")
    return Source(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text, name)
