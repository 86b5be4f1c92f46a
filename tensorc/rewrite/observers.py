"""What passes report as they run: counts, and the reasons why rewrites were declined."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from tensorc.ir.operation import Op


@dataclass
class Observer:
    statistics: Counter[str] = field(default_factory=Counter)
    on_decline: Callable[[Op, str, str], None] | None = None
    """Gets the op, the name of the rewrite, and the reason."""


_CURRENT: ContextVar[Observer | None] = ContextVar("observer", default=None)


@contextmanager
def observed_by(observer: Observer) -> Iterator[None]:
    token = _CURRENT.set(observer)
    try:
        yield
    finally:
        _CURRENT.reset(token)


def count(name: str, amount: int = 1) -> None:
    """Adds to a figure that `--mlir-pass-statistics` prints under the running pass."""
    if observer := _CURRENT.get():
        observer.statistics[name] += amount


def report_decline(op: Op, rewrite: str, reason: str) -> None:
    """Says why a rewrite left `op` alone. The driver does this for patterns."""
    if (observer := _CURRENT.get()) and observer.on_decline:
        observer.on_decline(op, rewrite, reason)
