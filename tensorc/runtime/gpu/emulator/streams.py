"""Streams, events and captures. Work runs as late as it may, so a wait that the host forgot gives a wrong result."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from tensorc.ir.diagnostics import Error
from tensorc.runtime.gpu.driver import DriverError

Work = Callable[[], object]


@dataclass(eq=False)
class Capture:
    origin: Queue
    thread: int = field(default_factory=threading.get_ident)
    nodes: list[Work] = field(default_factory=list)
    queues: list[Queue] = field(default_factory=list)
    violation: str | None = None

    def refuse(self, what: str) -> DriverError:
        self.violation = self.violation or what
        return DriverError(f"{what} is not allowed while a graph is captured")


@dataclass(eq=False)
class Mark:
    """The place in a queue at which an event was recorded."""

    queue: Queue
    position: int
    capture: Capture | None = None
    captured_nodes: int = 0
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
        self.capture: Capture | None = None
        self._captured_nodes = 0
        """A bit for each node of the capture that this stream's next one would follow."""

    def __len__(self) -> int:
        return len(self._pending)

    def add(self, work: Work) -> None:
        if capture := self._valid_capture():
            self._captured_nodes |= 1 << len(capture.nodes)
            capture.nodes.append(work)
        else:
            self._pending.append(work)

    def mark(self) -> Mark:
        mark = Mark(self, self._started + len(self._pending) + 1, self._valid_capture(), self._captured_nodes)
        if not self.capture:
            self._pending.append(mark)
        return mark

    def wait_for(self, mark: Mark, may_join: bool) -> None:
        capture = self._valid_capture()
        if mark.capture is None:
            if capture:
                raise capture.refuse("waiting for an event from outside the capture")
            self._pending.append(lambda: mark.queue.reach(mark))
            return
        if mark.queue.capture is not mark.capture:
            raise DriverError("the event was last recorded in a capture that has ended")
        if capture is None and may_join:
            self._join(mark.capture)
        elif capture is not mark.capture:
            raise mark.capture.refuse("making the default stream or another capture wait for a captured event")
        self._captured_nodes |= mark.captured_nodes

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
        if self.capture:
            raise self.capture.refuse("waiting for the stream")
        self.run()
        fault, self._fault = self._fault, None
        if fault:
            raise fault

    def begin_capture(self) -> None:
        if self.capture:
            raise DriverError("the stream is being captured already")
        self._join(Capture(self))

    def end_capture(self) -> list[Work]:
        if (capture := self.capture) is None or capture.origin is not self:
            raise DriverError("no capture began on this stream")
        for queue in capture.queues:
            queue.capture = None
        if capture.thread != threading.get_ident():
            raise DriverError("a capture must end on the thread that began it")
        if capture.violation:
            raise DriverError(f"the capture is invalid, because of {capture.violation}")
        if self._captured_nodes != (1 << len(capture.nodes)) - 1:
            raise DriverError("the capture has work on another stream that its own stream never waits for")
        return capture.nodes

    def _join(self, capture: Capture) -> None:
        self.capture, self._captured_nodes = capture, 0
        capture.queues.append(self)

    def _valid_capture(self) -> Capture | None:
        if self.capture and self.capture.violation:
            raise DriverError(f"the capture is invalid, because of {self.capture.violation}")
        return self.capture
