"""What the compiler needs to know about a CPU."""

from __future__ import annotations

from dataclasses import dataclass

LINE_BYTES = 64
"""The size of a cache line, on every CPU that tensorc knows."""


@dataclass(frozen=True)
class CPU:
    name: str
    """LLVM's name for it."""
    triple: str
    features: frozenset[str]
    """LLVM's names for the features that generated code may use."""
    l1_bytes: int = 32 << 10
    l2_bytes: int = 512 << 10

    @property
    def is_x86(self) -> bool:
        return self.triple.startswith("x86_64")

    @property
    def vector_bytes(self) -> int:
        return 64 if "avx512f" in self.features else 32 if "avx2" in self.features else 16

    @property
    def vector_registers(self) -> int:
        return 32 if "avx512f" in self.features or not self.is_x86 else 16

    @property
    def has_fma(self) -> bool:
        return "fma" in self.features or not self.is_x86

    def has_masked_access(self, element_bytes: int) -> bool:
        """Whether loads and stores of such elements take a mask without being split into lanes."""
        return ("avx2" if element_bytes >= 4 else "avx512bw") in self.features


BASELINE = CPU("x86-64", "x86_64-unknown-linux-gnu", frozenset({"sse", "sse2"}), l2_bytes=256 << 10)
"""What passes assume of IR that records no target."""
