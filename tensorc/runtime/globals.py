"""The memory of a program's constants and mutable globals. None of it passes through LLVM."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

import numpy as np

from tensorc.backend.cpu.abi import ALIGNMENT, Global
from tensorc.convention.dtypes import Array
from tensorc.ir.diagnostics import error_at
from tensorc.system.bulk import copy_arrays
from tensorc.system.pages import fill_their_pages, fresh_buffers


class GlobalTable:
    """A buffer for each global, and the table of their addresses that entry points take.

    The buffers lie one after another in memory of their own. Constants that do so already, as packed weights do, stay
    where they are. With `in_place`, so do those in a saved program's contents. `globals` is the same list anew, with no
    reference to data that was copied.
    """

    def __init__(self, globals: Sequence[Global], in_place: bool) -> None:
        are_placed = fill_their_pages([entry.data if _is_whole_constant(entry) else b"" for entry in globals])
        stays = [placed or (in_place and _is_usable(entry)) for entry, placed in zip(globals, are_placed, strict=True)]
        keeps_file = in_place and any(stays)
        copies = iter(_copies([entry for entry, kept in zip(globals, stays, strict=True) if not kept]))
        self._buffers: list[Array] = []
        self.globals: list[Global] = []
        for entry, kept in zip(globals, stays, strict=True):
            buffer = np.frombuffer(entry.data, np.uint8) if kept else next(copies)
            self._buffers.append(buffer)
            data = buffer.data if _is_whole_constant(entry) else entry.data if keeps_file else bytes(entry.data)
            self.globals.append(entry._replace(data=data))
        # The address names the program, so even an empty table has one of its own.
        self._table = (ctypes.c_void_p * (len(globals) + 1))(*(buffer.ctypes.data for buffer in self._buffers))
        self.address = ctypes.addressof(self._table)


def _is_whole_constant(entry: Global) -> bool:
    return entry.is_constant and len(entry.data) == entry.size > 0


def _is_usable(entry: Global) -> bool:
    data = np.frombuffer(entry.data, np.uint8)
    return _is_whole_constant(entry) and data.flags.writeable and not data.ctypes.data % ALIGNMENT


def _copies(globals: Sequence[Global]) -> list[Array]:
    try:
        buffers = [np.frombuffer(buffer, np.uint8) for buffer in fresh_buffers([entry.size for entry in globals])]
    except MemoryError:
        largest = max(globals, key=lambda entry: entry.size)
        message = f"'memref.global' op needs {largest.size} bytes, which can't be allocated"
        raise error_at(largest.location, message) from None
    pairs = []
    for entry, buffer in zip(globals, buffers, strict=True):
        if entry.size and entry.data:
            rows = buffer.reshape(-1, len(entry.data))
            pairs.append((rows, np.broadcast_to(np.frombuffer(entry.data, np.uint8), rows.shape)))
    copy_arrays(pairs)
    return buffers
