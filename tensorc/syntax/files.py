"""Turns files into sources, whichever way an editor saved them."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

from tensorc.ir.diagnostics import Error, Source
from tensorc.syntax.pasted import pasted_source

SAVED_PROGRAM_MAGIC = b"\x89tensorc"

_ENCODINGS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_OTHER_FORMATS = {
    SAVED_PROGRAM_MAGIC: "a saved program, which holds no IR; run it with tensorc-run or tensorc.load",
    rb"ML\xefR": "MLIR bytecode, but tensorc reads text; convert it with `iree-opt {0} -o text.mlir`",
    # A protocol buffer whose first field, the IR version, is a small number.
    rb"\x08[\x01-\x20][\x12\x1a\x22\x28\x32\x3a\x42]": (
        "an ONNX model, not MLIR text; with a name that ends in .onnx, `tensorc-opt model.onnx` imports it"
    ),
    rb"(?s:.{4})ORTM": "a model in ONNX Runtime's own format; use the .onnx file that it was made from",
    rb"PK\x03\x04(?s:.{26})[^/]{1,200}/(?:data\.pkl|data/|models/model|archive_format)": (
        "a file that PyTorch saved, not MLIR text; load it in Python, and pass the model to tensorc.from_torch"
    ),
    rb"\x1f\x8b|PK\x03\x04": "an archive, not MLIR text; unpack it first",
    rb"(?:[^\0]\0){4}|(?:\0[^\0]){4}": "UTF-16 with no byte order mark; save it as UTF-8",
    rb"[^\0]{0,256}\0": "a binary file, but tensorc reads MLIR as text",
}


def read_source(path: Path) -> Source:
    try:
        return decode_source(path.read_bytes(), str(path))
    except OSError as error:
        raise Error(f"can't read '{path}': {error.strerror}") from None


def decode_source(data: bytes, name: str) -> Source:
    encoding = next((encoding for marks, encoding in _ENCODINGS.items() if data.startswith(marks)), None)
    if encoding is None:
        for start, description in _OTHER_FORMATS.items():
            if re.match(start, data):
                raise Error(f"'{name}' is {description.format(name)}")
    text = data.decode(encoding, "replace") if encoding else data.decode("utf-8-sig", "surrogateescape")
    # A file of weights is large, and cleaning may copy it.
    del data
    return pasted_source(text, name)
