"""A tensor compiler: MLIR's linalg on tensors in, vectorized and threaded CPU code out."""

import importlib
from typing import TYPE_CHECKING

from tensorc.frontends import FallbackWarning
from tensorc.ir.diagnostics import Error
from tensorc.system.forks import inside_tensorc as _inside_tensorc
from tensorc.version import __version__ as __version__

__all__ = [
    "Error",
    "FallbackWarning",
    "compile",
    "from_torch",
    "interpret",
    "load",
    "parse",
    "run_passes",
    "torch_backend",
]

if TYPE_CHECKING:
    from tensorc.api import compile, from_torch, interpret, load, parse, run_passes, torch_backend
else:

    def __getattr__(name: str) -> object:
        # Every command imports this package, and most need only a part of it.
        if name not in __all__:
            raise AttributeError(f"module 'tensorc' has no attribute '{name}'")
        with _inside_tensorc():
            return getattr(importlib.import_module("tensorc.api"), name)

    def __dir__() -> list[str]:
        return __all__
