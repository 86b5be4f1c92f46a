"""Finds inputs that suit a function, in several rounds that each show other faults."""

from __future__ import annotations

import math
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tensorc.checking.elements import ALL_ONES, ANY_INTEGER, SPECIAL_FLOATS, Flavor, RandomElements
from tensorc.checking.inputs import InputMaker, Inputs, Recipe, Unknown
from tensorc.checking.outcomes import Outcome, summary
from tensorc.checking.reference import CannotRun, Reference, Trial
from tensorc.dialects import memref
from tensorc.dialects.func import FunctionLike, reachable_ops
from tensorc.dialects.globals import GlobalStoreLike
from tensorc.interpreter.poison.tracker import UndefinedBehavior
from tensorc.interpreter.registry import RunError
from tensorc.interpreter.sanitizer import UNUSUAL, OutOfStepsError, Sanitizer
from tensorc.interpreter.watch import watched_by
from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Op
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import INDEX, is_scalar


class _Round(NamedTuple):
    flavor: Flavor
    sizes: Sequence[int]
    """They differ, so that no two are mixed up unseen, and are odd, so that tiles have tails."""
    indices: Sequence[int]
    turn: int | None = None


_ROUNDS = (
    _Round(Flavor.EXACT, (19, 7, 5, 3, 11, 2), (2, 3, 1)),
    _Round(Flavor.UNITS, (3, 37, 2, 9, 5, 1), (1, 0, 5)),
    _Round(Flavor.SPECIAL, (6, 4, 17, 2, 3), (0, 2, 7)),
)
_SCALAR_ROUNDS = (
    _Round(Flavor.EXACT, (1, 2), (9, 4)),
    _Round(Flavor.SPECIAL, (4, 1), (3, 3, 1)),
    _Round(Flavor.UNITS, (8,), (-1, 6)),
    _Round(Flavor.SPECIAL, (2, 3), (17, -3)),
    _Round(Flavor.SPECIAL, (3, 2), (5, 1, 2)),
)
"""A scalar gets only one value a round, and often picks a branch, so a quick function with one gets these too."""
_SMALL_ROUNDS = tuple(_Round(Flavor.SPECIAL, (2, 3), (1, 0, 2), turn) for turn in range(SPECIAL_FLOATS))
"""An argument that is too small for all the special values gets them one after another, if the function is quick."""
_QUICK_STEPS = 1000

_BOUNDS = (ANY_INTEGER, 8, 3, 2, 1)
_VALUES = {
    Unknown.SIZE: (1, 2, 2, 3, 3, 4, 4, 5, 6, 6, 7, 8, 8, 9, 10, 12, 14, 16, 20, 24, 32, 48, 64, 128),
    Unknown.INDEX: (0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 8, 12, 16),
    Unknown.BOUND: (*_BOUNDS, ALL_ONES),
    Unknown.ELEMENT: (-1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 12),
}
_MOST_GUESSES = 800
_GREATEST_HINT = 4096
_MOST_FAILING_TRIALS = 3
_MOST_POISON = 0.5
_MOST_POISONED_ATTEMPTS = 8
"""A round whose outputs are mostly poison is tried on other integers, and keeps the inputs that give the least."""


def draw_trials(reference: Reference, seed: int = 0) -> list[Trial]:
    """A trial for each round, and then a few on which the function fails. It may be that none is valid."""
    return _Search(reference, seed).trials()


def telling_inputs(function: FunctionLike, seed: int) -> Iterator[Inputs]:
    """The first choice for each round of ordinary values, whether or not the function runs on it."""
    maker = InputMaker(function)
    for round in _ROUNDS[:2]:
        yield maker.make(maker.recipe(round.sizes, round.indices, ANY_INTEGER), RandomElements(seed, round.flavor))


def reason_for_no_valid(trials: Sequence[Trial]) -> str:
    errors = [trial.outcome.error for trial in trials if trial.outcome.error]
    if slow := [error for error in errors if isinstance(error, OutOfStepsError)]:
        return summary(slow[0])
    if any(trial.poison_share == 1 for trial in trials):
        return "all that it gives is poison, on all the inputs that were tried"
    if undefined := [error for error in errors if isinstance(error, UndefinedBehavior)]:
        return f"it is undefined on all the inputs that were tried: {summary(undefined[0])}"
    return f"it fails on all the inputs that were tried: {summary(errors[0])}"


def keeps_state(function: FunctionLike) -> bool:
    """Whether a call may change what the next one gives."""
    return any(map(_writes_global, reachable_ops(function)))


def _writes_global(op: Op) -> bool:
    variable = lookup_symbol(op, op.symbol) if isinstance(op, memref.GetGlobalOp) else None
    return isinstance(op, GlobalStoreLike) or (isinstance(variable, memref.GlobalOp) and not variable.is_read_only)


def _spoilt_share(trial: Trial) -> float:
    return 2.0 if trial.outcome.error else trial.poison_share


class _Search:
    def __init__(self, reference: Reference, seed: int) -> None:
        self._reference, self._seed = reference, seed
        self._maker = InputMaker(reference.function)
        self._calls = 2 if keeps_state(reference.function) else 1
        self._failing: dict[Op | None, Trial] = {}
        """By the op that fails; None for running out of steps."""
        self._positive = False
        self._all_poison: Trial | None = None
        self._working: Recipe | None = None
        self._attempts = self._wasted_steps = 0

    def trials(self) -> list[Trial]:
        valid: list[Trial] = []
        for number, round in enumerate(self._rounds()):
            is_quick = all(trial.outcome.steps < _QUICK_STEPS for trial in valid) and not self._has_tried_enough
            if number >= len(_ROUNDS) and not is_quick:
                break
            trial = self._first_valid(number, round)
            if not (trial or valid or self._positive) and any(each.must_fail for each in self._failing.values()):
                self._positive = True
                trial = self._first_valid(number, round)
                self._positive = trial is not None
            if trial:
                valid.append(trial)
            elif number == 1 and not valid:
                break
        untied = InputMaker(self._reference.function, ties_sizes=False)
        if valid and len(untied.unknowns) > len(self._maker.unknowns):
            self._attempt(untied, untied.recipe((3, 2, 4, 5), (1,), 2), 0, _ROUNDS[0])
        failing = sorted(self._failing.items(), key=lambda item: -item[1].outcome.steps)
        poisoned = [self._all_poison] if self._all_poison and not valid else []
        return valid + poisoned + [trial for op, trial in failing if op or not valid][:_MOST_FAILING_TRIALS]

    @property
    def _has_tried_enough(self) -> bool:
        return self._wasted_steps > 2 * self._reference.steps

    def _rounds(self) -> Iterator[_Round]:
        types = [port.type for port in self._reference.signature.arguments]
        yield from _ROUNDS
        if any(map(is_scalar, types)):
            yield from _SCALAR_ROUNDS
        if any(type.element is not INDEX and type.is_static and type.count < 2 * SPECIAL_FLOATS for type in types):
            yield from _SMALL_ROUNDS

    def _first_valid(self, number: int, round: _Round) -> Trial | None:
        """Tries the likely recipes, and then changes the one that got furthest, a few unknowns at a time."""
        tried: set[tuple[int, ...]] = set()
        likely, guesses = self._likely_recipes(round), random.Random(f"{self._seed} {number}")
        best: Recipe = {}
        hints: list[int] = []
        furthest = -1
        poisoned: list[Trial] = []
        for _ in range(_MOST_GUESSES if self._working is None else _MOST_GUESSES // 10):
            recipe = next(likely, None) or self._changed(best, hints, guesses)
            if (key := tuple(recipe.values())) in tried:
                continue
            tried.add(key)
            trial = self._attempt(self._maker, recipe, number, round)
            if self._is_spoilt_by_values(trial):
                trial = min(trial, self._attempt(self._maker, recipe, number, round, tame=True), key=_spoilt_share)
            if trial.poison_share > _MOST_POISON:
                poisoned.append(trial)
                if len(poisoned) == _MOST_POISONED_ATTEMPTS:
                    break
            elif trial.is_valid:
                self._working = self._working or self._maker.pinned(recipe, trial.inputs)
                return trial
            progress = trial.outcome.steps if isinstance(trial.outcome.error, RunError) else -1
            if progress >= furthest:
                best, furthest, hints = self._maker.pinned(recipe, trial.inputs), progress, self._hints(trial)
            if self._has_tried_enough:
                break
        least = min(poisoned, key=_spoilt_share, default=None)
        if least and not least.is_valid:
            self._all_poison = least
        return least if least and least.is_valid else None

    @staticmethod
    def _is_spoilt_by_values(trial: Trial) -> bool:
        return trial.poison_share > _MOST_POISON or isinstance(trial.outcome.error, UndefinedBehavior)

    def _likely_recipes(self, round: _Round) -> Iterator[Recipe]:
        make = self._maker.recipe
        yield from (make(round.sizes, round.indices, bound) for bound in _BOUNDS[:2])
        if self._working is not None:
            integers = {k: n for k, n in self._working.items() if self._maker.unknowns[k] is Unknown.BOUND}
            yield make(round.sizes, round.indices, ANY_INTEGER) | integers
            yield self._working
        yield from (make(round.sizes, round.indices, bound) for bound in _BOUNDS[2:4])
        yield from (make([size], round.indices, bound) for size in (round.sizes[0], 12, 4) for bound in _BOUNDS[:3:2])
        yield from (make([size], [index], bound) for size in (24, 2) for index, bound in ((1, ALL_ONES), (0, 1)))

    def _changed(self, recipe: Recipe, hints: Sequence[int], guesses: random.Random) -> Recipe:
        unknowns = list(self._maker.unknowns.items())
        chosen = guesses.sample(unknowns, min(guesses.choice((1, 1, 2, 3)), len(unknowns)))
        takes_hints = bool(hints) and guesses.random() < 0.5
        return recipe | {
            key: guesses.choice(hints if takes_hints and kind is not Unknown.BOUND else _VALUES[kind])
            for key, kind in chosen
        }

    def _hints(self, trial: Trial) -> list[int]:
        """The numbers that the failing op holds or complains of, and their products: one may be what it wanted."""
        error = trial.outcome.error
        if not isinstance(error, RunError):
            return []
        shapes = [[int(n) for n in re.findall(r"\d+", part)] for part in summary(error).split("[")]
        shapes += [[size for size in value.type.shape if size > 0] for value in (*error.op.operands, *error.op.results)]
        numbers = {number for shape in shapes if shape for number in (*shape, math.prod(shape))}
        return sorted(number for number in numbers if 0 < number <= _GREATEST_HINT)

    def _attempt(self, maker: InputMaker, recipe: Recipe, number: int, round: _Round, tame: bool = False) -> Trial:
        self._attempts += 1
        seed = [self._seed, self._attempts]
        elements = RandomElements(seed, round.flavor, positive=self._positive, turn=round.turn, tame=tame)
        try:
            with watched_by(Sanitizer(limit=self._reference.steps)):
                inputs = maker.make(recipe, elements)
            trial = self._reference.trial(inputs, UNUSUAL[number % len(UNUSUAL)], self._calls)
        except OutOfStepsError as error:
            trial = Trial(Inputs([]), Outcome(error=error))
        except Error as error:
            raise CannotRun(summary(error)) from None
        trial = replace(trial, description=f"{round.flavor.value} from the seed {self._seed}")
        if failure := trial.outcome.error:
            self._wasted_steps += int(min(trial.outcome.steps, self._reference.steps))
            self._failing.setdefault(failure.op if isinstance(failure, RunError) else None, trial)
        return trial
