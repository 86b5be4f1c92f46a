"""Tells an ONNX model from other sources, without the onnx package."""

from __future__ import annotations

import re
from pathlib import Path

from tensorc.ir.diagnostics import Source

_TEXT_SUFFIXES = (".onnxtxt", ".onnxtext")
_START_OF_TEXT = r"(?:\s|#[^\n]*)*+<\s*(?:ir_version|opset_import)\s*:"
TEXT_SPLIT_MARKER = "# -----"


def is_onnx(source: Path | Source) -> bool:
    return is_onnx_text(source) or (isinstance(source, Path) and source.suffix.lower() == ".onnx")


def is_onnx_text(source: Path | Source) -> bool:
    """A file goes by its name. A text from elsewhere goes by its header, which no IR starts with."""
    has_header = isinstance(source, Source) and re.match(_START_OF_TEXT, source.text) is not None
    return has_header or source.name.lower().endswith(_TEXT_SUFFIXES)
