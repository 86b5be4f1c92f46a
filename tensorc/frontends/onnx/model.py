"""Turns an ONNX file into a module."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from pathlib import Path

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends.extras import require_extra
from tensorc.ir.diagnostics import Error

# How protobuf spells the key of the entry that names an external file.
_LOCATION_KEY = b"\x0a\x08location"


def import_onnx(path: Path, sizes: Mapping[str, int]) -> ModuleOp:
    """`sizes` fixes dynamic sizes by their names."""
    require_extra("onnx", f"reading '{path}'")
    from tensorc.frontends.onnx.importer import import_model

    return import_model(path, _checked(sizes))


def external_files(path: Path, contents: bytes) -> list[Path]:
    """The other files that hold data of the model whose file has these contents."""
    if _LOCATION_KEY not in contents:
        return []
    require_extra("onnx", f"reading '{path}'")
    import onnx

    entries = (entry for tensor in onnx.load_from_string(contents).graph.initializer for entry in tensor.external_data)
    return sorted({path.parent / entry.value for entry in entries if entry.key == "location"})


def _checked(sizes: Mapping[str, int]) -> dict[str, int]:
    if not isinstance(sizes, Mapping):
        raise Error(f"the sizes are a {type(sizes).__name__}, but must be a dict such as {{'batch_size': 1}}")
    for name, size in sizes.items():
        if isinstance(size, bool) or not hasattr(size, "__index__") or not 0 <= size < 1 << 63:
            raise Error(f"the size '{name}' is {size!r}, but must be an integer from 0 to 2**63 - 1")
    return {str(name): operator.index(size) for name, size in sizes.items()}
