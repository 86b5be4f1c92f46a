"""A fault of another compiler, with all that a report of it needs."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from tensorc.foreign.commands import Command
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError, Location
from tensorc.ir.types import Type

if TYPE_CHECKING:
    from tensorc.convention.dtypes import Array


class Kind(Enum):
    MISCOMPILE = "miscompile"
    CRASH = "crash"
    HANG = "hang"
    INVALID_IR = "invalid-ir"
    PASS_FAILURE = "pass-failure"
    REJECTED_INPUT = "rejected-input"


_VERBS = {
    Kind.MISCOMPILE: "changed the meaning of",
    Kind.CRASH: "crashes:",
    Kind.HANG: "hangs:",
    Kind.INVALID_IR: "makes invalid IR:",
    Kind.PASS_FAILURE: "fails:",
    Kind.REJECTED_INPUT: "rejects the input:",
}


@dataclass(frozen=True)
class WrongOutput:
    label: str
    expected: Array
    found: Array
    type: Type | None
    place: tuple[str, int]
    """`result` or `argument` with its position, or another kind of output."""
    element: tuple[int, ...] | None
    """The index of one that no freedom of the compiler explains. None where the shapes differ."""


@dataclass(frozen=True)
class Evidence:
    """A call that shows a miscompile."""

    function: str
    inputs: list[tuple[Array, Type | None]]
    """The arguments, and then the bindings, which have no type."""
    constants: list[int]
    output: WrongOutput | None
    """None where the call goes wrong in another way, as by reading out of bounds."""


@dataclass(frozen=True)
class Finding:
    kind: Kind
    command: Command
    ir: str
    """The input, as the tool reads it."""
    message: str
    """One line, which for a miscompile starts with the function."""
    signature: str = ""
    """What stays the same while the input is reduced: no sizes, types or places."""
    said: str = ""
    """What the tool wrote to standard error."""
    evidence: Evidence | None = None
    remark: str = ""
    """More about where the fault lies, such as the pipeline that the pass is part of."""

    @property
    def key(self) -> str:
        return f"{self.kind.value}: {self.signature}"

    def __str__(self) -> str:
        return f"`{self.command}` {_VERBS[self.kind]} {self.message}"


class Found(Exception):
    """Carries a finding out of the steps that run a tool."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(str(finding))
        self.finding = finding


class FindingError(DiagnosticError):
    """A finding, as the failure of a pass."""

    def __init__(self, finding: Finding, location: Location) -> None:
        notes = [Diagnostic(location, finding.remark, "note")] if finding.remark else []
        super().__init__([Diagnostic(location, str(finding), notes=notes)])
        self.finding = finding
