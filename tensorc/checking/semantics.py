"""Checks that each pass keeps the meaning of each function, by running it before and after on the same inputs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.checking.snapshots import Snapshot, units_in
from tensorc.convention.entry_points import entry_points, is_exposed
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.foreign.errors import Unreadable
from tensorc.foreign.findings import FindingError, Found
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError, Location
from tensorc.ir.operation import Op
from tensorc.passes.common.external import External
from tensorc.rewrite.instrumentation import verify_after
from tensorc.rewrite.observers import Observer, observed_by
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation
from tensorc.rewrite.reproducers import lone_pipeline, replay_command, reproducer_text

if TYPE_CHECKING:
    from tensorc.checking.baselines import Baseline
    from tensorc.checking.inputs import Inputs


_OTHER_ARGUMENTS = "it now takes other arguments, and nothing calls it"


class SemanticsChanged(DiagnosticError):
    """A pass changed what a function computes. Running `pipeline` on the module `before` does that again."""

    def __init__(self, diagnostic: Diagnostic, step: Pass, function: str, before: Op, pipeline: str) -> None:
        super().__init__([diagnostic])
        self.step, self.function, self.before, self.pipeline = step, function, before, pipeline

    def reproducer(self, flags: Sequence[str]) -> str:
        """`flags` are what `tensorc-opt` needs to see the change again."""
        comments = [self.diagnostics[0].message, "To see it again:", replay_command(flags)]
        return reproducer_text(str(self.before), self.pipeline, comments=comments)


@dataclass(frozen=True)
class Skip:
    """A function that a pass changed, and that couldn't be checked."""

    function: str
    location: Location
    step: Pass
    reason: str


class VerifySemantics(Instrumentation):
    """Raises `SemanticsChanged`, or `FindingError` for an external pass.

    Between the passes that it watches, nothing else may change the module.

    A function is checked if it can be called from outside or nothing calls it; the others are checked through those.
    `inputs` stand in for the random ones of the functions that they name, and then no others are checked.
    """

    def __init__(self, seed: int = 0, steps: float = DEFAULT_STEPS, inputs: Mapping[str, Inputs] | None = None) -> None:
        self.seed, self.steps, self._inputs = seed, steps, inputs
        self.checked = 0
        """How often a function that a pass changed was found to mean the same."""
        self.skipped: list[Skip] = []
        self._snapshot: Snapshot | None = None
        self._baselines: dict[str, Baseline] = {}

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        module = op.outermost
        snapshot, self._snapshot = self._snapshot, None
        if isinstance(step, External) and isinstance(op, ModuleOp):
            yield from self._around_command(step, op)
            return
        if snapshot is None or snapshot.original is not module:
            snapshot, self._baselines = Snapshot(module), {}
        scope = op if op in snapshot.copies else module
        with observed_by(_EachStep(self, step, op, snapshot)):
            yield
        if changed := snapshot.changed_names(scope):
            # The interpreter relies on valid IR.
            verify_after(step, op)
            functions = {unit.sym_name: unit for unit in units_in(module) if isinstance(unit, FunctionLike)}
            functions |= entry_points(module)
            for before in snapshot.affected_functions(changed):
                if diagnostic := self._check(step, before, functions.get(before.sym_name)):
                    raise SemanticsChanged(diagnostic, step, before.sym_name, snapshot.module, lone_pipeline(step, op))
            snapshot = snapshot.catch_up(scope)
        self._snapshot = snapshot

    def _around_command(self, step: External, module: ModuleOp) -> Iterator[None]:
        """Raises `FindingError`, which names one pass of the command."""
        before = module.clone()
        try:
            yield
        except Unreadable as unreadable:
            self._check_command(step, before, unreadable)
            raise
        self._check_command(step, before, module)

    def _check_command(self, step: External, before: ModuleOp, after: ModuleOp | Unreadable) -> None:
        from tensorc.checking.foreign.examiner import Examiner
        from tensorc.checking.trials import draw_trials

        try:
            judgement = Examiner(partial(draw_trials, seed=self.seed), self.steps).compare(step.parsed, before, after)
        except Found as found:
            evidence = found.finding.evidence
            function = entry_points(before).get(evidence.function) if evidence else None
            raise FindingError(found.finding, (function or before).location) from None
        self.checked += judgement.checked
        self.skipped += [Skip(name, location, step, reason) for name, location, reason in judgement.unchecked]

    def _check(self, step: Pass, before: FunctionLike, after: FunctionLike | None) -> Diagnostic | None:
        name = before.sym_name
        if self._inputs is not None and name not in self._inputs:
            return None
        if not is_exposed(before) and (after is None or len(after.body.arguments) != len(before.body.arguments)):
            self._baselines.pop(name, None)
            if after is not None:
                self.skipped.append(Skip(name, before.location, step, _OTHER_ARGUMENTS))
            return None
        heading = f"the pass '{step.name}' changed the meaning of @{name}"
        if after is None or after.is_declaration or after.is_public < before.is_public:
            return Diagnostic(before.location, f"{heading}: it can no longer be called")
        if step.is_lossy:
            self._baselines.pop(name, None)
            self.skipped.append(Skip(name, before.location, step, "the pass is meant to change the results"))
            return None
        from tensorc.checking.baselines import Baseline
        from tensorc.checking.reference import CannotRun

        if name not in self._baselines:
            self._baselines[name] = Baseline(self.seed, self.steps, self._inputs[name] if self._inputs else None)
        try:
            baseline, reassociates = self._baselines[name], step.may_reassociate(before)
            found = baseline.advance(
                before, after, reassociates=reassociates, foreign=step.is_foreign, new_formulas=step.changes_formulas
            )
            if found:
                return Diagnostic(before.location, f"{heading}: {found.message}", notes=found.notes)
            self.checked += 1
        except CannotRun as reason:
            self.skipped.append(Skip(name, before.location, step, str(reason)))
        return None


class _EachStep(Observer):
    """Checks each step of a transform script that a pass applies, as if it were a pass."""

    def __init__(self, outer: VerifySemantics, step: Pass, op: Op, start: Snapshot) -> None:
        self._outer, self._pass, self._op, self._start = outer, step, op, start
        self._checker: VerifySemantics | None = None

    @contextmanager
    def around_step(self, step: Op) -> Iterator[None]:
        checker = self._checker = self._checker or VerifySemantics(
            self._outer.seed, self._outer.steps, self._outer._inputs
        )
        try:
            with checker.around(self._pass, self._op.outermost):
                yield
        except SemanticsChanged as changed:
            (found,) = changed.diagnostics
            message = found.message.replace(f"the pass '{self._pass.name}'", f"the step '{step.name}'", 1)
            diagnostic, pipeline = (
                Diagnostic(step.location, message, notes=found.notes),
                lone_pipeline(self._pass, self._op),
            )
            raise SemanticsChanged(diagnostic, self._pass, changed.function, self._start.module, pipeline) from None
