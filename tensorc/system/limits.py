"""The CPUs and memory that this process may use, which in a container are fewer than the machine has.

`runtime/limits.ll` finds the same for C programs.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

ROOT = Path("/")


def usable_cores() -> int:
    """The CPUs that the process may run on, or its CPU quota, rounded up, where that is less."""
    counts = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    for group in _groups("cpu"):
        match _numbers(group / "cpu.max") or _numbers(group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us"):
            case [quota, period]:
                counts.append(-(-quota // period))
    return min(counts)


def usable_memory() -> int:
    """In bytes: the machine's memory, or the process's limit where that is less."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")]
    for group in _groups("memory"):
        limits += _numbers(group / "memory.max") or _numbers(group / "memory.limit_in_bytes")
    return min(limits)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of the process's control groups and of their ancestors, whose limits bind it too.

    A container may see its own group as the root, whatever its path is said to be, so some of these don't exist.
    """
    for line in _text(ROOT / "proc/self/cgroup").split("\n"):
        controllers, _, name = line.partition(":")[2].partition(":")
        # Version 2 has one tree, with no controller named. Version 1 has a tree for each.
        if name.startswith("/") and (not controllers or controller in controllers.split(",")):
            tree, path = ROOT / "sys/fs/cgroup" / (controllers and controller), PurePosixPath(name.lstrip("/"))
            yield from (tree / group for group in (path, *path.parents))


def _numbers(*files: Path) -> list[int]:
    """The positive numbers that the files hold, or none where one is missing or says `max` or -1."""
    words = [word for file in files for word in _text(file).split() or [""]]
    return list(map(int, words)) if all(word.isdecimal() and int(word) for word in words) else []


def _text(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes())
    except OSError:
        return ""
