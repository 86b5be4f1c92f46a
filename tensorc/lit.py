"""Sets up a lit suite that uses tensorc's commands. The whole of its `lit.cfg.py` can be:

from tensorc.lit import configure

configure(config, __file__)
"""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

__all__ = ["configure", "llvm_filecheck"]


def llvm_filecheck() -> str | None:
    """LLVM's FileCheck on PATH, or else the newest in the folders of Debian's packages."""
    installed = Path("/usr/lib").glob("llvm-*[0-9]/bin/FileCheck")
    newest = max(map(str, installed), key=lambda path: (len(path), path), default=None)
    return shutil.which("FileCheck") or newest


def configure(
    config: Any, file: str, *, plugins: Sequence[str | os.PathLike[str]] = (), opt_flags: Sequence[str] = ()
) -> None:
    """Makes tests of the `.mlir` and `.onnxtxt` files in the folder of `file`, except those in folders named Inputs.

    Every command loads the `plugins`, whose paths start from that folder. `tensorc-opt` also gets `--verify-declines`
    and the `opt_flags`. `FileCheck` is LLVM's and `filecheck` the Python one, and either stands in for the other.
    """
    import lit.formats

    folder = Path(file).resolve().parent
    config.name = folder.parent.name or folder.name
    config.test_format = lit.formats.ShTest(execute_external=False)
    config.suffixes, config.excludes = [".mlir", ".onnxtxt"], ["Inputs"]
    config.test_source_root, config.test_exec_root = str(folder), str(folder.parent / "build" / "lit")
    path = config.environment["PATH"] = os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent)])
    # A cached program would hide a change to a pass.
    config.environment["TENSORC_CACHE_BYTES"] = "0"

    def substitute(name: str, *command: str) -> None:
        config.substitutions.append((rf"(?<![\w./=-]){name}(?![\w./-])", shlex.join(command)))

    loading = [f"--load-pass-plugin={(folder / plugin).resolve()}" for plugin in plugins]
    substitute("tensorc-opt", "tensorc-opt", *loading, "--verify-declines", *opt_flags)
    for name in ("tensorc-run", "tensorc-compile", "tensorc-reduce", "tensorc-fuzz", "tensorc-tune"):
        substitute(name, name, *loading)
    llvm, python = llvm_filecheck(), shutil.which("filecheck", path=path)
    for name, program in (("FileCheck", llvm or python), ("filecheck", python or llvm)):
        substitute(name, program or name)
