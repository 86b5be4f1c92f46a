"""Times work on the device, by events."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.backend.cpu.abi import Dispatch
from tensorc.runtime.gpu.driver import Driver, Event, Stream
from tensorc.runtime.profile import DispatchCounts


class Stopwatch:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._events: list[Event] = []

    def time(self, work: Callable[[], object], stream: Stream) -> float:
        """The seconds from the stream's reaching the work until it has done it. This waits for that."""
        while len(self._events) < 2:
            self._events.append(self._driver.create_event(timing=True))
        start, end = self._events
        self._driver.record_event(start, stream)
        work()
        self._driver.record_event(end, stream)
        return self._driver.elapsed_seconds(start, end)

    def close(self) -> None:
        while self._events:
            self._driver.destroy_event(self._events.pop())


class Profile:
    """Adds up the dispatches of some calls. Each launch is timed by itself, so the host's code doesn't count."""

    def __init__(self, driver: Driver, dispatches: Sequence[Dispatch]) -> None:
        self.stopwatch, self._seconds = Stopwatch(driver), 0.0
        self._rows = [DispatchCounts(dispatch, 0, 0, 0, 0) for dispatch in dispatches]

    def time(self, work: Callable[[], object], stream: Stream) -> None:
        self._seconds += self.stopwatch.time(work, stream)

    @property
    def nanoseconds(self) -> int:
        return round(1e9 * self._seconds)

    def count(self, number: int, start: int, operations: int, bytes: int) -> None:
        dispatch, *totals = self._rows[number]
        added = 1, self.nanoseconds - start, operations, bytes
        self._rows[number] = DispatchCounts(dispatch, *(a + b for a, b in zip(totals, added, strict=True)))

    @property
    def rows(self) -> list[DispatchCounts]:
        return [row for row in self._rows if row.calls]
