"""Lets the calls that share some state run one at a time."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakSet

from tensorc.system.forks import hold_during_forks

T = TypeVar("T")

_ALL: WeakSet[Turns] = WeakSet()


class Turns:
    """A fork takes a turn too, so the child gets the state whole."""

    def __init__(self) -> None:
        self._running = threading.RLock()
        self._next = threading.RLock()
        """Held while waiting, so that a thread which calls in a loop can't keep the others out."""
        self._owner: int | None = None
        _ALL.add(self)
        hold_during_forks(self)

    def run(self, function: Callable[..., T], /, *arguments: Any, **named: Any) -> T:
        # A signal handler or a finalizer may call in the middle of its own thread's turn.
        if self._owner == (thread := threading.get_ident()):
            return function(*arguments, **named)
        try:
            self.acquire()
            self._owner = thread
            return function(*arguments, **named)
        finally:
            if self._owner == thread:
                self._owner = None
            # Ctrl-C may have come before the turn did.
            try:  # noqa: SIM105
                self._running.release()
            except RuntimeError:
                pass

    def acquire(self, blocking: bool = True) -> bool:
        if not blocking or self._owner == threading.get_ident():
            return self._running.acquire(blocking=False)
        with self._next:
            return self._running.acquire()

    def release(self) -> None:
        self._running.release()


def _forget_waiting_threads() -> None:
    for turns in _ALL:
        turns._next = threading.RLock()


os.register_at_fork(after_in_child=_forget_waiting_threads)
