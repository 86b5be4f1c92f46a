"""Runs the tests and lints side by side, shows the output of those that fail, and counts them all."""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from tools.declines.unpinned import RECORDER
from tools.servers import CORES, ROOT, SERVED, command_servers

LEAST_COVERAGE = 90
LIT_FOLDERS = ["test", "examples/other_compilers"]
FUZZ = ["python", "-m", "tensorc.cli.fuzz", "--seed=0", "-o", "build/fuzz-failures"]

# The longest come first. A test runner writes a JUnit file to {report}; any other command counts as one check.
CHECKS = {
    "lit": ["lit", *LIT_FOLDERS, f"--workers={CORES}", "--verbose", "--succinct", "--xunit-xml-output={report}"],
    "pytest": [
        "pytest",
        "--quiet",
        f"--numprocesses={min(CORES, 4)}",
        "--dist=loadfile",
        # A new worker would start again with the test that hung or crashed.
        "--max-worker-restart=0",
        "--junitxml={report}",
    ],
    "fuzz": [*FUZZ, "--count=40"],
    "fuzz-gpu": [*FUZZ, "--count=20", "--target=sm_80", "--device=emulator"],
    "mypy": ["mypy"],
    "imports": ["lint-imports", "--no-cache"],
    "lint": ["ruff", "check"],
    "format": ["ruff", "format", "--check"],
    "declines": ["python", "-m", "tools.declines.unpinned", "--recorded={pins}"],
}

# These run only when they are named, or their flag is given.
LONG_CHECKS = {
    "onnx-nodes": ["python", "tools/onnx_node_tests.py"],
    "fuzz-onnx": [*FUZZ, "--front-end=onnx", "--count=200"],
    "fuzz-torch": [*FUZZ, "--front-end=torch", "--count=40"],
}
LONG_FLAGS = {"onnx_nodes": ["onnx-nodes", "fuzz-onnx"], "torch": ["fuzz-torch"]}

# What leaves a flag's tests out when it isn't given. By themselves, lit and pytest run those.
WITHOUT_FLAG = {
    "long": {"lit": ["--param=long=off"], "pytest": ["-m", "not long"]},
    "torch": {"pytest": ["--without=torch"]},
}


class Outcome(NamedTuple):
    passed: int
    failed: int

    def __str__(self) -> str:
        return f"{self.passed} passed, {self.failed} failed"


def run_check(name: str, command: list[str], scratch: Path, always_show: bool = False) -> Outcome:
    report, start = scratch / f"{name}.xml", time.monotonic()
    program = Path(sys.executable).with_name(command[0])
    arguments = [word.format(report=report, pins=scratch / "pins") for word in command[1:]]
    done = subprocess.run([program, *arguments], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    outcome = count_tests(report) if report.exists() else Outcome(int(done.returncode == 0), 0)
    if done.returncode:
        outcome = outcome._replace(failed=max(outcome.failed, 1))
    output = done.stdout.decode(errors="replace") if outcome.failed or always_show else ""
    verdict = "FAILED" if outcome.failed else "ok"
    print(f"{output}{name}: {verdict} ({sum(outcome)} run, {time.monotonic() - start:.0f} s)", flush=True)
    return outcome


def count_tests(report: Path) -> Outcome:
    cases = [{child.tag for child in case} for case in ElementTree.parse(report).iter("testcase")]
    failed = sum(bool(tags & {"failure", "error"}) for tags in cases)
    return Outcome(len(cases) - failed - sum("skipped" in tags for tags in cases), failed)


def run_checks(names: list[str], scratch: Path, features: list[str], missing_flags: list[str]) -> list[Outcome]:
    lit = [*CHECKS["lit"], f"--param=servers={scratch}", *(f"--param={feature}=on" for feature in features)]
    served, last = SERVED, []
    if "declines" in names:
        # It reads what lit's run has recorded.
        names, last = [*dict.fromkeys(["lit", *(name for name in names if name != "declines")])], ["declines"]
        lit, served = [*lit, "--param=pins={pins}"], SERVED | RECORDER
    commands = CHECKS | LONG_CHECKS | {"lit": lit}
    for flag in missing_flags:
        commands |= {name: [*commands[name], *words] for name, words in WITHOUT_FLAG[flag].items()}
    with command_servers(scratch, served) if "lit" in names else nullcontext(), ThreadPoolExecutor(CORES) as pool:
        running = [pool.submit(run_check, name, commands[name], scratch) for name in names]
        outcomes = [future.result() for future in as_completed(running)]
    return outcomes + [run_check(name, commands[name], scratch) for name in last]


def measure_coverage(scratch: Path) -> list[Outcome]:
    data = scratch / "coverage"
    tests = run_check("lit", [*CHECKS["lit"], f"--param=coverage={data}"], scratch)
    subprocess.run([sys.executable, "-m", "coverage", "combine", "--quiet", f"--data-file={data}"], cwd=ROOT)
    report = ["coverage", "report", f"--data-file={data}", "--show-missing", "--skip-covered", "--precision=1"]
    return [tests, run_check("coverage", [*report, f"--fail-under={LEAST_COVERAGE}"], scratch, always_show=True)]


def main() -> int:
    parser = argparse.ArgumentParser("tools/check", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CHECK", help=f"run only these: {', '.join(CHECKS | LONG_CHECKS)}")
    parser.add_argument(
        "--coverage",
        action="store_true",
        help=f"run lit alone; fail unless it reaches {LEAST_COVERAGE}%% of the lines in passes/ and transforms/",
    )
    parser.add_argument("--long", action="store_true", help="also run the lit and pytest tests that are marked long")
    parser.add_argument("--aarch64", action="store_true", help="also run the end-to-end files under qemu-aarch64")
    parser.add_argument(
        "--torch", action="store_true", help="install PyTorch, run the tests that need it, and fuzz its importer"
    )
    parser.add_argument("--onnx-nodes", action="store_true", help="also run ONNX's node tests, and fuzz its importer")
    parser.add_argument(
        "--other-compilers", action="store_true", help="install IREE, and run the tests that need it or mlir-opt"
    )
    parser.add_argument(
        "--nvidia", action="store_true", help="install ptxas, and put the end-to-end files through it and the emulator"
    )
    options = parser.parse_args()
    features = ["aarch64"] * options.aarch64 + ["other-compilers"] * options.other_compilers
    features += ["nvidia"] * options.nvidia
    if unknown := [name for name in options.names if name not in CHECKS | LONG_CHECKS]:
        parser.error(f"there is no check '{unknown[0]}'; the checks are {', '.join(CHECKS | LONG_CHECKS)}")
    with tempfile.TemporaryDirectory() as folder:
        long = [name for flag, names in LONG_FLAGS.items() if getattr(options, flag) for name in names]
        scratch, names = Path(folder), [*dict.fromkeys([*(options.names or CHECKS), *long])]
        missing = [flag for flag in WITHOUT_FLAG if not getattr(options, flag)]
        outcomes = measure_coverage(scratch) if options.coverage else run_checks(names, scratch, features, missing)
    total = Outcome(*map(sum, zip(*outcomes, strict=True)))
    print(total)
    return 1 if total.failed else 0


if __name__ == "__main__":
    sys.exit(main())
