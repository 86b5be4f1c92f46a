"""Starts and stops child processes. None outlives the thread that started it, however that ends.

Each has a process group of its own, so the terminal's Ctrl-C reaches only the parent, and what a child starts is
stopped with it.
"""

from __future__ import annotations

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

STOPPING_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}

_SET_PARENT_DEATH_SIGNAL = 1
"""From <linux/prctl.h>."""
_BOOTSTRAP = """
import sys
parent, module, function, *sys.path[:] = sys.argv[1:]
from importlib import import_module
from tensorc.system.children import end_with_parent
end_with_parent(int(parent))
getattr(import_module(module), function)()
"""


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """An interrupt between a child's start and the note of it would leave a process behind."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOPPING_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def fork_child(main: Callable[[], int]) -> int:
    """Runs `main`, which gives the exit status, in a copy of this process. Gives the child's number."""
    parent = os.getpid()
    sys.stdout.flush()
    sys.stderr.flush()
    if child := os.fork():
        # Both sides do this, so that it holds whichever runs first.
        with suppress(OSError):
            os.setpgid(child, child)
        return child
    status = 1
    try:
        os.setpgid(0, 0)
        end_with_parent(parent)
        for number in STOPPING_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPPING_SIGNALS)
        status = main()
    finally:
        os._exit(status)


def can_spawn_python() -> bool:
    """In an application that embeds or freezes Python, `sys.executable` is that application."""
    return not getattr(sys, "frozen", False) and Path(sys.executable or "").name.startswith("python")


def spawn_python(main: Callable[[], object], connection: int) -> int:
    """Runs a module's function in a new interpreter, with `connection` as its standard input and its output dropped.

    Unlike a fork, this is safe whatever other threads do. Unlike `multiprocessing`, it doesn't run the main script.
    """
    folders = [os.path.abspath(folder) for folder in sys.path if isinstance(folder, str)]
    flags = ["-P", *["-B"] * sys.dont_write_bytecode]
    command = [sys.executable, *flags, "-c", _BOOTSTRAP, str(os.getpid()), main.__module__, main.__name__, *folders]
    streams = [
        (os.POSIX_SPAWN_DUP2, connection, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        (os.POSIX_SPAWN_DUP2, 1, 2),
    ]
    # NumPy would start a thread for each core.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    return os.posix_spawn(sys.executable, command, environment, file_actions=streams, setpgroup=0)


def end_with_parent(parent: int) -> None:
    if set_option := getattr(ctypes.CDLL(None), "prctl", None):
        set_option(_SET_PARENT_DEATH_SIGNAL, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent:
        os._exit(1)


def stop_child(child: int) -> str | None:
    """Kills a child that still runs. Says what ended it, such as `SIGSEGV`, unless that was an exit status of 0."""
    with suppress(OSError):
        os.killpg(child, signal.SIGKILL)
    try:
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    except ChildProcessError:
        # The application ignores SIGCHLD, or waits for every child itself.
        return None
    return None if not code else f"exit status {code}" if code > 0 else signal.Signals(-code).name
