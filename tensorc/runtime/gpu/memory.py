"""A program's memory on the device: its globals, and blocks that are kept from one call to the next."""

from __future__ import annotations

import heapq
from collections import deque
from collections.abc import Set
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from tensorc.backend.cpu.abi import Global
from tensorc.ir.diagnostics import error_at
from tensorc.runtime.gpu.driver import Driver, DriverError, OutOfDeviceMemoryError, Stream
from tensorc.runtime.gpu.timeline import Timeline

_LEAST_ROUNDED = 64 << 10
"""From this many bytes on there are four sizes to each power of two, so that a growing tensor finds its old block."""
_CACHED_SHARE = 4
"""Idle blocks may take this part of the device's memory."""
_MOST_STRANDED, _STRANDED_SHARE = 64, 32
"""So many blocks that other streams may still use, or this part of the memory, are worth waiting for the device."""

UNKNOWN_STREAM = Stream(-1)


class Loan(NamedTuple):
    """A block that the caller holds, and whose work may use it."""

    block: int
    timelines: set[Timeline]
    streams: set[Stream]
    """Those of other libraries. They are only compared, since they may have been destroyed."""


class BlockCache:
    """The work of its users runs in order, so a block may be given out again as soon as it is released."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._sizes: dict[int, int] = {}
        self._idle: dict[int, list[int]] = {}
        self._idle_bytes = 0
        self._used: set[int] = set()
        self._lent: set[int] = set()
        self._returned: deque[Loan] = deque()
        self._is_closed = False
        self.generation = 0
        """While it stays the same, no address changes its meaning."""

    def take(self, size: int, is_exact: bool = False) -> int:
        """Never 0. The same requests in the same order, with nothing in use before them, get the same addresses."""
        if size > (most := self._driver.device.memory_bytes):
            raise OutOfDeviceMemoryError(f"{size} bytes are needed, but the device has {most}")
        size = max(size, 1) if is_exact or size < _LEAST_ROUNDED else size + -size % (1 << size.bit_length() - 3)
        if idle := self._idle.get(size):
            self._idle_bytes -= size
            self._used.add(address := heapq.heappop(idle))
            return address
        try:
            address = self._driver.allocate(size)
        except OutOfDeviceMemoryError:
            self._reclaim_all()
            self._free_idle()
            address = self._driver.allocate(size)
        self._sizes[address] = size
        self._used.add(address)
        return address

    def claim(self, blocks: Set[int]) -> bool:
        """Takes just these blocks of this generation, unless one is in use."""
        if not self._used.isdisjoint(blocks):
            return False
        self._used |= blocks
        self._idle_bytes -= sum(self._sizes[block] for block in blocks)
        for size in {self._sizes[block] for block in blocks}:
            self._idle[size] = sorted(block for block in self._idle[size] if block not in blocks)
        return True

    def release(self, address: int) -> None:
        size = self._sizes[address]
        if self._idle_bytes and self._idle_bytes + size > self._driver.device.memory_bytes // _CACHED_SHARE:
            self._free_idle()
        self._used.remove(address)
        heapq.heappush(self._idle.setdefault(size, []), address)
        self._idle_bytes += size

    def lend(self, address: int) -> None:
        """A block in use then outlives `close`, until it is given back."""
        self._lent.add(address)

    def end_loan(self, address: int) -> None:
        """Releases a lent block that no other timeline or stream uses."""
        self._lent.remove(address)
        self.release(address)

    def give_back(self, loan: Loan) -> None:
        """Finalizers call this, on any thread and in the middle of any other method."""
        self._returned.append(loan)
        if self._is_closed:
            self._free_returned()

    def reclaim(self, user: Timeline, stream: Stream) -> None:
        """Releases the blocks that were given back, where the stream's next work is sure to follow their last use."""
        stranded = []
        for _ in range(len(self._returned)):
            if (loan := self._returned.popleft()).streams - {stream}:
                self._returned.append(loan)
                stranded.append(self._sizes[loan.block])
                continue
            for timeline in loan.timelines - {user}:
                timeline.precede(stream)
            self.end_loan(loan.block)
        if len(stranded) > _MOST_STRANDED or sum(stranded) > self._driver.device.memory_bytes // _STRANDED_SHARE:
            self._reclaim_all()

    def close(self) -> None:
        """Frees the blocks that are in use too, unless they are lent."""
        self._is_closed = True
        self._free_returned()
        for address in self._sizes.keys() - self._lent:
            self._driver.free(address)

    def _reclaim_all(self) -> None:
        if count := len(self._returned):
            self._driver.synchronize_device()
        for _ in range(count):
            self.end_loan(self._returned.popleft().block)

    def _free_returned(self) -> None:
        with suppress(IndexError, DriverError):
            while True:
                self._driver.free(self._returned.popleft().block)

    def _free_idle(self) -> None:
        idle, self._idle, self._idle_bytes = self._idle, {}, 0
        self.generation += 1
        for address in (address for addresses in idle.values() for address in addresses):
            del self._sizes[address]
            self._driver.free(address)


def allocate_global(entry: Global, blocks: BlockCache, driver: Driver) -> int:
    try:
        return blocks.take(entry.size, is_exact=True)
    except OutOfDeviceMemoryError:
        message = f"'memref.global' op needs {entry.size} bytes, which can't be allocated on {driver.device.name}"
        raise error_at(entry.location, message) from None


def fill_global(entry: Global, address: int, driver: Driver, stream: Stream) -> None:
    """Queues the copies that give it its initial value."""
    if not entry.data:
        driver.memset(address, 0, entry.size, stream)
        return
    data = np.frombuffer(entry.data, np.uint8)
    driver.copy_in(address, data.ctypes.data, filled := len(data), stream)
    while count := min(filled, entry.size - filled):
        driver.copy_across(address + filled, address, count, stream)
        filled += count
