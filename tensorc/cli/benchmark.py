"""`tensorc-run --benchmark` and `--profile`."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tensorc.checking.inputs import Inputs
from tensorc.ir.diagnostics import printable
from tensorc.runtime.profile import DispatchCounts
from tensorc.runtime.program import CompiledFunction

_SECONDS = 1.0
_LEAST_CALLS = 5
_LONGEST_ORIGIN = 60
_HEADINGS = ("share", "ms", "calls", "GFLOP/s", "GB/s", "dispatch", "source", "loops", "buffers")
_NUMERIC_COLUMNS = 5


def benchmark(function: Any, inputs: Inputs, with_profile: bool) -> None:
    call = partial(function, *inputs.arrays, **inputs.keywords)
    seconds = _time_calls(call)
    median, deciles = statistics.median(seconds), statistics.quantiles(seconds, n=10, method="inclusive")
    name = printable(function.signature.name)
    print(f"@{name}: median {_milliseconds(median)} ms, fastest {_milliseconds(min(seconds))} ms, {len(seconds)} calls")
    figures = [f"spread {_milliseconds(deciles[0])} to {_milliseconds(deciles[-1])} ms (10th to 90th percentile)"]
    counts = function.profile(call) if isinstance(function, CompiledFunction) else []
    if counts and all(row.dispatch.is_counted for row in counts):
        figures.append(f"{_rate(sum(row.operations for row in counts), 1e9 * median)} GFLOP/s")
        figures.append(f"{_rate(sum(row.bytes for row in counts), 1e9 * median)} GB/s")
    print(f"  {', '.join(figures)}")
    if with_profile:
        profiled: list[float] = []
        counts = function.profile(lambda: profiled.extend(_time_calls(call)))
        print(f"\n{_table(_profile_rows(counts, profiled))}")


def _time_calls(call: Callable[[], object]) -> list[float]:
    seconds: list[float] = []
    end = time.perf_counter() + _SECONDS
    while (start := time.perf_counter()) < end or len(seconds) < _LEAST_CALLS:
        call()
        seconds.append(time.perf_counter() - start)
    return seconds


def _profile_rows(counts: Sequence[DispatchCounts], seconds: Sequence[float]) -> list[Sequence[str]]:
    total, runs = 1e9 * sum(seconds), len(seconds)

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


def _table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{'>' if column < _NUMERIC_COLUMNS else '<'}{width}" for column, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in rows)


def _milliseconds(seconds: float) -> str:
    return f"{1e3 * seconds:.4g}"


def _rate(count: int, nanoseconds: float) -> str:
    rate = count / max(nanoseconds, 1)
    return f"{rate:.1f}" if rate >= 1 else f"{rate:.2g}"
