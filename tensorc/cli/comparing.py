"""`tensorc-run --compare-to`: two versions of a program on the same inputs."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from tensorc.checking.baselines import spell_inputs
from tensorc.checking.comparison import Tolerance, describe_elements, describe_layouts, wrong_elements
from tensorc.checking.inputs import Inputs
from tensorc.checking.outcomes import Outcome, Place, found_at, run_function, summary
from tensorc.checking.reference import Reference
from tensorc.checking.trials import telling_inputs
from tensorc.cli.common import tell
from tensorc.cli.models import choices_of
from tensorc.cli.programs import ProgramFile
from tensorc.convention.calls import workgroup_counts
from tensorc.convention.dtypes import Array
from tensorc.convention.entry_points import entry_points
from tensorc.convention.program import unknown_function
from tensorc.frontends.files import is_onnx
from tensorc.frontends.onnx.choices import NO_CHOICES
from tensorc.ir.diagnostics import Error
from tensorc.runtime.container import is_saved_program

_MOST_SHOWN = 5


class Comparison:
    def __init__(self, file: ProgramFile, function: Any, options: argparse.Namespace) -> None:
        self._file, self._function, self._options = file, function, options
        other = Path(options.compare_to)
        vscale = None if is_saved_program(other) else options.vscale
        choices = choices_of(options) if is_onnx(other) else NO_CHOICES
        self._other_file = ProgramFile(options.compare_to, choices, vscale=vscale)
        program, name = self._other_file.load(options), function.signature.name
        # Two versions of one function need not agree on its name.
        names = [each for each in program.functions if not each.endswith("$async")]
        if name not in program.functions and (len(names) != 1 or options.function):
            raise Error(f"in '{options.compare_to}', {unknown_function(name, program.functions)}")
        self._other = program[name if name in program.functions else names[0]]
        if self._other.signature.workgroups or not function.signature.workgroups:
            workgroup_counts(self._other.signature, options.workgroups)

    def agrees(self, inputs: Inputs, outcome: Outcome) -> bool:
        """`outcome` is that of the first version. Where `inputs` were random, other kinds are tried too."""
        inputs.workgroups = self._options.workgroups
        options, faults = self._options, self._faults(inputs, outcome, must_run=True)
        if not (faults or options.input or options.constants) and self._function.signature.input_count:
            for inputs in telling_inputs(self._file.function_for_inputs(self._function.signature), options.seed):
                inputs.workgroups = options.workgroups
                if faults := self._faults(inputs, run_function(self._function, inputs), must_run=False):
                    break
        for fault in faults:
            tell(f"tensorc-run: error: {fault}")
        if not faults:
            print(f"the outputs match {options.compare_to}")
        elif not options.input and inputs.arrays:
            tell(f"tensorc-run: note: with random inputs: {spell_inputs(inputs)}")
        return not faults

    def _faults(self, inputs: Inputs, found: Outcome, *, must_run: bool) -> list[str]:
        expected, name = run_function(self._other, inputs), self._options.compare_to
        if expected.error and must_run:
            return [f"{name} fails where {self._file.name} doesn't:\n{expected.error}"]
        if found.error and not expected.error:
            return [f"{self._file.name} fails where {name} doesn't: {summary(found.error)}"]
        if expected.error:
            return []
        if found.result_count != expected.result_count:
            return [f"the function has {found.result_count} results, but {name} gives {expected.result_count}"]
        faults = list(self._differences(inputs, found, expected, {}))
        return faults and list(self._differences(inputs, found, expected, self._undefined_elements(inputs)))

    def _differences(
        self, inputs: Inputs, found: Outcome, expected: Outcome, ignored: dict[Place, Array]
    ) -> Iterator[str]:
        tolerance = Tolerance(self._options.atol, self._options.rtol)
        for place, output in expected.outputs.items():
            left, right = np.asarray(found_at(found, place, inputs).array), np.asarray(output.array)
            heading = f"{output.label} doesn't match {self._options.compare_to}"
            if layouts := describe_layouts(left, right):
                yield f"{heading}: {layouts}"
            elif (wrong := wrong_elements(left, right, tolerance) & ~ignored.get(place, np.False_)).any():
                places = map(tuple, np.argwhere(wrong)[1:_MOST_SHOWN].tolist())
                more = [f"\n  element {list(at)} is {left[at]!s}, but {right[at]!s} is expected" for at in places]
                yield f"{heading}: {describe_elements(left, right, wrong)}{''.join(more)}"

    def _undefined_elements(self, inputs: Inputs) -> dict[Place, Array]:
        """Those of the other version, where the interpreter can tell."""
        with suppress(Error):
            reference = Reference(entry_points(self._other_file.module)[self._other.signature.name])
            return reference.undefined_elements(reference.trial(inputs))
        return {}
