"""What the compiler needs to know about an NVIDIA GPU, and the GPUs that can be asked for by name."""

from __future__ import annotations

import platform
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from tensorc.target.cpu import CPU
from tensorc.target.machine import Machine, figure
from tensorc.target.named import NAMED_CPUS

WARP = 32
"""The threads of a warp."""
MOST_BLOCK_THREADS = 1024
STATIC_SHARED_BYTES = 48 << 10
"""A kernel that needs more shared memory must ask for it at its launch."""
BANK_BYTES = 4
"""Shared memory has a bank for each lane, which hold words of this size in turn."""
SECTOR_BYTES = 32
"""Global memory is fetched in aligned runs of this size."""
ACCESS_BYTES = 16
"""The widest load or store of a thread. Its address must be a multiple of its size."""

FAST_MATH_HELP = (
    "give up accuracy for speed: Winograd convolutions and reciprocals on a CPU, and TF32 products on a GPU"
)

PRESENT_GPU = "cuda"
"""The target that stands for the GPU which the process finds."""


@dataclass(frozen=True)
class GPUMachine(Machine):
    """The stages that a CPU shares read the figures of `Machine`, in which a task is a block. None has been fitted."""

    vector_bytes: int = figure(ACCESS_BYTES, "native_vector_size", least=4)
    l2_bytes: int = figure(2 * STATIC_SHARED_BYTES, "l2_cache_size")
    """A dispatch keeps half of this between its ops, which is what a block has in shared memory."""
    reduction_part: int = figure(256)
    long_row: int = figure(16)
    has_fma: bool = True

    multiprocessors: int = figure(108)
    resident_threads: int = figure(2048)
    """How many threads a multiprocessor holds at once."""
    shared_bytes: int = figure(163 << 10, "shared_memory_size")
    """The most shared memory that a block can have."""
    most_blocks: int = figure(2**31 - 1)
    """The most blocks of a launch."""

    block_threads: int = figure(128)
    """The threads of a block, unless its schedule asks for more."""
    scratch_bytes: int = figure(STATIC_SHARED_BYTES, "shared_scratch_size", least=0)
    """How much shared memory the temporaries of a block may take. More would leave room for fewer blocks."""
    private_bytes: int = figure(1024, "private_scratch_size", least=0)
    """The same for the local memory of a thread."""

    @property
    def most_lanes(self) -> int:
        """Each lane takes a register, of which a thread has 255."""
        return 4 * max(self.vector_bytes, ACCESS_BYTES)

    @property
    def resident_blocks(self) -> int:
        """How many blocks of the usual size run at once."""
        return self.multiprocessors * max(self.resident_threads // self.block_threads, 1)

    @property
    def is_shrunk(self) -> bool:
        return self.block_threads < WARP

    @property
    def cluster_lanes(self) -> int:
        """The most threads that reduce by shuffles. Even a tiny block has two such clusters."""
        return min(WARP, 1 << max(self.block_threads // 2, 1).bit_length() - 1)

    @property
    def block_points(self) -> int:
        """A block gets through this much of a streaming op before sharing it out would repay another launch."""
        return self.block_threads * self.reduction_part

    def shrunk(self) -> GPUMachine:
        """Small inputs then fill several blocks, outgrow the grid, and need every kind of scratch."""
        sizes = {"scratch_bytes": 256, "private_bytes": 32, "l2_bytes": 4096, "reduction_part": 8, "long_row": 2}
        counts = {"block_threads": 4, "most_blocks": 3, "multiprocessors": 1, "resident_threads": 8}
        figures: dict[str, Any] = sizes | counts
        return replace(self, vector_bytes=8, **figures)


@dataclass(frozen=True)
class GPU:
    name: str
    """Such as `sm_80`."""
    host: CPU
    """What the code that launches the kernels is compiled for."""
    machine: GPUMachine

    # What the passes and translations that serve both kinds of target ask.
    is_x86: ClassVar[bool] = False
    has_fma: ClassVar[bool] = True
    features: ClassVar[frozenset[str]] = frozenset()
    vector_bytes: ClassVar[int] = ACCESS_BYTES
    vector_registers: ClassVar[int] = 32

    @property
    def capability(self) -> int:
        """80 for sm_80."""
        return int(self.name.removeprefix("sm_"))

    @property
    def ptx_version(self) -> int:
        """The oldest that has this GPU and all that the back end uses, since a driver refuses one newer than itself."""
        return 87 if self.capability >= 100 else 80

    def has_masked_access(self, element_bytes: int) -> bool:
        return False

    def with_figures(self, **figures: Any) -> GPU:
        return replace(self, machine=replace(self.machine, **figures))

    def shrunk(self) -> GPU:
        return replace(self, machine=self.machine.shrunk())


Target = CPU | GPU

# The host must convert f16 and fuse products as the GPU does, since one set of passes serves both.
_HOST = NAMED_CPUS["cortex-a53" if platform.machine() in ("aarch64", "arm64") else "x86-64-v3"]

# Each row has the name, the multiprocessors of a large chip, the threads of each, and the KiB that a block may share.
NAMED_GPUS = {
    name: GPU(name, _HOST, GPUMachine(multiprocessors=count, resident_threads=threads, shared_bytes=shared << 10))
    for name, count, threads, shared in (
        ("sm_80", 108, 2048, 163),
        ("sm_86", 84, 1536, 99),
        ("sm_87", 16, 1536, 163),
        ("sm_89", 128, 1536, 99),
        ("sm_90", 132, 2048, 227),
        ("sm_100", 148, 2048, 227),
        ("sm_120", 170, 1536, 99),
    )
}

OLDEST_GPU = NAMED_GPUS["sm_80"]


def names_gpu(name: object) -> bool:
    return isinstance(name, str) and (name in NAMED_GPUS or name == PRESENT_GPU)


def host_of(target: Target) -> CPU:
    return target.host if isinstance(target, GPU) else target


def gpu_name(target: Target) -> str | None:
    return target.name if isinstance(target, GPU) else None
