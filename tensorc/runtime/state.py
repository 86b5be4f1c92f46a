"""The mutable globals of one instance of a program, and the table through which its entry points find all globals."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Callable, Iterable, Sequence

from tensorc.backend.cpu.abi import Global
from tensorc.runtime.globals import initial_buffers
from tensorc.runtime.native import native_runtime

Holder = ctypes.Array[ctypes.c_uint64]
"""The address of the buffer that a global holds, or 0, and then its dynamic sizes."""


class StateTable:
    """It stays at one address, which also names the instance in a profile."""

    def __init__(self, globals: Sequence[Global], constants: Sequence[int]) -> None:
        """`constants` has an address for each global, of which those of the mutable ones don't matter."""
        self._words = (ctypes.c_uint64 * (len(globals) + 2))(0, *constants)
        self.address = ctypes.addressof(self._words) + ctypes.sizeof(ctypes.c_uint64)
        self.is_half_written = ctypes.c_uint64.from_buffer(self._words)
        """The word ahead of the table, which the code sets before it writes state."""
        mutable = {position: entry for position, entry in enumerate(globals) if not entry.is_constant}
        self.variables = {position: entry for position, entry in mutable.items() if not entry.holds_buffer}
        holders = {at: (ctypes.c_uint64 * (entry.size // 8))() for at, entry in mutable.items() if entry.holds_buffer}
        self.holders = list(holders.values())
        self.place(holders, map(ctypes.addressof, self.holders))

    def place(self, positions: Iterable[int], addresses: Iterable[int]) -> None:
        for position, address in zip(positions, addresses, strict=True):
            self._words[1 + position] = address


def empty_holders(holders: Iterable[Holder], release: Callable[[int], object]) -> None:
    for holder in holders:
        buffer, holder[:] = holder[0], [0] * len(holder)
        if buffer:
            release(buffer)


class State(StateTable):
    """In the host's memory."""

    def __init__(self, globals: Sequence[Global], constants: Sequence[int]) -> None:
        super().__init__(globals, constants)
        self._release = native_runtime().release
        weakref.finalize(self, empty_holders, self.holders, self._release).atexit = False
        self.reset()

    def reset(self) -> None:
        buffers = initial_buffers(list(self.variables.values()))
        # Ctrl-C may come at any line.
        self.is_half_written.value = True
        self._buffers = buffers
        self.place(self.variables, (buffer.ctypes.data for buffer in buffers))
        empty_holders(self.holders, self._release)
        self.is_half_written.value = False
