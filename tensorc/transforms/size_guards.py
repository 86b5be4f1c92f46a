"""What the guards on vector and stack sizes share."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tensorc.dialects import scf
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import Op, Value
from tensorc.target.record import TARGET_KEY
from tensorc.transforms.fusion_barriers import cause_of_size


def recorded_limit(op: Op, key: str, default: int) -> int:
    """A number as the nearest `hal.executable.target` spells it, whatever CPU that names."""
    target = next(
        (holder.attributes[TARGET_KEY] for holder in (op, *op.ancestors()) if TARGET_KEY in holder.attributes), ""
    )
    found = re.search(rf"\b{key}\s*=\s*(\d+)", str(target))
    return int(found[1]) if found else default


def is_in_tile_loop(op: Op) -> bool:
    return any(isinstance(holder, (scf.ForOp, scf.ForallOp)) for holder in op.ancestors())


def with_cause(error: DiagnosticError, values: Iterable[Value]) -> DiagnosticError:
    """Adds a note at the op that keeps one of `values` from being smaller, if there is one."""
    cause = next(filter(None, map(cause_of_size, values)), None)
    return error.note(cause.op.location, cause.message) if cause else error
