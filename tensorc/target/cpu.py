"""What the compiler needs to know about a CPU."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from tensorc.target.machine import Machine

LINE_BYTES = 64
"""The size of a cache line, on every CPU that tensorc knows."""


@dataclass(frozen=True)
class CPU:
    name: str
    """LLVM's name for it."""
    triple: str
    features: frozenset[str]
    """LLVM's names for the features that generated code may use."""
    machine: Machine = field(default_factory=Machine)

    @property
    def is_x86(self) -> bool:
        return self.triple.startswith("x86_64")

    @property
    def vector_bytes(self) -> int:
        """The size of a register. The vectors that schedules use may be smaller."""
        return 64 if "avx512f" in self.features else 32 if "avx2" in self.features else 16

    @property
    def vector_registers(self) -> int:
        return 32 if "avx512f" in self.features or not self.is_x86 else 16

    @property
    def has_fma(self) -> bool:
        return "fma" in self.features or not self.is_x86

    @property
    def permutes_bytes(self) -> bool:
        """Whether one instruction picks each byte of a vector from anywhere in two others."""
        return "avx512vbmi" in self.features

    def has_masked_access(self, element_bytes: int) -> bool:
        """Whether loads and stores of such elements take a mask without being split into lanes."""
        return ("avx2" if element_bytes >= 4 else "avx512bw") in self.features

    def with_figures(self, **figures: Any) -> CPU:
        return replace(self, machine=replace(self.machine, **figures))

    def shrunk(self) -> CPU:
        """The same instructions, scheduled as for a tiny machine."""
        return replace(self, machine=self.machine.shrunk())
