"""One function's trials as they pass through a pipeline: what a pass leaves is what the next is measured against."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from tensorc.checking.inputs import InputMaker, Inputs, Unknown
from tensorc.checking.reference import CannotRun, Reference, Trial, as_run, has_same_outputs
from tensorc.checking.trials import draw_trials, reason_for_no_valid
from tensorc.checking.vscales import vscales_for
from tensorc.dialects.func import FunctionLike
from tensorc.interpreter.sanitizer import UNUSUAL, OutOfStepsError
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError

_MOST_SHOWN_ELEMENTS = 12


class Baseline:
    def __init__(self, seed: int, steps: float, inputs: Inputs | None = None) -> None:
        self._seed, self._steps, self._inputs = seed, steps, inputs
        self._trials: list[Trial] = []
        self._may_shrink = inputs is None
        self._are_foreign = False
        """Whether the trials were judged by MLIR's rules, under which fewer inputs suit a function."""

    def advance(
        self,
        before: FunctionLike,
        after: FunctionLike,
        *,
        reassociates: bool = False,
        foreign: bool = False,
        new_formulas: bool = False,
    ) -> Diagnostic | None:
        """How `after` differs from `before`, which means what the last `after` did. Raises `CannotRun`."""
        if not (vscales := vscales_for(before, after)):
            return self._advance(before, after, reassociates, foreign, new_formulas)
        reasons = []
        for vscale in vscales:
            try:
                old, new = as_run(before, vscale), as_run(after, vscale)
                if found := Baseline(self._seed, self._steps, self._inputs)._advance(
                    old, new, reassociates, foreign, new_formulas
                ):
                    return Diagnostic(found.location, f"at a vscale of {vscale}, {found.message}", notes=found.notes)
            except CannotRun as reason:
                # A program may be written for only some.
                reasons.append(reason)
        self._trials = []
        if len(reasons) == len(vscales):
            raise reasons[0]
        return None

    def _advance(
        self, before: FunctionLike, after: FunctionLike, reassociates: bool, foreign: bool, new_formulas: bool
    ) -> Diagnostic | None:
        old = Reference(before, self._steps, reassociates=reassociates, foreign=foreign)
        new = Reference(after, self._steps, reassociates=new_formulas, foreign=foreign)
        if foreign != self._are_foreign:
            self._trials, self._are_foreign = [], foreign
        trials, self._trials = self._trials or self._draw(old), []
        advanced: list[Trial] = []
        for trial in trials:
            advanced.append(_rerun(new, trial, advanced))
        if smaller := self._smaller_trials(new, advanced):
            trials, advanced = [old.rerun(trial) for trial in smaller], smaller
        pairs = [pair for pair in zip(trials, advanced, strict=True) if not _is_slow(pair[1])]
        for trial, following in pairs:
            if new_formulas and _is_rounding_of(new, following, old, trial):
                continue
            if difference := old.difference(trial, following.outcome, "was {}"):
                return Diagnostic(before.location, difference, notes=_notes(new, following))
        valid = [one for one, other in pairs if one.is_valid and other.is_valid]
        if valid and (race := old.new_race(valid[0], new)):
            return Diagnostic(before.location, race.message, notes=[Diagnostic(race.location, "it is here", "note")])
        self._trials = advanced
        # Failing is all that a function without inputs may do. With inputs, it means that the right ones weren't found.
        has_no_inputs = not (old.signature.input_count or old.signature.constant_count)
        if not any((one.is_valid and other.is_valid) or (one.must_fail and has_no_inputs) for one, other in pairs):
            raise CannotRun(reason_for_no_valid([*advanced, *trials]))
        # The pass may have made a loop that never ends on just these inputs.
        if lost := [other for one, other in zip(trials, advanced, strict=True) if one.is_valid and _is_slow(other)]:
            count = sum(trial.is_valid for trial in trials)
            raise CannotRun(f"on {len(lost)} of {count} sets of inputs, {reason_for_no_valid(lost)}")
        return None

    def _smaller_trials(self, reference: Reference, trials: list[Trial]) -> list[Trial]:
        """Tiling multiplies a function's steps, so sizes that fitted the budget may have to shrink."""
        if not self._may_shrink or any(trial.is_valid for trial in trials) or not any(map(_is_slow, trials)):
            return []
        has_sizes = Unknown.SIZE in InputMaker(reference.function).unknowns.values()
        smaller = draw_trials(reference, self._seed) if has_sizes else []
        self._may_shrink = any(trial.is_valid for trial in smaller)
        return smaller if self._may_shrink else []

    def _draw(self, reference: Reference) -> list[Trial]:
        if self._inputs is None:
            return draw_trials(reference, self._seed)
        return [reference.trial(self._inputs, choices) for choices in UNUSUAL[:2]]


def _is_rounding_of(new: Reference, following: Trial, old: Reference, trial: Trial) -> bool:
    """New formulas may give anything once a value isn't finite, but that mustn't come of undefined memory."""
    if has_same_outputs(trial.outcome, following.outcome):
        return False
    return new.rounding_explains(following, trial.outcome) and (new.is_defined(following) or not old.is_defined(trial))


def _is_slow(trial: Trial) -> bool:
    return isinstance(trial.outcome.error, OutOfStepsError)


def _rerun(reference: Reference, trial: Trial, earlier: list[Trial]) -> Trial:
    """Doesn't use up the steps again on inputs of the same shapes, or on those that were too large to make."""
    if _is_slow(trial) and not trial.outcome.steps:
        return trial
    shapes = list(map(np.shape, trial.inputs.arrays))
    for other in filter(_is_slow, earlier if all(shapes) else ()):
        if list(map(np.shape, other.inputs.arrays)) == shapes:
            return replace(trial, outcome=other.outcome)
    return reference.rerun(trial)


def _notes(reference: Reference, trial: Trial) -> list[Diagnostic]:
    error, inputs = trial.outcome.error, trial.inputs
    notes = (
        [Diagnostic(error.diagnostics[0].location, "it fails here", "note")]
        if isinstance(error, DiagnosticError)
        else []
    )
    notes += reference.unreliability(trial)
    if inputs.arrays or inputs.constants:
        notes.append(
            Diagnostic(reference.function.location, f"with {trial.description}: {spell_inputs(inputs)}", "note")
        )
    return notes


def spell_inputs(inputs: Inputs) -> str:
    constants = [f"push constants {inputs.constants}"] if inputs.constants else []
    workgroups = [f"workgroups {inputs.workgroups}"] if inputs.workgroups else []
    return "; ".join([*map(_spell_input, inputs.arrays), *constants, *workgroups])


def _spell_input(value: object) -> str:
    array = np.asarray(value)
    layout = "x".join(map(str, [*array.shape, array.dtype]))
    return f"{layout}={' '.join(map(str, array.flat))}" if array.size <= _MOST_SHOWN_ELEMENTS else layout
