"""The CPUs that can be asked for by name."""

from __future__ import annotations

import difflib

from tensorc.ir.diagnostics import Error
from tensorc.ir.types import is_float
from tensorc.target.cpu import CPU
from tensorc.target.dot_products import dot_products
from tensorc.target.host import host_caches, host_cpu

_V2 = "sse sse2 sse3 ssse3 sse4.1 sse4.2 popcnt"
_V3 = f"{_V2} avx avx2 fma f16c bmi bmi2 lzcnt movbe"
_V4 = f"{_V3} avx512f avx512bw avx512cd avx512dq avx512vl"
_ICELAKE = f"{_V4} avx512vnni avx512vbmi avx512vbmi2 avx512bitalg avx512vpopcntdq"
_ARMV8_2 = "neon lse dotprod fullfp16"
_ARMV8_6 = f"{_ARMV8_2} bf16 i8mm"


def describe_cpu(name: str, triple: str, features: frozenset[str], **figures: int) -> CPU:
    """A CPU whose machine has the vectors and instructions of its features, unless the figures say otherwise."""
    cpu = CPU(name, triple, features)
    has_dot_add = any(each.accumulates and not is_float(each.lhs) for each in dot_products(cpu))
    cpu = cpu.with_figures(vector_bytes=cpu.vector_bytes, registers=cpu.vector_registers)
    return cpu.with_figures(has_fma=cpu.has_fma, has_dot_add=has_dot_add, **figures)


def _cpus(triple: str, *rows: tuple[str, str, int, int, int, int]) -> dict[str, CPU]:
    return {
        name: describe_cpu(
            name,
            triple,
            frozenset(flags.split()),
            l1_bytes=l1 << 10,
            l2_bytes=l2 << 10,
            l3_bytes=l3 << 20,
            parallelism=n,
        )
        for name, flags, l1, l2, l3, n in rows
    }


_DESKTOP, _SERVER = 32, 64

# Each row has the name, the features, the KiB of L1 and L2 data cache of one core, the MiB of L3 of a modest chip with
# such cores, and the parallelism. A core that is sold for both desktops and servers counts as a server's.
NAMED_CPUS = {
    **_cpus(
        "x86_64-unknown-linux-gnu",
        ("x86-64", "sse sse2", 32, 256, 8, _DESKTOP),
        ("x86-64-v2", _V2, 32, 256, 8, _DESKTOP),
        ("x86-64-v3", _V3, 32, 256, 8, _DESKTOP),
        ("x86-64-v4", _V4, 32, 1024, 16, _SERVER),
        ("nehalem", _V2, 32, 256, 8, _DESKTOP),
        ("sandybridge", f"{_V2} avx", 32, 256, 8, _DESKTOP),
        ("ivybridge", f"{_V2} avx f16c", 32, 256, 8, _DESKTOP),
        ("haswell", _V3, 32, 256, 8, _DESKTOP),
        ("broadwell", _V3, 32, 256, 8, _DESKTOP),
        ("skylake", _V3, 32, 256, 8, _DESKTOP),
        ("alderlake", f"{_V3} avxvnni", 48, 1280, 16, _DESKTOP),
        ("raptorlake", f"{_V3} avxvnni", 48, 2048, 16, _DESKTOP),
        ("meteorlake", f"{_V3} avxvnni", 48, 2048, 16, _DESKTOP),
        ("skylake-avx512", _V4, 32, 1024, 16, _SERVER),
        ("cascadelake", f"{_V4} avx512vnni", 32, 1024, 16, _SERVER),
        ("cooperlake", f"{_V4} avx512vnni avx512bf16", 32, 1024, 16, _SERVER),
        ("icelake-client", _ICELAKE, 48, 512, 8, _DESKTOP),
        ("icelake-server", _ICELAKE, 48, 1280, 24, _SERVER),
        ("tigerlake", _ICELAKE, 48, 1280, 8, _DESKTOP),
        ("sapphirerapids", f"{_ICELAKE} avx512bf16 avxvnni", 48, 2048, 32, _SERVER),
        ("emeraldrapids", f"{_ICELAKE} avx512bf16 avxvnni", 48, 2048, 32, _SERVER),
        ("graniterapids", f"{_ICELAKE} avx512bf16 avxvnni", 48, 2048, 32, _SERVER),
        ("znver1", _V3, 32, 512, 8, _SERVER),
        ("znver2", _V3, 32, 512, 16, _SERVER),
        ("znver3", _V3, 32, 512, 32, _SERVER),
        ("znver4", f"{_ICELAKE} avx512bf16", 32, 1024, 32, _SERVER),
        ("znver5", f"{_ICELAKE} avx512bf16 avxvnni", 48, 1024, 32, _SERVER),
    ),
    **_cpus(
        "aarch64-unknown-linux-gnu",
        ("cortex-a53", "neon", 32, 256, 1, _DESKTOP),
        ("cortex-a72", "neon", 32, 512, 1, _DESKTOP),
        ("cortex-a76", _ARMV8_2, 64, 512, 2, _DESKTOP),
        ("cortex-a78", _ARMV8_2, 64, 512, 2, _DESKTOP),
        ("neoverse-n1", _ARMV8_2, 64, 1024, 32, _SERVER),
        ("neoverse-n2", _ARMV8_6, 64, 1024, 32, _SERVER),
        ("neoverse-v1", _ARMV8_6, 64, 1024, 32, _SERVER),
        ("neoverse-v2", _ARMV8_6, 64, 1024, 32, _SERVER),
    ),
}

BASELINE = NAMED_CPUS["x86-64"]
"""What passes assume of IR that records no target."""


def find_cpu(name: str) -> CPU:
    """The CPU of that name, this machine's for `host`, or that one shrunk for `tiny`."""
    if name in ("host", "tiny"):
        return _host() if name == "host" else _host().shrunk()
    if not isinstance(name, str) or name not in NAMED_CPUS:
        close = difflib.get_close_matches(str(name), NAMED_CPUS, n=1)
        hint = f" (did you mean '{close[0]}'?)" if close else ""
        raise Error(f"there is no target '{name}'{hint}; the targets are host, {', '.join(NAMED_CPUS)}, tiny")
    return NAMED_CPUS[name]


def _host() -> CPU:
    """Its kind of core gives its parallelism. How many cores it has would make results differ between machines."""
    cpu = host_cpu()
    known = NAMED_CPUS.get(cpu.name)
    figures = {name: getattr(known.machine, name) for name in ("l3_bytes", "parallelism")} if known else {}
    return describe_cpu(cpu.name, cpu.triple, cpu.features, **figures | host_caches())
