"""Memory for weights and state."""

from __future__ import annotations

import ctypes
import mmap
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from tensorc.system.limits import usable_memory

_HUGE_PAGE = 2 << 20
_ALIGNMENT = 64
_LEAST_SHARE = 0.9


class _Pages(mmap.mmap):
    size_asked: int


def fresh_pages(size: int, is_sparse: bool = False) -> memoryview:
    """Zeros that start a page. Weights stream through every call, so huge pages save them many address translations.

    Memory that `is_sparse` gets small pages, which take no room until they are written: a cache may stay nearly empty.
    """
    alignment = _HUGE_PAGE if size >= _HUGE_PAGE else mmap.PAGESIZE
    if size >= _HUGE_PAGE and size > usable_memory():
        raise MemoryError
    try:
        mapping = _Pages(-1, size + alignment, mmap.MAP_PRIVATE)
    except OSError:
        raise MemoryError from None
    mapping.size_asked = size
    start = -ctypes.addressof(ctypes.c_char.from_buffer(mapping)) % alignment
    if is_sparse and hasattr(mmap, "MADV_NOHUGEPAGE"):
        with suppress(OSError):
            mapping.madvise(mmap.MADV_NOHUGEPAGE)
    elif size >= _HUGE_PAGE and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            mapping.madvise(mmap.MADV_HUGEPAGE, start, size - size % _HUGE_PAGE)
    return memoryview(mapping)[start : start + size]


def fresh_buffers(sizes: Sequence[int], is_sparse: bool = False) -> list[memoryview]:
    """Zeroed buffers, each aligned to 64 bytes, that lie one after another on fresh pages."""
    offsets = [0]
    for size in sizes:
        offsets.append(offsets[-1] + size + -size % _ALIGNMENT)
    pages = fresh_pages(offsets[-1], is_sparse) if sizes else memoryview(b"")
    return [pages[offset : offset + size] for offset, size in zip(offsets, sizes, strict=False)]


def trim_heap() -> None:
    """glibc keeps freed memory unless it is asked to give it back."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def fill_their_pages(buffers: Sequence[bytes | memoryview]) -> list[bool]:
    """Which of these lie on fresh pages that hold little else, so that copying them would gain nothing."""
    homes = [buffer.obj if isinstance(buffer, memoryview) else None for buffer in buffers]
    used = Counter[int]()
    for home, buffer in zip(homes, buffers, strict=True):
        used[id(home)] += len(buffer)
    return [isinstance(home, _Pages) and used[id(home)] >= _LEAST_SHARE * home.size_asked for home in homes]
