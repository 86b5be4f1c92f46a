"""Finds out what CPU this process runs on."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from tensorc.ir.diagnostics import Error
from tensorc.target.cpu import CPU
from tensorc.target.features import usable_features

_CACHES = Path("/sys/devices/system/cpu/cpu0/cache")

_HWCAP, _HWCAP2 = 16, 26
_AARCH64_CAPABILITIES = {
    "lse": (_HWCAP, 1 << 8),
    "fullfp16": (_HWCAP, 1 << 9 | 1 << 10),
    "dotprod": (_HWCAP, 1 << 20),
    "i8mm": (_HWCAP2, 1 << 13),
    "bf16": (_HWCAP2, 1 << 14),
}
"""For each feature, an entry of Linux's auxiliary vector and its bits, from <asm/hwcap.h>."""


@cache
def host_cpu() -> CPU:
    """What this machine runs. `find_cpu` adds the figures that compiling for it needs."""
    from tensorc.system.llvm import binding

    triple = binding.get_process_triple().replace("arm64", "aarch64", 1)
    if not triple.startswith(("x86_64", "aarch64")):
        raise Error(f"this machine is {triple}, but tensorc generates code for x86-64 and AArch64")
    try:
        present = [name for name, is_on in binding.get_host_cpu_features().items() if is_on]
    except RuntimeError:
        present = []
    if triple.startswith("aarch64") and "linux" in triple:
        # LLVM reports few of the features there.
        present += (name for name, (at, bits) in _AARCH64_CAPABILITIES.items() if _auxiliary_value(at) & bits == bits)
    return CPU(binding.get_host_cpu_name(), triple, usable_features(triple, present))


@cache
def host_caches() -> dict[str, int]:
    """The sizes that Linux reports, by their names in `Machine`."""
    return {f"l{level}_bytes": size for level in (1, 2, 3) if (size := _data_cache_bytes(level))}


def _auxiliary_value(entry: int) -> int:
    import ctypes

    return int(ctypes.CFUNCTYPE(ctypes.c_ulong, ctypes.c_ulong)(("getauxval", ctypes.CDLL(None)))(entry))


def _data_cache_bytes(wanted_level: int) -> int | None:
    try:
        for folder in sorted(_CACHES.glob("index*")):
            level, kind, size = ((folder / name).read_text().strip() for name in ("level", "type", "size"))
            if int(level) == wanted_level and kind != "Instruction":
                return int(size.removesuffix("K")) << 10
    except (OSError, ValueError):
        pass
    return None
