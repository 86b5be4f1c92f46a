"""The optional packages that the front ends need."""

from __future__ import annotations

from importlib.util import find_spec

from tensorc.ir.diagnostics import Error


def require_extra(extra: str, purpose: str) -> None:
    """Each extra is the package of the same name."""
    if find_spec(extra) is None:
        advice = f"install tensorc[{extra}] from its source directory with: pip install '.[{extra}]'"
        raise Error(f"{purpose} needs the package {extra}; {advice}")
