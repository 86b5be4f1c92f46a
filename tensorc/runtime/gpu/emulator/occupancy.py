"""The GPUs that the emulator stands for, and how many blocks of a kernel one multiprocessor holds."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tensorc.runtime.gpu.driver import Device, NoDeviceError
from tensorc.target.gpu import NAMED_GPUS, WARP

# As in the toolkit's cuda_occupancy.h.
_RESERVED_SHARED_BYTES, _SHARED_UNIT = 1024, 128
_REGISTER_UNIT, _PARTITIONS = 256, 4
_RESIDENT_BLOCKS = {86: 16, 87: 16, 89: 24, 120: 24}
"""The others hold 32."""


def emulated_device(capability: int, memory_bytes: int) -> Device:
    if (name := f"sm_{capability}") not in NAMED_GPUS:
        raise NoDeviceError(f"the emulator has no {name}, only {', '.join(NAMED_GPUS)}")
    machine = NAMED_GPUS[name].machine
    return Device(
        name=f"emulated {name}",
        ordinal=0,
        capability=capability,
        multiprocessors=machine.multiprocessors,
        memory_bytes=memory_bytes,
        shared_bytes_per_block=machine.shared_bytes,
        shared_bytes_per_multiprocessor=machine.shared_bytes + _RESERVED_SHARED_BYTES,
        threads_per_multiprocessor=machine.resident_threads,
        blocks_per_multiprocessor=_RESIDENT_BLOCKS.get(capability, 32),
        registers_per_multiprocessor=64 << 10,
        is_emulated=True,
    )


@dataclass(frozen=True)
class Occupancy:
    threads: int
    shared_bytes: int
    registers: int | None
    """For each thread. It and `spilled_bytes` are None without `ptxas`."""
    spilled_bytes: int | None
    blocks: int
    """On one multiprocessor at a time."""
    share: float
    """Of the warps that a multiprocessor can hold."""
    limit: str
    """`threads`, `blocks`, `shared memory` or `registers`."""


def occupancy(
    device: Device, threads: int, shared_bytes: int, registers: int | None = None, spilled_bytes: int | None = None
) -> Occupancy:
    warps, most_warps = -(-threads // WARP), device.threads_per_multiprocessor // WARP
    shared_taken = _rounded_up(shared_bytes + _RESERVED_SHARED_BYTES, _SHARED_UNIT)
    limits = {
        "threads": most_warps // warps,
        "blocks": device.blocks_per_multiprocessor,
        "shared memory": device.shared_bytes_per_multiprocessor // shared_taken,
    }
    if registers:
        in_partition = device.registers_per_multiprocessor // _PARTITIONS
        limits["registers"] = in_partition // _rounded_up(registers * WARP, _REGISTER_UNIT) * _PARTITIONS // warps
    limit = min(limits, key=limits.__getitem__)
    share = limits[limit] * warps / most_warps
    return Occupancy(threads, shared_bytes, registers, spilled_bytes, limits[limit], share, limit)


def _rounded_up(size: int, unit: int) -> int:
    return size + -size % unit


def find_ptxas() -> str | None:
    """On the path, in NVIDIA's wheel or in the toolkit."""
    folders = [folder for entry in sys.path if entry for folder in Path(entry).glob("nvidia/cu*/bin")]
    folders.append(Path(os.environ.get("CUDA_HOME") or "/usr/local/cuda", "bin"))
    return shutil.which("ptxas") or shutil.which("ptxas", path=os.pathsep.join(map(str, folders)))


@lru_cache(maxsize=64)
def register_use(ptx: str, capability: int) -> dict[str, tuple[int, int]]:
    """Each kernel's registers and spilled bytes. It is empty where `ptxas` is missing or refuses the text."""
    if not ptx or (ptxas := find_ptxas()) is None:
        return {}
    target = f"sm_{capability}a" if f".target sm_{capability}a" in ptx else f"sm_{capability}"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.ptx").write_text(ptx)
        try:
            command = [os.path.abspath(ptxas), "-v", f"-arch={target}", "kernels.ptx", "-o", "kernels.cubin"]
            report = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stderr
        except (OSError, subprocess.CalledProcessError):
            return {}
    found = re.findall(r"entry function '([^']+)'.*?(\d+) bytes spill stores.*?Used (\d+) registers", report, re.DOTALL)
    return {name: (int(registers), int(spilled)) for name, spilled, registers in found}
