"""Finds out what CPU this process runs on."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from tensorc.ir.diagnostics import Error
from tensorc.target.cpu import CPU
from tensorc.target.features import usable_features

_CACHES = Path("/sys/devices/system/cpu/cpu0/cache")


@cache
def host_cpu() -> CPU:
    from llvmlite import binding

    triple = binding.get_process_triple().replace("arm64", "aarch64", 1)
    if not triple.startswith(("x86_64", "aarch64")):
        raise Error(f"this machine is {triple}, but tensorc generates code for x86-64 and AArch64")
    try:
        present = [name for name, is_on in binding.get_host_cpu_features().items() if is_on]
    except RuntimeError:
        present = []
    cpu = CPU(binding.get_host_cpu_name(), triple, usable_features(triple, present))
    return replace(cpu, l1_bytes=_data_cache_bytes(1) or cpu.l1_bytes, l2_bytes=_data_cache_bytes(2) or cpu.l2_bytes)


def _data_cache_bytes(wanted_level: int) -> int | None:
    try:
        for folder in sorted(_CACHES.glob("index*")):
            level, kind, size = ((folder / name).read_text().strip() for name in ("level", "type", "size"))
            if int(level) == wanted_level and kind != "Instruction":
                return int(size.removesuffix("K")) << 10
    except (OSError, ValueError):
        pass
    return None


def usable_cores() -> int:
    """How many CPUs this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
