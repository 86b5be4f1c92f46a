"""Finds where compiled code and the interpreter part ways on one call of a whole model.

The model is interpreted as the dispatches that the compiler forms. Each is also compiled alone and given the same
inputs, so no difference is carried from one into the next, and each is held to just its own rounding.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from tensorc.backend.driver import compile_to_llvm, run_stages
from tensorc.backend.executable import Executable
from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.checking.dispatch_files import LoneDispatch
from tensorc.checking.inputs import Inputs
from tensorc.checking.outcomes import call_function, run_function
from tensorc.checking.reference import Reference
from tensorc.checking.semantics import SemanticsChanged, VerifySemantics
from tensorc.convention.dtypes import from_memory, memory_dtype
from tensorc.convention.entry_points import entry_points
from tensorc.convention.program import Program
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.interpreter.program import InterpretedProgram
from tensorc.interpreter.registry import RunError
from tensorc.interpreter.watch import Watch, watched_by
from tensorc.ir.diagnostics import Diagnostic, Error
from tensorc.ir.operation import Op
from tensorc.passes.pipeline import Pipeline
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import run_pipeline
from tensorc.runtime.program import loaded

_INTERPRETER_GIVES = "the interpreter gives {}"
_STEPS_FOR_A_PASS = 20 * DEFAULT_STEPS


@dataclass
class Mismatch(Exception):
    diagnostic: Diagnostic
    dispatch: ModuleOp | None = None
    """The first dispatch that differs, with its inputs."""
    change: SemanticsChanged | None = None
    """The pass at fault, where it had to be looked for."""


class MismatchFinder:
    def __init__(
        self, module: ModuleOp, name: str, pipeline: Pipeline, threads: int | None, device: str | None = None
    ) -> None:
        self._module, self._name, self._pipeline = module, name, pipeline
        self._load = partial(loaded, threads=threads, device=device)
        self.dispatch_calls = 0
        self._programs: dict[Pipeline, dict[str, Program[Any]]] = {}
        """By the text of a lone dispatch, since its calls differ in which operands are constant or the same."""

    def find(self, compiled: Any, inputs: Inputs) -> Mismatch | None:
        """`compiled` is the whole function. Where the interpreter fails on the inputs, its `RunError` is raised."""
        early = replace(self._pipeline, compile_to="dispatch")
        function = entry_points(self._module)[self._name]
        reassociates = any(step.may_reassociate(function) for step in self._pipeline.members())
        reference = Reference(function, math.inf, reassociates=reassociates, pipeline=self._pipeline)
        trial = reference.trial(inputs)
        if trial.outcome.error:
            raise trial.outcome.error
        with suppress(RunError):
            # The dispatches can only fail because of an earlier pass, which is looked for below.
            late = replace(self._pipeline, compile_from="dispatch", transform_script="", tuning="")
            if found := self._first_dispatch(inputs, early.members(), late):
                return found
        difference = reference.difference(trial, run_function(compiled, inputs), _INTERPRETER_GIVES)
        if difference is None:
            return None
        message = f"compiled, @{self._name} differs from the interpreter: {difference}"
        mismatch = Mismatch(Diagnostic(function.location, message), change=self._guilty_pass(inputs))
        if mismatch.change and mismatch.change.step in early.members():
            # That pass spoilt the dispatches for both sides. Formed without it, they meet it when compiled alone.
            with suppress(Error):
                sound = [step for step in early.members() if step != mismatch.change.step]
                mismatch = replace(
                    self._first_dispatch(inputs, sound, self._pipeline) or mismatch, change=mismatch.change
                )
        return mismatch

    def _first_dispatch(self, inputs: Inputs, forming: Sequence[Pass], rest: Pipeline) -> Mismatch | None:
        module = self._module.clone()
        run_pipeline(forming, module)
        comparing = _Comparing(rest, self._load, self._programs.setdefault(rest, {}))
        function = InterpretedProgram(module)[self._name]
        try:
            with watched_by(comparing):
                call_function(function, inputs.fitted_to(function.signature))
        except Mismatch as mismatch:
            return mismatch
        finally:
            self.dispatch_calls += comparing.calls
        return None

    def _guilty_pass(self, inputs: Inputs) -> SemanticsChanged | None:
        verifier = VerifySemantics(steps=_STEPS_FOR_A_PASS, inputs={self._name: inputs})
        try:
            run_stages(self._module.clone(), self._pipeline, [verifier])
        except SemanticsChanged as change:
            return change
        return None


class _Comparing(Watch):
    """Raises `Mismatch` at the first call of a dispatch that compiled code does differently."""

    def __init__(
        self, pipeline: Pipeline, load: Callable[[Executable], Program[Any]], programs: dict[str, Program[Any]]
    ) -> None:
        self.calls, self._pipeline, self._load, self._programs = 0, pipeline, load, programs

    def dispatching(self, op: Op, operands: Sequence[Any]) -> None:
        assert isinstance(op, DispatchOp)
        self.calls += 1
        lone, values = LoneDispatch(op), dict(zip(op.operands, operands, strict=True))
        arrays = [from_memory(np.asarray(values[x], memory_dtype(x.type)), x.type) for x in lone.inputs]
        module, inputs = lone.module(), Inputs(arrays)
        *_, main = entry_points(module).values()
        if (text := str(module)) not in self._programs:
            with watched_by(Watch()):
                self._programs[text] = self._load(compile_to_llvm(module.clone(), self._pipeline))
        reassociates = any(step.may_reassociate(main) for step in self._pipeline.members())
        reference = Reference(main, math.inf, reassociates=reassociates)
        trial, outcome = reference.trial(inputs), run_function(self._programs[text][main.sym_name], inputs)
        if trial.is_valid and (difference := reference.difference(trial, outcome, _INTERPRETER_GIVES)):
            allowances = reference.allowances(trial)
            expected = [
                (output.array, float(allowances[place].max(initial=0)))
                for place, output in trial.outcome.outputs.items()
                if place[1] == "result"
            ]
            message = f"@{op.callee}, call {self.calls} of a dispatch, is the first that differs: {difference}"
            raise Mismatch(Diagnostic(op.location, message), lone.module_with(arrays, expected))
