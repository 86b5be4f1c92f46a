"""What the rest of tensorc asks about ONNX models. The onnx package is imported only for those that need it."""

from __future__ import annotations

from pathlib import Path

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends.extras import require_extra
from tensorc.frontends.onnx.choices import Choices
from tensorc.ir.diagnostics import Source

LOCATION_KEY = "location"
"""A model without this word has no external data."""


def import_onnx(source: Path | Source, choices: Choices) -> ModuleOp:
    require_extra("onnx", f"reading '{source if isinstance(source, Path) else source.name}'")
    from tensorc.frontends.onnx.files import opened
    from tensorc.frontends.onnx.importer import import_model

    with opened(source) as file:
        return import_model(file, choices)


def external_files(source: Path | Source) -> list[Path]:
    """The other files that hold data of a model."""
    require_extra("onnx", f"reading '{source.name}'")
    from tensorc.frontends.onnx.data import external_path
    from tensorc.frontends.onnx.files import opened
    from tensorc.frontends.onnx.protos import all_tensors

    folder = (source if isinstance(source, Path) else Path(source.name)).parent
    with opened(source) as file:
        tensors = (tensor for tensor in all_tensors(file.proto) if tensor.data_location == tensor.EXTERNAL)
        return sorted({external_path(tensor, folder) for tensor in tensors})
