"""The matrix instructions that IREE has names for. A name spells the instruction's shape and element types."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from tensorc.dialects import fragments
from tensorc.dialects.fragments import Layouts
from tensorc.ir.floats import FLOAT_FORMATS
from tensorc.ir.types import F64, FloatType, IntegerType, Type


def _names(prefixes: str, shapes: str, factors: Iterable[str]) -> list[str]:
    return [f"{prefix}_{shape}_{types}" for prefix in prefixes.split() for shape in shapes.split() for types in factors]


def _mixes(first: str, second: str) -> list[str]:
    return [first, second, f"{first}_{second}", f"{second}_{first}"]


_HALVES, _F8, _F8_FNUZ = ["F16", "BF16"], _mixes("F8E5M2", "F8E4M3FN"), _mixes("F8E5M2FNUZ", "F8E4M3FNUZ")

GPU_INTRINSICS = (
    *_names("MFMA_F32", "16x16x4 4x4x1x16B 16x16x1x4B 32x32x1x2B", ["F32"]),
    *_names("MFMA_F32", "16x16x16 32x32x8 16x16x32 32x32x16 4x4x4x16B 16x16x4x4B 32x32x4x2B", _HALVES),
    *_names("MFMA_F32", "16x16x8 32x32x4", ["BF16"]),
    *_names("MFMA_F32", "16x16x32 32x32x16", _F8_FNUZ),
    *_names("MFMA_F32", "16x16x32 32x32x16 16x16x128 32x32x64", _F8),
    *_names("MFMA_F64", "16x16x4 4x4x4x4B", ["F64"]),
    *_names("MFMA_I32", "16x16x16 32x32x8 16x16x32 32x32x16 16x16x64 32x32x32", ["I8"]),
    *_names("MFMA_I32", "4x4x4x16B 16x16x4x4B 32x32x4x2B", ["I8"]),
    *_names("WMMAR3_F32 WMMAR3_F16 WMMAR4_F32 WMMAR4_F16 NV_WMMA_F32 NV_WMMA_F16", "16x16x16", ["F16"]),
    *_names("WMMAR3_F32 WMMAR3_BF16 WMMAR4_F32 WMMAR4_BF16", "16x16x16", ["BF16"]),
    *_names("WMMAR3_I32 WMMAR4_I32", "16x16x16", ["I8"]),
    *_names("WMMAR4_F32", "16x16x16", _F8),
    *_names("WMMA_F32", "16x16x4", ["F32"]),
    *_names("WMMA_F32 WMMA_F16", "16x16x32", ["F16"]),
    *_names("WMMA_F32 WMMA_BF16", "16x16x32", ["BF16"]),
    *_names("WMMA_F32 WMMA_F16", "16x16x64 16x16x128", _F8),
    *_names("WMMA_I32", "16x16x64", ["I8"]),
    *_names("NV_MMA_SYNC_F32 NV_MMA_SYNC_F16", "16x8x16", ["F16"]),
    *_names("NV_MMA_SYNC_F32", "16x8x16", ["BF16"]),
    *_names("NV_MMA_SYNC_F32", "16x8x32", ["F8E4M3FN", "F8E5M2"]),
)

VIRTUAL_INTRINSICS = (
    *_names("VMFMA_F32", "16x16x32 32x32x16", ["F16", "F8E4M3FNUZ"]),
    *_names("VDMFMA_F32", "8x16x64x1 8x16x64x2", _HALVES),
    *_names("VDMFMA_F32", "8x16x128x1", _F8),
    *_names("VDMFMA_F32", "8x16x128x2", _F8_FNUZ),
    *_names("VDMFMA_I32", "8x16x128x1 8x16x128x2", ["I8"]),
)

SCALED_INTRINSICS = {"MFMA_SCALE_F32_16x16x128_B32": 16, "MFMA_SCALE_F32_32x32x64_B32": 32}
"""With the number of rows of each."""

CPU_INTRINSICS = (
    *_names("MMA_X86_AVX2_FMA", "1x8x1 8x1x1", ["F32_F32"]),
    *_names("MMA_X86_AVX512", "1x8x1 8x1x1", ["F64_F64"]),
    *_names("MMA_X86_AVX512", "1x16x1 16x1x1", ["F32_F32", "F32_F16_CASTF32"]),
    *_names("MMA_X86_AVX512 MMA_X86_AVX512VNNI", "1x16x2 16x1x2", ["I32_I16", "I32_I8_CASTI16"]),
    *_names("MMA_X86_AVX512BF16", "1x16x2 16x1x2", ["F32_BF16"]),
    *_names("MMA_X86_AVX512FP16", "1x32x1 32x1x1", ["F16_F16"]),
    "MMA_X86_AVX512VNNI_16x16x2_I32_I8_CASTI16",
    "MMA_X86_AVX512VNNI_1x16x4_I32_UI8_I8",
    "MMA_X86_AVX512VNNI_16x1x4_I32_I8_UI8",
    *_names("MMA_ARM_SVE_FMLA", "1x4VLx1 4VLx1x1", ["F32_F32"]),
    *_names("MMA_RISCV_V_VFMACC", "1x8VLsx1 8VLsx1x1", ["F16_F16", "F16_F16_WIDENF32", "F32_F16_CASTF32", "F32_F32"]),
    *_names("MMA_RISCV_V_VFWMACC", "1x8VLsx1 8VLsx1x1", ["F32_F16"]),
    *_names("MMA_RISCV_V_VFWMACCBF16", "1x8VLsx1 8VLsx1x1", ["F32_BF16"]),
    *_names("MMA_GENERIC_SCALAR", "1x1x1", ["REG8", "REG16"]),
)

_SHAPE = re.compile(r"_(\d[\dxBVLs]*x[\dB]+)_")
_ELEMENTS: dict[str, Type] = {
    **{name.upper(): FloatType(name) for name in FLOAT_FORMATS},
    **{f"{prefix.upper()}{width}": IntegerType(width, prefix) for prefix in ("i", "ui") for width in (8, 16, 32)},
}


class Intrinsic(NamedTuple):
    family: str
    sizes: tuple[str, ...]
    """Rows, columns and depth as the name has them, and perhaps a count of blocks or instructions."""
    elements: tuple[Type, ...]
    """Those of the lhs, the rhs and the accumulator, or none where the name doesn't say."""

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(int, self.sizes[:3]))

    @property
    def blocks(self) -> int:
        return int(self.sizes[-1][:-1]) if self.sizes[-1].endswith("B") else 1

    @property
    def layouts(self) -> Layouts | None:
        """None where the hardware doesn't say which lane holds what."""
        rows, _, depth = self.shape
        width = self.elements[0].width
        if self.family == "MFMA" or (self.family == "VMFMA" and width == 16):
            return fragments.mfma(rows, depth, self.blocks, self.elements[0] is F64)
        if self.family == "VMFMA":
            return fragments.interleaved_mfma(rows, depth)
        if self.family == "VDMFMA":
            return fragments.paired_mfma(depth)
        if self.family == "WMMAR3":
            return fragments.rdna3_wmma()
        if self.family in ("WMMAR4", "WMMA"):
            return fragments.wmma(depth)
        return fragments.mma_sync(rows, depth, width) if self.family == "NV_MMA_SYNC" else None


def intrinsic_named(name: str) -> Intrinsic:
    """Takes a name from one of the lists above. The accumulator's type comes first in all of them."""
    before, sizes, after = _SHAPE.split(name)
    family = "_".join(word for word in before.split("_") if word not in _ELEMENTS)
    types = [_ELEMENTS[word] for word in f"{before}_{after}".split("_") if word in _ELEMENTS]
    return Intrinsic(family, tuple(sizes.split("x")), (types[1], types[-1], types[0]) if types else ())
