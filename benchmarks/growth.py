"""Measures how compile time grows with the program, along each axis in `growing/`.

    .venv/bin/python benchmarks/growth.py [PROGRAM...] [--size N] [--factor N]

Each program is compiled at two sizes. The times are CPU time, from the text to machine code. The last column names
the steps that take a twentieth of the larger compile and grow over one and a half times as fast as the program.
"""

from __future__ import annotations

import argparse
import gc
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from growing import PROGRAMS
from harness.reporting import figure, print_header, print_row

from tensorc.backend.cpu.translate import translate_module
from tensorc.backend.driver import lower_module
from tensorc.dialects.builtin import parse_module
from tensorc.ir.collector import collector_paused
from tensorc.ir.diagnostics import Source
from tensorc.ir.operation import Op
from tensorc.passes.pipeline import CPUPipeline
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation


class Steps(Instrumentation):
    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        """Leaves out the steps inside."""
        start = time.process_time() - self.seconds.total()
        yield
        self.seconds[name] += time.process_time() - self.seconds.total() - start

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        with self.timing(step.name):
            yield


def compile_times(text: str) -> Counter[str]:
    steps = Steps()
    gc.collect()
    with collector_paused():
        with steps.timing("parsing"):
            module = parse_module(Source(text))
        with steps.timing("verifying"):
            signatures = lower_module(module, CPUPipeline(), [steps])
        with steps.timing("translating"):
            program = translate_module(module, signatures)
        with steps.timing("LLVM"):
            program.object_code()
    return steps.seconds


def measure(name: str, size: int, factor: int) -> list[str]:
    write = PROGRAMS[name]
    # The first compile imports what the program needs.
    _, small, large = (compile_times(write(n)) for n in (2, size, size * factor))
    steep = [
        f"{step} {small[step]:.2f} to {seconds:.2f}"
        for step, seconds in large.most_common()
        if seconds > max(large.total() / 20, 1.5 * factor * small[step])
    ]
    return [figure(small.total()), figure(large.total()), f"{large.total() / small.total():.1f}", "; ".join(steep)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help=f"any of {', '.join(PROGRAMS)}; by default all")
    parser.add_argument("--size", type=int, default=50, help="the smaller size (default: 50)")
    parser.add_argument("--factor", type=int, default=10, help="how many times larger the other is (default: 10)")
    options = parser.parse_args()
    if unknown := set(options.programs) - set(PROGRAMS):
        sys.exit(f"there is no program '{min(unknown)}'")
    print_header(["Program", f"{options.size}, s", f"{options.size * options.factor}, s", "Ratio", "Steep steps, s"])
    for name in options.programs or PROGRAMS:
        print_row([name, *measure(name, options.size, options.factor)])


if __name__ == "__main__":
    main()
