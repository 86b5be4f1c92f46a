"""Sends a batch of programs through every command.

A program is drawn, prepared and interpreted once for all of them, and a tool starts once for all the programs.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Literal, NamedTuple

from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.checking.foreign.judge import Judge
from tensorc.checking.outcomes import summary
from tensorc.checking.symptoms import exception_symptom
from tensorc.dialects.builtin import ModuleOp
from tensorc.foreign.batches import read_batch, run_batch
from tensorc.foreign.commands import Command
from tensorc.foreign.findings import Kind
from tensorc.foreign.running import GENERIC_FLAG, finding_in, parse_output
from tensorc.foreign.tools import tool_of
from tensorc.fuzzer.foreign.programs import example_trials, fit_to_dialects
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import Op
from tensorc.passes.common.external import External, external_passes
from tensorc.rewrite.instrumentation import VerifyEach
from tensorc.rewrite.pipelines import Step, run_pipeline
from tensorc.syntax.pasted import is_blank
from tensorc.system.subprocesses import Finished

Verdict = Literal["compared", "repeated", "unchanged", "skipped", "findings"]
ProgramMaker = Callable[[int, frozenset[str] | None], ModuleOp | None]


@dataclass(frozen=True)
class Plan:
    prefix: tuple[Step, ...]
    """Trusted passes, which make the kind of IR that the command works on."""
    command: Command
    title: str

    @property
    def commands(self) -> list[Command]:
        return [*(step.parsed for step in external_passes(self.prefix)), self.command]

    @property
    def dialects(self) -> frozenset[str] | None:
        """Those that all its tools have."""
        known = [dialects for command in self.commands if (dialects := tool_of(command).dialects) is not None]
        return frozenset.intersection(*known) if known else None


class Suspect(NamedTuple):
    """What looks like a finding. A batch tells too little to be sure of its kind."""

    ir: str
    symptom: str
    """Equal for two that fail alike. It is empty for a miscompile."""
    traits: frozenset[str] = frozenset()


class Result(NamedTuple):
    verdict: Verdict
    reason: str = ""
    suspect: Suspect | None = None


def traits_of(before: Op, after: Op) -> frozenset[str]:
    """The ops of a program, and with a sign those of which a pass leaves more or fewer. Constants say nothing."""
    old, new = (Counter(op.name for op in module.walk() if op.name != "arith.constant") for module in (before, after))
    return frozenset([*old, *(f"-{name}" for name in old - new), *(f"+{name}" for name in new - old)])


@dataclass
class _Subject:
    seed: int
    module: ModuleOp
    results: dict[str, Result] = field(default_factory=dict)
    """By the text that a command has made of it."""

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.module, partial(example_trials, self.seed), DEFAULT_STEPS)


class Batch:
    def __init__(self, seeds: Sequence[int], make: ProgramMaker) -> None:
        self._seeds, self._make = seeds, make
        self._subjects: dict[object, list[_Subject | Result]] = {}
        self._texts: dict[object, list[str | Result]] = {}

    def results(self, plan: Plan) -> Iterator[Result]:
        """One for each seed."""
        command, subjects = plan.command, self._prepared(plan.dialects, plan.prefix)
        texts = self._as_read(plan.dialects, plan.prefix, command)
        results = {index: text for index, text in enumerate(texts) if isinstance(text, Result)}
        unread: dict[int, tuple[str, str]] = {}
        for index, text, finished in _run(command, texts):
            subject = subjects[index]
            assert isinstance(subject, _Subject)
            try:
                results[index] = _result(command, subject, text, finished)
            except DiagnosticError as error:
                assert finished is not None
                results[index] = Result("skipped", f"tensorc can't read it: {summary(error).partition('; ')[0]}")
                unread[index] = text, finished.output
            except Exception as error:
                results[index] = Result("skipped", f"tensorc fails on it: {exception_symptom(error).description}")
        if unread and (reader := tool_of(command).reader(command)):
            verified = run_batch(reader.adding(GENERIC_FLAG), [output for _, output in unread.values()])
            for (index, (text, _)), finished in zip(unread.items(), verified, strict=True):
                if finished and finished.status:
                    results[index] = _failure(command, text, finished)
        return (results[index] for index in range(len(subjects)))

    def _prepared(self, dialects: frozenset[str] | None, prefix: tuple[Step, ...]) -> list[_Subject | Result]:
        key = dialects, *map(str, prefix)
        if key not in self._subjects:
            self._subjects[key] = list(self._prepare(dialects, prefix))
        return self._subjects[key]

    def _prepare(self, dialects: frozenset[str] | None, prefix: tuple[Step, ...]) -> Iterator[_Subject | Result]:
        if not prefix:
            for seed in self._seeds:
                module = self._make(seed, dialects)
                yield _Subject(seed, module) if module else Result("skipped", "the tool lacks a dialect of its kind")
            return
        last, earlier = prefix[-1], self._prepared(dialects, prefix[:-1])
        outputs: dict[int, str] = {}
        if isinstance(last, External):
            ran = _run(last.parsed, self._as_read(dialects, prefix[:-1], last.parsed))
            outputs = {index: finished.output for index, _, finished in ran if finished and finished.status == 0}
        for index, subject in enumerate(earlier):
            if isinstance(subject, Result):
                yield subject
            elif isinstance(last, External) and index not in outputs:
                yield Result("skipped", "the passes before it fail")
            else:
                yield _after_step(last, subject, outputs.get(index), dialects)

    def _as_read(
        self, dialects: frozenset[str] | None, prefix: tuple[Step, ...], command: Command
    ) -> list[str | Result]:
        """Each program as the tool prints it, so that a pass that does nothing gives the very same text."""
        reader = tool_of(command).reader(command)
        key = reader or command, dialects, *map(str, prefix)
        if key not in self._texts:
            subjects = self._prepared(dialects, prefix)
            read = iter(read_batch(command, [it.module for it in subjects if isinstance(it, _Subject)]))
            self._texts[key] = [it if isinstance(it, Result) else _text_read(command, *next(read)) for it in subjects]
        return self._texts[key]


def _run(command: Command, texts: Sequence[str | Result]) -> Iterator[tuple[int, str, Finished | None]]:
    given = {index: text for index, text in enumerate(texts) if isinstance(text, str)}
    return zip(given, given.values(), run_batch(command, list(given.values())), strict=True)


def _after_step(
    step: Step, subject: _Subject, output: str | None, dialects: frozenset[str] | None
) -> _Subject | Result:
    try:
        if isinstance(step, External) and output is not None:
            return _Subject(subject.seed, parse_output(step.parsed, output))
        module = subject.module.clone()
        run_pipeline([step], module, [VerifyEach()])
    except Exception as error:
        return Result(
            "skipped", f"after the passes before it, {exception_symptom(error).description.partition('; ')[0]}"
        )
    if lacking := fit_to_dialects(module, dialects):
        return Result("skipped", f"the passes before it make ops of {min(lacking)}, a dialect that the tool lacks")
    return _Subject(subject.seed, module)


def _text_read(command: Command, text: str, finished: Finished | None) -> str | Result:
    if finished is None:
        return text
    if finished.status == 0:
        return finished.output
    return _failure(command, text, finished)._replace(verdict="skipped", reason="the tool rejects the program")


def _failure(command: Command, text: str, finished: Finished) -> Result:
    return Result("findings", suspect=Suspect(text, finding_in(command, text, finished, Kind.PASS_FAILURE).key))


def _result(command: Command, subject: _Subject, text: str, finished: Finished | None) -> Result:
    if finished is None:
        return Result("skipped", "it wasn't tried, since the tool keeps hanging")
    if finished.status != 0:
        return _failure(command, text, finished)
    output = finished.output.strip()
    if output == text.strip():
        return Result("unchanged")
    if known := subject.results.get(output):
        return Result("repeated") if known.verdict == "compared" else known
    if is_blank(output):
        return Result("skipped", "it prints no IR")
    after = parse_output(command, finished.output)
    judgement = subject.judge.judgement(after)
    if judgement.difference:
        result = Result("findings", suspect=Suspect(text, "", traits_of(subject.module, after)))
    elif judgement.unchecked:
        result = Result("skipped", judgement.unchecked[0].reason)
    else:
        result = Result("compared" if judgement.checked else "unchanged")
    subject.results[output] = result
    return result
