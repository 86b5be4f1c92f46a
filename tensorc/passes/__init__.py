"""Passes, in a folder for each stage. Defining a pass's class registers it; `pipeline.py` puts them in order."""

from __future__ import annotations

import importlib
import pkgutil
from functools import cache


@cache
def load_passes() -> None:
    """Imports every pass, so that pipelines can name it."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
