"""Op definitions, a module or package for each dialect. Defining an op's class registers it."""

from __future__ import annotations

import importlib
import pkgutil
from functools import cache


@cache
def load_dialects() -> None:
    """Imports every dialect, so that the parser knows its ops."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
