"""The CPUs that can be asked for by name."""

from __future__ import annotations

import difflib

from tensorc.ir.diagnostics import Error
from tensorc.target.cpu import BASELINE, CPU
from tensorc.target.host import host_cpu

_V2 = "sse sse2 sse3 ssse3 sse4.1 sse4.2 popcnt"
_V3 = f"{_V2} avx avx2 fma f16c bmi bmi2 lzcnt movbe"
_V4 = f"{_V3} avx512f avx512bw avx512cd avx512dq avx512vl"
_ICELAKE = f"{_V4} avx512vnni avx512vbmi avx512vbmi2 avx512bitalg avx512vpopcntdq"
_ARMV8_2 = "neon lse dotprod fullfp16"
_ARMV8_6 = f"{_ARMV8_2} bf16 i8mm"


def _cpus(triple: str, *rows: tuple[str, str, int, int]) -> dict[str, CPU]:
    return {name: CPU(name, triple, frozenset(flags.split()), l1 << 10, l2 << 10) for name, flags, l1, l2 in rows}


# Each row has the name, the features, and the KiB of L1 and L2 data cache of one core.
NAMED_CPUS = {
    BASELINE.name: BASELINE,
    **_cpus(
        BASELINE.triple,
        ("x86-64-v2", _V2, 32, 256),
        ("x86-64-v3", _V3, 32, 256),
        ("x86-64-v4", _V4, 32, 1024),
        ("nehalem", _V2, 32, 256),
        ("sandybridge", f"{_V2} avx", 32, 256),
        ("ivybridge", f"{_V2} avx f16c", 32, 256),
        ("haswell", _V3, 32, 256),
        ("broadwell", _V3, 32, 256),
        ("skylake", _V3, 32, 256),
        ("alderlake", f"{_V3} avxvnni", 48, 1280),
        ("raptorlake", f"{_V3} avxvnni", 48, 2048),
        ("meteorlake", f"{_V3} avxvnni", 48, 2048),
        ("skylake-avx512", _V4, 32, 1024),
        ("cascadelake", f"{_V4} avx512vnni", 32, 1024),
        ("cooperlake", f"{_V4} avx512vnni avx512bf16", 32, 1024),
        ("icelake-client", _ICELAKE, 48, 512),
        ("icelake-server", _ICELAKE, 48, 1280),
        ("tigerlake", _ICELAKE, 48, 1280),
        ("sapphirerapids", f"{_ICELAKE} avx512bf16 avxvnni", 48, 2048),
        ("emeraldrapids", f"{_ICELAKE} avx512bf16 avxvnni", 48, 2048),
        ("graniterapids", f"{_ICELAKE} avx512bf16 avxvnni", 48, 2048),
        ("znver1", _V3, 32, 512),
        ("znver2", _V3, 32, 512),
        ("znver3", _V3, 32, 512),
        ("znver4", f"{_ICELAKE} avx512bf16", 32, 1024),
        ("znver5", f"{_ICELAKE} avx512bf16 avxvnni", 48, 1024),
    ),
    **_cpus(
        "aarch64-unknown-linux-gnu",
        ("cortex-a53", "neon", 32, 256),
        ("cortex-a72", "neon", 32, 512),
        ("cortex-a76", _ARMV8_2, 64, 512),
        ("cortex-a78", _ARMV8_2, 64, 512),
        ("neoverse-n1", _ARMV8_2, 64, 1024),
        ("neoverse-n2", _ARMV8_6, 64, 1024),
        ("neoverse-v1", _ARMV8_6, 64, 1024),
        ("neoverse-v2", _ARMV8_6, 64, 1024),
    ),
}


def find_cpu(name: str) -> CPU:
    """The CPU of that name, or this machine's for `host`."""
    if name == "host":
        return host_cpu()
    if not isinstance(name, str) or name not in NAMED_CPUS:
        close = difflib.get_close_matches(str(name), NAMED_CPUS, n=1)
        hint = f" (did you mean '{close[0]}'?)" if close else ""
        raise Error(f"there is no target '{name}'{hint}; the targets are host, {', '.join(NAMED_CPUS)}")
    return NAMED_CPUS[name]
