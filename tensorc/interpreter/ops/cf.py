"""Assertions."""

from __future__ import annotations

from typing import Any

from tensorc.dialects import cf
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.diagnostics import error_at


@interprets(cf.AssertOp, lanes=True)
def _assert(op: cf.AssertOp) -> Kernel:
    def check(condition: Any) -> None:
        if not condition.all():
            raise error_at(op.location, op.message)

    return check
