"""A container's CPU quota and memory limit, as Python and C programs read them from control groups."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import tensorc
from tensorc.cli import compile as compile_command
from tensorc.runtime.native import NativeRuntime
from tensorc.system import limits

CPUS, MEMORY, MIB = 48, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE"), 1 << 20
VERSION_1 = "5:cpuset:/other\n4:memory:/docker/a1\n2:cpu,cpuacct:/docker/a1\n0::/\n"

# What /proc/self/cgroup says, the files under /sys/fs/cgroup, and the CPUs and memory that follow.
CASES = {
    "no groups": (None, {}, CPUS, MEMORY),
    "2, no limits": ("0::/a\n", {"a/cpu.max": "max 100000\n", "a/memory.max": "max\n"}, CPUS, MEMORY),
    "2, own namespace": ("0::/\n", {"cpu.max": "250000 100000\n", "memory.max": f"{64 * MIB}\n"}, 3, 64 * MIB),
    "2, ancestors": (
        "0::/pods/a b:c/task\n",
        {
            "pods/cpu.max": "200000 50000\n",
            "pods/a b:c/cpu.max": "800000 100000\n",
            "pods/a b:c/task/cpu.max": "max 100000\n",
            "pods/a b:c/memory.max": f"{32 * MIB}\n",
            "pods/a b:c/task/memory.max": f"{64 * MIB}\n",
            "pods/sibling/cpu.max": "1000 100000\n",
        },
        4,
        32 * MIB,
    ),
    "2, part of a CPU": ("0::/\n", {"cpu.max": "1000 100000\n"}, 1, MEMORY),
    "2, above the machine": ("0::/\n", {"cpu.max": "9900000 100000\n", "memory.max": f"{2 * MEMORY}\n"}, CPUS, MEMORY),
    "2, garbled": ("junk\n0::/\n", {"cpu.max": "5 0\n", "memory.max": ""}, CPUS, MEMORY),
    "1, no limits": (
        VERSION_1,
        {
            "cpu/docker/a1/cpu.cfs_quota_us": "-1\n",
            "cpu/docker/a1/cpu.cfs_period_us": "100000\n",
            "cpu/other/cpu.cfs_quota_us": "100000\n",
            "cpu/other/cpu.cfs_period_us": "100000\n",
            "memory/docker/a1/memory.limit_in_bytes": "9223372036854771712\n",
        },
        CPUS,
        MEMORY,
    ),
    "1, seen from the host": (
        VERSION_1,
        {
            "cpu/docker/a1/cpu.cfs_quota_us": "200000\n",
            "cpu/docker/a1/cpu.cfs_period_us": "100000\n",
            "memory/docker/memory.limit_in_bytes": f"{16 * MIB}\n",
        },
        2,
        16 * MIB,
    ),
    "1, mounted as the root": (
        VERSION_1,
        {
            "cpu/cpu.cfs_quota_us": "450000\n",
            "cpu/cpu.cfs_period_us": "100000\n",
            "memory/memory.limit_in_bytes": f"{48 * MIB}\n",
        },
        5,
        48 * MIB,
    ),
}

SOURCE = """
func.func @allocate(%bytes: index) -> memref<?xi8> {
  %buffer = memref.alloc(%bytes) : memref<?xi8>
  return %buffer : memref<?xi8>
}
func.func @mark(%marks: memref<1000xi8>) {
  %one = arith.constant 1 : i8
  scf.forall (%i) in (1000) {
    memref.store %one, %marks[%i] : memref<1000xi8>
  }
  return
}"""


def write_groups(root, case):
    groups, files, *expected = CASES[case]
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": groups} if groups else {}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return tuple(expected)


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROOT", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(CPUS))
    return tmp_path


@pytest.mark.parametrize("case", CASES)
def test_python_finds_the_limits(root, case):
    expected = write_groups(root, case)
    assert (limits.usable_cores(), limits.usable_memory()) == expected


def test_programs_keep_to_the_limits(root, monkeypatch):
    cpus, memory = write_groups(root, "2, own namespace")
    runtime = NativeRuntime()
    monkeypatch.setattr("tensorc.runtime.program.native_runtime", lambda: runtime)
    program = tensorc.compile(SOURCE)
    assert program.threads == cpus
    results = [program["allocate"](MIB) for _ in range(20)]
    del results
    assert 0 < runtime.cached_bytes <= memory // 8
    with pytest.raises(tensorc.Error, match="can't allocate"):
        program["allocate"](memory + 1)


@pytest.fixture(scope="module")
def c_program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    (folder / "model.mlir").write_text(SOURCE)
    outputs = ["-o", str(folder / "model.o"), f"--header={folder / 'model.h'}"]
    assert compile_command.main([str(folder / "model.mlir"), "--emit=object", *outputs]) == 0
    wrapped = "-Wl,--wrap=fopen,--wrap=sched_getaffinity,--wrap=pthread_create"
    source = Path(__file__).parent / "Inputs" / "limits.c"
    subprocess.run(["cc", "-I.", source, "model.o", wrapped, "-pthread", "-lm"], cwd=folder, check=True)
    return folder / "a.out"


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("case", CASES)
def test_c_finds_the_limits(c_program, tmp_path, case):
    cpus, memory = write_groups(tmp_path, case)
    sizes = [min(memory, 128 * MIB), memory + 1]
    done = subprocess.run([c_program, str(CPUS), *map(str, sizes)], cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.decode() == f"{cpus} threads\ngiven\nrefused\n"
