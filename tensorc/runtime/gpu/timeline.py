"""Orders the work of one program, whichever streams its calls run on."""

from __future__ import annotations

import weakref
from contextlib import suppress

from tensorc.runtime.gpu.driver import Driver, DriverError, Event, Stream


class Timeline:
    """It keeps an event, and not the last call's stream, which the caller may have destroyed since."""

    def __init__(self, driver: Driver) -> None:
        self.driver, self.own_stream, self._end = driver, driver.create_stream(), driver.create_event()
        weakref.finalize(self, _destroy, driver, self.own_stream, self._end).atexit = False

    def extend(self, stream: Stream) -> None:
        """Adds the work that the stream has now, which must follow all that was added before."""
        self.driver.record_event(self._end, stream)

    def precede(self, stream: Stream) -> None:
        """Makes the stream's later work wait for all that was added. The host doesn't wait."""
        self.driver.wait_event(stream, self._end)


def _destroy(driver: Driver, stream: Stream, event: Event) -> None:
    with suppress(DriverError):
        driver.destroy_event(event)
        driver.destroy_stream(stream)
