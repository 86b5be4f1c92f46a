"""The emulated device's memory: one range of addresses, with a table that says what each granule of it belongs to.

Allocations lie far apart, and an address is used again only once the whole range has been gone through. So an access
that misses its allocation, or comes after its `free`, finds nothing.
"""

from __future__ import annotations

import ctypes
import mmap
import sys
from bisect import bisect_right, insort
from collections import deque
from typing import NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.runtime.gpu.driver import ALLOCATION_ALIGNMENT, DriverError, OutOfDeviceMemoryError
from tensorc.runtime.gpu.emulator.abi import CHUNK_BYTES, GLOBAL, GRANULE_BITS, POISON_BYTE, WRITABLE

_GRANULE = 1 << GRANULE_BITS
_SMALLEST_GAP = 4 * _GRANULE
_SMALLEST_RANGE = 4 << 30
_REMEMBERED_FREES = 4096
_NO_RESERVE = 0x4000 if sys.platform == "linux" else 0


def reserve(size: int) -> mmap.mmap:
    """Zeros that take memory only where they are touched."""
    try:
        room = mmap.mmap(-1, size, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | _NO_RESERVE)
    except OSError as error:
        raise DriverError(f"the emulator can't reserve {size >> 20} MiB of addresses: {error.strerror}") from None
    if sys.platform == "linux":
        room.madvise(mmap.MADV_DONTDUMP)
        try:
            room.madvise(mmap.MADV_NOHUGEPAGE)
        except OSError:
            # The kernel has no huge pages.
            return room
    return room


class Allocation(NamedTuple):
    address: int
    size: int
    rights: int
    kind: str
    """`device` or `pinned`, or a variable's name."""

    def __str__(self) -> str:
        return (
            f"{self.kind} ({self.size} bytes)" if self.kind[0] == "@" else f"a {self.kind} block of {self.size} bytes"
        )


class Memory:
    def __init__(self, capacity: int) -> None:
        self._capacity, self._used = capacity, 0
        self.granule_count = max(4 * capacity, _SMALLEST_RANGE) >> GRANULE_BITS
        size = self.granule_count << GRANULE_BITS
        self._room = reserve(size + _GRANULE)
        whole = np.frombuffer(self._room, np.uint8)
        self._skipped = -whole.ctypes.data % _GRANULE
        self.base: int = whole.ctypes.data + self._skipped
        self.granules = np.frombuffer(reserve(self.granule_count * 24), np.int64).reshape(-1, 3)
        self.journal = Journal(whole[self._skipped :][:size])
        self._live: dict[int, Allocation] = {}
        self._addresses: list[int] = []
        self._freed: deque[Allocation] = deque(maxlen=_REMEMBERED_FREES)
        self._next = self.base + _SMALLEST_GAP

    def allocate(
        self, size: int, kind: str, rights: int = GLOBAL | WRITABLE, alignment: int = ALLOCATION_ALIGNMENT
    ) -> int:
        """Poison, at an address that has no more alignment than is promised."""
        start = self._room_for(size + alignment) if self._used + size <= self._capacity else None
        if start is None:
            free = f"{self._capacity - self._used} of the emulator's {self._capacity} are free"
            raise OutOfDeviceMemoryError(f"the GPU has no room for {size} bytes: {free}")
        address = start + alignment
        self._live[address] = allocation = Allocation(address, size, rights, kind)
        insort(self._addresses, address)
        self._used += size
        self._granules_of(allocation)[:] = address, address + size, rights
        ctypes.memset(address, POISON_BYTE, size)
        return address

    def free(self, address: int) -> None:
        allocation = self._live.pop(address)
        del self._addresses[bisect_right(self._addresses, address) - 1]
        self._used -= allocation.size
        self._freed.append(allocation)
        granules = self._granules_of(allocation)
        granules[:] = 0
        first = (address - self.base) // _GRANULE * _GRANULE
        self._room.madvise(mmap.MADV_DONTNEED, self._skipped + first, len(granules) * _GRANULE)

    def resize(self, address: int, size: int) -> None:
        """Up to the size that it was allocated with."""
        self._granules_of(self._live[address])[:] = 0
        self._used += size - self._live[address].size
        self._live[address] = allocation = self._live[address]._replace(size=size)
        self._granules_of(allocation)[:] = address, address + size, allocation.rights

    def holding(self, address: int, size: int) -> Allocation | None:
        index = bisect_right(self._addresses, address)
        allocation = self._live[self._addresses[index - 1]] if index else None
        return allocation if allocation and address + size <= allocation.address + allocation.size else None

    def is_device_address(self, address: int) -> bool:
        return 0 <= address - self.base < self.granule_count << GRANULE_BITS

    def rights_at(self, addresses: Array) -> Array:
        return np.asarray(self.granules[(addresses - self.base) >> GRANULE_BITS, 2])

    def describe(self, address: int) -> str:
        """By the nearest allocation, live or freed."""
        known = [*self._live.values(), *reversed(self._freed)]
        if not known or not self.is_device_address(address):
            return f"address {address % 2**64:#x}, which is no memory of the device"
        nearest = min(known, key=lambda one: max(one.address - address, address - one.address - one.size + 1, 0))
        freed = "" if self._live.get(nearest.address) is nearest else " that has been freed"
        return f"offset {address - nearest.address} of {nearest}{freed}"

    def _granules_of(self, allocation: Allocation) -> Array:
        offset = allocation.address - self.base
        return self.granules[offset >> GRANULE_BITS : (offset + allocation.size >> GRANULE_BITS) + 1]

    def _room_for(self, size: int) -> int | None:
        """The next place with a gap on each side, going round once."""
        for start in (self._next, self.base + _SMALLEST_GAP):
            for index in range(max(bisect_right(self._addresses, start) - 1, 0), len(self._addresses)):
                other = self._live[self._addresses[index]]
                if _after_gap(start, size) <= other.address:
                    break
                start = max(start, _after_gap(other.address, other.size))
            if self.is_device_address(end := _after_gap(start, size)):
                self._next = end
                return start
        return None


def _after_gap(address: int, size: int) -> int:
    end = address + size + max(size, _SMALLEST_GAP)
    return end + -end % _GRANULE


class Journal:
    """The chunks of memory that a launch has written, as they were before it. accesses.ll adds to it."""

    def __init__(self, memory: Array) -> None:
        self.chunks = memory.reshape(-1, CHUNK_BYTES)
        self.is_saved = np.frombuffer(reserve(len(self.chunks)), np.uint8)
        self.numbers = np.frombuffer(reserve(8 * len(self.chunks)), np.int64)
        self._room = reserve(len(memory))
        self.saved = np.frombuffer(self._room, np.uint8).reshape(-1, CHUNK_BYTES)

    def undo(self, count: int) -> Array:
        """Gives what the first `count` chunks held until now."""
        written = self.chunks[self.numbers[:count]]
        self.chunks[self.numbers[:count]] = self.saved[:count]
        return np.asarray(written)

    def first_difference(self, written: Array, count: int) -> int | None:
        """The lowest address that doesn't hold what it did before the `undo` that gave `written`."""
        found = []
        for expected, start in ((written, 0), (self.saved[len(written) : count], len(written))):
            numbers = self.numbers[start : start + len(expected)]
            if not np.array_equal(now := self.chunks[numbers], expected):
                rows, columns = np.nonzero(now != expected)
                found.append(int((numbers[rows] * CHUNK_BYTES + columns).min()))
        return int(self.chunks.ctypes.data) + min(found) if found else None

    def clear(self, count: int) -> None:
        self.is_saved[self.numbers[:count]] = 0
        if count * CHUNK_BYTES > (kept := 16 << 20):
            self._room.madvise(mmap.MADV_DONTNEED, kept, count * CHUNK_BYTES - kept)
