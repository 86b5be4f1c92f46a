"""Passes, in a folder for each stage. Defining a pass's class registers it; `pipeline.py` puts them in order.

A pass is imported when a pipeline first names it.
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


def _load_modules_that_spell(name: str) -> None:
    # Reading every file takes a hundredth of the time of importing it, and finds aliases with no index to keep.
    root, quoted = Path(__file__).parent, f'"{name}"'.encode(errors="replace")
    for path in sorted(root.glob("*/*.py")):
        if quoted in path.read_bytes():
            importlib.import_module(f"{__name__}.{path.parent.name}.{path.stem}")
            if name in REGISTERED_PASSES.loaded:
                return


REGISTERED_PASSES.load_with(_load_modules_that_spell, lambda name: load_passes(), everything=load_passes)
