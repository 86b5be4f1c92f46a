"""What goes wrong with a program, in a form that tells whether a smaller program goes wrong the same way."""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tensorc.checking.isolation import Ending
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.diagnostics import DiagnosticError, Error


@dataclass(frozen=True)
class Symptom:
    key: str
    """Equal for two failures that count as the same. It holds no sizes, types or places."""
    description: str


@dataclass(frozen=True)
class Phase:
    """What a probe is about to do, and whether it is a symptom if the process dies or hangs there."""

    name: str
    crash_counts: bool = False
    hang_counts: bool = False
    is_foreign: bool = False
    """Whether the code that runs is another project's, so that nothing follows from its crash."""


@dataclass(frozen=True)
class Aside:
    """What is no failure, but is counted by its cause."""

    verdict: Literal["passed", "disputed", "refused", "skipped"]
    cause: str


Probe = Callable[[ModuleOp], Iterator[Phase | Symptom]]
"""Looks for a symptom. It runs in a process of its own, and may change the module."""


def symptom_of(ending: Ending[Phase | Symptom] | Ending[object]) -> Symptom | None:
    last = ending.messages[-1] if ending.messages else None
    if isinstance(last, Phase) and ending.death:
        if ending.timed_out:
            return Symptom(f"hang in {last.name}", f"{last.name} doesn't end") if last.hang_counts else None
        if last.crash_counts:
            said = f": {ending.output}" if ending.output else ""
            return Symptom(f"crash in {last.name}", f"{last.name} ends with {ending.death}{said}")
    return last if isinstance(last, Symptom) else None


def exception_symptom(error: Exception) -> Symptom:
    """A diagnostic is known by its words, and any other exception by its type and the function that raised it."""
    if isinstance(error, Error):
        message = error.diagnostics[0].message if isinstance(error, DiagnosticError) else str(error)
        return Symptom(" ".join(re.findall(r"(?<![\w<%@#])[a-z_.]{2,}(?![\w<])", message)), f"error: {message}")
    frames = traceback.extract_tb(error.__traceback__)[::-1]
    path = " < ".join(f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames[:4])
    return Symptom(f"{type(error).__name__} in {frames[0].name}", f"{type(error).__name__}: {error} ({path})")
