"""The values of vscale at which two versions of a function are compared."""

from __future__ import annotations

from tensorc.dialects.vscale import DEFAULT_VSCALE, depends_on_vscale, recorded_vscale
from tensorc.ir.operation import Op

TRIED_VSCALES = (DEFAULT_VSCALE, 1, 4)
"""LLVM may take vscale for a power of two."""


def vscales_for(before: Op, after: Op) -> tuple[int, ...]:
    """None where it makes no difference, and just one where it has been chosen."""
    if not (depends_on_vscale(before.outermost) or depends_on_vscale(after.outermost)):
        return ()
    chosen = recorded_vscale(after.outermost) or recorded_vscale(before.outermost)
    return (chosen,) if chosen else TRIED_VSCALES
