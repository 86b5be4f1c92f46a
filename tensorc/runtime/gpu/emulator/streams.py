"""Streams and events. Work runs as late as it may, so a wait that the host forgot gives a wrong result."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from tensorc.ir.diagnostics import Error

Work = Callable[[], object]


@dataclass(eq=False)
class Mark:
    """The place in a queue at which an event was recorded."""

    queue: Queue
    position: int
    seconds: float | None = None
    fault: Error | None = None


@dataclass(eq=False)
class EventState:
    has_timing: bool
    mark: Mark | None = None


class Clock:
    """The time that the device has spent at work."""

    seconds = 0.0


class Queue:
    """A stream. After a fault its work is dropped, until a call that waits for it has raised the fault."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pending: deque[Work | Mark] = deque()
        self._started = 0
        self._fault: Error | None = None

    def __len__(self) -> int:
        return len(self._pending)

    def add(self, work: Work) -> None:
        self._pending.append(work)

    def mark(self) -> Mark:
        self._pending.append(mark := Mark(self, self._started + len(self._pending) + 1))
        return mark

    def wait_for(self, mark: Mark) -> None:
        self._pending.append(lambda: mark.queue.reach(mark))

    def run(self, until: int | None = None) -> None:
        while self._pending and (until is None or self._started < until):
            work = self._pending.popleft()
            self._started += 1
            if isinstance(work, Mark):
                work.seconds, work.fault = self._clock.seconds, self._fault
            elif self._fault is None:
                try:
                    work()
                except Error as fault:
                    self._fault = fault

    def reach(self, mark: Mark) -> None:
        self.run(mark.position)
        if (fault := mark.fault) is not None:
            mark.fault = None
            self._fault = None if self._fault is fault else self._fault
            raise fault

    def finish(self) -> None:
        self.run()
        fault, self._fault = self._fault, None
        if fault:
            raise fault
