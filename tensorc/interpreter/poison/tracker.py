"""The points at which a run can be searched for poison. A plain run has no tracker."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.interpreter.registry import Kernel, RunError
from tensorc.ir.operation import Op
from tensorc.ir.types import Type


class UndefinedBehavior(RunError):
    """An op did something after which MLIR lets the whole call do anything."""

    def __init__(self, op: Op, what: str) -> None:
        super().__init__(op, op.error(f"{what}, which is undefined behavior"))
        self.what = what


class Tracker:
    """A block is prepared for one class of tracker, and may then run under any of that class."""

    def prepare(self, op: Op, kernel: Kernel, takes_frame: bool) -> Kernel:
        raise NotImplementedError

    def contracted(self, op: Op, factors: Sequence[Array], axes: Collection[int], total: Array, type: Type) -> Array:
        """Called with a sum of products along `axes` that was computed without the kernels of its ops."""
        return total


def holds_anywhere(mask: Any) -> bool:
    # Most tests are of one index, and NumPy would take longer over that than the op did.
    return mask if mask.__class__ is bool else bool(np.count_nonzero(mask))


_ACTIVE: ContextVar[Tracker | None] = ContextVar("tracker", default=None)
active_tracker = _ACTIVE.get


@contextmanager
def tracked_by(tracker: Tracker | None) -> Iterator[None]:
    token = _ACTIVE.set(tracker)
    try:
        yield
    finally:
        _ACTIVE.reset(token)
