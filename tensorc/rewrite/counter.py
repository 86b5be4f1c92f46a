"""Stops a pipeline after its Nth rewrite: a pattern that fired, a fold, an erasure, or one that a pass reported."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import Op
from tensorc.rewrite.instrumentation import Listener
from tensorc.rewrite.observers import Decision
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation, Step, run_pipeline


class _Stop(BaseException):
    """Not an `Exception`, so that no pass takes it for a failure of its own."""


class RewriteCounter(Listener):
    """A pass reports a rewrite before it makes it, so one is only known to be complete when the next may start.

    All that happens inside a pattern is a part of that pattern's one rewrite.
    """

    def __init__(self, most: float) -> None:
        self._most, self._depth = most, 0
        self.made: list[tuple[Pass, Decision]] = []
        self.has_stopped = False

    def run(self, steps: Sequence[Step], op: Op, instrumentations: Sequence[Instrumentation] = ()) -> None:
        """To the instrumentations, the pass that is cut short ends as usual, and no later one starts."""
        try:
            with suppress(_Stop):
                run_pipeline(steps, op, [_Gate(self), *instrumentations, self])
        except DiagnosticError as error:
            if self.has_stopped:
                error.note(op.location, f"the pass was cut short after rewrite {len(self.made)}")
            raise

    @property
    def is_spent(self) -> bool:
        return len(self.made) >= self._most

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        self._step = step
        with suppress(_Stop), super().around(step, op):
            yield

    def between_rewrites(self) -> None:
        if self.is_spent and not self._depth:
            self.has_stopped = True
            raise _Stop

    @contextmanager
    def around_step(self, step: Op) -> Iterator[None]:
        # A script's step is reported only once it is known to have applied, which is too late to stop.
        self.between_rewrites()
        yield

    def entered_pattern(self) -> None:
        self.between_rewrites()
        self._depth += 1

    def left_pattern(self) -> None:
        self._depth -= 1

    def decided(self, decision: Decision) -> None:
        if decision.is_made and not self._depth:
            self.between_rewrites()
            self.made.append((self._step, decision))


class _Gate(Instrumentation):
    def __init__(self, counter: RewriteCounter) -> None:
        self._counter = counter

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        if self._counter.has_stopped or (self._counter.made and self._counter.is_spent):
            raise _Stop
        yield


def describe_rewrite(decision: Decision) -> str:
    if decision.rewrite in ("fold", "erase", decision.outcome):
        return f"'{decision.op.name}' {decision.outcome}"
    return f"'{decision.op.name}' rewritten by the pattern '{decision.rewrite}'"
