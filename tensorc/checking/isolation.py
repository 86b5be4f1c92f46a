"""Runs work in forked processes, so that a crash or a hang ends only that work, and nothing is imported again."""

from __future__ import annotations

import contextlib
import faulthandler
import math
import os
import pickle
import select
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import IO, Generic, TypeVar

from tensorc.ir.diagnostics import Error
from tensorc.system.children import fork_child, interrupts_deferred, stop_child

T = TypeVar("T")

Work = Callable[[], Iterable[T]]
"""Gives messages one by one, so that those from before a crash arrive."""

_WAITING_FACTOR = 10
"""The limit is on CPU time, which a busy machine doesn't change. Work that only waits gets this many times as long."""
_KEPT_OUTPUT = 4000


@dataclass(frozen=True)
class Ending(Generic[T]):
    messages: list[T]
    death: str | None
    """What ended the process early, such as `SIGSEGV`."""
    timed_out: bool
    output: str
    """The end of what it printed."""


def run_isolated(works: Iterable[Work[T]], jobs: int, seconds: float) -> Generator[Ending[T], None, None]:
    """Runs up to `jobs` at once, and gives their endings in order. Closing the generator stops what still runs."""
    waiting, started = iter(works), deque[_Process[T]]()
    try:
        while True:
            while started and started[0].ending:
                yield started[0].ending
                started.popleft()
            running = [process for process in started if not process.ending]
            if len(running) < jobs and (work := next(waiting, None)):
                with interrupts_deferred():
                    started.append(_Process(work, seconds))
            elif running:
                _wait_for_one(running)
            else:
                return
    finally:
        for process in started:
            process.finish()


def run_alone(work: Work[T], seconds: float) -> Ending[T]:
    (ending,) = run_isolated([work], 1, seconds)
    return ending


@contextlib.contextmanager
def stopping_on_termination() -> Generator[None, None, None]:
    """Makes a request to end, as from `timeout` or a closed terminal, an interrupt, so that children are stopped."""
    numbers = [number for number in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(number) is signal.SIG_DFL]
    numbers = numbers if threading.current_thread() is threading.main_thread() else []
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def _wait_for_one(running: list[_Process[T]]) -> None:
    poll = select.poll()
    for process in running:
        poll.register(process.lifeline)
    left = min(process.deadline for process in running) - time.monotonic()
    ready = {descriptor for descriptor, _ in poll.poll(math.ceil(1000 * min(max(0, left), 60)))}
    for process in running:
        if process.lifeline in ready or time.monotonic() >= process.deadline:
            process.finish(timed_out=process.lifeline not in ready)


class _Process(Generic[T]):
    def __init__(self, work: Work[T], seconds: float) -> None:
        self.ending: Ending[T] | None = None
        self.deadline = time.monotonic() + seconds * _WAITING_FACTOR
        self._messages, self._output = tempfile.TemporaryFile(), tempfile.TemporaryFile()  # noqa: SIM115
        # Nothing is written to this pipe. It closes when the child ends.
        self.lifeline, held = os.pipe()
        self._id = fork_child(lambda: self._serve(work, seconds))
        os.close(held)

    def _serve(self, work: Work[T], seconds: float) -> int:
        try:
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            for descriptor in (1, 2):
                os.dup2(self._output.fileno(), descriptor)
            sys.stdout = sys.stderr = open(2, "w", buffering=1, closefd=False)  # noqa: SIM115
            faulthandler.disable()
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, seconds)
            for message in work():
                self._messages.write(pickle.dumps(message))
                self._messages.flush()
            return 0
        except Error as error:
            print(error, file=sys.stderr)
        except BaseException:
            traceback.print_exc()
        return 1

    def finish(self, timed_out: bool = False) -> None:
        """Collects what the child left. One that still runs is killed; one that is ending keeps its exit status."""
        if self.ending:
            return
        with interrupts_deferred():
            death = stop_child(self._id)
            os.close(self.lifeline)
            with self._messages, self._output:
                self._output.seek(max(0, self._output.seek(0, os.SEEK_END) - _KEPT_OUTPUT))
                output = self._output.read().decode(errors="replace").strip()
                self.ending = Ending(_read_all(self._messages), death, timed_out or death == "SIGPROF", output)


def _read_all(file: IO[bytes]) -> list[T]:
    file.seek(0)
    messages: list[T] = []
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            messages.append(pickle.load(file))
    return messages
