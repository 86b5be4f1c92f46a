"""The forms that one function takes in a log, each run on the same trials.

The first form is the judge, since it is the quickest to run and leaves the most open. Only where it objects is the form
just before the suspect asked too, so that roundings which add up over many passes are blamed on none.

Lowered code is slow, so a form runs on as many trials as fit a budget, and at least on one. The last form runs on all
of them, and if it fails one, the forms that left that one out are bisected.

Threads run in lockstep, so a form gives its values even before a later pass has put in its barriers. A race is a fault
only where a pass has taken a barrier out, or where it is still there when the function becomes LLVM.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass, field, replace

import numpy as np

from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.checking.dumps.constants import MadeUp, make_up_constants
from tensorc.checking.dumps.forms import Form
from tensorc.checking.dumps.interfaces import is_rebound, unbind, why_not_comparable
from tensorc.checking.dumps.workloads import Workload, restore_workload
from tensorc.checking.elements import Flavor, RandomElements
from tensorc.checking.foreign.judge import without_bufferized
from tensorc.checking.inputs import InputMaker, Unknown
from tensorc.checking.outcomes import Outcome, summary
from tensorc.checking.reference import CannotRun, Reference, Trial
from tensorc.checking.trials import draw_trials, reason_for_no_valid
from tensorc.convention.dtypes import Array
from tensorc.convention.outputs import differing_elements
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import DispatchTensorType
from tensorc.interpreter.sanitizer import UNUSUAL, OutOfStepsError, Sanitizer
from tensorc.interpreter.watch import ThreadRaces, watched_by
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import TensorType

TOO_SLOW = "it takes more than"
"""Part of the reason where a run is out of steps."""

_BARRIER = re.compile(r'(?m)^\s*"?\w+\.\w*barrier\b')
_QUICK_STEPS = 10_000
_FEW_VARIANTS = 3
_LARGE_SIZES = (131, 70, 67, 3)
_STEPS_A_FORM = 60_000
"""A form takes on no further trial that would bring it over this."""


class TooSlow(CannotRun):
    """A run takes more steps than it may."""


class Incomparable(CannotRun):
    """A form may well run, but can't be compared with the one before. Later ones can be compared with it."""


@dataclass(eq=False)
class Version:
    form: Form
    position: int
    """That of its dump in the log."""
    steps: float
    workload: Workload = field(default_factory=dict)
    """That of the forms before."""
    is_unbound: bool = False
    """Whether it takes its bindings as arguments; see `interfaces.py`."""
    by_argument: bool = False
    runs: dict[int, Trial] = field(default_factory=dict)
    _loaded: tuple[Reference, MadeUp] | None = None

    def _load(self) -> tuple[Reference, MadeUp]:
        if self._loaded is None:
            function = self.form.load()
            made_up = make_up_constants(function.outermost)
            if self.is_unbound:
                unbind(function, by_argument=self.by_argument)
            else:
                restore_workload(function, self.workload)
            self._loaded = Reference(function, self.steps, foreign=True), made_up
        return self._loaded

    @property
    def reference(self) -> Reference:
        return self._load()[0]

    @property
    def function(self) -> FunctionLike:
        return self.reference.function

    @property
    def made_up(self) -> MadeUp:
        return self._load()[1]

    @property
    def barrier_count(self) -> int:
        return sum(len(_BARRIER.findall(unit.source.text)) for unit in self.form.units)

    def watched_run(self, trial: Trial) -> Trial:
        """Looking for races slows a run, and they seldom depend on the data, so one trial does it."""
        self.reference.thread_races = ThreadRaces.RECORD
        try:
            return self.reference.rerun(trial)
        finally:
            self.reference.thread_races = ThreadRaces.IGNORE

    def afresh(self, *, is_unbound: bool = False, by_argument: bool = False) -> Version:
        return Version(self.form, self.position, self.steps, self.workload, is_unbound, by_argument)

    def unload(self) -> None:
        self._loaded = None


@dataclass(eq=False)
class MeaningChanged(Exception):
    before: Version
    after: Version
    judge: Reference
    """A form that gives the expected outcome."""
    expected: Trial
    found: Trial
    difference: str


class Lineage:
    """Raises `MeaningChanged`, and an `Error` for a form that can't be read or run."""

    def __init__(self, first: Version, seed: int, trials: list[Trial] | None = None) -> None:
        self._seed, self._versions = seed, [first]
        self._trials = trials or _valid_trials(first, seed)
        first.runs = dict(enumerate(self._trials))
        self._accepted = [[trial.outcome] for trial in self._trials]
        """For each trial, the outcomes that are known to be right."""
        self._passed = [0] * len(self._trials)
        """For each trial, the last version that is known to be right on it."""

    @property
    def last(self) -> Version:
        return self._versions[-1]

    def advanced(self, new: Version) -> Lineage:
        """The lineage that ends in `new`: this one, or another where the trials don't fit it."""
        old = self.last
        if is_rebound(old.function, new.function):
            self.finish()
            by_argument = any(isinstance(type, DispatchTensorType) for type in old.function.function_type.inputs)
            before, after = (each.afresh(is_unbound=True, by_argument=by_argument) for each in (old, new))
            _check_comparable(before, after)
            Lineage(before, self._seed)._append(after, every_trial=True)
            return Lineage(new, self._seed)
        _check_comparable(old, new)
        maker = InputMaker(new.function) if any("util.assume.int" in u.op_names for u in new.form.units) else None
        if maker and not all(maker.keeps_promises(trial.inputs) for trial in self._trials):
            return self._narrowed(new)
        self._append(new)
        return self

    def _narrowed(self, new: Version) -> Lineage:
        """Later passes rely on what `new` assumes about its inputs."""
        self.finish()
        old = self.last.afresh()
        trials = [old.reference.rerun(trial) for trial in _valid_trials(new, self._seed)]
        if not (valid := [trial for trial in trials if trial.is_valid]):
            raise Incomparable("it now assumes things about its inputs, and the form before fails on such inputs")
        lineage = Lineage(old, self._seed, valid)
        lineage._append(new)
        return lineage

    def _append(self, new: Version, every_trial: bool = False) -> None:
        self._versions.append(new)
        position, passed = len(self._versions) - 1, list(self._passed)
        try:
            first = self._run(position, 0).outcome
            if isinstance(first.error, OutOfStepsError):
                raise TooSlow(summary(first.error))
            count = len(self._trials) if every_trial else _STEPS_A_FORM // max(first.steps, 1)
            for number in range(len(self._trials))[: max(count, 1)]:
                self._judge(position, number)
            if new.barrier_count < self._versions[-2].barrier_count and not _has_tensors(self._versions[-2]):
                self._blame_race(position)
        except BaseException:
            self._versions.pop()
            self._passed = passed
            raise
        if position > 1:
            self._versions[-2].unload()

    def finish(self, *, is_final: bool = False) -> None:
        """Runs the last form on the trials that it left out. `is_final` says that no pass can mend it any more."""
        position = len(self._versions) - 1
        for number in range(len(self._trials)):
            self._judge(position, number)
        if is_final and self._run(position, 0).outcome.thread_race:
            while position > 1 and self._run(position - 1, 0).outcome.thread_race:
                position -= 1
            self._blame_race(position, is_final=True)

    def first_unfinished(self) -> tuple[Version, Error] | None:
        """The first form that ran out of steps on some trial. It may be an endless loop, so it isn't checked."""
        errors = ((version, trial.outcome.error) for version in self._versions for trial in version.runs.values())
        return next(((version, error) for version, error in errors if isinstance(error, OutOfStepsError)), None)

    def _blame_race(self, position: int, *, is_final: bool = False) -> None:
        if position and (race := self._run(position, 0).outcome.thread_race):
            before, after = self._versions[position - 1 : position + 1]
            if before.reference.had_no_fence(race, after.reference):
                if is_final:
                    raise CannotRun(f"{summary(race)}. No pass is blamed, since no barrier ever fenced global memory")
            elif not (expected := before.watched_run(self._trials[0])).outcome.thread_race:
                found = replace(after.runs[0], outcome=replace(after.runs[0].outcome, error=race))
                raise MeaningChanged(before, after, before.reference, expected, found, f"it fails: {summary(race)}")

    def _run(self, position: int, number: int) -> Trial:
        version = self._versions[position]
        if number not in version.runs:
            trial = (version.reference.rerun if number else version.watched_run)(self._trials[number])
            signatures = (each.reference.signature for each in (self._versions[0], version))
            trial = replace(trial, outcome=without_bufferized(trial.outcome, *signatures))
            # Equal outcomes share their arrays, so memory doesn't grow with the length of the log.
            if same := next((each for each in self._accepted[number] if _is_same(each, trial.outcome)), None):
                trial.outcome.outputs = same.outputs
            version.runs[number] = trial
        return version.runs[number]

    def _is_accepted(self, position: int, number: int) -> bool:
        outcome = self._run(position, number).outcome
        if isinstance(outcome.error, OutOfStepsError) or any(_is_same(x, outcome) for x in self._accepted[number]):
            return True
        if self._versions[0].reference.difference(self._trials[number], outcome):
            return False
        self._accepted[number].append(outcome)
        return True

    def _judge(self, position: int, number: int) -> None:
        while not self._is_accepted(position, number):
            suspects = range(self._passed[number] + 1, position + 1)
            first = suspects[bisect_left(suspects, True, key=lambda each: not self._is_accepted(each, number))]
            before, after = self._versions[first - 1 : first + 1]
            expected, found = self._run(first - 1, number), self._run(first, number)
            judge = self._second_judge(before, expected, number)
            if difference := judge.difference(expected, found.outcome, "was {}"):
                _check_blamable(before, after)
                raise MeaningChanged(before, after, judge, expected, found, difference)
            self._accepted[number].append(found.outcome)
            self._passed[number] = first
        self._passed[number] = position

    def _second_judge(self, before: Version, expected: Trial, number: int) -> Reference:
        """Finding what a form leaves open takes dozens of runs, which a slow one gets only if it has drifted."""
        if expected.outcome.steps > _QUICK_STEPS:
            if _is_same(expected.outcome, self._trials[number].outcome):
                return self._versions[0].reference
            before.reference.rounding_variants = _FEW_VARIANTS
        return before.reference


def _valid_trials(version: Version, seed: int) -> list[Trial]:
    """A compiler may drop an assertion, so inputs on which the function fails say nothing."""
    # Within the smaller budget, sizes are found at which the lowered forms will still run.
    for steps in dict.fromkeys([min(version.steps, DEFAULT_STEPS), version.steps]):
        trials = draw_trials(Reference(version.function, steps, foreign=True), seed)
        if valid := [trial for trial in trials if trial.is_valid]:
            return valid + _large_trials(version, seed)
        if not any(isinstance(trial.outcome.error, OutOfStepsError) for trial in trials):
            raise CannotRun(reason_for_no_valid(trials))
    raise TooSlow(reason_for_no_valid(trials))


def _large_trials(version: Version, seed: int) -> list[Trial]:
    """The usual dynamic sizes fit in one workgroup's tile."""
    maker = InputMaker(version.function)
    if Unknown.SIZE not in maker.unknowns.values():
        return []
    try:
        with watched_by(Sanitizer(limit=_STEPS_A_FORM)):
            inputs = maker.make(maker.recipe(_LARGE_SIZES, [1], 2), RandomElements(seed, Flavor.EXACT))
    except OutOfStepsError:
        return []
    trial = Reference(version.function, min(version.steps, _STEPS_A_FORM), foreign=True).trial(inputs, UNUSUAL[0])
    return [replace(trial, description=f"larger sizes from the seed {seed}")] * trial.is_valid


def _has_tensors(version: Version) -> bool:
    """Barriers on tensors order nothing in memory, which bufferization is yet to lay out."""
    return any(isinstance(value.type, TensorType) for op in version.function.walk() for value in op.results)


def _check_comparable(old: Version, new: Version) -> None:
    if reason := why_not_comparable(old.function, new.function):
        raise Incomparable(reason)


def _check_blamable(old: Version, new: Version) -> None:
    """A difference may come from what the log leaves out."""
    if not old.made_up.is_same_in(new.made_up):
        raise Incomparable("its constants are elided, and the pass may have changed them to match")
    if names := sorted(new.form.missing - old.form.missing):
        raise CannotRun(f"it now uses @{names[0]}, which no dump has shown yet")
    if old.form.missing != new.form.missing:
        raise Incomparable(f"it used @{min(old.form.missing - new.form.missing)}, which no dump had shown")
    if old.reference.signature.workgroups != new.reference.signature.workgroups:
        raise Incomparable("no dump says how many workgroups it runs on")


def _is_same(left: Outcome, right: Outcome) -> bool:
    if any(each.error or each.poison for each in (left, right)):
        return left is right
    if left.externals != right.externals or left.outputs.keys() != right.outputs.keys():
        return False
    return all(_has_same_bits(output.array, right.outputs[place].array) for place, output in left.outputs.items())


def _has_same_bits(left: Array, right: Array) -> bool:
    left, right = np.asarray(left), np.asarray(right)
    is_alike = (left.shape, left.dtype) == (right.shape, right.dtype)
    return left is right or (is_alike and not differing_elements(left, right).any())
