"""A program's memory on the device: its globals, and blocks that are kept from one call to the next."""

from __future__ import annotations

import ctypes
import heapq
from collections.abc import Sequence

import numpy as np

from tensorc.backend.cpu.abi import Global
from tensorc.ir.diagnostics import error_at
from tensorc.runtime.gpu.driver import Driver, OutOfDeviceMemoryError, Stream

_LEAST_ROUNDED = 64 << 10
"""From this many bytes on there are four sizes to each power of two, so that a growing tensor finds its old block."""
_CACHED_SHARE = 4
"""Idle blocks may take this part of the device's memory."""


class BlockCache:
    """All its users queue their work on one stream, so a block may be given out again as soon as it is released."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._sizes: dict[int, int] = {}
        self._idle: dict[int, list[int]] = {}
        self._idle_bytes = 0

    def take(self, size: int, is_exact: bool = False) -> int:
        """Never 0. The same requests in the same order, with nothing in use before them, get the same addresses."""
        if size > (most := self._driver.device.memory_bytes):
            raise OutOfDeviceMemoryError(f"{size} bytes are needed, but the device has {most}")
        size = max(size, 1) if is_exact or size < _LEAST_ROUNDED else size + -size % (1 << size.bit_length() - 3)
        if idle := self._idle.get(size):
            self._idle_bytes -= size
            return heapq.heappop(idle)
        try:
            address = self._driver.allocate(size)
        except OutOfDeviceMemoryError:
            self._free_idle()
            address = self._driver.allocate(size)
        self._sizes[address] = size
        return address

    def release(self, address: int) -> None:
        size = self._sizes[address]
        if self._idle_bytes + size > self._driver.device.memory_bytes // _CACHED_SHARE:
            self._free_idle()
        heapq.heappush(self._idle.setdefault(size, []), address)
        self._idle_bytes += size

    def _free_idle(self) -> None:
        idle, self._idle, self._idle_bytes = self._idle, {}, 0
        for address in (address for addresses in idle.values() for address in addresses):
            del self._sizes[address]
            self._driver.free(address)

    def close(self) -> None:
        """Frees the blocks that are in use too."""
        self._idle.clear()
        while self._sizes:
            self._driver.free(self._sizes.popitem()[0])


def upload_globals(
    globals: Sequence[Global], blocks: BlockCache, driver: Driver, stream: Stream
) -> ctypes.Array[ctypes.c_void_p]:
    """Gives the table of their addresses that entry points take."""
    addresses = []
    for entry in globals:
        try:
            addresses.append(address := blocks.take(entry.size, is_exact=True))
        except OutOfDeviceMemoryError:
            message = f"'memref.global' op needs {entry.size} bytes, which can't be allocated on {driver.device.name}"
            raise error_at(entry.location, message) from None
        if not entry.data:
            driver.memset(address, 0, entry.size, stream)
            continue
        data = np.frombuffer(entry.data, np.uint8)
        driver.copy_in(address, data.ctypes.data, filled := len(data), stream)
        while count := min(filled, entry.size - filled):
            driver.copy_across(address + filled, address, count, stream)
            filled += count
    # The address names the program, so even an empty table has one of its own.
    return (ctypes.c_void_p * (len(globals) + 1))(*addresses)
