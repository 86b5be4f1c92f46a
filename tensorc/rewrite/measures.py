"""Each pass's time and counts, in the layout of MLIR's reports."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tensorc.ir.operation import Op
from tensorc.rewrite.instrumentation import Listener
from tensorc.rewrite.passes import Pass

_RULE = f"==={'-' * 73}==="


@dataclass
class _Row:
    """A pass at one place in the pipeline, or work besides the passes."""

    title: str
    nesting: tuple[str, ...] = ()
    is_pass: bool = True
    seconds: float = 0.0
    counts: Counter[str] = field(default_factory=Counter)


class Measure(Listener):
    def __init__(self) -> None:
        self._rows: dict[Hashable, _Row] = {}
        self._passes_run: Counter[Op] = Counter()
        self._start = time.perf_counter()

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        nesting = tuple(each.name for each in [op, *op.ancestors()][-2::-1])
        self._passes_run[op] += 1
        key = nesting, self._passes_run[op], step.name
        self._current = self._rows.setdefault(key, _Row(f"{step.title}: {step.name}", nesting))
        with self._timed(self._current), super().around(step, op):
            yield

    @contextmanager
    def phase(self, title: str) -> Iterator[None]:
        """Times work that is no pass, such as parsing."""
        with self._timed(self._rows.setdefault(title, _Row(title, is_pass=False))):
            yield

    @contextmanager
    def _timed(self, row: _Row) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            row.seconds += time.perf_counter() - start

    def counted(self, name: str, amount: int) -> None:
        self._current.counts[name] += amount

    def statistics_report(self, *, as_list: bool = False) -> str:
        """The counts under each pass of the pipeline or, as a list, summed for each pass that has any."""
        if as_list:
            rows = [(1, row) for row in sorted(self._merged(), key=lambda row: row.title) if row.counts]
        else:
            rows = [(depth, row) for depth, row in self._tree() if row.is_pass]
        lines = _heading("Pass statistics report")
        for depth, row in rows:
            indent, width = "  " * depth, max((len(str(amount)) for amount in row.counts.values()), default=0)
            lines.append(indent + row.title)
            lines += [f"{indent}  (S) {amount:{width}} {what}" for what, amount in sorted(row.counts.items())]
        return "\n".join(lines) + "\n"

    def timing_report(self, *, as_list: bool = False, as_json: bool = False) -> str:
        """The times in pipeline order or, as a list, summed for each pass with the slowest first."""
        total = time.perf_counter() - self._start
        rest = total - sum(row.seconds for row in self._rows.values())
        rows = [(0, row) for row in sorted(self._merged(), key=lambda row: -row.seconds)] if as_list else self._tree()
        rows += [(0, _Row("Rest", seconds=rest)), (0, _Row("Total", seconds=total))]
        if as_json:
            return _timing_json(rows, total)
        lines = [*_heading("Execution time report"), f"  Total Execution Time: {total:.4f} seconds", ""]
        lines.append("  ----Wall Time----  ----Name----")
        lines += [f"{r.seconds:10.4f} ({r.seconds / total:6.1%})  {'  ' * depth}{r.title}" for depth, r in rows]
        return "\n".join(lines)

    def _merged(self) -> list[_Row]:
        merged: dict[str, _Row] = {}
        for row in self._rows.values():
            sum_ = merged.setdefault(row.title, _Row(row.title))
            sum_.seconds += row.seconds
            sum_.counts.update(row.counts)
        return list(merged.values())

    def _tree(self) -> list[tuple[int, _Row]]:
        """The rows with their depths, and a row for each nested pipeline."""
        tree: list[tuple[int, _Row]] = []
        enclosing: list[_Row] = []
        for row in self._rows.values():
            enclosing = [outer for outer in enclosing if outer.nesting == row.nesting[: len(outer.nesting)]]
            for depth in range(len(enclosing), len(row.nesting)):
                enclosing.append(_Row(f"'{row.nesting[depth]}' Pipeline", row.nesting[: depth + 1]))
                tree.append((depth, enclosing[-1]))
            for outer in enclosing:
                outer.seconds += row.seconds
            tree.append((len(enclosing), row))
        return tree


def _heading(title: str) -> list[str]:
    return [_RULE, f"{'':25}... {title} ...", _RULE]


def _timing_json(rows: list[tuple[int, _Row]], total: float) -> str:
    import json

    levels: list[list[object]] = [[]]
    for depth, row in rows:
        wall = {"duration": round(row.seconds, 4), "percentage": round(100 * row.seconds / total, 1)}
        levels[depth + 1 :] = [[]]
        levels[depth].append({"wall": wall, "name": row.title, "passes": levels[-1]})
    return json.dumps(levels[0], indent=2)
