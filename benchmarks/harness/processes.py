"""Each engine lives in a process of its own, which is stopped between its turns.

Thread pools spin after a call, some for a fifth of a second. Stopped, they take nothing from the engine whose turn it
is, and yet turns can be short and alternate, so that a machine's slow spells hit all engines alike.
"""

import multiprocessing
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from harness.checking import disagreement
from harness.engines import ENGINES, Job, Ready
from harness.exports import Exports
from harness.timing import turn

_LONGEST_MESSAGE = 200


class EngineFailed(Exception):
    """The engine refused the workload, got it wrong, or died."""


class EngineProcess:
    def __init__(self, engine: str, exports: Exports, threads: int, fast_math: bool = False) -> None:
        self._runner = _Runner(engine, exports, threads, fast_math)
        self._process: multiprocessing.process.BaseProcess | None = None

    def load(self, workload: str) -> float | None:
        """Compiles the workload and checks its result. Gives the compile's seconds, if the engine has any."""
        return self._ask("load", workload)

    def turn(self) -> float:
        return self._ask("turn")

    def check(self) -> None:
        self._ask("check")

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._process = None

    def _ask(self, *request: str) -> Any:
        if self._process is None:
            context = multiprocessing.get_context("spawn")
            self._pipe, far_end = context.Pipe()
            self._process = context.Process(target=_serve, args=(self._runner, far_end))
            self._process.start()
            far_end.close()
        process = self._process
        try:
            os.kill(process.pid, signal.SIGCONT)
            self._pipe.send(request)
            reply = self._pipe.recv()
        except (EOFError, OSError):
            self.close()
            raise EngineFailed(f"its process ended with status {process.exitcode}") from None
        os.kill(process.pid, signal.SIGSTOP)
        if isinstance(reply, EngineFailed):
            raise reply
        return reply


class _Runner:
    """The half that is in the engine's process."""

    def __init__(self, engine: str, exports: Exports, threads: int, fast_math: bool) -> None:
        self.engine, self.exports, self.threads, self.fast_math = engine, exports, threads, fast_math
        self.ready: Ready | None = None

    def load(self, workload: str) -> float | None:
        self.ready = None
        engine = ENGINES[self.engine]
        inputs, self.expected = self.exports.arrays(workload)
        path = self.exports.path(workload, engine.reads)
        self.ready = engine.prepare(Job(workload, path, inputs, self.expected.dtype, self.threads, self.fast_math))
        self.check()
        return self.ready.compile_seconds

    def turn(self) -> float:
        return turn(self.ready.call)

    def check(self) -> None:
        if problem := disagreement(self.ready.to_array(self.ready.call()), self.expected):
            raise EngineFailed(f"wrong result: {problem}")


def _serve(runner: _Runner, pipe: Connection) -> None:
    # The kernel hangs up on a stopped group whose parent is gone, so even a killed run leaves nothing behind.
    os.setpgid(0, 0)
    # Standard output is for the tables.
    os.dup2(2, 1)
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_reply(runner, *pipe.recv()))


def _reply(runner: _Runner, method: str, *arguments: str) -> Any:
    try:
        return getattr(runner, method)(*arguments)
    except Exception as error:  # Each engine has errors of its own.
        return EngineFailed((str(error).strip() or repr(error)).splitlines()[0][:_LONGEST_MESSAGE])
