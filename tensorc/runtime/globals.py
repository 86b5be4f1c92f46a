"""The memory of a program's constants and mutable globals. None of it passes through LLVM."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

import numpy as np

from tensorc.backend.abi import ALIGNMENT, Global
from tensorc.convention.dtypes import Array
from tensorc.ir.diagnostics import error_at
from tensorc.system.pages import fresh_pages


class GlobalTable:
    """A buffer for each global, and the table of their addresses that entry points take.

    The buffers lie one after another in memory of their own. With `in_place`, constants stay where a saved
    program's contents have them. `globals` is the same list anew, with no reference to data that was copied.
    """

    def __init__(self, globals: Sequence[Global], in_place: bool) -> None:
        stays = [in_place and _is_usable(entry) for entry in globals]
        any_stays = any(stays)
        copies = iter(_allocate([entry for entry, kept in zip(globals, stays, strict=True) if not kept]))
        self._buffers: list[Array] = []
        self.globals: list[Global] = []
        for entry, kept in zip(globals, stays, strict=True):
            buffer = np.frombuffer(entry.data, np.uint8) if kept else _filled(next(copies), entry)
            self._buffers.append(buffer)
            data = buffer.data if _is_whole_constant(entry) else entry.data if any_stays else bytes(entry.data)
            self.globals.append(entry._replace(data=data))
        # The address names the program, so even an empty table has one of its own.
        self._table = (ctypes.c_void_p * (len(globals) + 1))(*(buffer.ctypes.data for buffer in self._buffers))
        self.address = ctypes.addressof(self._table)


def _is_whole_constant(entry: Global) -> bool:
    return entry.is_constant and len(entry.data) == entry.size > 0


def _is_usable(entry: Global) -> bool:
    data = np.frombuffer(entry.data, np.uint8)
    return _is_whole_constant(entry) and data.flags.writeable and not data.ctypes.data % ALIGNMENT


def _filled(buffer: Array, entry: Global) -> Array:
    if entry.size and entry.data:
        buffer.reshape(-1, len(entry.data))[:] = np.frombuffer(entry.data, np.uint8)
    return buffer


def _allocate(globals: Sequence[Global]) -> list[Array]:
    """Zeroed buffers."""
    if not globals:
        return []
    offsets = [0]
    for entry in globals:
        offsets.append(offsets[-1] + entry.size + -entry.size % ALIGNMENT)
    try:
        memory = np.frombuffer(fresh_pages(offsets[-1]), np.uint8)
    except MemoryError:
        largest = max(globals, key=lambda entry: entry.size)
        message = f"'memref.global' op needs {largest.size} bytes, which can't be allocated"
        raise error_at(largest.location, message) from None
    return [memory[offset : offset + entry.size] for offset, entry in zip(offsets, globals, strict=False)]
