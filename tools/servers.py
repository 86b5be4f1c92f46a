"""Starts the servers of command_server.py. Most of lit's time would go into starting Python, so it forks from them."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

# The first module of each has the command's `main`.
SERVED = {
    "filecheck": ["filecheck.main"],
    "tensorc-opt": ["tensorc.cli.opt", "tools.preloaded"],
    "tensorc-compile": ["tensorc.cli.compile", "tensorc.compiling.units", "llvmlite.binding", "tools.preloaded"],
    "tensorc-run": ["tensorc.cli.run", "tensorc.compiling.units", "tensorc.runtime.program", "tools.preloaded"],
}


@contextmanager
def command_servers(folder: Path, served: Mapping[str, list[str]] = SERVED, **variables: str) -> Iterator[None]:
    """Each listens in `folder` under its command's name. `variables` are added to their environment."""
    environment = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"} | variables
    with ExitStack() as servers:
        for name, modules in served.items() if sys.platform == "linux" else ():
            command = [sys.executable, "-P", ROOT / "tools" / "command_server.py", folder / name, *modules]
            server = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            servers.enter_context(server).stdout.readline()
        yield
