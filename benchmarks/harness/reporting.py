"""Markdown for the results, and for the machine that gave them."""

import math
import os
import platform
import re
from collections.abc import Iterable, Sequence
from importlib import metadata
from pathlib import Path

_NOTABLE_FEATURES = ("avx2", "avx_vnni", "avx512f", "avx512_vnni", "avx512_bf16", "amx_tile", "asimddp", "i8mm", "sve")


def print_header(titles: Sequence[str]) -> None:
    print_row(titles)
    print("|---|" + "---:|" * (len(titles) - 1))


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def figure(value: float) -> str:
    """Three significant digits, and no exponent."""
    return f"{value:.{max(0, 2 - math.floor(math.log10(value)))}f}"


def print_setting(threads: str, packages: Iterable[str]) -> None:
    import tensorc

    description = Path("/proc/cpuinfo").read_text()
    model = re.search(r"^model name\s*: (.*)", description, re.MULTILINE)
    words = set(description.split())
    features = ", ".join(feature for feature in _NOTABLE_FEATURES if feature in words) or "no notable features"
    machine = "a virtual machine" if "hypervisor" in words else "a machine"
    cpus = f"{len(os.sched_getaffinity(0))} CPUs of {model[1] if model else platform.machine()} ({features})"
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in dict.fromkeys(packages))
    print(f"Threads: {threads}, on {machine} with {cpus}, at a load of {os.getloadavg()[0]:.1f} before the run.")
    print(f"Python {platform.python_version()}, tensorc {tensorc.__version__}, {versions}.\n")
