"""The files that engines read, cached in the user's cache folder. PyTorch is imported only to write a missing one."""

import ast
import hashlib
import logging
import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import ml_dtypes
import numpy as np

from harness import BENCHMARKS

MLIR, ONNX, ARRAYS = ".mlir", ".onnx", ".npz"


def default_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tensorc-benchmarks"


class Open(NamedTuple):
    """A size that an export leaves dynamic."""

    multiple_of: int = 1

    def __str__(self) -> str:
        return f"{self.multiple_of}n"


Sizes = Mapping[int, int | Open]
"""By axis, what each of a workload's inputs has in place of its own size."""


class Exports:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / _fingerprint()

    def path(self, name: str, suffix: str, sizes: Sizes | None = None) -> Path:
        changes = "".join(f"-axis{axis}={size}" for axis, size in (sizes or {}).items())
        return self.folder / (name + changes + suffix)

    def arrays(self, name: str, sizes: Sizes | None = None) -> tuple[list[np.ndarray], np.ndarray]:
        """The inputs, and PyTorch's result for them."""
        with np.load(self.path(name, ARRAYS, sizes)) as stored:
            # The format knows of a bf16 only that it has two bytes.
            *inputs, result = (a.view(ml_dtypes.bfloat16) if a.dtype.kind == "V" else a for a in stored.values())
        return inputs, result

    def complete(self, name: str, suffixes: Iterable[str], sizes: Sizes | None = None) -> None:
        missing = [suffix for suffix in suffixes if not self.path(name, suffix, sizes).exists()]
        if not missing:
            return
        print(f"exporting {self.path(name, '', sizes)}", file=sys.stderr)
        self.folder.mkdir(parents=True, exist_ok=True)
        example = _example(name, sizes or {})
        for suffix in missing:
            unfinished = self.path(f"{name}.{os.getpid()}", suffix)
            try:
                _WRITERS[suffix](example, unfinished)
                unfinished.replace(self.path(name, suffix, sizes))
            finally:
                unfinished.unlink(missing_ok=True)


class _Example(NamedTuple):
    module: Any
    inputs: tuple[Any, ...]
    dynamic_shapes: Any


def _example(name: str, sizes: Sizes) -> _Example:
    import torch
    from torch.export import Dim, ShapesCollection
    from workloads import instantiate

    def resized(tensor: torch.Tensor) -> torch.Tensor:
        # An example of size 1 can't stand for a dynamic size.
        changed = {axis: max(tensor.shape[axis], 2) if axis in dims else size for axis, size in sizes.items()}
        shape = [changed.get(axis, size) for axis, size in enumerate(tensor.shape)]
        return tensor.flatten()[torch.randint(tensor.numel(), shape)] if sizes else tensor

    factors = {axis: size.multiple_of for axis, size in sizes.items() if isinstance(size, Open)}
    dims = {axis: n * Dim(f"size{axis}", min=2) if n > 1 else Dim.DYNAMIC for axis, n in factors.items()}
    workload, shapes = instantiate(name), ShapesCollection()
    inputs = tuple(map(resized, workload.inputs))
    for tensor in inputs:
        shapes[tensor] = dims
    return _Example(workload.module, inputs, shapes if dims else None)


def _fingerprint() -> str:
    """Changes with whatever decides the workloads' weights and graphs."""
    sources = [ast.dump(ast.parse(path.read_text())) for path in sorted((BENCHMARKS / "workloads").glob("*.py"))]
    versions = [found.version for name in ("torch", "torch-mlir", "transformers") for found in _installed(name)]
    return hashlib.sha256(repr((sources, versions)).encode()).hexdigest()[:12]


def _installed(name: str) -> list[metadata.Distribution]:
    return list(metadata.distributions(name=name))[:1]


def _write_arrays(example: _Example, path: Path) -> None:
    from workloads.workload import as_array

    np.savez(path, *map(as_array, (*example.inputs, example.module(*example.inputs))))


def _write_mlir(example: _Example, path: Path) -> None:
    import tensorc

    # This is torch-mlir's linalg, with none of tensorc's passes run on it.
    path.write_text(str(tensorc.from_torch(example.module, example.inputs, dynamic_shapes=example.dynamic_shapes)))


def _write_onnx(example: _Example, path: Path) -> None:
    import torch
    from onnxscript import opset18

    def integer_product(left, right):
        return opset18.MatMulInteger(left, right)

    translations = {torch.ops.aten._int_mm.default: integer_product}
    # The exporter warns of packages that no workload uses, and of its own deprecations.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        program = torch.onnx.export(
            example.module, example.inputs, custom_translation_table=translations, verbose=False
        )
    program.save(path, external_data=False)


_WRITERS = {ARRAYS: _write_arrays, MLIR: _write_mlir, ONNX: _write_onnx}
