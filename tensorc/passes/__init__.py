"""Passes, in a folder for each stage. Defining a pass's class registers it; `pipeline.py` puts them in order.

A pass is a module or package of its own name, which is imported when a pipeline first names it.
"""

from __future__ import annotations

import importlib
from functools import cache
from pathlib import Path

from tensorc.rewrite.passes import REGISTERED_PASSES


@cache
def load_passes() -> None:
    """Imports every pass."""
    import pkgutil

    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)


def _load_module_named_for(name: str) -> None:
    """Another compiler's name for a pass mostly ends in ours, as `linalg-generalize-named-ops` does."""
    words = name.split("-")
    modules = _modules_by_name()
    for start in range(len(words)):
        if module := modules.get("_".join(words[start:])):
            importlib.import_module(module)
            return


@cache
def _modules_by_name() -> dict[str, str]:
    root = Path(__file__).parent
    return {
        path.stem: ".".join([__name__, *path.relative_to(root).with_suffix("").parts])
        for path in (*root.glob("[a-z]*.py"), *root.glob("[a-z]*/[a-z]*"))
    }


REGISTERED_PASSES.load_with(_load_module_named_for, lambda name: load_passes(), everything=load_passes)
