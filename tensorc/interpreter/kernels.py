"""Prepares an op to run: its meaning, and its freedom to round where a run explores that."""

from __future__ import annotations

from tensorc.interpreter.registry import (
    Kernel,
    meaning_of,
)
from tensorc.interpreter.watch import active_watch
from tensorc.ir.operation import Op


def kernel_of(op: Op) -> Kernel:
    meaning = meaning_of(op)
    kernel = meaning.prepare(op)
    if active_watch().rounding is None:
        return kernel
    from tensorc.interpreter.freedoms import with_freedom

    return with_freedom(op, kernel, meaning.takes_frame)
