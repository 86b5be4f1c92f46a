"""Keeps a child of `os.fork` from inheriting another thread's work half done.

The child has only the thread that forked, so whatever the others held stays held: the lock of a module that is being
imported, LLVM's locks, or a program's state in the middle of a call. A fork therefore waits for them.
"""

from __future__ import annotations

import os
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")

LLVM_LOCK = threading.RLock()
"""Held around each use of llvmlite. No other lock may be taken inside it."""

_STUCK_SECONDS = 1.0
_POLL_SECONDS = 0.002

_FORKING = threading.RLock()
_CLOCKS: dict[int, int] = {}
"""The clock of CPU time for each thread that forks wait for."""
_TURNS: weakref.WeakValueDictionary[int, Turns] = weakref.WeakValueDictionary()
_HELD: dict[int, ExitStack] = {}
"""What each thread that is forking has taken."""


@contextmanager
def forks_deferred() -> Iterator[None]:
    """Holds work that other threads' forks wait for. Any number of threads may be at such work."""
    thread = threading.get_ident()
    if thread in _CLOCKS:
        yield
        return
    try:
        with _FORKING:
            _CLOCKS[thread] = _own_clock()
        yield
    finally:
        _CLOCKS.pop(thread, None)


class Turns:
    """Lets the calls that share some state run one at a time. A fork takes a turn too, so the child gets it whole."""

    def __init__(self) -> None:
        self._running = threading.RLock()
        self._next = threading.RLock()
        """Held while waiting, so that a thread which calls in a loop can't keep the others out."""
        self._owner: int | None = None
        _TURNS[id(self)] = self

    def run(self, function: Callable[..., T], /, *arguments: Any, **named: Any) -> T:
        # A signal handler or a finalizer may call in the middle of its own thread's turn.
        if self._owner == (thread := threading.get_ident()):
            return function(*arguments, **named)
        try:
            self._take()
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

    def _take(self) -> None:
        with self._next:
            self._running.acquire()

    def _hold(self, held: ExitStack) -> None:
        if self._owner != threading.get_ident():
            self._take()
            held.callback(self._running.release)


def _own_clock() -> int:
    if hasattr(time, "pthread_getcpuclockid"):
        return time.pthread_getcpuclockid(threading.get_ident())
    return time.CLOCK_MONOTONIC


def _wait_for(thread: int, clock: int) -> None:
    """Gives up on a thread that has stopped using the CPU: it may be waiting for the fork, or for one of its locks."""
    used, since = None, time.monotonic()
    with suppress(OSError):
        while thread in _CLOCKS and time.monotonic() - since < _STUCK_SECONDS:
            if used != (used := time.clock_gettime_ns(clock)):
                since = time.monotonic()
            time.sleep(_POLL_SECONDS)


def _before_fork() -> None:
    held = _HELD[threading.get_ident()] = ExitStack()
    # Threads that fork in the middle of their own work needn't wait for each other.
    own = _CLOCKS.pop(threading.get_ident(), None)
    held.enter_context(_FORKING)
    for thread, clock in _CLOCKS.copy().items():
        _wait_for(thread, clock)
    if own is not None:
        _CLOCKS[threading.get_ident()] = own
    for reference in _TURNS.valuerefs():
        if turns := reference():
            turns._hold(held)
    held.enter_context(LLVM_LOCK)


def _after_fork() -> None:
    _HELD.pop(threading.get_ident(), ExitStack()).close()


def _in_child() -> None:
    thread = threading.get_ident()
    is_working = thread in _CLOCKS
    _CLOCKS.clear()
    if is_working:
        _CLOCKS[thread] = _own_clock()
    for turns in _TURNS.values():
        turns._next = threading.RLock()
    _after_fork()


os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_in_child)
