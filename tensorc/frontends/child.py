"""Runs a job in a process of its own, since torch-mlir may end its process on a model that it can't lower.

The request and the reply are JSON. Weights come back through an unnamed file, which the parent maps.
"""

from __future__ import annotations

import ctypes
import json
import mmap
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from tensorc.ir.diagnostics import Error

Message = dict[str, Any]

_PR_SET_PDEATHSIG = 1
_WEIGHT_ALIGNMENT = 64


class ChildDiedError(Error):
    """The job ended without a reply."""


class WeightFile:
    """The child's end of the file that takes weights to the parent."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def add(self, data: bytes | memoryview) -> tuple[int, int]:
        """Gives the offsets at which the data starts and ends."""
        self._file.write(bytes(-self._file.tell() % _WEIGHT_ALIGNMENT))
        start = self._file.tell()
        return start, start + self._file.write(data)


def run_child(module: str, request: Message) -> tuple[Message, memoryview]:
    """The reply and the weights of the job that `python -m module` serves. A job's `Error` is raised here."""
    with ExitStack() as stack:
        try:
            files = asked, reply, weights, log = [stack.enter_context(tempfile.TemporaryFile()) for _ in range(4)]
            asked.write(json.dumps(request).encode())
            asked.seek(0)
            descriptors = [reply.fileno(), weights.fileno()]
            # The child finds the packages that this process does, and none that only lie in the working directory.
            paths = [str(Path(__file__).parents[2]), *filter(None, sys.path)]
            status = subprocess.run(
                [sys.executable, "-P", "-m", module, str(os.getpid()), *map(str, descriptors)],
                stdin=asked,
                stdout=log,
                stderr=log,
                pass_fds=descriptors,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"},
                check=False,
            ).returncode
        except OSError as error:
            raise Error(f"can't start the importer: {error.strerror}") from None
        for file in files:
            file.seek(0)
        if status:
            raise ChildDiedError(describe_death(status, log.read()))
        answer: Message = json.load(reply)
        if "error" in answer:
            raise Error(answer["error"])
        is_empty = not os.fstat(weights.fileno()).st_size
        return answer, memoryview(b"" if is_empty else mmap.mmap(weights.fileno(), 0, access=mmap.ACCESS_READ))


def describe_death(status: int, log: bytes = b"") -> str:
    how = f"died on {signal.Signals(-status).name}" if status < 0 else f"ended with the status {status}"
    last_words = log.decode(errors="replace").strip().rpartition("\n")[2]
    return f"{how} ({last_words[-300:]})" if last_words else how


def serve(job: Callable[[Message, WeightFile], Message]) -> None:
    """The main function of a child."""
    parent, reply_descriptor, weights_descriptor = map(int, sys.argv[1:])
    die_with_parent(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore")
    with open(reply_descriptor, "w") as reply:
        try:
            with open(weights_descriptor, "wb") as weights:
                answer = job(json.load(sys.stdin), WeightFile(weights))
        except Error as error:
            answer = {"error": str(error)}
        except OSError as error:
            answer = {"error": f"can't write the weights to {tempfile.gettempdir()}: {error.strerror}"}
        json.dump(answer, reply)
    # Tearing down MLIR's context takes time, and nothing is left to save.
    os._exit(0)


def die_with_parent(parent: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)
