"""The whole program with some of its dispatches exchanged. All its variants share one copy of the weights."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from tensorc.backend.linking import CompiledUnit
from tensorc.checking.dispatch_files import lone_dispatches
from tensorc.checking.inputs import Inputs, candidate_inputs
from tensorc.checking.outcomes import Outcome, run_function
from tensorc.compiling.progress import Progress
from tensorc.compiling.units import compile_units
from tensorc.convention.entry_points import entry_points
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.ir.types import TensorType, Type
from tensorc.passes.pipeline import Pipeline
from tensorc.passes.tuned.entries import Choices
from tensorc.runtime.cache import Cache
from tensorc.runtime.globals import Constants
from tensorc.runtime.program import CompiledProgram
from tensorc.tuner.dispatches import Dispatch

SAMPLE_NANOSECONDS, _MOST_CALLS = 6e6, 100


class Tuned(NamedTuple):
    choices: Choices
    unit: CompiledUnit[bytes]


Tuning = Mapping[Dispatch, Tuned]


class Sample(NamedTuple):
    """The nanoseconds of a call, and of each dispatch function in it."""

    whole: float
    parts: Mapping[str, float]


class Build:
    def __init__(self, module: ModuleOp, pipeline: Pipeline, cache: Cache | None, threads: int, progress: Progress):
        """Changes `module`."""
        self._cache = cache
        units = compile_units(module, pipeline, cache, progress, self._note_calls)
        self._weights = Constants(units.host.globals, in_place=False)
        self._units = replace(units, host=replace(units.host, globals=self._weights.globals))
        self.threads, self.has_state = threads, not all(entry.is_constant for entry in units.host.globals)
        jobs = dict.fromkeys(each.job for each in units.placements.values())
        named = {job: [name for name, each in units.placements.items() if each.job == job] for job in jobs}
        self.dispatches = [each for job in jobs if (each := Dispatch(job, named[job])).is_tunable]

    def _note_calls(self, module: ModuleOp) -> None:
        self._successions = set(pairwise(call.callee for call in module.find(DispatchOp)))
        # Random sizes and offsets might not fit each other.
        fixed = (lone for lone in lone_dispatches(module) if all(_is_static_tensor(each.type) for each in lone.inputs))
        self._lone_modules = {lone.call.callee: lone.module() for lone in fixed}

    def alone(self, dispatch: Dispatch) -> Workload | None:
        """A program of just that dispatch, with random inputs. None where it can't be given any."""
        if (module := self._lone_modules.get(dispatch.names[0])) is None:
            return None
        *_, main = entry_points(module).values()
        build = Build(module.clone(), dispatch.job.pipeline, self._cache, self.threads, Progress())
        function = build.load({})[main.sym_name]
        valid = (inputs for inputs in candidate_inputs(main) if not run_function(function, inputs).error)
        return next((Workload(build, main.sym_name, inputs) for inputs in valid), None)

    def describe(self, dispatch: Dispatch) -> str:
        """As a row of a profile does."""
        row = self._units.dispatches[dispatch.names[0]].dispatches[0]
        return f"{row.name}, {row.loops} on {', '.join(row.buffers)}, from {row.location.origin or row.location}"

    def with_followers(self, dispatch: Dispatch) -> set[str]:
        """Its tasks decide in whose cache the next dispatch finds its input."""
        return {*dispatch.names, *(after for before, after in self._successions if before in dispatch.names)}

    def load(self, tuning: Tuning) -> CompiledProgram:
        units = self._units
        exchanged = {name: units.placements[name].placed(tuning[each].unit) for each in tuning for name in each.names}
        copies = {name: unit.with_code(unit.code.copy()) for name, unit in units.dispatches.items()}
        program = replace(units, dispatches=copies | exchanged).linked()
        return CompiledProgram(program, self.threads, in_place=True)


def _is_static_tensor(type: Type) -> bool:
    return isinstance(type, TensorType) and type.is_static


class Workload(NamedTuple):
    """The call that is to be fast."""

    build: Build
    function: str
    inputs: Inputs


class Variant:
    """Each call starts from the initial state, so all calls do the same work."""

    def __init__(self, workload: Workload, tuning: Tuning) -> None:
        self.tuning, self.workload, self._program = tuning, workload, workload.build.load(tuning)
        self._function, inputs = self._program[workload.function], workload.inputs.copy()
        self._call = partial(self._function, *inputs.arrays, **inputs.keywords)

    def outcomes(self) -> list[Outcome]:
        """A second call shows what the first one left in the state."""
        self._program.reset()
        return [run_function(self._function, self.workload.inputs) for _ in range(1 + self.workload.build.has_state)]

    def sample(self) -> Sample:
        """The medians of a few milliseconds of calls."""
        calls: list[Sample] = []
        while len(calls) < _MOST_CALLS and sum(call.whole for call in calls) < SAMPLE_NANOSECONDS:
            calls.append(self._timed_call())
        parts = {name: statistics.median(call.parts.get(name, 0) for call in calls) for name in calls[0].parts}
        return Sample(statistics.median(call.whole for call in calls), parts)

    def _timed_call(self) -> Sample:
        if self.workload.build.has_state:
            self._program.reset()
        times: list[int] = []

        def run() -> None:
            times.append(time.perf_counter_ns())
            self._call()
            times.append(time.perf_counter_ns())

        parts = {row.dispatch.name: row.nanoseconds for row in self._function.profile(run)}
        return Sample(times[1] - times[0], parts)


Timer = Callable[[Variant], Sample]
