"""Prepares an op to run: its meaning, and its freedom to round and its poison where a run explores those."""

from __future__ import annotations

from tensorc.interpreter.poison.tracker import active_tracker
from tensorc.interpreter.registry import Kernel, meaning_of
from tensorc.interpreter.watch import active_watch
from tensorc.ir.operation import Op
from tensorc.ir.types import MemRefType


def kernel_of(op: Op) -> Kernel:
    meaning = meaning_of(op)
    kernel = meaning.prepare(op)
    if any(isinstance(value.type, MemRefType) and value.type.space for value in op.operands):
        from tensorc.interpreter.checked_buffers import checked_base, with_bounds_checks

        if base := checked_base(op):
            kernel = with_bounds_checks(op, base, kernel)
    return explored(op, kernel, meaning.takes_frame)


def explored(op: Op, kernel: Kernel, takes_frame: bool) -> Kernel:
    """`kernel` as the active run needs it, which in a plain run is as it is."""
    if active_watch().rounding is not None:
        from tensorc.interpreter.freedoms import with_freedom

        kernel = with_freedom(op, kernel, takes_frame)
    tracker = active_tracker()
    return tracker.prepare(op, kernel, takes_frame) if tracker else kernel
