"""The imports that are under way. No public API shows them, but a thread holds a module's lock during its import."""

from __future__ import annotations

import _imp
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Protocol


class ModuleLock(Protocol):
    owner: int | None

    def acquire(self) -> bool: ...

    def release(self) -> None: ...


_MODULE_LOCKS: dict[str, Callable[[], ModuleLock | None]] = import_module("importlib._bootstrap")._module_locks


def begun_by(threads: Collection[int]) -> set[ModuleLock]:
    locks = (reference() for reference in _MODULE_LOCKS.copy().values())
    return {lock for lock in locks if lock and lock.owner in threads}


def wait_for(lock: ModuleLock) -> bool:
    """False if that import can't end, since it waits for one that this thread is in."""
    try:
        lock.acquire()
    except RuntimeError:
        return False
    lock.release()
    return True


@contextmanager
def none_beginning() -> Iterator[None]:
    """No thread gets as far as looking for a module. One may still take the module's lock."""
    _imp.acquire_lock()
    try:
        yield
    finally:
        _imp.release_lock()


def forget_locks_of(threads: Collection[int]) -> None:
    """For a child of a fork, which doesn't have those threads. One with no owner may have been half taken."""
    for name, reference in _MODULE_LOCKS.copy().items():
        if (lock := reference()) and (lock.owner is None or lock.owner in threads):
            del _MODULE_LOCKS[name]
