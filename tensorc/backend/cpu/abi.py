"""What generated code and the runtime agree on. Saved programs rely on it: see docs/saved-programs.md."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.backend.llvm.operands import INT64, POINTER, structure
from tensorc.ir.diagnostics import Location

ARRAY = structure([POINTER, POINTER])
"""An argument of an entry point: its contiguous elements, and its sizes."""

CALL = structure([POINTER, INT64, POINTER, POINTER, POINTER, POINTER])
"""The state of one call from outside, which every function gets a pointer to. The runtime reads the first three."""
CALL_BLOCKS, CALL_THREADS, CALL_GLOBALS, CALL_CONSTANTS, CALL_BINDINGS, CALL_WORKGROUPS = range(6)

BINDING = structure([POINTER, INT64])
"""A binding's memory, and its size in bytes."""

ALIGNMENT = 64

HALF_WRITTEN = -1
"""The word beside the table of globals that the code sets ahead of each write to state. The runtime clears it."""

FAILURE_BITS = 20
"""A status is 0, or has the number of a failure in these low bits and a count of bytes in the rest."""
MOST_REPORTED_BYTES = (1 << (63 - FAILURE_BITS)) - 1


class Failure(NamedTuple):
    """A way in which a call can fail. Failures are numbered from 1."""

    location: Location
    message: str
    reports_bytes: bool = False
    """Whether `message` has a `{bytes}` for the count in the status."""
    binding: tuple[int, int] | None = None
    """The set and number of the binding that is too small."""


class Global(NamedTuple):
    """A buffer that lives as long as the program, or if it is mutable, as an instance of it."""

    location: Location
    size: int
    data: bytes | memoryview
    """The bytes that it starts with, repeated where they are fewer than `size`. With none, it starts as zeros."""
    is_constant: bool
    holds_buffer: bool = False
    """Whether it is the address of a buffer from `tensorc_keep`, or 0, and then a word for each dynamic size."""


class Dispatch(NamedTuple):
    """A function that the runtime can time. Dispatches are numbered from 0."""

    name: str
    location: Location
    loops: str
    buffers: tuple[str, ...]
    is_counted: bool
    """Whether its code reports the operations and bytes of each call."""
