"""Confirms what a batch suspects, and groups the findings that have one cause. Only the first of each is reduced."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from functools import partial

from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.checking.foreign.examiner import Examiner
from tensorc.checking.outcomes import summary
from tensorc.foreign.findings import Finding, Found, Kind
from tensorc.foreign.running import parse_output, read_output, run_on_module
from tensorc.fuzzer.foreign.batch import Plan, Result, Suspect, traits_of
from tensorc.fuzzer.foreign.programs import example_trials
from tensorc.ir.diagnostics import Error
from tensorc.reducer.findings import FindingReduction

_LEAST_CANDIDATE_SECONDS = 10


@dataclass(eq=False)
class Group:
    finding: Finding
    plan: Plan
    seed: int
    """That of the first."""
    cases: set[tuple[str, int]] = field(default_factory=set)
    """Each is a plan's title and a seed."""


class Groups:
    """`save` is given each new group, once its finding is reduced."""

    def __init__(self, save: Callable[[Group], None], jobs: int, seconds: float, ignored: Collection[Kind]) -> None:
        self._save, self._jobs, self._seconds, self._ignored = save, jobs, seconds, ignored
        self._by_cause: dict[Hashable, Group] = {}
        self._by_symptom: dict[Hashable, Group] = {}
        self._miscompiles: list[tuple[Hashable, frozenset[str], Group]] = []
        """A command's words, and the traits of a reduced program that it miscompiles."""

    def add(self, plan: Plan, seed: int, result: Result) -> Result:
        """The result, unless a closer look clears the tool."""
        assert result.suspect is not None
        suspect, words = result.suspect, plan.command.words
        # A program that the tool rejects says nothing of its passes.
        symptom = words if result.verdict == "findings" else words[0], suspect.symptom
        alike = (group for known, traits, group in self._miscompiles if known == words and traits <= suspect.traits)
        group = self._by_symptom.get(symptom) if suspect.symptom else next(alike, None)
        if group is None:
            examiner = Examiner(partial(example_trials, seed), DEFAULT_STEPS)
            finding = _confirmed(plan, suspect, examiner)
            if isinstance(finding, Result):
                return finding
            group = self._group_of(Group(finding, plan, seed), examiner)
            self._by_symptom[symptom] = group
        group.cases.add((plan.title, seed))
        return Result("skipped", f"{group.finding.kind.value} is ignored") if self._is_ignored(group) else result

    def _is_ignored(self, group: Group) -> bool:
        return group.finding.kind in self._ignored

    def _group_of(self, new: Group, examiner: Examiner) -> Group:
        if new.finding.kind is Kind.MISCOMPILE and not self._is_ignored(new):
            # What a pass does wrong shows only once the program holds little else.
            new.finding = self._reduced(new.finding, examiner)
            traits = _traits(new.finding)
            changes = frozenset(trait for trait in traits if trait[0] in "+-") or traits
            group = self._by_cause.setdefault((new.finding.key, new.finding.command.words, changes), new)
            self._miscompiles.append((new.plan.command.words, traits, group))
            if group is new:
                self._save(group)
            return group
        group = self._by_cause.setdefault(_cause_of(new.finding), new)
        if new.finding.kind is Kind.MISCOMPILE:
            self._miscompiles.append((new.plan.command.words, frozenset(), group))
        elif group is new and not self._is_ignored(new):
            new.finding = self._reduced(new.finding, examiner)
            self._save(group)
        return group

    def _reduced(self, finding: Finding, examiner: Examiner) -> Finding:
        if self._seconds <= 0:
            return finding
        deadline = time.monotonic() + self._seconds

        def watch(*_: object) -> None:
            if time.monotonic() > deadline:
                raise TimeoutError

        try:
            reduction = FindingReduction(finding, examiner)
        except Error:
            return finding
        with contextlib.suppress(TimeoutError):
            reduction.run(self._jobs, max(finding.command.seconds, _LEAST_CANDIDATE_SECONDS), watch)
        return reduction.finding()


def _confirmed(plan: Plan, suspect: Suspect, examiner: Examiner) -> Finding | Result:
    try:
        judgement = examiner.examine(plan.command, parse_output(plan.command, suspect.ir))
    except Found as found:
        return found.finding
    except Error as error:
        return Result("skipped", summary(error))
    return Result("skipped", next((it.reason for it in judgement.unchecked), "it goes wrong only among other programs"))


def _cause_of(finding: Finding) -> Hashable:
    """Passes share patterns, so a crash is known by its stack alone, where it has one."""
    has_stack = finding.kind is Kind.CRASH and " " in finding.signature
    is_the_tools = has_stack or finding.kind is Kind.REJECTED_INPUT
    return finding.key, finding.command.words[0] if is_the_tools else finding.command.words


def _traits(finding: Finding) -> frozenset[str]:
    before = parse_output(finding.command, finding.ir, allow_unregistered=True)
    try:
        text, finished = run_on_module(finding.command, before)
        return traits_of(before, read_output(finding.command, text, finished.output))
    except (Found, Error):
        return traits_of(before, before)
