"""The instructions that multiply the narrow parts of two 32-bit lanes pairwise, and sum the products."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.ir.types import BF16, IntegerType, Type
from tensorc.target.cpu import CPU

LANE_BITS = 32
S8, U8, S16 = IntegerType(8, "si"), IntegerType(8, "ui"), IntegerType(16, "si")


class DotProduct(NamedTuple):
    """One instruction at one vector size. None of the integer ones saturates."""

    lhs: Type
    rhs: Type
    """How it reads the parts of each operand."""
    vector_bytes: int
    features: str
    """All that it needs, with spaces between them."""
    intrinsic: str
    accumulates: bool = True
    """Whether it takes a first operand to add the sums to."""

    @property
    def parts(self) -> int:
        """How many products go into each lane."""
        return LANE_BITS // self.lhs.width


def _avx512(lhs: Type, rhs: Type, feature: str, name: str) -> list[DotProduct]:
    sizes = ((64, feature), (32, f"{feature} avx512vl"), (16, f"{feature} avx512vl"))
    return [DotProduct(lhs, rhs, size, needs, f"llvm.x86.{name}.{size * 8}") for size, needs in sizes]


def _vnni(lhs: Type, rhs: Type, name: str) -> list[DotProduct]:
    """AVX-VNNI is another encoding of AVX-512's shorter forms."""
    forms = _avx512(lhs, rhs, "avx512vnni", f"avx512.{name}")
    return forms + [form._replace(features="avxvnni") for form in forms[1:]]


# Where two would do, the earlier is faster. pmaddubsw is left out because it saturates.
_X86 = (
    *_vnni(U8, S8, "vpdpbusd"),
    *_vnni(S16, S16, "vpdpwssd"),
    *_avx512(BF16, BF16, "avx512bf16", "avx512bf16.dpbf16ps"),
    DotProduct(S16, S16, 64, "avx512bw", "llvm.x86.avx512.pmaddw.d.512", accumulates=False),
    DotProduct(S16, S16, 32, "avx2", "llvm.x86.avx2.pmadd.wd", accumulates=False),
    DotProduct(S16, S16, 16, "sse2", "llvm.x86.sse2.pmadd.wd", accumulates=False),
)
_AARCH64 = (
    DotProduct(S8, S8, 16, "dotprod", "llvm.aarch64.neon.sdot.v4i32.v16i8"),
    DotProduct(U8, U8, 16, "dotprod", "llvm.aarch64.neon.udot.v4i32.v16i8"),
    DotProduct(U8, S8, 16, "i8mm", "llvm.aarch64.neon.usdot.v4i32.v16i8"),
    DotProduct(BF16, BF16, 16, "bf16", "llvm.aarch64.neon.bfdot.v4f32.v8bf16"),
)


def dot_products(cpu: CPU) -> list[DotProduct]:
    """Those that the CPU has, the preferred ones first."""
    return [each for each in (_X86 if cpu.is_x86 else _AARCH64) if cpu.features.issuperset(each.features.split())]
