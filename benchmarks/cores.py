"""Simulates models on many cores, from the time that each of their tasks takes on one.

Each loop's tasks go, in order, to the core that is free first, and the loop ends with its last task. Cores don't slow
each other down here, though real ones share caches and memory, so the figures are what the schedules allow at best.
"""

import argparse
import ctypes
import heapq
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

from harness.checking import disagreement
from harness.exports import ARRAYS, MLIR, Exports, default_folder
from harness.reporting import figure, print_header, print_row, print_setting

import tensorc
from tensorc.runtime.native import native_runtime

_POINTER, _INT = ctypes.c_void_p, ctypes.c_int64
_TASK = ctypes.CFUNCTYPE(_INT, _POINTER, _INT, _INT)
_PARALLEL_FOR = ctypes.CFUNCTYPE(_INT, _POINTER, _TASK, _POINTER, _INT, _INT)


@dataclass
class Trace:
    """One call, in seconds."""

    loops: list[list[float]] = field(default_factory=list)
    serial: float = 0
    """All that lies between the parallel loops."""

    def fastest(self, other: "Trace") -> "Trace":
        loops = [list(map(min, *pair)) for pair in zip(self.loops, other.loops, strict=True)]
        return Trace(loops, min(self.serial, other.serial))

    def seconds_on(self, cores: int, handover: float) -> float:
        """A loop that wouldn't gain from sharing stays on one core, as the pool leaves it."""
        return self.serial + sum(min(sum(tasks), _makespan(tasks, cores) + handover) for tasks in self.loops)


def _makespan(tasks: Sequence[float], cores: int) -> float:
    free_at = [0.0] * cores
    for seconds in tasks:
        heapq.heapreplace(free_at, free_at[0] + seconds)
    return max(free_at)


class Recorder:
    """Compiles a program against a stand-in for the pool, which runs the tasks one by one and times each."""

    def __init__(self, path: Path, target: str) -> None:
        self._callback = _PARALLEL_FOR(self._run_loop)
        address = ctypes.cast(self._callback, _POINTER).value
        with mock.patch.dict(native_runtime().services, tensorc_parallel_for=address):
            self._main = tensorc.compile(path, target=target)["main"]

    def record(self, inputs: Sequence[object]) -> tuple[object, Trace]:
        self._trace, self._left_at = Trace(), time.perf_counter()
        result = self._main(*inputs)
        self._trace.serial += time.perf_counter() - self._left_at
        return result, self._trace

    def _run_loop(self, call: int, task, closure: int, trips: int, estimate: int) -> int:
        clock, tasks, status = time.perf_counter, [], 0
        self._trace.serial += clock() - self._left_at
        for trip in range(trips):
            start = clock()
            # An empty range measures what calling from Python costs.
            task(closure, trip, trip)
            middle = clock()
            status = status or task(closure, trip, trip + 1)
            tasks.append((clock() - middle, middle - start))
        overhead = min((empty for _, empty in tasks), default=0)
        self._trace.loops.append([max(seconds - overhead, 0) for seconds, _ in tasks])
        self._left_at = clock()
        return status


def measure(name: str, exports: Exports, target: str, rounds: int) -> Trace:
    """Each task's shortest time over the rounds."""
    exports.complete(name, [MLIR, ARRAYS])
    (inputs, expected), recorder = exports.arrays(name), Recorder(exports.path(name, MLIR), target)
    result, trace = recorder.record(inputs)
    if problem := disagreement(result, expected):
        sys.exit(f"the result of {name} is wrong: {problem}")
    for _ in range(rounds):
        trace = trace.fastest(recorder.record(inputs)[1])
    return trace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", default=["resnet50", "minilm"], help="workloads; default: resnet50, minilm")
    add("--cores", type=int, nargs="+", default=[16, 64], help="default: 16 64")
    add("--target", default="host", help="a CPU whose code runs on this one")
    add("--rounds", type=int, default=30)
    add("--handover", type=float, default=2, help="microseconds to start a loop on the cores and to wait for them")
    add("--exports", type=Path, default=default_folder())
    options = parser.parse_args()
    if min(options.cores) < 1:
        parser.error("--cores must be positive")
    print_setting("1", ["llvmlite"])
    print(f"Simulated for the target {options.target}, with {options.handover} us to hand each loop over.\n")
    columns = [f"{cores} cores, {unit}" for cores in options.cores for unit in ("ms", "efficiency")]
    print_header(["Model", "Loops", "Tasks", "Serial, ms", "1 core, ms", *columns])
    for name in options.names:
        try:
            trace = measure(name, Exports(options.exports), options.target, options.rounds)
        except tensorc.Error as error:
            sys.exit(str(error))
        alone, cells = trace.seconds_on(1, 0), []
        for cores in options.cores:
            seconds = trace.seconds_on(cores, options.handover / 1e6)
            cells += [figure(seconds * 1e3), f"{alone / cores / seconds:.0%}"]
        counts = [str(len(trace.loops)), str(sum(map(len, trace.loops)))]
        print_row([name, *counts, figure(trace.serial * 1e3), figure(alone * 1e3), *cells])


if __name__ == "__main__":
    main()
