"""The lit suite: `lit test`, or `lit test/passes/graph/fuse-elementwise-ops.mlir` for one file."""

import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parent

config.name = "tensorc"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".onnxtxt", ".test"]
config.excludes = ["Inputs", "python", "examples", "benchmarks", "build", "docs", ".venv"]
# lit ends a test that takes longer through psutil.
config.maxIndividualTestTime = 300
config.test_source_root = str(root)
config.test_exec_root = str(root / "build" / "lit")

# The commands run from this checkout, on the Python that runs lit, so nothing needs installing first.
# Each sets PYTHONPATH itself, since lit's `diff` overwrites it for the rest of a test.
python = ["env", f"PYTHONPATH={root}", sys.executable, "-P"]
config.substitutions.append(("%python", shlex.join(python)))
commands = Path(config.test_exec_root, "bin")
if data_file := lit_config.params.get("coverage"):
    measured = ",".join(str(root / "tensorc" / package) for package in ("passes", "transforms"))
    python += ["-m", "coverage", "run", "--parallel-mode", f"--data-file={data_file}", f"--source={measured}"]
    commands = commands.with_name("bin-coverage")
modules = {
    tool.name: f"tensorc.cli.{tool.name.removeprefix('tensorc-')}" for tool in (root / "tools").glob("tensorc-*")
}
if pins := lit_config.params.get("pins"):
    config.environment["TENSORC_TEST_PINS"] = pins
    modules["tensorc-opt"] = "tools.declines.recorder"
    commands = commands.with_name("bin-pins")
commands.mkdir(parents=True, exist_ok=True)
config.substitutions.append(("%{commands}", str(commands)))


def write_launcher(name, command):
    """The launcher hands its work to a server of that name where tools/check has started one."""
    server = f'"$TENSORC_TEST_SERVERS/{name}"'
    client = shlex.join([*python[:3], "-S", "-I", str(root / "tools" / "command_client.py")])
    with tempfile.NamedTemporaryFile("w", dir=commands, delete=False) as launcher:
        launcher.write(f'#!/bin/sh\n[ -S {server} ] && exec {client} {server} {name} "$@"\n')
        launcher.write(f'exec {shlex.join(command)} "$@"\n')
    os.chmod(launcher.name, 0o755)
    os.replace(launcher.name, commands / name)


write_launcher("filecheck", [str(Path(sys.executable).with_name("filecheck"))])
for name, module in modules.items():
    write_launcher(name, [*python, "-m", module])

config.available_features.update(tool for tool in ("cc", "cmake") if shutil.which(tool))
if lit_config.params.get("aarch64"):
    if missing := [tool for tool in ("aarch64-linux-gnu-gcc", "qemu-aarch64") if not shutil.which(tool)]:
        lit_config.fatal(f"the AArch64 tests need {' and '.join(missing)}; .ci/run installs them")
    config.available_features.add("qemu-aarch64")
if lit_config.params.get("other-compilers"):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    programs = ("iree-opt", "iree-compile", "iree-run-module", "mlir-opt", "mlir-runner", "FileCheck")
    if missing := [program for program in programs if not shutil.which(program, path=path)]:
        lit_config.fatal(f"the tests of other compilers need {' and '.join(missing)} on PATH; .ci/run installs them")
    config.available_features.update(["iree", "mlir"])

if servers := lit_config.params.get("servers"):
    config.environment["TENSORC_TEST_SERVERS"] = servers
# Every test compiles for itself, and none touches the user's cache.
config.environment["TENSORC_CACHE_BYTES"] = "0"
config.environment["PATH"] = os.pathsep.join([str(commands), str(Path(sys.executable).parent), os.environ["PATH"]])
