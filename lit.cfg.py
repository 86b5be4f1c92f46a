"""The lit suite: `lit test`, or `lit test/passes/graph/fuse-elementwise-ops.mlir` for one file."""

import os
import shlex
import sys
import tempfile
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parent

config.name = "tensorc"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "python", "examples", "benchmarks", "build", "docs", ".venv"]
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
commands.mkdir(parents=True, exist_ok=True)
for command in ("opt", "run", "compile"):
    with tempfile.NamedTemporaryFile("w", dir=commands, delete=False) as launcher:
        launcher.write(f'#!/bin/sh\nexec {shlex.join(python)} -m tensorc.cli.{command} "$@"\n')
    os.chmod(launcher.name, 0o755)
    os.replace(launcher.name, commands / f"tensorc-{command}")

config.environment["PATH"] = os.pathsep.join([str(commands), str(Path(sys.executable).parent), os.environ["PATH"]])
