"""The memory of a program's constants and mutable globals. None of it passes through LLVM."""

from __future__ import annotations

import ctypes
import mmap
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from tensorc.backend.abi import ALIGNMENT, Global
from tensorc.convention.dtypes import Array
from tensorc.ir.diagnostics import error_at
from tensorc.runtime.native import native_runtime

_HUGE_PAGE = 2 << 20


class GlobalTable:
    """A buffer for each global, and the table of their addresses that entry points take.

    The buffers lie one after another in memory of their own. With `in_place`, constants stay in the file that they are
    mapped from. `globals` is the same list anew, with no reference to data that was copied.
    """

    def __init__(self, globals: Sequence[Global], in_place: bool) -> None:
        stays = [in_place and _is_usable(entry) for entry in globals]
        copies = iter(_allocate([entry for entry, kept in zip(globals, stays, strict=True) if not kept]))
        self._buffers: list[Array] = []
        self.globals: list[Global] = []
        for entry, kept in zip(globals, stays, strict=True):
            buffer = np.frombuffer(entry.data, np.uint8) if kept else _filled(next(copies), entry)
            self._buffers.append(buffer)
            self.globals.append(entry._replace(data=buffer.data if _is_whole_constant(entry) else bytes(entry.data)))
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
    """Zeroed buffers. Weights stream through every call, so huge pages save them many address translations."""
    if not globals:
        return []
    offsets = [0]
    for entry in globals:
        offsets.append(offsets[-1] + entry.size + -entry.size % ALIGNMENT)
    try:
        if offsets[-1] > native_runtime().memory_bytes:
            raise MemoryError
        memory = _fresh_pages(offsets[-1])
    except (MemoryError, OSError):
        largest = max(globals, key=lambda entry: entry.size)
        message = f"'memref.global' op needs {largest.size} bytes, which can't be allocated"
        raise error_at(largest.location, message) from None
    return [memory[offset : offset + entry.size] for offset, entry in zip(offsets, globals, strict=False)]


def _fresh_pages(size: int) -> Array:
    alignment = _HUGE_PAGE if size >= _HUGE_PAGE else ALIGNMENT
    mapping = mmap.mmap(-1, size + alignment, mmap.MAP_PRIVATE)
    memory = np.frombuffer(mapping, np.uint8)
    start = -memory.ctypes.data % alignment
    if size >= _HUGE_PAGE and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            mapping.madvise(mmap.MADV_HUGEPAGE, start, size - size % _HUGE_PAGE)
    return memory[start : start + size]
