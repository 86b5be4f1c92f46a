"""A random model with its calls, and what can come of checking it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import tensorc
from tensorc.checking.comparison import Tolerance, difference
from tensorc.checking.differential import WRONG_RESULT, Settings, build
from tensorc.checking.symptoms import Aside, Phase, Symptom, exception_symptom
from tensorc.convention.dtypes import Array
from tensorc.dialects import cf
from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends import ENTRY_POINT
from tensorc.frontends.arrays import BuildError
from tensorc.fuzzer.generator.dice import Dice
from tensorc.fuzzer.models.drafts import UnfitError
from tensorc.ir.diagnostics import Error

_TARGETS = ("host", "host", "host", "x86-64", "x86-64-v2")

Findings = Iterator["Case | Phase | Symptom | Aside"]
"""A case stands for the calls that replay whatever comes after it."""


class Call(NamedTuple):
    inputs: Sequence[Array]
    answers: dict[str, Sequence[Array]]
    """The outputs, by who gives them. There is more than one entry only where the judges disagree."""


@dataclass(frozen=True)
class Case(ABC):
    ops: Sequence[str]
    text: str
    calls: Sequence[Call]
    tolerance: Tolerance
    settings: Settings | None = None
    """How it is compiled, after it has run in the interpreter. With None it isn't."""
    doubt: str | None = None
    """Why the judges disagree, where they do and that is known."""

    def __str__(self) -> str:
        return f"{', '.join(self.ops)}; {self.settings or 'interpreted'}"

    @abstractmethod
    def check(self) -> Findings: ...

    def replaying(self, call: int) -> Self:
        return replace(self, calls=[self.calls[call]])

    def check_module(self, imported: Callable[[], ModuleOp]) -> Findings:
        """One program gets all calls."""
        yield Phase("the importer", crash_counts=True, hang_counts=True)
        try:
            module = imported()
        except Exception as error:
            yield import_fault(error)
            return
        checks, taken, asides = [op.message for op in module.walk() if isinstance(op, cf.AssertOp)], [], []
        function = tensorc.interpret(module, sanitize=True)[ENTRY_POINT]
        for at, call in enumerate(self.calls):
            yield from (replace(self.replaying(at), settings=None), Phase("the interpreter", crash_counts=True))
            try:
                finding = self.verdict(call, function)
                taken.append(at)
            except Exception as error:
                finding = self.failed_call(call, error, checks)
            if isinstance(finding, Symptom):
                yield finding
                return
            asides += [finding] if finding else []
        if self.settings and taken:
            yield from self._check_compiled(module, self.settings, taken)
        yield from asides

    def _check_compiled(self, module: ModuleOp, settings: Settings, calls: Sequence[int]) -> Findings:
        try:
            yield from (self.replaying(calls[0]), Phase("the compiler", crash_counts=True, hang_counts=True))
            function = build(module, settings)[ENTRY_POINT]
            for at in calls:
                yield from (self.replaying(at), Phase("compiled code", crash_counts=True, hang_counts=True))
                if isinstance(finding := self.verdict(self.calls[at], function), Symptom):
                    yield finding
                    return
        except Exception as error:
            yield exception_symptom(error)

    def failed_call(self, call: Call, error: Exception, checks: Sequence[str]) -> Symptom | Aside | None:
        """`checks` are the messages with which the importer refuses a call."""
        failed = [text for text in checks if isinstance(error, Error) and text in str(error)]
        return refusal(f"in a call, {max(failed, key=len)}") if failed else exception_symptom(error)

    def verdict(self, call: Call, function: Callable[..., Any]) -> Symptom | Aside | None:
        inputs = [x.copy() for x in call.inputs]
        given = function(*inputs)
        if changed := [at for at, x in enumerate(call.inputs) if x.tobytes() != inputs[at].tobytes()]:
            return Symptom("changed input", f"input {changed[0]} is changed, though the model may only read it")
        return self.judged(call, list(given) if isinstance(given, (tuple, list)) else [given])

    def judged(self, call: Call, outputs: Sequence[Array]) -> Symptom | Aside | None:
        faults = {judge: first_difference(outputs, each, self.tolerance) for judge, each in call.answers.items()}
        if all(faults.values()):
            said = "; ".join(f"by {judge}, " * (len(faults) > 1) + str(fault) for judge, fault in faults.items())
            return Symptom(WRONG_RESULT, f"{WRONG_RESULT}: {said}")
        if len(faults) == 1:
            return None
        winner = next(judge for judge, fault in faults.items() if not fault)
        return Aside("disputed", f"{self.ops[-1]}: {self.doubt or 'for no known reason'}, only {winner} agrees")


def first_difference(found: Sequence[Array], expected: Sequence[Array], tolerance: Tolerance) -> str | None:
    if len(found) != len(expected):
        return f"there are {len(found)} outputs, but {len(expected)} are expected"
    for position, (ours, theirs) in enumerate(zip(found, expected, strict=True)):
        if ours.dtype != theirs.dtype:
            return f"in output {position}, the dtype is {ours.dtype}, but {theirs.dtype} is expected"
        # A neighbour in a float of 8 bits is no rounding error.
        if fault := difference(ours, theirs, tolerance if ours.itemsize > 1 else Tolerance(0, 0)):
            return f"in output {position}, {fault}"
    return None


def refusal(message: str) -> Aside:
    """The cause leaves out sizes, so that equal ones are counted together."""
    return Aside("refused", re.sub(r"(?<![\w.])-?\d+\b", "N", re.sub(r"\w*\[[-?\d, ]*\]", "X", message)))


def import_fault(error: BaseException) -> Symptom | Aside:
    """An importer refuses with a `BuildError`, which it then explains. Any other error is a fault, as of invalid IR."""
    cause: BaseException | None = error
    while isinstance(cause, Error) and not isinstance(cause, BuildError):
        cause = cause.__cause__ or cause.__context__
    if isinstance(cause, BuildError):
        op = re.search(r"can't import .*?\(([\w.]+)", str(error))
        return refusal(f"{op[1]}: {cause}" if op else str(cause))
    assert isinstance(error, Exception)
    return exception_symptom(error)


def findings(draw: Callable[[], Case], settings: Settings | None) -> Findings:
    """Drawing a case runs its judges, which may crash."""
    yield Phase("a judge", is_foreign=True)
    try:
        case = replace(draw(), settings=settings)
    except UnfitError:
        yield Aside("skipped", "no judge runs the model")
        return
    yield case
    yield from case.check()


def draw_settings(seed: int, share: float, targets: Sequence[str], device: str | None = None) -> Settings | None:
    """`share` is the chance that the case is compiled."""
    dice = Dice(f"settings {seed}")
    is_compiled, target, tiny_tiles = dice.chance(share), dice.pick(targets or _TARGETS), dice.chance(0.3)
    return Settings(target, tiny_tiles, dice.pick((1, 1, 2, 3)), device=device) if is_compiled else None
