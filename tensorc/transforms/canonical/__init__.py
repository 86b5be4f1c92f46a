"""The patterns of `canonicalize`. Each public module here lists its own as `PATTERNS`.

They keep every value that a program computes, and every `cf.assert`. They never make an op fail that didn't, and
never make a run-time error into IR that doesn't verify. Like the erasure of a dead op, they may drop the range or size
check that is implicit in a pure op, so the pipeline spells those checks out as assertions first.
"""

from __future__ import annotations

import importlib
import pkgutil
from functools import cache

from tensorc.rewrite.patterns import Pattern, on_the_side


@cache
def canonical_patterns() -> tuple[Pattern, ...]:
    """Those that the pipeline uses."""
    return _patterns_in(__name__)


@cache
def all_canonical_patterns() -> tuple[Pattern, ...]:
    """As in MLIR, these leave a slice of a slice, which shows the levels of a tiling."""
    core = (each.bind(only_of_loads=True) if each.name == "slice_of_slice" else each for each in canonical_patterns())
    return tuple(core) + _patterns_in(f"{__name__}.further")


def _patterns_in(package: str) -> tuple[Pattern, ...]:
    modules = pkgutil.iter_modules(importlib.import_module(package).__path__)
    names = (f"{package}.{module.name}" for module in modules if not (module.ispkg or module.name.startswith("_")))
    return on_the_side(*(pattern for name in names for pattern in importlib.import_module(name).PATTERNS))
