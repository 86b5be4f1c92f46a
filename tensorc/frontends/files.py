"""The one way from a path to a module, whatever kind of file it is."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.ir.diagnostics import Error
from tensorc.syntax.files import read_source

FixedSizes = Mapping[str, int]
"""Values for a model's dynamic sizes, by their names."""


def is_onnx(path: Path) -> bool:
    return path.suffix.lower() == ".onnx"


def read_module(path: Path, sizes: FixedSizes | None = None) -> ModuleOp:
    """Reads and verifies an ONNX model or a file of IR."""
    if is_onnx(path):
        from tensorc.frontends.onnx.model import import_onnx

        return import_onnx(path, sizes or {})
    refuse_sizes(sizes, f"'{path}'")
    return parse_module(read_source(path))


def refuse_sizes(sizes: FixedSizes | None, source: str) -> None:
    if sizes:
        raise Error(f"sizes can be fixed by name only in an ONNX model, and {source} is not one")
