"""Keeps a child of `os.fork` from inheriting a lock that another thread holds, or what that lock guards half changed.

A fork takes each such lock, and waits for the imports that other threads have begun inside tensorc. All other work,
such as a pass or a call with no state, touches nothing that the child needs, and goes on meanwhile.
"""

from __future__ import annotations

# The hook that is registered last runs first. Ours waits for imports, which may need the lock that logging's takes.
import logging  # noqa: F401
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import Protocol
from weakref import WeakValueDictionary

from tensorc.system import imports


class ReentrantLock(Protocol):
    def acquire(self, blocking: bool = True) -> bool: ...

    def release(self) -> None: ...


_OUTER_LOCKS, _INNER_LOCKS = (WeakValueDictionary[int, ReentrantLock]() for _ in range(2))
_THREADS_INSIDE: set[int] = set()
_ADDING = threading.RLock()
"""Held to add to those three. A fork takes it once it has nothing left to wait for."""
_HELD: dict[int, ExitStack] = {}
"""What each thread that is forking has taken."""


def hold_during_forks(lock: ReentrantLock, *, is_inner: bool = False) -> None:
    """For as long as the lock lives. A thread that holds several must take them in this order, the inner ones last."""
    with _ADDING:
        (_INNER_LOCKS if is_inner else _OUTER_LOCKS)[id(lock)] = lock


@contextmanager
def inside_tensorc() -> Iterator[None]:
    """Marks work that may import modules, ours or a library's. It holds no lock."""
    thread = threading.get_ident()
    if thread in _THREADS_INSIDE:
        yield
        return
    try:
        with _ADDING:
            _THREADS_INSIDE.add(thread)
        yield
    finally:
        _THREADS_INSIDE.discard(thread)


def _others_inside() -> set[int]:
    return _THREADS_INSIDE - {threading.get_ident()}


def _take(held: ExitStack, *tables: WeakValueDictionary[int, ReentrantLock], blocking: bool = True) -> bool:
    for reference in (reference for table in tables for reference in table.valuerefs()):
        if (lock := reference()) is not None:
            if not lock.acquire(blocking):
                return False
            held.callback(lock.release)
    return True


def _take_everything() -> ExitStack:
    """An import may need any lock, so none is held while one is waited for. It goes round again if one began since."""
    circular: set[imports.ModuleLock] = set()
    while True:
        for lock in imports.begun_by(_others_inside()) - circular:
            if not imports.wait_for(lock):
                circular.add(lock)
        # LLVM may be at work for seconds, during which calls can go on taking their turns.
        with ExitStack() as passing:
            _take(passing, _INNER_LOCKS)
        with ExitStack() as held:
            _take(held, _OUTER_LOCKS, _INNER_LOCKS)
            held.enter_context(_ADDING)
            if others := _others_inside():
                held.enter_context(imports.none_beginning())
            if _take(held, _OUTER_LOCKS, _INNER_LOCKS, blocking=False) and imports.begun_by(others) <= circular:
                return held.pop_all()


def _before_fork() -> None:
    try:
        _HELD[threading.get_ident()] = _take_everything()
    except KeyboardInterrupt:
        # Python reports it, and forks all the same.
        _before_fork()
        raise


def _after_fork() -> None:
    _HELD.pop(threading.get_ident(), ExitStack()).close()


def _in_child() -> None:
    _after_fork()
    if others := _others_inside():
        _THREADS_INSIDE.difference_update(others)
        imports.forget_locks_of(others)
        if sys.version_info < (3, 12):
            _unlock_cached_properties()


def _unlock_cached_properties() -> None:
    """Until Python 3.12, each has one lock for all instances, and holds it while it computes."""
    modules = [module for name, module in sys.modules.items() if name.startswith("tensorc.") and module]
    for kind in {value for module in modules for value in vars(module).values() if isinstance(value, type)}:
        for member in vars(kind).values():
            if isinstance(member, cached_property):
                vars(member)["lock"] = threading.RLock()


os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_in_child)
