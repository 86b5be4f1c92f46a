"""Turns a seed into a program and a way to compile it, and checks the result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import tensorc
from tensorc.convention.dtypes import Array
from tensorc.convention.entry_points import entry_points
from tensorc.debug.comparison import Tolerance, difference
from tensorc.debug.differential import WRONG_RESULT, Settings, compare_with_interpreter, host_runs
from tensorc.debug.examples import example_inputs
from tensorc.debug.generator.dice import Dice
from tensorc.debug.generator.programs import GeneratedProgram, generate
from tensorc.debug.inputs import Inputs
from tensorc.debug.symptoms import Phase, Symptom, exception_symptom
from tensorc.dialects.builtin import ModuleOp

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
_INTERPRETED_STAGES = ("tile", "vector", "buffer", "lower", "lower")


@dataclass(frozen=True)
class WrongResult(Symptom):
    """Holds what a regression test needs."""

    inputs: Inputs
    expected: Sequence[Array]


@dataclass(frozen=True)
class Case:
    seed: int
    program: GeneratedProgram
    settings: Settings

    @staticmethod
    def draw(seed: int, kinds: Sequence[str] = (), targets: Sequence[str] = (), passes: str = "") -> Case:
        program, dice = generate(seed, kinds), Dice(f"settings {seed}")
        usual = _OLDER_TARGETS if dice.chance(0.3) else ["host"]
        # The interpreter is slow on large programs once they are tiled.
        others = _OTHER_TARGETS if dice.chance(0.04 if program.is_large else 0.3) else usual
        target, stage = dice.pick(targets or others), dice.pick(_INTERPRETED_STAGES)
        tiny_tiles, threads = dice.chance(0.5) and not program.is_large, dice.pick((1, 1, 2, 2, 3, 4, 7))
        return Case(seed, program, Settings(target, tiny_tiles, threads, None if host_runs(target) else stage, passes))

    def simpler(self) -> Iterator[Case]:
        """The case with one of its settings back at the default."""
        settings = self.settings
        for plainer in (
            replace(settings, target="host", stage=None),
            replace(settings, tiny_tiles=False),
            replace(settings, threads=1),
        ):
            if plainer != settings:
                yield replace(self, settings=plainer)

    def tolerance(self, expected: Array) -> Tolerance:
        # Where there is an error at all, a result may also round to the next number of its type.
        return Tolerance(self.program.tolerance, None if self.program.tolerance else 0)

    def run(self) -> Iterator[Phase | Symptom]:
        try:
            yield from self.probe(tensorc.parse(self.program.text))
        except Exception as error:
            symptom = exception_symptom(error)
            yield Symptom(
                f"invalid: {symptom.key}", f"the program doesn't run in the interpreter: {symptom.description}"
            )

    def probe(self, module: ModuleOp) -> Iterator[Phase | Symptom]:
        return compare_with_interpreter(module, self.settings, self.expectations)

    def expectations(self, module: ModuleOp) -> list[Example]:
        """An exact program also runs on NaNs and infinities, which no order of a sum can change."""
        function, reference = entry_points(module)["main"], tensorc.interpret(module)["main"]
        rounds = [False] if self.program.tolerance or self.settings.stage else [False, True]
        drawn = [example_inputs(function, self.seed, special) for special in rounds]
        return [Example(self, inputs, _outputs(reference, inputs.copy())) for inputs in drawn]


@dataclass(frozen=True)
class Example:
    case: Case
    inputs: Inputs
    expected: dict[str, Array]

    def check(self, program: Any) -> Symptom | None:
        used = self.inputs.copy()
        found = _outputs(program["main"], used)
        for label, expected in self.expected.items():
            if wrong := difference(found[label], expected, self.case.tolerance(expected)):
                return WrongResult(
                    WRONG_RESULT, f"{label} is wrong: {wrong}", self.inputs, list(self.expected.values())
                )
        for index, (before, after) in enumerate(zip(self.inputs.arrays, used.arrays, strict=True)):
            if before.tobytes() != after.tobytes() and not any(after is output for output in found.values()):
                return Symptom("changed input", f"input {index} is changed, though the function may only read it")
        return None


def _outputs(function: Any, inputs: Inputs) -> dict[str, Array]:
    signature, given = function.signature, function(*inputs.arrays, constants=inputs.constants)
    results = [given] if len(signature.results) == 1 else given or ()
    bindings = zip(signature.bindings, inputs.arrays[len(signature.arguments) :], strict=True)
    return {f"result {index}": np.asarray(result) for index, result in enumerate(results)} | {
        str(binding): array for binding, array in bindings if binding.is_written
    }
