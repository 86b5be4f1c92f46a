"""The one way from a file or a text to a module, whatever kind it is."""

from __future__ import annotations

import re
from pathlib import Path

from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.frontends.onnx.choices import NO_CHOICES, Choices
from tensorc.frontends.onnx.model import import_onnx
from tensorc.frontends.onnx.recognition import TEXT_SPLIT_MARKER
from tensorc.frontends.onnx.recognition import is_onnx as is_onnx
from tensorc.frontends.onnx.recognition import is_onnx_text as is_onnx_text
from tensorc.ir.diagnostics import Source
from tensorc.syntax.files import read_source
from tensorc.syntax.splitting import SPLIT_MARKER, split_source


def read_module(source: Path | Source, choices: Choices = NO_CHOICES, *, allow_unregistered: bool = False) -> ModuleOp:
    """Reads and verifies an ONNX model, in binary or as text, or else IR."""
    if is_onnx(source):
        return import_onnx(source, choices)
    choices.refuse(f"'{source if isinstance(source, Path) else source.name}'")
    text = read_source(source) if isinstance(source, Path) else source
    return parse_module(text, allow_unregistered=allow_unregistered)


def split_input(source: Source, marker: str = SPLIT_MARKER) -> list[Source]:
    """The parts for `--split-input-file`. In ONNX's syntax the marker is a comment of that syntax."""
    if not is_onnx_text(source):
        return split_source(source, marker)
    parts = split_source(source, TEXT_SPLIT_MARKER if marker == SPLIT_MARKER else marker)
    return [part for part in parts if not re.fullmatch(r"(?:\s|#[^\n]*)*+", part.text)] or parts[:1]
