"""Measures tensorc-opt: start-up, parsing, weights and scaling, beside iree-opt and xdsl-opt where they are found.

    .venv/bin/python benchmarks/opt.py [start] [parse] [weights] [scaling] [--iree-opt PATH] [--xdsl-opt PATH]

A time is the least of several runs. `start`, `parse` and `weights` time whole processes; the rate of parsing leaves
out what the same command takes on a small file. `scaling` times single steps, which `--mlir-timing` reports.
"""

from __future__ import annotations

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
TENSOR = "tensor<8x16xf32>"
HEADER = "#id = affine_map<(i, j) -> (i, j)>\n"
TRAITS = '{indexing_maps = [#id, #id, #id], iterator_types = ["parallel", "parallel"]}'
WEIGHTS, WEIGHT_BYTES = 25, 4_000_000
"""As hexadecimal text, that is 200 MB."""


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    messages: str


def scalar_chain(ops: int) -> str:
    """Each op reads the one before. Of every ten, one is a constant, one repeats another and one folds away."""
    lines = ["func.func @chain(%v0: f32, %y: f32) -> f32 {"]
    for step in range(ops // 10):
        a, b, c, d, e, f, g, h, i, j, k = (f"%v{10 * step + offset}" for offset in range(11))
        lines += [f"{b} = arith.constant 1.0 : f32", f"{c} = arith.mulf {a}, {b} : f32"]
        lines += [f"{d} = arith.addf {c}, %y : f32", f"{e} = arith.addf {c}, %y : f32"]
        lines += [f"{f} = arith.mulf {d}, {e} : f32", f"{g} = math.exp {f} : f32", f"{h} = arith.subf {g}, {d} : f32"]
        lines += [f"{i} = arith.negf {h} : f32", f"{j} = arith.divf {i}, {g} : f32", f"{k} = math.tanh {j} : f32"]
    return "\n  ".join([*lines, f"return %v{ops // 10 * 10} : f32"]) + "\n}\n"


def generic_chain(ops: int) -> str:
    """Elementwise `linalg.generic`s that each read the one before. With its body, each is four ops."""
    lines = [f"{HEADER}func.func @chain(%v0: {TENSOR}, %y: {TENSOR}) -> {TENSOR} {{"]
    lines.append(f"%init = tensor.empty() : {TENSOR}")
    for step in range(ops // 4):
        lines += [
            f"%v{step + 1} = linalg.generic {TRAITS} ins(%v{step}, %y : {TENSOR}, {TENSOR}) outs(%init : {TENSOR}) {{",
            "^bb0(%a: f32, %b: f32, %out: f32):",
            "  %product = arith.mulf %a, %b : f32",
            "  %sum = arith.addf %product, %b : f32",
            "  linalg.yield %sum : f32",
            f"}} -> {TENSOR}",
        ]
    return "\n  ".join([*lines, f"return %v{ops // 4} : {TENSOR}"]) + "\n}\n"


def weights(as_resources: bool) -> Iterator[str]:
    data, type = random.Random(0).randbytes(WEIGHT_BYTES).hex().upper(), f"tensor<{WEIGHT_BYTES // 4}xi32>"
    yield "func.func @weights() {\n"
    for index in range(WEIGHTS):
        value = f"dense_resource<w{index}>" if as_resources else f'dense<"0x{index:08X}{data[8:]}">'
        yield f"  %w{index} = arith.constant {value} : {type}\n"
    yield "  return\n}\n"
    if as_resources:
        yield "{-#\n  dialect_resources: {\n    builtin: {\n"
        yield from (f'      w{index}: "0x04000000{data}"{"," * (index < WEIGHTS - 1)}\n' for index in range(WEIGHTS))
        yield "    }\n  }\n#-}\n"


class Bench:
    def __init__(self, tools: dict[str, str], folder: Path, repeats: int) -> None:
        self.tools, self.folder, self.repeats = tools, folder, repeats

    def file(self, name: str, pieces: Sequence[str] | Iterator[str]) -> str:
        with (self.folder / name).open("w") as stream:
            stream.writelines(pieces)
        return str(self.folder / name)

    def runs(self, tool: str, *arguments: str, repeats: int | None = None) -> list[Run]:
        """Stops at a failure, which gives no runs."""
        runs = []
        for _ in range(repeats or self.repeats):
            start = time.perf_counter()
            command = [self.tools[tool], *arguments]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
                messages = process.stderr.read()
                _, status, usage = os.wait4(process.pid, 0)
            if status:
                return []
            runs.append(Run(time.perf_counter() - start, usage.ru_maxrss * 1024, messages))
        return runs

    def start(self) -> None:
        small = self.file("small.mlir", [generic_chain(8)])
        for tool in self.tools:
            flags = ["-p", "canonicalize"] if tool == "xdsl-opt" else ["--canonicalize"]
            runs = self.runs(tool, small, *flags, repeats=3 * self.repeats)
            report("canonicalize a small file", tool, runs and f"{min(runs).seconds:.3f} s")

    def parse(self) -> None:
        ops = 10_000
        for chain in (scalar_chain, generic_chain):
            small, large = (self.file(f"{count}.mlir", [chain(count)]) for count in (20, ops))
            for tool in self.tools:
                base, runs = (self.runs(tool, path) for path in (small, large))
                rate = runs and f"{ops / (min(runs).seconds - min(base).seconds):,.0f} ops/s"
                report(f"{chain.__name__}: parse, verify, print", tool, rate)
            report(f"{chain.__name__}: parse, verify", "tensorc-opt", f"{ops / self.steps(large)['Parser']:,.0f} ops/s")

    def weights(self) -> None:
        for form in ("dense", "dense_resource"):
            path = self.file("weights.mlir", weights(form == "dense_resource"))
            # The constants are dead, so cse leaves nothing to print.
            for tool in self.tools:
                runs = self.runs(tool, path, *(["-p", "cse"] if tool == "xdsl-opt" else ["--cse"]))
                figures = runs and f"{min(runs).seconds:.2f} s, {min(runs).peak_bytes / 1e6:.0f} MB"
                report(f"200 MB of {form}", tool, figures)

    def steps(self, path: str, *passes: str) -> dict[str, float]:
        """The least time of each step."""
        times: dict[str, float] = {}
        for run in self.runs("tensorc-opt", path, *passes, "--mlir-timing", "--verify-each=false"):
            for seconds, step in re.findall(r"^\s*([\d.]+) \(.*\)\s+(\w+)", run.messages, re.MULTILINE):
                times[step] = min(float(seconds), times.get(step, float("inf")))
        return times

    def scaling(self) -> None:
        for chain, passes in ((scalar_chain, []), (generic_chain, ["--fuse-elementwise-ops"])):
            paths = [self.file(f"{count}.mlir", [chain(count)]) for count in (10_000, 100_000)]
            small, large = (self.steps(path, "--cse", "--canonicalize", *passes) for path in paths)
            for step in (step for step in small if step not in ("Rest", "Total")):
                figures = f"{small[step]:.3f} s, {large[step]:.3f} s: {large[step] / small[step]:.1f} times"
                report(f"{chain.__name__}: {step}", "tensorc-opt", figures)


def report(what: str, tool: str, figures: object) -> None:
    print(f"{what:<42}{tool:<13}{figures or 'fails'}", flush=True)


def main() -> None:
    parts = ["start", "parse", "weights", "scaling"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--iree-opt", default=shutil.which("iree-opt"))
    parser.add_argument("--xdsl-opt", default=shutil.which("xdsl-opt"))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        sys.exit(f"there is no part '{min(unknown)}'")
    tools = {"tensorc-opt": str(ROOT / "tools" / "tensorc-opt"), "iree-opt": options.iree_opt}
    tools["xdsl-opt"] = options.xdsl_opt
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench({name: path for name, path in tools.items() if path}, Path(folder), options.repeats)
        for part in options.parts or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
