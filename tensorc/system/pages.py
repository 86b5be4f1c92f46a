"""Memory for weights."""

from __future__ import annotations

import ctypes
import mmap
from contextlib import suppress

from tensorc.system.limits import usable_memory

_HUGE_PAGE = 2 << 20


def fresh_pages(size: int) -> memoryview:
    """Zeros that start a page. Weights stream through every call, so huge pages save them many address translations."""
    alignment = _HUGE_PAGE if size >= _HUGE_PAGE else mmap.PAGESIZE
    if size >= _HUGE_PAGE and size > usable_memory():
        raise MemoryError
    try:
        mapping = mmap.mmap(-1, size + alignment, mmap.MAP_PRIVATE)
    except OSError:
        raise MemoryError from None
    start = -ctypes.addressof(ctypes.c_char.from_buffer(mapping)) % alignment
    if size >= _HUGE_PAGE and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            mapping.madvise(mmap.MADV_HUGEPAGE, start, size - size % _HUGE_PAGE)
    return memoryview(mapping)[start : start + size]
