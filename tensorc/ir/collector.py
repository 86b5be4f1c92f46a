"""Control of Python's cyclic garbage collector."""

from __future__ import annotations

import gc
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.RLock()
_pausers: set[int] = set()
"""The threads that have the collector off. The last to leave puts it back as the first found it."""
_was_enabled = False


@contextmanager
def collector_paused() -> Iterator[None]:
    """The IR is full of cycles, which Python's collector would otherwise walk again and again."""
    global _was_enabled
    thread = threading.get_ident()
    if thread in _pausers:
        yield
        return
    try:
        with _lock:
            if not _pausers:
                _was_enabled = gc.isenabled()
            _pausers.add(thread)
            gc.disable()
        yield
    finally:
        _resume({thread})


def free_recent_garbage() -> None:
    """While the collector is paused, frees the IR that was made and dropped since the last call, and searches no other.

    What comes next then reuses memory that is still in the CPU's caches, in place of faulting in new pages.
    """
    gc.collect(0)


def free_all_garbage(*, everywhere: bool = False) -> None:
    """Also frees what outlived those calls. The rest of the process, such as PyTorch, takes long to search."""
    gc.collect(2 if everywhere else 1)


def _resume(threads: set[int]) -> None:
    with _lock:
        if _pausers and _pausers <= threads and _was_enabled:
            gc.enable()
        _pausers.difference_update(threads)


def _forget_other_threads() -> None:
    global _lock
    _lock = threading.RLock()
    _resume(_pausers - {threading.get_ident()})


os.register_at_fork(after_in_child=_forget_other_threads)
