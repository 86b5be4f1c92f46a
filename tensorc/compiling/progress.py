"""One line on the terminal that says how far a long compile has got."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

from tensorc.ir.diagnostics import printable
from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation

ERASE_LINE = "\r\x1b[K"
_QUIET_SECONDS = 1.0
_UPDATE_SECONDS = 0.1


class Progress(Instrumentation):
    """Knows what the compiler is doing. `show_progress` has a thread show it, since one step may take seconds."""

    def __init__(self) -> None:
        self.activity = "reading"
        self._started = 0
        self._total = 0

    def expect(self, passes: Sequence[Pass]) -> None:
        self._started, self._total = 0, len(passes)

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        self._started = min(self._started + 1, self._total)
        self.activity = f"pass {self._started} of {self._total}, {step.name}"
        yield
        if self._started == self._total:
            self.activity = "preparing to generate code"


def can_show_progress() -> bool:
    """Whether standard error is a terminal that this process has in the foreground."""
    if os.environ.get("TENSORC_PROGRESS") == "0" or os.environ.get("TERM") == "dumb":
        return False
    try:
        if not sys.stderr.isatty():
            return False
        descriptor = sys.stderr.fileno()
    except (AttributeError, OSError, ValueError):
        return False
    with suppress(OSError):
        return os.tcgetpgrp(descriptor) == os.getpgrp()
    return True


@contextmanager
def show_progress(subject: str, is_wanted: bool = True, verb: str = "compiling") -> Iterator[Progress]:
    """The line appears after a second, and is erased at the end, however that comes."""
    progress, finished = Progress(), threading.Event()
    if not (is_wanted and can_show_progress()):
        yield progress
        return
    painter = threading.Thread(target=_paint, args=(sys.stderr, f"{verb} {subject}", progress, finished), daemon=True)
    painter.start()
    try:
        yield progress
    finally:
        finished.set()
        painter.join()


def _paint(terminal: TextIO, subject: str, progress: Progress, finished: threading.Event) -> None:
    start = time.monotonic()
    if finished.wait(_QUIET_SECONDS):
        return

    def show(text: str) -> None:
        # Not through the stream, whose lock a child of a fork would inherit.
        os.write(terminal.fileno(), (ERASE_LINE + text).encode(terminal.encoding, "replace"))

    with suppress(OSError, ValueError):
        while not finished.is_set():
            line = f"{printable(subject)} ({time.monotonic() - start:.0f} s): {progress.activity}"
            # A line that wraps can't be erased.
            width = os.get_terminal_size(terminal.fileno()).columns or 80
            show(line[: width - 1])
            finished.wait(_UPDATE_SECONDS)
        show("")
