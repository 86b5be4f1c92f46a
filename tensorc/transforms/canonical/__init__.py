"""The patterns of `canonicalize`. Each module here lists its own as `PATTERNS`."""

from __future__ import annotations

import importlib
import pkgutil
from functools import cache

from tensorc.rewrite.patterns import Pattern


@cache
def canonical_patterns() -> tuple[Pattern, ...]:
    modules = (importlib.import_module(module.name) for module in pkgutil.iter_modules(__path__, f"{__name__}."))
    return tuple(pattern for module in modules for pattern in module.PATTERNS)
