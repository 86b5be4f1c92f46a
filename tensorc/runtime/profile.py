"""Measures where the calls of a compiled program spend their time."""

from __future__ import annotations

import ctypes
import os
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tensorc.backend.cpu.abi import Dispatch
from tensorc.runtime.native import native_runtime

_profiling = threading.Lock()


class DispatchCounts(NamedTuple):
    """Totals over all calls of one dispatch."""

    dispatch: Dispatch
    calls: int
    nanoseconds: int
    operations: int
    bytes: int


def count_dispatches(
    dispatches: Sequence[Dispatch], globals_address: int, run: Callable[[], object]
) -> list[DispatchCounts]:
    """Gives the dispatches that ran during `run`. No call of the instance may outlast it."""
    runtime, table = native_runtime(), np.zeros((len(dispatches), 4), np.int64)
    program, counters = (
        ctypes.c_void_p.from_address(runtime.address(name)) for name in ("tensorc_profiled_program", "tensorc_counters")
    )
    with _profiling:
        counters.value, program.value = table.ctypes.data, globals_address
        try:
            run()
        finally:
            program.value = None
    return [DispatchCounts(dispatch, *row) for dispatch, row in zip(dispatches, table.tolist(), strict=True) if row[0]]


def _forget_other_threads() -> None:
    global _profiling
    _profiling = threading.Lock()


os.register_at_fork(after_in_child=_forget_other_threads)
