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
    names = (module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))
    patterns = (pattern for name in names for pattern in importlib.import_module(f"{__name__}.{name}").PATTERNS)
    return on_the_side(*patterns)
