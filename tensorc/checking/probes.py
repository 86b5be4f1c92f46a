"""The symptoms that a program can be reduced for."""

from __future__ import annotations

import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tensorc.checking.differential import WRONG_RESULT, Settings, compare_with_interpreter
from tensorc.checking.outcomes import run_function
from tensorc.checking.reference import CannotRun, Reference, Trial
from tensorc.checking.semantics import SemanticsChanged, VerifySemantics
from tensorc.checking.symptoms import Phase, Symptom, exception_symptom
from tensorc.checking.trials import draw_trials
from tensorc.convention.entry_points import entry_points
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.diagnostics import DiagnosticError, Error, printable
from tensorc.ir.operation import Op
from tensorc.rewrite.instrumentation import VerifyEach, verify_after
from tensorc.rewrite.passes import Pass, PassGroup
from tensorc.rewrite.pipelines import Instrumentation, Nested, Step, run_pipeline

Findings = Iterator[Phase | Symptom]

UNDECIDED = Phase("undecided")
_QUICK_STEPS = 2000


def command_succeeds(command: str, folder: Path, seconds: float, text: str) -> Findings:
    """Runs a shell command with the path of a file that holds the text as its last word."""
    line = shlex.quote(os.path.abspath(command)) if os.path.isfile(command) else command
    with tempfile.TemporaryDirectory(dir=folder) as own:
        path = Path(own, "candidate.mlir")
        path.write_text(text, errors="surrogateescape")
        try:
            status = subprocess.run(f"{line} {shlex.quote(str(path))}", shell=True, timeout=seconds).returncode
        except subprocess.TimeoutExpired:
            raise Error(f"the test doesn't end within {seconds:g} seconds") from None
    if status:
        raise Error(f"the test exits with status {status}")
    yield Symptom("test", "the test exits with status 0")


class _InvalidIRError(Exception):
    pass


class _CrashOnInvalidIR(Instrumentation):
    """Invalid IR is the fault of the pass that made it, unlike the errors that a pass reports itself."""

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        yield
        try:
            verify_after(step, op)
        except DiagnosticError as error:
            raise _InvalidIRError(step.name, exception_symptom(error)) from None


def pipeline_crashes(steps: Sequence[Step], module: ModuleOp) -> Findings:
    """A pass raises what is no diagnostic, leaves invalid IR, or ends the process."""
    yield Phase("the pipeline", crash_counts=True)
    try:
        run_pipeline(steps, module, [_CrashOnInvalidIR()])
    except _InvalidIRError as error:
        name, fault = error.args
        yield Symptom(f"{name}: {fault.key}", f"the pass '{name}' leaves invalid IR: {fault.description}")
    except Error as error:
        yield Phase("the report")
        raise Error(f"the pipeline fails, but with a diagnostic, which --error looks for:\n{error}") from None
    except Exception as error:
        yield exception_symptom(error)


def pipeline_reports(steps: Sequence[Step], text: str, module: ModuleOp) -> Findings:
    """The text is looked for in the messages, and not in the lines of the program that they quote."""
    try:
        run_pipeline(steps, module, [VerifyEach()])
    except Exception as error:
        if isinstance(error, DiagnosticError):
            said = [f"{it.severity}: {it.message}" for each in error.diagnostics for it in (each, *each.notes)]
        else:
            said = [f"{type(error).__name__}: {error}"]
        if not any(text in line for line in said):
            raise Error(f"the pipeline fails, but doesn't say '{text}':\n{error}") from None
        yield Symptom("error", said[0])


def pipeline_miscompiles(steps: Sequence[Step], seed: int, module: ModuleOp) -> Findings:
    """The symptom's key is the name of the pass."""
    checker = VerifySemantics(seed)
    yield from _changed_meaning(steps, checker, module)
    for skip in checker.skipped[:1]:
        print(printable(f"@{skip.function} couldn't be checked after '{skip.step.name}': {skip.reason}"))


def pipeline_miscompiles_early(steps: Sequence[Step], seed: int, module: ModuleOp) -> Findings:
    """Gives up, with `UNDECIDED`, at the first pass after which the program is slow to run, as a tiled model is."""
    try:
        yield from _changed_meaning(steps, _VerifyWhileQuick(seed, _QUICK_STEPS + 8 * len(module.walk())), module)
    except CannotRun:
        yield UNDECIDED


class _VerifyWhileQuick(VerifySemantics):
    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        with super().around(step, op):
            yield
        for skip in self.skipped:
            raise CannotRun(skip.reason)


def pass_miscompiles(steps: Sequence[Step], seed: int, name: str, module: ModuleOp) -> Findings:
    """Once the pass is known, the others needn't be checked, and those after it needn't run."""
    return _changed_meaning(_up_to(steps, name), _VerifyOnePass(name, seed), module)


def _changed_meaning(steps: Sequence[Step], checker: Instrumentation, module: ModuleOp) -> Findings:
    try:
        run_pipeline(steps, module, [checker])
    except SemanticsChanged as error:
        yield Symptom(error.step.name, error.diagnostics[0].message)


def _up_to(steps: Sequence[Step], name: str) -> list[Step]:
    """The steps up to the last run of a pass, or none if it never runs."""
    for index, step in reversed(list(enumerate(steps))):
        if isinstance(step, Nested):
            last: list[Step] = [step] if _up_to(step.steps, name) else []
        else:
            last = _up_to(step.members(), name) if isinstance(step, PassGroup) else [step] * (step.name == name)
        if last:
            return [*steps[:index], *last]
    return []


@dataclass
class _VerifyOnePass(Instrumentation):
    name: str
    seed: int

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        with (VerifySemantics(self.seed) if step.name == self.name else Instrumentation()).around(step, op):
            yield


@dataclass(frozen=True)
class _TrialExpectation:
    reference: Reference
    trial: Trial

    def check(self, program: Any) -> Symptom | None:
        name = self.reference.function.sym_name
        if name not in program.functions:
            return None
        outcome = run_function(program[name], self.trial.inputs, self.trial.calls)
        wrong = self.reference.difference(self.trial, outcome)
        key = exception_symptom(outcome.error).key if outcome.error else WRONG_RESULT
        return Symptom(key, f"compiled, @{name} differs from the interpreter: {wrong}") if wrong else None


def compiled_differs(settings: Settings, seed: int, module: ModuleOp) -> Findings:
    """Compiled code gives what the interpreter doesn't, crashes or hangs, or can't be made."""

    def expectations(module: ModuleOp) -> list[_TrialExpectation]:
        found = []
        for name, function in entry_points(module).items():
            reference = Reference(function, pipeline=settings.pipeline)
            try:
                trials = [trial for trial in draw_trials(reference, seed) if trial.is_valid]
            except CannotRun as reason:
                print(printable(f"@{name} can't be checked: {reason}"))
                continue
            found += [_TrialExpectation(reference, trial) for trial in trials]
        return found

    return compare_with_interpreter(module, settings, expectations)
