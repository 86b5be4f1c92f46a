"""The files that engines read, cached in the user's cache folder. PyTorch is imported only to write a missing one."""

import ast
import hashlib
import logging
import os
import sys
import warnings
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import ml_dtypes
import numpy as np

from harness import BENCHMARKS

MLIR, ONNX, ARRAYS = ".mlir", ".onnx", ".npz"


def default_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tensorc-benchmarks"


class Exports:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / _fingerprint()

    def path(self, name: str, suffix: str) -> Path:
        return self.folder / (name + suffix)

    def arrays(self, name: str) -> tuple[list[np.ndarray], np.ndarray]:
        """The inputs, and PyTorch's result for them."""
        with np.load(self.path(name, ARRAYS)) as stored:
            # The format knows of a bf16 only that it has two bytes.
            *inputs, result = (a.view(ml_dtypes.bfloat16) if a.dtype.kind == "V" else a for a in stored.values())
        return inputs, result

    def complete(self, name: str, suffixes: Iterable[str]) -> None:
        missing = [suffix for suffix in suffixes if not self.path(name, suffix).exists()]
        if not missing:
            return
        from workloads import instantiate

        print(f"exporting {name} to {self.folder}", file=sys.stderr)
        self.folder.mkdir(parents=True, exist_ok=True)
        workload = instantiate(name)
        for suffix in missing:
            unfinished = self.path(f"{name}.{os.getpid()}", suffix)
            try:
                _WRITERS[suffix](workload, unfinished)
                unfinished.replace(self.path(name, suffix))
            finally:
                unfinished.unlink(missing_ok=True)


def _fingerprint() -> str:
    """Changes with whatever decides the workloads' weights and graphs."""
    sources = [ast.dump(ast.parse(path.read_text())) for path in sorted((BENCHMARKS / "workloads").glob("*.py"))]
    versions = [found.version for name in ("torch", "torch-mlir", "transformers") for found in _installed(name)]
    return hashlib.sha256(repr((sources, versions)).encode()).hexdigest()[:12]


def _installed(name: str) -> list[metadata.Distribution]:
    return list(metadata.distributions(name=name))[:1]


def _write_arrays(workload, path: Path) -> None:
    from workloads.workload import as_array

    np.savez(path, *map(as_array, (*workload.inputs, workload.module(*workload.inputs))))


def _write_mlir(workload, path: Path) -> None:
    import tensorc

    # This is torch-mlir's linalg, with none of tensorc's passes run on it.
    path.write_text(str(tensorc.from_torch(workload.module, workload.inputs)))


def _write_onnx(workload, path: Path) -> None:
    import torch
    from onnxscript import opset18

    def integer_product(left, right):
        return opset18.MatMulInteger(left, right)

    translations = {torch.ops.aten._int_mm.default: integer_product}
    # The exporter warns of packages that no workload uses, and of its own deprecations.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        program = torch.onnx.export(
            workload.module, workload.inputs, custom_translation_table=translations, verbose=False
        )
    program.save(path, external_data=False)


_WRITERS = {ARRAYS: _write_arrays, MLIR: _write_mlir, ONNX: _write_onnx}
