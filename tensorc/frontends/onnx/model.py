"""What the rest of tensorc asks about ONNX models. The onnx package is imported only for those that need it."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from pathlib import Path

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends.extras import require_extra
from tensorc.ir.diagnostics import Error, Source

LOCATION_KEY = "location"
"""A model without this word has no external data."""


def import_onnx(source: Path | Source, sizes: Mapping[str, int]) -> ModuleOp:
    """`sizes` fixes dynamic sizes by their names."""
    require_extra("onnx", f"reading '{source if isinstance(source, Path) else source.name}'")
    from tensorc.frontends.onnx.files import opened
    from tensorc.frontends.onnx.importer import import_model

    fixed = checked_sizes(sizes)
    with opened(source) as file:
        return import_model(file, fixed)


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


def checked_sizes(sizes: Mapping[str, int]) -> dict[str, int]:
    if not isinstance(sizes, Mapping):
        raise Error(f"the sizes are a {type(sizes).__name__}, but must be a dict such as {{'batch_size': 1}}")
    for name, size in sizes.items():
        if isinstance(size, bool) or not hasattr(size, "__index__") or not 0 <= size < 1 << 63:
            raise Error(f"the size '{name}' is {size!r}, but must be an integer from 0 to 2**63 - 1")
    return {str(name): operator.index(size) for name, size in sizes.items()}
