"""`tensorc-run --benchmark` and `--profile`."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from tensorc.checking.inputs import Inputs
from tensorc.ir.diagnostics import Error, printable
from tensorc.runtime.profile import DispatchCounts

if TYPE_CHECKING:
    from tensorc.runtime.gpu.emulator.counts import KernelCounts

_Result = TypeVar("_Result")

_SECONDS = 1.0
_LEAST_CALLS = 5
_LONGEST_ORIGIN = 60
_HEADINGS = ("share", "ms", "calls", "GFLOP/s", "GB/s", "dispatch", "source", "loops", "buffers")
_NUMERIC_COLUMNS = 5
_GPU_WARM_UP_CALLS = 2
"""One loads the kernels, and the next makes the graph."""
_KERNEL_HEADINGS = (
    *("launches", "blocks", "threads", "shared", "registers", "spills", "sectors/request", "used", "conflicts"),
    *("occupancy", "limit", "kernel"),
)


def benchmark(program: Any, name: str, inputs: Inputs, with_profile: bool) -> None:
    function = program[name]
    if (driver := getattr(program, "driver", None)) is None:
        timed = partial(_host_seconds, partial(function, *inputs.arrays, **inputs.keywords))
        _report(program, function, timed, with_profile)
        return
    with function.timer(inputs.arrays, **inputs.keywords) as timed:
        for _ in range(_GPU_WARM_UP_CALLS):
            _with_room(program, timed)
        _report(program, function, timed, with_profile)
        if with_profile and driver.device.is_emulated:
            kernels = _with_room(program, partial(_kernel_counts, driver, timed))
            print(f"\n{_table([_KERNEL_HEADINGS, *map(_kernel_row, kernels)], len(_KERNEL_HEADINGS) - 2)}")
    if driver.device.is_emulated:
        print("note: these are the emulator's times, which say nothing of a GPU's")


def _with_room(program: Any, call: Callable[[], _Result]) -> _Result:
    """The inputs are known to be good for the initial state, so a call that fails has filled a cache or the like."""
    try:
        return call()
    except Error:
        program.reset()
        return call()


def _kernel_counts(driver: Any, timed: Callable[[], float]) -> Iterable[KernelCounts]:
    with driver.counting() as kernels:
        timed()
    return list(kernels)


def _report(program: Any, function: Any, timed: Callable[[], float], with_profile: bool) -> None:
    repeatable = partial(_with_room, program, timed)
    seconds = _time_calls(repeatable)
    median, deciles = statistics.median(seconds), statistics.quantiles(seconds, n=10, method="inclusive")
    name = printable(function.signature.name)
    print(f"@{name}: median {_milliseconds(median)} ms, fastest {_milliseconds(min(seconds))} ms, {len(seconds)} calls")
    figures = [f"spread {_milliseconds(deciles[0])} to {_milliseconds(deciles[-1])} ms (10th to 90th percentile)"]
    counts = _with_room(program, partial(function.profile, timed)) if hasattr(function, "profile") else []
    if counts and all(row.dispatch.is_counted for row in counts):
        figures.append(f"{_rate(sum(row.operations for row in counts), 1e9 * median)} GFLOP/s")
        figures.append(f"{_rate(sum(row.bytes for row in counts), 1e9 * median)} GB/s")
    print(f"  {', '.join(figures)}")
    if with_profile:
        profiled: list[float] = []
        counts = function.profile(lambda: profiled.extend(_time_calls(repeatable)))
        if hasattr(function, "timer"):
            # A profiled call on a GPU waits after each kernel, so shares are of a call that doesn't.
            profiled = [max(median, sum(row.nanoseconds for row in counts) / len(profiled) / 1e9)] * len(profiled)
        print(f"\n{_table(_profile_rows(counts, profiled), _NUMERIC_COLUMNS)}")


def _host_seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def _time_calls(timed: Callable[[], float]) -> list[float]:
    seconds: list[float] = []
    end = time.perf_counter() + _SECONDS
    while time.perf_counter() < end or len(seconds) < _LEAST_CALLS:
        seconds.append(timed())
    return seconds


def _kernel_row(kernel: KernelCounts) -> Sequence[str]:
    def shown(figure: float | None, spec: str) -> str:
        return "-" if figure is None else format(figure, spec)

    occupancy = kernel.occupancy
    counts = kernel.launches, kernel.blocks, occupancy.threads, occupancy.shared_bytes
    return (
        *map(str, counts),
        shown(occupancy.registers, "d"),
        shown(occupancy.spilled_bytes, "d"),
        shown(kernel.sectors_per_request, ".1f"),
        shown(kernel.used_share, ".0%"),
        str(kernel.bank_conflicts()),
        f"{occupancy.share:.0%}",
        occupancy.limit,
        printable(kernel.name),
    )


def _profile_rows(counts: Sequence[DispatchCounts], seconds: Sequence[float]) -> list[Sequence[str]]:
    total, runs = max(1e9 * sum(seconds), 1), len(seconds)

    def share(nanoseconds: float) -> tuple[str, str]:
        return f"{nanoseconds / total:.1%}", f"{nanoseconds / runs / 1e6:.4f}"

    rows: list[Sequence[str]] = [_HEADINGS]
    for dispatch, calls, nanoseconds, operations, bytes in sorted(counts, key=lambda row: -row.nanoseconds):
        rates = (_rate(count, nanoseconds) if dispatch.is_counted else "-" for count in (operations, bytes))
        origin = dispatch.location.origin
        source = f"{dispatch.location}{'' if origin in (None, 'unknown') else f' {origin:.{_LONGEST_ORIGIN}}'}"
        names = (f"@{dispatch.name}", source, dispatch.loops, " ".join(dispatch.buffers))
        rows.append((*share(nanoseconds), f"{calls / runs:g}", *rates, *map(printable, names)))
    outside = max(total - sum(row.nanoseconds for row in counts), 0)
    return [*rows, (*share(outside), "", "", "", "(outside dispatches)", "", "", "")]


def _table(rows: Sequence[Sequence[str]], numeric_columns: int) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{'>' if column < numeric_columns else '<'}{width}" for column, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in rows)


def _milliseconds(seconds: float) -> str:
    return f"{1e3 * seconds:.4g}"


def _rate(count: int, nanoseconds: float) -> str:
    rate = count / max(nanoseconds, 1)
    return f"{rate:.1f}" if rate >= 1 else f"{rate:.2g}"
