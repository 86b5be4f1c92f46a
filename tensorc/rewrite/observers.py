"""What passes report as they run: counts, warnings, and the rewrites that they made or declined."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from typing import NamedTuple

from tensorc.ir.diagnostics import Diagnostic
from tensorc.ir.operation import Op


class Decision(NamedTuple):
    """One rewrite that was made or declined. `op` may have been erased since."""

    op: Op
    rewrite: str
    """The name of the pattern or algorithm."""
    is_made: bool
    detail: str
    """What was done, or why not."""
    outcome: str | None = None
    """What the rewrite does to an op, as a participle: "tiled", "written in place"."""
    is_routine: bool = False
    """Whether it is the tidying that many passes do on the side: a fold, an erasure or a canonical pattern."""
    producer: Op | None = None
    """For a fusion, the op that would come into `op`. The outcome is then that op's."""


class DiagnosticWarning(UserWarning):
    """A pass's warning or remark that no observer has shown. Its text starts with its place in the input."""


class Observer:
    def counted(self, name: str, amount: int) -> None:
        pass

    def decided(self, decision: Decision) -> None:
        pass

    def between_rewrites(self) -> None:
        """The driver is about to look at an op, and has left no rewrite half done."""

    def entered_pattern(self) -> None:
        pass

    def left_pattern(self) -> None:
        pass

    def diagnosed(self, diagnostic: Diagnostic) -> bool:
        """Says whether the user will get to see the diagnostic."""
        return False

    def around_step(self, step: Op) -> AbstractContextManager[object]:
        """Entered while one op of a transform script changes the IR, which is valid before and after."""
        return nullcontext()


_CURRENT: ContextVar[tuple[Observer, ...]] = ContextVar("observers", default=())


@contextmanager
def observed_by(observer: Observer) -> Iterator[None]:
    token = _CURRENT.set((*_CURRENT.get(), observer))
    try:
        yield
    finally:
        _CURRENT.reset(token)


@contextmanager
def unobserved() -> Iterator[None]:
    """For a trial run, whose decisions are not the pass's own."""
    token = _CURRENT.set(())
    try:
        yield
    finally:
        _CURRENT.reset(token)


@contextmanager
def script_step(step: Op) -> Iterator[None]:
    with ExitStack() as stack:
        for observer in _CURRENT.get():
            stack.enter_context(observer.around_step(step))
        yield


def wants_decisions() -> bool:
    """Whether anything listens for decisions. A hot loop asks once, so as not to build them for nobody."""
    return any(type(observer).decided is not Observer.decided for observer in _CURRENT.get())


def current_observers() -> tuple[Observer, ...]:
    return _CURRENT.get()


def count(name: str, amount: int = 1) -> None:
    """Adds to a figure that `--mlir-pass-statistics` prints under the running pass."""
    for observer in _CURRENT.get():
        observer.counted(name, amount)


def report(decision: Decision) -> None:
    for observer in _CURRENT.get():
        observer.decided(decision)


def report_rewrite(op: Op, outcome: str, detail: str = "", *, producer: Op | None = None) -> None:
    """Says what became of `op`, for `--explain`: `report_rewrite(op, "tiled", "by 4x8")`.

    Call it just before the rewrite, which is where `--stop-after-rewrite` can stop a pass.
    The driver does this for patterns. For a pass that reports no rewrite, `--explain` compares the IR before and after.
    """
    report(Decision(op, outcome, True, detail, outcome, producer=producer))


def report_decline(
    op: Op, rewrite: str, reason: str, *, outcome: str | None = None, producer: Op | None = None
) -> None:
    """Says why a rewrite left `op` alone: "not OUTCOME: REASON". The driver does this for patterns."""
    report(Decision(op, rewrite, False, reason, outcome, producer=producer))


def warn(op: Op, message: str) -> None:
    """Gives a warning at `op`'s line. The pass goes on."""
    diagnose(Diagnostic(op.location, message, "warning"))


def remark(op: Op, message: str) -> None:
    """Gives a remark at `op`'s line, with or without `--explain`."""
    diagnose(Diagnostic(op.location, message, "remark"))


def diagnose(diagnostic: Diagnostic) -> None:
    if not sum(observer.diagnosed(diagnostic) for observer in _CURRENT.get()):
        warnings.warn(str(diagnostic), DiagnosticWarning, stacklevel=3)
