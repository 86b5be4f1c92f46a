"""Ways to watch a pipeline: verifying, dumping IR, counting and timing."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TextIO

from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import Op
from tensorc.ir.verifier import verify
from tensorc.rewrite.observers import Observer, observed_by
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation
from tensorc.syntax.printer import PrintOptions, print_ir


class VerifyEach(Instrumentation):
    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        yield
        try:
            verify(op)
        except DiagnosticError as error:
            raise error.note(
                op.location, f"the pass '{step.name}' made this invalid IR, which is a bug in it"
            ) from None


@dataclass
class PrintIR(Instrumentation):
    stream: TextIO
    options: PrintOptions
    before: Callable[[Pass], bool]
    after: Callable[[Pass], bool]
    only_changes: bool = False
    after_failure: bool = False
    whole_module: bool = False

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        op = [op, *op.ancestors()][-1] if self.whole_module else op
        old = print_ir(op, self.options) if self.before(step) or self.only_changes else ""
        if self.before(step):
            self._dump("Before", step, old)
        try:
            yield
        except DiagnosticError:
            if self.after_failure:
                self._dump("After", step, print_ir(op, self.options), outcome=" Failed")
            raise
        if self.after(step) and (new := print_ir(op, self.options)) != (old if self.only_changes else None):
            self._dump("After", step, new)

    def _dump(self, when: str, step: Pass, text: str, outcome: str = "") -> None:
        title = f"IR Dump {when} {type(step).__name__}{outcome} ({step.name})"
        print(f"// -----// {title} //----- //\n{text}", file=self.stream)


class Observe(Instrumentation):
    """Collects each pass's statistics and time, and passes on the reasons for declined rewrites."""

    def __init__(self, on_decline: Callable[[Op, str, str], None] | None = None) -> None:
        self.statistics: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self._on_decline = on_decline

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        start = time.perf_counter()
        with observed_by(Observer(self.statistics[step.name], self._on_decline)):
            yield
        self.seconds[step.name] += time.perf_counter() - start

    def statistics_report(self) -> str:
        lines = ["=== Pass statistics ==="]
        for name, counts in self.statistics.items():
            lines += [name, *(f"  (S) {amount} {what}" for what, amount in sorted(counts.items()))] if counts else []
        return "\n".join(lines)

    def timing_report(self) -> str:
        total = sum(self.seconds.values())
        ranked = sorted(self.seconds.items(), key=lambda item: -item[1])
        lines = [f"  {seconds:8.4f} s  {name}" for name, seconds in (*ranked, ("total", total))]
        return "\n".join(["=== Pass timing ===", *lines])
