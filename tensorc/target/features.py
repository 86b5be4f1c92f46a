"""The CPU features that generated code may use. LLVM is told of no others, so a CPU that has them can run it."""

from __future__ import annotations

from collections.abc import Iterable

# Each feature comes before those that LLVM turns on with it.
_X86 = {
    "avx512bf16": "avx512bw",
    "avx512vbmi": "avx512bw",
    "avx512vbmi2": "avx512bw",
    "avx512bitalg": "avx512bw",
    "avx512vnni": "avx512f",
    "avx512vpopcntdq": "avx512f",
    "avx512bw": "avx512f",
    "avx512cd": "avx512f",
    "avx512dq": "avx512f",
    "avx512vl": "avx512f",
    "avx512f": "avx2 fma f16c",
    "avxvnni": "avx2",
    "avx2": "avx",
    "fma": "avx",
    "f16c": "avx",
    "avx": "sse4.2",
    "sse4.2": "sse4.1",
    "sse4.1": "ssse3",
    "ssse3": "sse3",
    **dict.fromkeys(("sse3", "sse2", "sse", "popcnt", "bmi", "bmi2", "lzcnt", "movbe"), ""),
}
_AARCH64 = dict.fromkeys(("neon", "lse", "dotprod", "fullfp16", "bf16", "i8mm"), "")


def usable_features(triple: str, names: Iterable[str]) -> frozenset[str]:
    """Those of `names` that code generation uses, with all that they and the architecture imply."""
    table, found = (_X86, {"sse", "sse2"}) if triple.startswith("x86_64") else (_AARCH64, {"neon"})
    found.update(name for name in names if name in table)
    for name, implied in table.items():
        if name in found:
            found.update(implied.split())
    return frozenset(found)
