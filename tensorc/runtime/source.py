"""The LLVM text of the runtime's native half, put together from the `.ll` files beside this one."""

from __future__ import annotations

import ctypes
import mmap
import string
import time
from collections.abc import Iterable
from pathlib import Path

from tensorc.target.cpu import CPU

CORE = ("system", "allocator", "pool", "workers", "profile")
"""What every program needs, with or without Python."""

# These are the same on x86-64 and AArch64, and hold whatever system this process runs on.
_LINUX = {"monotonic_clock": 1, "anonymous_mapping": 0x22, "huge_page_advice": 14}


def runtime_source(parts: Iterable[str], cpu: CPU) -> str:
    parts = ("x86-64" if cpu.is_x86 else "aarch64", *parts)
    text = "\n".join(Path(__file__).with_name(f"{part}.ll").read_text() for part in parts)
    return string.Template(text).substitute(
        _LINUX if "linux" in cpu.triple else _own_system(),
        bytes_before_type=object.__basicsize__ - ctypes.sizeof(ctypes.c_void_p),
    )


def _own_system() -> dict[str, int]:
    return {
        "monotonic_clock": time.CLOCK_MONOTONIC,
        "anonymous_mapping": mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS,
        "huge_page_advice": getattr(mmap, "MADV_HUGEPAGE", mmap.MADV_NORMAL),
    }
