"""The numbers that the emulator's Python and its `.ll` files agree on."""

from enum import IntEnum

WARP = 32
MOST_THREADS = 1024
POISON_BYTE = 0xFF
"""A run of these is a NaN in every float type, and -1 in every integer type."""

GRANULE_BITS = 16
CHUNK_BYTES = 1024
STACK_BYTES = 4 << 20
MOST_LOCAL_BYTES = 512 << 10
PENDING_COPIES = 509
"""For each thread. It is odd, so that the threads' queues don't compete for the same lines of the cache."""
COPY_BYTES = 24
FULL_TRACE = 1 << 23

# The rights that an allocation has and an access needs. An access through a generic pointer needs no space.
GLOBAL, SHARED, CONSTANT, WRITABLE = 1, 2, 4, 8
# What is to be noted of an access.
TRACED, JOURNALED, ATOMIC = 1 << 8, 2 << 8, 4 << 8


class Fault(IntEnum):
    NONE = 0
    OUT_OF_BOUNDS = 1
    OUTSIDE_LOCAL = 2
    MISALIGNED = 3
    DIVERGENT_BARRIER = 4
    DIVERGENT_WARP = 5
    BAD_OPERAND = 6
    BAD_DIVISION = 7
    TRAP = 8
    STACK_OVERFLOW = 9


def aligned_to(alignment: int) -> int:
    """That part of an access's description."""
    return alignment - 1 << 16


CONSTANTS = {
    **{fault.name: fault.value for fault in Fault},
    "ATOMIC": ATOMIC,
    "JOURNALED": JOURNALED,
    "TRACED": TRACED,
    "DEVICE_SPACES": GLOBAL | SHARED | CONSTANT,
    "GLOBAL_READ": GLOBAL | TRACED,
    "SHARED_WRITE": SHARED | WRITABLE | TRACED,
    "TILE_ROW_READ": SHARED | TRACED | aligned_to(16),
    "poison_byte": POISON_BYTE - 256,
    "granule_bits": GRANULE_BITS,
    "chunk_bytes": CHUNK_BYTES,
    "chunk_bits": CHUNK_BYTES.bit_length() - 1,
    "stack_bytes": STACK_BYTES,
    "half_stack_bytes": STACK_BYTES // 2,
    "lowest_stack_height": STACK_BYTES * 3 // 4,
    "pending_copies": PENDING_COPIES,
    "full_trace": FULL_TRACE,
}
