"""The memory of a program's constants and mutable globals. None of it passes through LLVM."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tensorc.backend.cpu.abi import ALIGNMENT, Global
from tensorc.convention.dtypes import Array
from tensorc.ir.diagnostics import error_at
from tensorc.system.bulk import copy_arrays
from tensorc.system.pages import fill_their_pages, fresh_buffers


class Constants:
    """A buffer for each constant, which all instances of a program share.

    The buffers lie one after another in memory of their own. Constants that do so already, as packed weights do, stay
    where they are. With `in_place`, so do those in a saved program's contents. `globals` is the same list anew, with no
    reference to data that was copied.
    """

    def __init__(self, globals: Sequence[Global], in_place: bool) -> None:
        are_placed = fill_their_pages([entry.data if _is_whole_constant(entry) else b"" for entry in globals])
        stays = [placed or (in_place and _is_usable(entry)) for entry, placed in zip(globals, are_placed, strict=True)]
        keeps_file, pairs = in_place and any(stays), list(zip(globals, stays, strict=True))
        copies = iter(_copies([entry for entry, kept in pairs if entry.is_constant and not kept]))
        self._buffers: list[Array] = []
        self.globals: list[Global] = []
        for entry, kept in pairs:
            buffer = np.frombuffer(entry.data, np.uint8) if kept or not entry.is_constant else next(copies)
            self._buffers += [buffer] * entry.is_constant
            data = buffer.data if _is_whole_constant(entry) else entry.data if keeps_file else bytes(entry.data)
            self.globals.append(entry._replace(data=data))
        addresses = (buffer.ctypes.data for buffer in self._buffers)
        self.addresses = [next(addresses) if entry.is_constant else 0 for entry in globals]


def initial_buffers(variables: Sequence[Global]) -> list[Array]:
    """New buffers for mutable globals. Those that start as zeros take memory only where they are written."""
    filled = iter(_copies([entry for entry in variables if entry.data]))
    zeros = iter(_copies([entry for entry in variables if not entry.data], is_sparse=True))
    return [next(filled if entry.data else zeros) for entry in variables]


def _is_whole_constant(entry: Global) -> bool:
    return entry.is_constant and len(entry.data) == entry.size > 0


def _is_usable(entry: Global) -> bool:
    data = np.frombuffer(entry.data, np.uint8)
    return _is_whole_constant(entry) and data.flags.writeable and not data.ctypes.data % ALIGNMENT


def _copies(globals: Sequence[Global], is_sparse: bool = False) -> list[Array]:
    sizes = [entry.size for entry in globals]
    try:
        buffers = [np.frombuffer(buffer, np.uint8) for buffer in fresh_buffers(sizes, is_sparse)]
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
