"""A function as the judge of other versions of itself.

Another version must give the same bits, except in the elements that this one leaves open. Those are found by running
it again: an element that changes with the contents of undefined memory may be anything, and one that moves when every
op uses its freedom to round may be off by twice as much as it moves. The runs are made only once something differs.

A version by another compiler may also give anything where this one gives poison, and do anything on inputs on which
this one's behavior is undefined. Elsewhere it must have neither.
"""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.checking.comparison import describe_elements, describe_layouts
from tensorc.checking.externals import Recorder
from tensorc.checking.inputs import Inputs
from tensorc.checking.outcomes import Outcome, Place, found_at, run_function, summary
from tensorc.checking.poison import with_poison
from tensorc.convention.calls import CallError
from tensorc.convention.dtypes import Array
from tensorc.convention.entry_points import has_unranked_port
from tensorc.convention.functions import signature_of
from tensorc.convention.outputs import Output, differing_elements
from tensorc.convention.signature import Signature
from tensorc.dialects import cf, memref, tensor, vector
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.dialects.iree.check import CheckOp
from tensorc.interpreter.poison.detector import Detector
from tensorc.interpreter.poison.tracker import UndefinedBehavior, tracked_by
from tensorc.interpreter.program import InterpretedFunction, InterpretedProgram
from tensorc.interpreter.registry import Role, RunError, role_of
from tensorc.interpreter.rounding import Rounding
from tensorc.interpreter.runnable import runnable
from tensorc.interpreter.sanitized import find_cause, origin_note
from tensorc.interpreter.sanitizer import PLAIN, UNUSUAL, Choices, GlobalRace, OutOfStepsError
from tensorc.interpreter.watch import ThreadRaces, watched_by
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError, Error
from tensorc.ir.types import TensorType

if TYPE_CHECKING:
    from tensorc.passes.pipeline import Pipeline

_ROUNDING_VARIANTS = 32
_SLACK = 2.0
"""Random signs seldom add up to the worst case, and the interpreter's own result is rounded too."""
_QUICK_STEPS = 2000
_ACCESSES = (tensor.ExtractOp, tensor.InsertOp, memref.LoadOp, memref.StoreOp, vector.LoadOp, vector.StoreOp)
"""What a gather or a scatter is lowered to."""
_FLUSHING_MODE = re.compile(r'denormal_fp_math<"(preserve-sign|positive-zero)"')


class CannotRun(Error):
    """Nothing can be said about a function. The message is the reason."""


@dataclass(frozen=True)
class Trial:
    """Inputs, and what a reference makes of them."""

    inputs: Inputs
    outcome: Outcome
    choices: Choices = PLAIN
    calls: int = 1
    description: str = "the given inputs"
    poison_share: float = 0.0
    """Of the elements that the function gives or writes."""

    @property
    def is_valid(self) -> bool:
        return self.outcome.error is None and self.poison_share < 1

    @property
    def must_fail(self) -> bool:
        """An assertion is part of the meaning. Other errors become that when `insert-runtime-checks` asserts them."""
        error = self.outcome.error
        if isinstance(error, UndefinedBehavior):
            return False
        return isinstance(error, RunError) and isinstance(error.op, (cf.AssertOp, CheckOp))


def as_run(function: FunctionLike, vscale: int | None = None) -> FunctionLike:
    try:
        return runnable(function, vscale)
    except Error as error:
        raise CannotRun(summary(error)) from None


class Reference:
    """The function's module must not change while this is in use.

    With `foreign`, the other versions come from another compiler, which MLIR's rules bind, and not tensorc's.
    """

    def __init__(
        self,
        function: FunctionLike,
        steps: float = DEFAULT_STEPS,
        *,
        reassociates: bool = False,
        foreign: bool = False,
        pipeline: Pipeline | None = None,
    ) -> None:
        """`pipeline` is given where the other versions come from all of its stages."""
        self._pipeline = pipeline
        self.function, self.steps, self._reassociates, self.foreign = as_run(function), steps, reassociates, foreign
        self.rounding_variants = _ROUNDING_VARIANTS
        self.thread_races = ThreadRaces.IGNORE
        """With RECORD, the outcome of a trial tells of a race among the threads of a GPU."""
        self._programs: dict[bool, tuple[InterpretedProgram, InterpretedFunction]] = {}

    @cached_property
    def signature(self) -> Signature:
        if has_unranked_port(self.function):
            raise CannotRun("it has an unranked argument or result")
        return signature_of(self.function)

    def trial(self, inputs: Inputs, choices: Choices = PLAIN, calls: int = 1) -> Trial:
        return self._completed(Trial(inputs, Outcome(), choices, calls), math.inf)

    def rerun(self, trial: Trial) -> Trial:
        """The same trial, with this function's outcome."""
        return self._completed(trial, _QUICK_STEPS)

    def new_race(self, trial: Trial, other: Reference) -> Diagnostic | None:
        """A race that another version has and this one's barriers prevent. In lockstep it would change no value."""
        if not any(role_of(op) is Role.BARRIER for op in self.function.walk()):
            return None
        if (race := other._thread_race(trial)) is None or self.had_no_fence(race, other) or self._thread_race(trial):
            return None
        (fault,) = race.diagnostics
        return Diagnostic(fault.location, f"its threads are no longer in step: {fault.message}")

    def had_no_fence(self, race: DiagnosticError, other: Reference) -> bool:
        """Whether the race in `other` comes of dropping barriers that didn't fence its memory, as a pass may."""
        mine, others = ([op for op in each.function.walk() if isinstance(op, BarrierOp)] for each in (self, other))
        is_fenced = any(op.fenced is None or "global" in op.fenced for op in mine)
        return isinstance(race, GlobalRace) and len(others) < len(mine) and not is_fenced

    def _thread_race(self, trial: Trial) -> DiagnosticError | None:
        """The first race among the threads of a GPU, or barrier that only some reach."""
        return self._run(trial, Recorder(trial.choices, 4 * self.steps, None, ThreadRaces.RECORD)).thread_race

    def _completed(self, trial: Trial, most_steps: float) -> Trial:
        """Most vector code spells out poison, which the undefined contents that it gives bring to light as well. So a
        run of more than `most_steps` is made twice more, to follow its poison, only if some of that is computed."""
        detector = Detector()
        outcome = self._run(trial, Recorder(trial.choices, self.steps, None, self.thread_races), detector)
        if detector.has_computed_poison or (detector.origins and outcome.steps <= most_steps):
            outcome = with_poison(outcome, partial(self._run_apart, trial), list(detector.origins))
        return replace(trial, outcome=outcome, poison_share=self._poison_share(outcome))

    def _poison_share(self, outcome: Outcome) -> float:
        if not outcome.poison:
            return 0.0
        read_only: list[tuple[str, object]]
        read_only = [("argument", at) for at, port in enumerate(self.signature.arguments) if not port.is_written]
        read_only += [("binding", port.slot) for port in self.signature.bindings if not port.is_written]
        count = sum(np.size(each.array) for place, each in outcome.outputs.items() if place[1:] not in read_only)
        return sum(map(np.count_nonzero, outcome.poison.values())) / max(count, 1)

    def _run(self, trial: Trial, sanitizer: Recorder, detector: Detector | None = None) -> Outcome:
        if (rounds := sanitizer.rounding is not None) not in self._programs:
            program = InterpretedProgram(self.function.outermost)
            self._programs[rounds] = program, InterpretedFunction(self.function, program)
        program, function = self._programs[rounds]
        program.reset()
        with tracked_by((detector or Detector()) if self.foreign else None):
            return self._call(function, trial, sanitizer)

    def _run_apart(self, trial: Trial) -> Outcome:
        function = InterpretedFunction(self.function, InterpretedProgram(self.function.outermost))
        return self._call(function, trial, Recorder(trial.choices, 2 * self.steps))

    def _call(self, function: InterpretedFunction, trial: Trial, sanitizer: Recorder) -> Outcome:
        sanitizer.is_foreign = self.foreign
        with watched_by(sanitizer):
            outcome = run_function(function, trial.inputs, trial.calls)
        if outcome.error and not isinstance(outcome.error, (RunError, OutOfStepsError, CallError)):
            raise CannotRun(summary(outcome.error))
        sanitizer.finish()
        marks = (self.function.argument_attributes(index) for index in range(len(self.function.parameters)))
        outcome.donated = frozenset(at for at, mark in enumerate(marks) if mark.get("bufferization.writable") is True)
        return replace(
            outcome,
            outputs=outcome.outputs | sanitizer.arguments,
            steps=sanitizer.steps,
            externals=sanitizer.uses,
            thread_race=sanitizer.thread_race,
            doubtful_deed=sanitizer.doubtful_deed,
        )

    @cached_property
    def _flushes(self) -> bool:
        """Whether the function's target takes subnormals as zero."""
        holders = (self.function, *self.function.ancestors())
        values = (value for op in holders for value in (*op.attributes.values(), *op.properties.values()))
        return any(_FLUSHING_MODE.search(str(value)) for value in values)

    def _variants(self, trial: Trial) -> Iterator[tuple[Outcome, bool]]:
        """Other outcomes that the function may have, and for each whether only rounding makes it differ."""
        for variant in range(self.rounding_variants):
            rounding = Rounding(variant, self._reassociates, self.foreign, self.foreign and self._flushes)
            sanitizer = Recorder(trial.choices, 4 * self.steps, rounding)
            with np.errstate(all="ignore"):
                outcome = self._run(trial, sanitizer)
            yield outcome, True
            if variant == 0 and (sanitizer.choosers or sanitizer.has_parallel_memory):
                others = (choices for choices in (PLAIN, *UNUSUAL) if choices != trial.choices)
                yield from ((self._run(trial, Recorder(choices, 2 * self.steps)), False) for choices in others)
            if not rounding.has_moved:
                return

    def difference(self, trial: Trial, found: Outcome, expected_as: str = "{} is expected") -> str | None:
        """Says how another version's outcome differs from this one's, beyond what this one leaves open."""
        difference = self._difference(trial, found, expected_as)
        if difference and self.foreign:
            outcome = with_poison(trial.outcome, partial(self._run_apart, trial), (), lenient=True)
            if outcome.poison or outcome.error is not trial.outcome.error:
                difference = self._difference(replace(trial, outcome=outcome), found, expected_as)
        return difference.describe(expected_as, found) if isinstance(difference, _Dispute) else difference

    def is_defined(self, trial: Trial) -> bool:
        return not any(each.any() for each in self.undefined_elements(trial).values())

    def rounding_explains(self, trial: Trial, other: Outcome) -> bool:
        """Whether this version's rounding alone accounts for its distance from another's outcome."""
        own = trial.outcome
        if own.error or other.error or (own.externals, own.outputs.keys()) != (other.externals, other.outputs.keys()):
            return False
        disputes = [_Dispute(place, output, other.outputs[place]) for place, output in trial.outcome.outputs.items()]
        variants = (outcome for outcome, by_rounding in self._variants(trial) if by_rounding)
        while (disputes := [each for each in disputes if each.is_open]) and (variant := next(variants, None)):
            for dispute in disputes:
                dispute.widen(variant, by_rounding=True)
        return not disputes

    def _is_given_away(self, place: Place, found: Outcome) -> bool:
        """Nobody sees what becomes of a tensor's memory."""
        _, kind, index = place
        is_donated = kind == "argument" and index in found.donated
        return is_donated and isinstance(self.signature.arguments[index].type, TensorType)

    def _difference(self, trial: Trial, found: Outcome, expected_as: str) -> str | _Dispute | None:
        if trial.outcome.error:
            if trial.must_fail and not found.error and all(outcome.error for outcome, _ in self._variants(trial)):
                return f"it doesn't fail where it must: {summary(trial.outcome.error)}"
            return None
        if found.error:
            is_in_access = isinstance(found.error, RunError) and isinstance(found.error.op, _ACCESSES)
            if is_in_access and (deed := trial.outcome.doubtful_deed):
                raise CannotRun(f"{deed}, which may be why it now fails: {summary(found.error)}")
            may_fail = any(isinstance(outcome.error, RunError) for outcome, _ in self._variants(trial))
            fault = "its behavior is no longer defined" if isinstance(found.error, UndefinedBehavior) else "it fails"
            return None if may_fail else f"{fault}: {summary(found.error)}"
        if found.result_count != (count := trial.outcome.result_count):
            return f"the number of results is {found.result_count}, but {expected_as.format(count)}"
        pairs = enumerate(itertools.zip_longest(found.externals, trial.outcome.externals, fillvalue="none"), 1)
        for number, (call, expected) in pairs:
            if call != expected and all(each.externals == trial.outcome.externals for each, _ in self._variants(trial)):
                return f"call {number} out of the module is {call}, but {expected_as.format(expected)}"
            if call != expected:
                break
        disputes = [
            _Dispute(place, output, found_at(found, place, trial.inputs), *self._poison_at(place, trial.outcome, found))
            for place, output in trial.outcome.outputs.items()
            if (place in found.outputs or place[:2] == (0, "binding")) and not self._is_given_away(place, found)
        ]
        variants = self._variants(trial)
        while (disputes := [each for each in disputes if each.is_open]) and (variant := next(variants, None)):
            for dispute in disputes:
                dispute.widen(*variant)
        if disputes and not self.foreign:
            self._excuse_unseen_keys(trial, disputes)
        return next((each for each in disputes if each.is_open), None)

    @cached_property
    def _readings_of_attention(self) -> list[Reference]:
        # Most checks never get here, and needn't wait for the transforms to load.
        from tensorc.checking.unseen_keys import with_and_without_unseen_keys

        copies = with_and_without_unseen_keys(self.function, self._pipeline)
        return [Reference(copy, 4 * self.steps, reassociates=self._reassociates) for copy in copies]

    def _excuse_unseen_keys(self, trial: Trial, disputes: list[_Dispute]) -> None:
        """An element that keys which no query sees have spoilt may also be what it is without them."""
        trials = [reading.rerun(trial) for reading in self._readings_of_attention]
        if trials and all(each.is_valid for each in trials):
            allowances = self._readings_of_attention[1].allowances(trials[1])
            for dispute in disputes:
                written, cleared = (each.outcome.outputs[dispute.place] for each in trials)
                dispute.also_accept(cleared, allowances[dispute.place], unless=written)

    def _poison_at(self, place: Place, *outcomes: Outcome) -> list[Array | None]:
        return [outcome.poison.get(place) if self.foreign else None for outcome in outcomes]

    def allowances(self, trial: Trial) -> dict[Place, Array]:
        """How far each element of each output may be off. Infinity stands for an element that may be anything."""
        disputes = [
            _Dispute(place, output, output, *self._poison_at(place, trial.outcome))
            for place, output in trial.outcome.outputs.items()
        ]
        for variant in self._variants(trial):
            for dispute in disputes:
                dispute.widen(*variant)
        return {dispute.place: dispute.allowance for dispute in disputes}

    def undefined_elements(self, trial: Trial) -> dict[Place, Array]:
        disputes = [_Dispute(place, output, output) for place, output in trial.outcome.outputs.items()]
        for choices in UNUSUAL if trial.is_valid else ():
            variant = self._run(trial, Recorder(choices, self.steps))
            for dispute in disputes:
                dispute.widen(variant, by_rounding=False)
        return {dispute.place: np.isinf(dispute.allowance) for dispute in disputes}

    def unreliability(self, trial: Trial) -> list[Diagnostic]:
        """Notes on what the outcome depends on that it shouldn't, if it does."""
        plain = Recorder(PLAIN, self.steps)
        expected = self._run(trial, plain)

        def changes(choices: Choices) -> bool:
            return not has_same_outputs(self._run(trial, Recorder(choices, self.steps)), expected)

        if has_same_outputs(trial.outcome, expected):
            return []
        cause, origin = find_cause(trial.choices, list(plain.choosers), changes)
        note = Diagnostic(self.function.location, f"the outcome now depends on {cause}", "note")
        return [note, origin_note(origin)] if origin else [note]


def has_same_outputs(left: Outcome, right: Outcome) -> bool:
    return left.outputs.keys() == right.outputs.keys() and not any(
        _Dispute(place, output, right.outputs[place]).is_open for place, output in left.outputs.items()
    )


class _Dispute:
    """The elements of one output that differ, for as long as no variant explains them."""

    def __init__(
        self,
        place: Place,
        expected: Output,
        found: Output,
        poison: Array | None = None,
        new_poison: Array | None = None,
    ) -> None:
        """`poison` is in `expected`, and `new_poison` in `found`."""
        self.place, self._label = place, expected.label + " of the second call" * place[0]
        self._expected, self._found = np.asarray(expected.array), np.asarray(found.array)
        self._layouts_differ = describe_layouts(self._found, self._expected) is not None
        self._wrong = np.array(self._layouts_differ) if self._layouts_differ else self._differs(self._found)
        self.allowance: Array = np.zeros(()) if poison is None else np.where(poison, np.inf, 0.0)
        self._new_poison: Array = np.zeros((), bool) if new_poison is None or self._layouts_differ else new_poison
        if (poison is not None or new_poison is not None) and not self._layouts_differ:
            self._wrong = (self._wrong | self._new_poison) & np.isfinite(self.allowance)

    def _differs(self, other: Array) -> Array:
        return np.zeros((), bool) if other is self._expected else differing_elements(other, self._expected)

    @property
    def is_open(self) -> bool:
        return bool(self._wrong.any())

    def _distance(self, other: Array) -> Array:
        """Infinite between values that differ and aren't both finite floats."""
        differs, wide = self._differs(other), np.complex128 if other.dtype.kind == "c" else np.float64
        with np.errstate(all="ignore"):
            distance = np.abs(other.astype(wide) - self._expected.astype(wide))
        # Zeros of two signs are as close as two numbers can be.
        distance = np.where(np.isfinite(distance) & (other.dtype.kind not in "biu"), distance + math.ulp(0), np.inf)
        return np.where(differs, distance, 0.0)

    def widen(self, variant: Outcome, by_rounding: bool) -> None:
        if self.place not in variant.outputs:
            return
        array = np.asarray(variant.outputs[self.place].array)
        if array.shape != self._expected.shape:
            self._wrong, self.allowance = np.zeros((), bool), np.array(np.inf)
        elif not self._layouts_differ:
            distance = self._distance(array)
            with np.errstate(over="ignore"):
                allowed = _SLACK * distance if by_rounding else np.where(distance > 0, np.inf, 0.0)
            self.allowance = np.maximum(self.allowance, allowed)
            gap = np.where(self._new_poison, np.inf, self._distance(self._found))
            self._wrong = self._wrong & (gap > self.allowance)

    def also_accept(self, other: Output, allowance: Array, unless: Output) -> None:
        """Settles the elements that are within `allowance` of `other`, except where that equals `unless`."""
        if not self._layouts_differ:
            against = _Dispute(self.place, other, unless)
            self._wrong = self._wrong & ~(against._wrong & (against._distance(self._found) <= allowance))

    def describe(self, expected_as: str, found: Outcome) -> str:
        if layouts := describe_layouts(self._found, self._expected, expected_as):
            return f"in {self._label}, {layouts}"
        if (poisoned := self._wrong & self._new_poison).any():
            return f"in {self._label}, {self._describe_poison(poisoned, expected_as, found)}"
        text = f"in {self._label}, {describe_elements(self._found, self._expected, self._wrong, expected_as)}"
        allowed = np.broadcast_to(self.allowance, self._wrong.shape)[self._wrong][0]
        return text + (f" (rounding explains up to {allowed:.2g})" if allowed else "")

    def _describe_poison(self, poisoned: Array, expected_as: str, found: Outcome) -> str:
        first = int(np.argmax(poisoned))
        element = (
            f"element {[int(at) for at in np.unravel_index(first, poisoned.shape)]}" if poisoned.ndim else "the value"
        )
        text = f"{element} is poison, but {expected_as.format(str(self._expected.flat[first]))}"
        origin = found.origin_of and found.origin_of(self.place, first)
        return f"{text}: '{origin.name}' op {origin.why}" if origin else text
