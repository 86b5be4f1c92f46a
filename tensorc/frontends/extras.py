"""The optional packages that the front ends need."""

from __future__ import annotations

from importlib.util import find_spec

from tensorc.ir.diagnostics import Error

_PACKAGES = {"onnx": ("onnx",), "torch": ("torch", "torch_mlir")}


def require_extra(extra: str, purpose: str) -> None:
    missing = [name.replace("_", "-") for name in _PACKAGES[extra] if find_spec(name) is None]
    if missing:
        packages = f"the package{'s' * (len(missing) > 1)} {' and '.join(missing)}"
        advice = f"install tensorc[{extra}] from its source directory with: pip install '.[{extra}]'"
        raise Error(f"{purpose} needs {packages}; {advice}")
