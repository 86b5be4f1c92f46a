"""What the host's code, its kernels and the runtime agree on.

The host's entry points are those of a CPU, but the pointer of each memref is an address on the device. The host calls
`tensorc_allocate`, `tensorc_deallocate` and `tensorc_export` as it does there, and the services below. Those that give
a status give 0, or else the runtime knows what has gone wrong.
"""

from __future__ import annotations

import json
from typing import NamedTuple

LAUNCH = "tensorc_launch"
"""status (call, kernel, words): the text of a `Kernel`, then `LAUNCH_WORDS` words and the kernel's own."""
READ = "tensorc_read_device"
"""status (call, host address, device address, bytes): waits for the device, and fails if a kernel has."""
COPY = "tensorc_copy_on_device"
"""status (call, destination, source, bytes)"""
EXPORT_VALUE = "tensorc_export_value"
"""address (call, host address, bytes): as `tensorc_export`, for a scalar or a vector."""

LAUNCH_WORDS = 7
"""The sizes of the grid and the block along x, y and z, and the bytes of dynamic shared memory."""

# A kernel takes the address of the call's status, the number of earlier launches of the call that could fail, and its
# own words. The status has two words, which are all ones until a check fails: that number of the launch that failed,
# and the least `position of the thread << FAILURE_BITS | failure`. A later launch sees the first, and does nothing.
STATUS_BYTES = 16

MOST_WORDS = 500
"""A launch may pass 4 KiB. A kernel with more words takes the address of a copy of them."""


class Kernel(NamedTuple):
    """A constant of the host's object, so that a kernel is cached, linked and saved with the code that launches it."""

    name: str
    word_count: int
    may_fail: bool
    llvm: str
    ptx: str

    def encoded(self) -> str:
        return json.dumps(self._asdict())

    @staticmethod
    def decoded(text: bytes) -> Kernel:
        return Kernel(**json.loads(text))
