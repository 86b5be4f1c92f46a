"""Turns a seed into a program and a way to compile it, and checks the result."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import tensorc
from tensorc.checking.comparison import Tolerance, difference
from tensorc.checking.differential import WRONG_RESULT, Settings, compare_with_interpreter, host_runs
from tensorc.checking.inputs import Inputs
from tensorc.checking.isolation import run_alone
from tensorc.checking.outcomes import call_function
from tensorc.checking.symptoms import Phase, Symptom, exception_symptom, symptom_of
from tensorc.convention.entry_points import entry_points
from tensorc.convention.outputs import Output, outputs_of
from tensorc.dialects.builtin import ModuleOp
from tensorc.fuzzer.examples import example_inputs
from tensorc.fuzzer.generator.dice import Dice
from tensorc.fuzzer.generator.programs import GeneratedProgram
from tensorc.interpreter.sanitized import SanitizedProgram
from tensorc.reducer.search import Reduction

# The lists don't depend on the host, so that a seed means the same everywhere.
_OLDER_TARGETS = ("x86-64", "x86-64", "x86-64-v2", "sandybridge", "x86-64-v3")
_OTHER_TARGETS = (
    "znver5",
    "znver5",
    "x86-64-v4",
    "cascadelake",
    "alderlake",
    "neoverse-n1",
    "neoverse-v2",
    "cortex-a53",
)
_LONE_PASSES = (
    "generalize-named-ops,specialize-generic-ops",
    "specialize-generic-ops",
    "convert-conv-filter-to-channels-last",
    "decompose-convolution-to-lower-dim-ops",
    "generalize-named-ops,fold-unit-extent-dims",
    "generalize-named-ops,fuse-elementwise-ops",
    "generalize-named-ops,rematerialize-parallel-ops",
    "propagate-reshapes-by-expansion",
    "fold-reshape-into-interface-tensor",
    "canonicalize,cse",
)
"""What the compiler itself never runs, or not with these options or on such input."""
_INTERPRETED_STAGES = ("tile", "vector", "buffer", "lower", "lower")

_WRONG_SPECIAL = f"{WRONG_RESULT} with NaNs and infinities"
_CANDIDATE_SECONDS = 10
"""Each candidate that hangs takes this long."""
_INVALID = "invalid program"


@dataclass(frozen=True)
class Case:
    seed: int
    program: GeneratedProgram
    settings: Settings

    @staticmethod
    def draw(
        seed: int, program: GeneratedProgram, targets: Sequence[str] = (), passes: str = "", device: str | None = None
    ) -> Case:
        dice = Dice(f"settings {seed}")
        usual = _OLDER_TARGETS if dice.chance(0.3) else ["host"]
        # The interpreter is slow on large programs once they are tiled.
        others = _OTHER_TARGETS if dice.chance(0.04 if program.is_large else 0.3) else usual
        target, stage = dice.pick(targets or others), dice.pick(_INTERPRETED_STAGES)
        tiny_tiles, threads = dice.chance(0.5) and not program.is_large, dice.pick((1, 1, 2, 2, 3, 4, 7))
        passes = passes or (",".join(dice.shuffled(_LONE_PASSES)[:3]) if dice.chance(0.2) else "")
        math = "integer" if program.has_exact_scales and dice.chance(0.7) else "auto"
        settings = Settings(
            target, tiny_tiles, threads, None if host_runs(target, device) else stage, passes, math, device
        )
        return Case(seed, program, settings)

    def simpler(self, module: ModuleOp, symptom: Symptom, seconds: float) -> Case:
        """The case with each setting back at its default, where the symptom stays."""
        case = self
        changes: list[dict[str, Any]] = [
            {"target": "host", "stage": None},
            {"tiny_tiles": False},
            {"threads": 1},
            {"quantized_math": "auto"},
            {"passes": ""},
        ]
        for defaults in changes:
            plainer = replace(case, settings=replace(case.settings, **defaults))
            if plainer != case and (found := symptom_of(run_alone(partial(plainer.probe, module), seconds))):
                case = plainer if found.key == symptom.key else case
        return case

    def tolerance(self) -> Tolerance:
        # Where there is an error at all, a result may also round to the next number of its type.
        return Tolerance(self.program.tolerance, None if self.program.tolerance else 0)

    def run(self) -> Iterator[Phase | Symptom]:
        try:
            yield from compare_with_interpreter(tensorc.parse(self.program.text), self.settings, self.examples)
        except Exception as error:
            symptom = exception_symptom(error)
            yield Symptom(_INVALID, f"the program doesn't run in the interpreter: {symptom.description}")

    def probe(self, module: ModuleOp) -> Iterator[Phase | Symptom]:
        """For a smaller version of the program, which must not come to depend on undefined elements."""
        return compare_with_interpreter(module, self.settings, partial(self.examples, sanitize=True))

    def examples(self, module: ModuleOp, sanitize: bool = False) -> list[Example]:
        """An exact program also runs on NaNs and infinities, which no order of a sum can change."""
        program = SanitizedProgram(module.clone(), allows_poison=True) if sanitize else tensorc.interpret(module)
        function, reference = entry_points(module)["main"], program["main"]
        is_plain = self.program.tolerance or self.settings.stage or self.settings.quantized_math == "integer"
        keys = [WRONG_RESULT] if is_plain else [WRONG_RESULT, _WRONG_SPECIAL]
        drawn = {key: example_inputs(function, self.seed, special=key == _WRONG_SPECIAL) for key in keys}
        return [
            Example(key, inputs, call_function(reference, inputs), self.tolerance()) for key, inputs in drawn.items()
        ]


@dataclass(frozen=True)
class Example:
    key: str
    """That of the symptom, if an output is wrong."""
    inputs: Inputs
    expected: list[Output]
    tolerance: Tolerance

    def check(self, program: Any) -> Symptom | None:
        function = program["main"]
        inputs = self.inputs.fitted_to(function.signature)
        arrays = inputs.copy().arrays
        outputs = outputs_of(function.signature, arrays, function(*arrays, **inputs.keywords))
        for found, expected in zip(outputs, self.expected, strict=True):
            if wrong := difference(found.array, expected.array, self.tolerance):
                return Symptom(self.key, f"{self.key}: in {expected.label}, {wrong}")
        for index, (before, after) in enumerate(zip(inputs.arrays, arrays, strict=True)):
            if before.tobytes() != after.tobytes() and not any(after is output.array for output in outputs):
                return Symptom("changed input", f"input {index} is changed, though the function may only read it")
        return None


def reduce_case(case: Case, symptom: Symptom, jobs: int, seconds: float, budget: float) -> tuple[Case, Symptom]:
    """A smaller case that fails in the same way, as far as `budget` seconds allow."""
    if symptom.key == _INVALID:
        return case, symptom
    module, deadline = tensorc.parse(case.program.text), time.monotonic() + budget

    def watch(*_: object) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    seconds = min(seconds, _CANDIDATE_SECONDS)
    case = case.simpler(module, symptom, seconds)
    reduction = Reduction(module, case.probe, symptom)
    with contextlib.suppress(TimeoutError):
        reduction.run(jobs, seconds, watch)
    return replace(case, program=replace(case.program, text=reduction.best.text)), reduction.symptom
