"""The functions that `tensorc` offers to Python. Each imports only what it needs."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.ir.diagnostics import Error, Source
from tensorc.syntax.files import read_source

if TYPE_CHECKING:
    from tensorc.interpreter.program import InterpretedProgram

Text = str | os.PathLike[str]
"""IR itself as a `str`, or the path of a file that holds it."""


def parse(source: Text) -> ModuleOp:
    """Reads and verifies a module. `str(module)` prints it."""
    if isinstance(source, os.PathLike):
        return parse_module(read_source(Path(source)))
    if not isinstance(source, str):
        raise Error(f"the source is a {type(source).__name__}, but must be a str of IR or a pathlib.Path")
    if source.endswith(".mlir") and len(source.split()) == 1:
        raise Error(f"a str is read as IR; to read the file, pass pathlib.Path({source!r})")
    return parse_module(Source(source))


def interpret(source: Text | ModuleOp) -> InterpretedProgram:
    """A program whose functions run in the reference interpreter: `interpret(source)["main"](a, b)`."""
    from tensorc.interpreter.program import InterpretedProgram

    return InterpretedProgram(_own_module(source))


def _own_module(source: Text | ModuleOp) -> ModuleOp:
    """A module that the caller doesn't share, so that neither side sees the other's changes."""
    return source.clone() if isinstance(source, ModuleOp) else parse(source)
