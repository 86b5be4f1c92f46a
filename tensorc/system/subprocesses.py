"""Runs another project's program on a text. Neither it nor what it starts outlives the call, however that ends."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, NamedTuple

_GUARD = ["/bin/sh", "-c", "read line; kill -s KILL 0"]
"""Kills its process group once its input closes, which also happens when this process is killed."""


class Finished(NamedTuple):
    status: int | None
    """Negative for a signal, and None where the time ran out."""
    output: str
    errors: str


def run_program(words: Sequence[str], text: str, seconds: float, environment: Mapping[str, str]) -> Finished:
    """`environment` is added to this process's. Raises `OSError` where the program can't be started."""
    # Unlike a pipe, a file isn't held open by a process that the program leaves behind.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        given.write(text.encode(errors="surrogateescape"))
        given.seek(0)
        with _guarded_group() as group:
            process = subprocess.Popen(
                words, stdin=given, stdout=output, stderr=errors, env={**os.environ, **environment}, process_group=group
            )
            try:
                status = _status_within(seconds, process)
            finally:
                process.kill()
                process.wait()
        return Finished(status, _text_of(output), _text_of(errors))


def _status_within(seconds: float, process: subprocess.Popen[bytes]) -> int | None:
    """`wait` with a timeout polls, and so sleeps about as long again as a quick tool runs."""
    is_late = threading.Event()

    def stop() -> None:
        is_late.set()
        process.kill()

    timer = threading.Timer(seconds, stop)
    timer.daemon = True
    timer.start()
    try:
        status = process.wait()
    finally:
        timer.cancel()
        timer.join()
    return None if is_late.is_set() else status


@contextmanager
def _guarded_group() -> Iterator[int]:
    """A tool from PyPI is a script that starts the real one, so the whole group must go."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(_GUARD, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, process_group=0) as guard:
        try:
            yield guard.pid
        finally:
            with suppress(OSError):
                os.killpg(guard.pid, signal.SIGKILL)


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="surrogateescape")
