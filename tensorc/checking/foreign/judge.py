"""A module as the judge of what another compiler makes of it. Its functions run once, for any number of versions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from tensorc.checking.outcomes import Outcome, found_at, summary
from tensorc.checking.reference import CannotRun, Reference, Trial, as_run
from tensorc.checking.snapshots import Snapshot, units_in
from tensorc.checking.trials import reason_for_no_valid
from tensorc.checking.vscales import vscales_for
from tensorc.convention.calls import CallError
from tensorc.convention.dtypes import Array
from tensorc.convention.entry_points import entry_points
from tensorc.convention.outputs import differing_elements
from tensorc.convention.signature import BUFFER_VIEW, Signature
from tensorc.dialects.func import FunctionLike
from tensorc.foreign.findings import Evidence, WrongOutput
from tensorc.foreign.messages import signature_of
from tensorc.interpreter.sanitizer import OutOfStepsError
from tensorc.ir.diagnostics import Error, Location
from tensorc.ir.operation import Op
from tensorc.ir.symbols import symbol_name
from tensorc.ir.types import DYNAMIC, Type
from tensorc.syntax.printer import print_ir

Draw = Callable[[Reference], list[Trial]]


class Unchecked(NamedTuple):
    function: str
    location: Location
    reason: str


class Difference(NamedTuple):
    location: Location
    message: str
    signature: str
    evidence: Evidence


@dataclass
class Judgement:
    """Of the functions that have changed."""

    checked: int = 0
    unchecked: list[Unchecked] = field(default_factory=list)
    difference: Difference | None = None


class Judge:
    def __init__(self, module: Op, draw: Draw, steps: float) -> None:
        self._snapshot, self._draw, self._steps = Snapshot(module), draw, steps
        self._texts = _unit_texts(module)
        self._drawn: dict[tuple[str, int | None], tuple[Reference, list[Trial]] | CannotRun] = {}

    def judgement(self, after: Op) -> Judgement:
        changed = {name for name, _ in self._texts ^ _unit_texts(after)}
        functions = {unit.sym_name: unit for unit in units_in(after) if isinstance(unit, FunctionLike)}
        functions |= entry_points(after)
        judgement = Judgement()
        for before in self._snapshot.affected_functions(changed):
            if before.sym_name not in functions and not before.is_public:
                continue
            try:
                if difference := self._difference(before, functions.get(before.sym_name)):
                    return replace(judgement, difference=difference)
                judgement.checked += 1
            except Error as reason:
                judgement.unchecked.append(Unchecked(before.sym_name, before.location, summary(reason)))
        return judgement

    def _trials(self, function: FunctionLike, vscale: int | None) -> tuple[Reference, list[Trial]]:
        if (key := (function.sym_name, vscale)) not in self._drawn:
            try:
                reference = Reference(as_run(function, vscale), self._steps, foreign=True)
                trials = self._draw(reference)
                # Another compiler may drop an assertion or move it, so only calls that succeed count.
                if not (valid := [trial for trial in trials if trial.is_valid]):
                    raise CannotRun(reason_for_no_valid(trials))
                self._drawn[key] = reference, valid
            except CannotRun as reason:
                self._drawn[key] = reason
        if isinstance(drawn := self._drawn[key], CannotRun):
            raise CannotRun(str(drawn))
        return drawn

    def _difference(self, before: FunctionLike, after: FunctionLike | None) -> Difference | None:
        if after is None or after.is_declaration:
            raise CannotRun("it is no longer a function that tensorc can call")
        vscales, reasons = vscales_for(before, after) or (None,), []
        for vscale in vscales:
            try:
                if difference := self._difference_at(vscale, before, after):
                    return difference
            except CannotRun as reason:
                # A program may be written for only some.
                reasons.append(reason)
        if len(reasons) == len(vscales):
            raise reasons[0]
        return None

    def _difference_at(self, vscale: int | None, before: FunctionLike, after: FunctionLike) -> Difference | None:
        (old, trials), new = self._trials(before, vscale), Reference(as_run(after, vscale), self._steps, foreign=True)
        if not is_called_alike(old.signature, new.signature):
            raise CannotRun("it now takes or gives other types")
        for trial in trials:
            outcome = without_bufferized(new.rerun(trial).outcome, old.signature, new.signature)
            if isinstance(outcome.error, (OutOfStepsError, CallError)):
                raise CannotRun(summary(outcome.error))
            if message := old.difference(trial, outcome, "was {}"):
                evidence = evidence_of(old, trial, outcome)
                # New poison may leave the values as they were, and then no runner shows it.
                values = "wrong values" if evidence.output else "right values"
                signature = signature_of(summary(outcome.error)) if outcome.error else values
                where = f"@{before.sym_name}" + (f" at a vscale of {vscale}" if vscale else "")
                return Difference(before.location, f"{where}: {message}", signature, evidence)
        if race := old.new_race(trials[0], new):
            evidence = evidence_of(old, trials[0], trials[0].outcome)
            return Difference(before.location, f"@{before.sym_name}: {race.message}", "a race among threads", evidence)
        return None


def _unit_texts(module: Op) -> set[tuple[str, str]]:
    return {(symbol_name(unit) or "", print_ir(unit)) for unit in units_in(module)}


def is_called_alike(old: Signature, new: Signature) -> bool:
    """A tensor may have become a memref, and a size may have become static or dynamic."""

    def ports(signature: Signature) -> list[Type]:
        return [*(argument.type for argument in signature.arguments), *signature.results]

    def is_alike(one: Type, other: Type) -> bool:
        sizes = zip(one.shape, other.shape, strict=False)
        is_same_kind = (one.element, one.rank) == (other.element, other.rank)
        return BUFFER_VIEW in (one, other) or (is_same_kind and all(a == b or DYNAMIC in (a, b) for a, b in sizes))

    is_counted_alike = (len(old.arguments), len(old.results)) == (len(new.arguments), len(new.results))
    return is_counted_alike and all(map(is_alike, ports(old), ports(new)))


def without_bufferized(outcome: Outcome, old: Signature, new: Signature) -> Outcome:
    """A tensor argument that has become a memref may be overwritten."""
    pairs = enumerate(zip(old.arguments, new.arguments, strict=True))
    free = {("argument", index) for index, (before, after) in pairs if after.is_written and not before.is_written}
    return replace(outcome, outputs={place: it for place, it in outcome.outputs.items() if place[1:] not in free})


def evidence_of(reference: Reference, trial: Trial, outcome: Outcome) -> Evidence:
    types: list[Type | None] = [argument.type for argument in reference.signature.arguments]
    types += [None] * (len(trial.inputs.arrays) - len(types))
    inputs = list(zip(map(np.asarray, trial.inputs.arrays), types, strict=True))
    output = None if outcome.error else next(_wrong_outputs(reference, trial, outcome), None)
    return Evidence(reference.function.sym_name, inputs, list(map(int, trial.inputs.constants)), output)


def _wrong_outputs(reference: Reference, trial: Trial, outcome: Outcome) -> Iterator[WrongOutput]:
    allowances = reference.allowances(trial)
    for place, output in trial.outcome.outputs.items():
        if place not in outcome.outputs and place[:2] != (0, "binding"):
            continue
        expected, found = np.asarray(output.array), np.asarray(found_at(outcome, place, trial.inputs).array)
        where = (place[1], place[2]) if place[0] == 0 and place[1] != "binding" else ("other", 0)
        if (expected.shape, expected.itemsize) != (found.shape, found.itemsize):
            yield WrongOutput(output.label, expected, found, output.type, where, None)
        elif (wrong := _beyond(allowances[place], found.view(expected.dtype), expected)).any():
            first = tuple(map(int, np.unravel_index(np.argmax(wrong), wrong.shape)))
            yield WrongOutput(output.label, expected, found, output.type, where, first)


def _beyond(allowance: Array, found: Array, expected: Array) -> Array:
    with np.errstate(all="ignore"):
        is_near = (allowance > 0) & (np.abs(found.astype(complex) - expected.astype(complex)) <= allowance)
    return np.asarray(differing_elements(found, expected) & ~is_near & ~np.isinf(allowance))
