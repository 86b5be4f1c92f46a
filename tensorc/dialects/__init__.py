"""Op definitions, a module or package for each dialect. Defining an op's class registers it.

A dialect is imported when a text first names it.
"""

from __future__ import annotations

import importlib
from functools import cache

from tensorc.ir.operation import REGISTERED_OPS
from tensorc.syntax.attribute_parser import DIALECT_ATTRIBUTES
from tensorc.syntax.parser import OLDER_FORMS
from tensorc.syntax.type_parser import DIALECT_TYPES

_MODULES = {
    **{name: [name] for name in ("arith", "cf", "complex", "func", "math", "ml_program", "ub", "vector")},
    **{name: ["func"] for name in ("return", "call")},
    **{name: ["amdgpu"] for name in ("amdgpu", "rocdl")},
    **{name: ["nvgpu"] for name in ("nvgpu", "nvvm")},
    "affine": ["affine", "affine_indices", "affine_loops", "affine_accesses", "dma"],
    **{name: [name] for name in ("bufferization", "index", "llvm", "runner", "transform")},
    "builtin": ["builtin", "unrealized"],
    "check": ["iree.check"],
    "flow": ["iree.dispatch_tensor", "iree.dispatch", "iree.flow_tensor"],
    "gpu": ["gpu.ids", "gpu.barriers", "gpu.collectives", "gpu.matrices"],
    "hal": ["iree.interface", "iree.hal"],
    "iree_codegen": ["iree.lowering_config", "iree.translation_info", "iree.dispatch_tensor"],
    "iree_cpu": ["iree.lowering_config"],
    "iree_gpu": ["iree.inner_tiled", "iree.gpu_config"],
    "iree_linalg_ext": ["linalg_ext", "linalg_ext.older"],
    "iree_tensor_ext": ["iree.dispatch_tensor"],
    "iree_vector_ext": ["iree.vector_layouts"],
    "linalg": ["linalg", "linalg.named", "linalg.pointwise", "linalg.composite", "linalg.winograd", "tensor"],
    "memref": ["memref"],
    "packed": ["packed"],
    "pcf": ["iree.pcf"],
    "scf": ["scf", "scf_parallel", "scf_regions"],
    "tensor": ["tensor"],
    "util": ["iree.util"],
}
"""Where to look first for a dialect's ops, and where its attributes, types and older forms have their parsers."""


@cache
def load_dialects() -> None:
    """Imports every dialect."""
    import pkgutil

    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)


@cache
def _load_dialect(dialect: str) -> None:
    for module in _MODULES.get(dialect, ()):
        importlib.import_module(f"{__name__}.{module}")


def _load_dialect_of(name: str) -> None:
    _load_dialect(name.partition(".")[0])


REGISTERED_OPS.load_with(_load_dialect_of, lambda name: load_dialects(), everything=load_dialects)
for _parsers in (OLDER_FORMS, DIALECT_ATTRIBUTES, DIALECT_TYPES):
    _parsers.load_with(_load_dialect_of, everything=load_dialects)
