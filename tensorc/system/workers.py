"""Shares calls of one pure function between this process and others.

This process takes jobs too, and a worker gets none until it is ready. So a worker that starts late, can't start or dies
costs only its help. Each worker has a thread here, which starts it, feeds it and stops it: an interrupt comes to the
main thread, and so never between those steps.
"""

from __future__ import annotations

import pickle
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Generic, Self, TypeVar

from tensorc.system.children import can_spawn_python, spawn_python, stop_child

Job = TypeVar("Job")
Result = TypeVar("Result")

_BUFFER_BYTES = 1 << 20
"""After each read a thread waits for the GIL, and its worker with it, so one read should bring a whole result."""


class Workers(Generic[Job, Result]):
    """`function` and `identity` must be importable. A worker whose `identity()` differs from ours gets no job."""

    def __init__(self, function: Callable[[Job], Result], identity: Callable[[], object]) -> None:
        self._function, self._identity = function, identity
        self._waiting = SimpleQueue[tuple[Job] | None]()
        self._returned = SimpleQueue[tuple[Job] | tuple[Job, Result]]()
        """The jobs that workers took, each with its result unless the worker died."""
        self._unfinished = 0
        self._feeders: list[tuple[threading.Thread, socket.socket]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *unused: object) -> None:
        self.dismiss()

    def hire(self, count: int) -> None:
        """Starts workers until there have been `count`, as far as the system allows. It doesn't wait for them."""
        with suppress(OSError, RuntimeError):
            while len(self._feeders) < count and can_spawn_python():
                ours, theirs = socket.socketpair()
                ours.setblocking(True)
                feeder = threading.Thread(target=self._employ, args=(ours, theirs), daemon=True)
                self._feeders.append((feeder, ours))
                feeder.start()

    def submit(self, jobs: Iterable[Job]) -> None:
        """Workers start on these at once, in order."""
        for job in jobs:
            self._waiting.put((job,))
            self._unfinished += 1

    def results(self) -> Iterator[tuple[Job, Result]]:
        """Each job with its result, as they are done."""
        while self._unfinished:
            try:
                taken = self._waiting.get_nowait() if self._returned.empty() else None
            except Empty:
                taken = None
            done = taken or self._returned.get()
            self._unfinished -= 1
            yield done if len(done) == 2 else (done[0], self._function(done[0]))

    def dismiss(self) -> None:
        """Ends the workers, whatever they are doing, and waits until they are gone."""
        for _, connection in self._feeders:
            self._waiting.put(None)
            connection.shutdown(socket.SHUT_RDWR)
        while self._feeders:
            feeder, connection = self._feeders.pop()
            with connection:
                if feeder.ident is not None:
                    feeder.join()

    def _employ(self, ours: socket.socket, theirs: socket.socket) -> None:
        with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
            with theirs:
                theirs.setblocking(True)
                worker = spawn_python(serve, theirs.fileno())
            try:
                self._feed(ours)
            finally:
                stop_child(worker)

    def _feed(self, connection: socket.socket) -> None:
        with connection.makefile("rb", _BUFFER_BYTES) as replies:
            _send(connection, (self._function, self._identity))
            if pickle.load(replies) != self._identity():
                return
            while taken := self._waiting.get():
                done: tuple[Job] | tuple[Job, Result] = taken
                try:
                    _send(connection, taken[0])
                    done = taken[0], pickle.load(replies)
                finally:
                    self._returned.put(done)


def serve() -> None:
    """What a worker runs. Any exception ends it, and then comes again where the parent does that job."""
    with socket.socket(fileno=0) as connection, connection.makefile("rb") as requests:
        function, identity = pickle.load(requests)
        _send(connection, identity())
        while True:
            _send(connection, function(pickle.load(requests)))


def _send(connection: socket.socket, message: object) -> None:
    connection.sendall(pickle.dumps(message), socket.MSG_NOSIGNAL)
