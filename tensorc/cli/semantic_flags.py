"""What `--verify-semantics` says and writes: its reproducers, its skips and its summary."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.checking.narrowing import blame_rewrite
from tensorc.checking.semantics import SemanticsChanged, Skip, VerifySemantics
from tensorc.cli.common import UsageError, check_seed, save_evidence
from tensorc.cli.replay import replay_flags
from tensorc.foreign.findings import FindingError
from tensorc.ir.diagnostics import Diagnostic, Location
from tensorc.ir.operation import Op
from tensorc.passes.common.external import External
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.reproducers import SAVED_AT

EXCUSE = re.compile(r"^\s*// not-runnable: \S")
"""The comment above a function that says why it can't be checked."""


class ReportingVerifier(VerifySemantics):
    def __init__(self, options: argparse.Namespace, emit: Callable[[Diagnostic], None]) -> None:
        seed, steps = options.verify_semantics_seed, options.verify_semantics_steps
        check_seed("--verify-semantics-seed", seed)
        if steps is not None and steps < 1:
            raise UsageError(f"--verify-semantics-steps is {steps}, but must be at least 1")
        super().__init__(seed or 0, steps or DEFAULT_STEPS)
        self._options, self._emit = options, emit
        self._is_strict = options.verify_semantics == "strict"
        self._has_failed = self._has_run = False

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        earlier, self._has_run = len(self.skipped), True
        try:
            with super().around(step, op):
                yield
        except FindingError:
            self._has_failed = True
            raise
        except SemanticsChanged as change:
            self._has_failed = True
            if not step.is_foreign and (blame := blame_rewrite(change, op, self.seed, self.steps)):
                change.note(blame.location, blame.message)
            if not self._options.mlir_pass_pipeline_crash_reproducer:
                change.note(op.location, self._save_reproducer(change))
            raise
        finally:
            self._refuse(self.skipped[earlier:] if self._is_strict else ())

    def _refuse(self, skips: Sequence[Skip]) -> None:
        for skip in skips:
            if not skip.step.is_lossy and not _is_excused(skip.location):
                hint = Diagnostic(skip.location, "make it runnable, or put `// not-runnable: WHY` above it", "note")
                self._emit(Diagnostic(skip.location, _describe([skip]), "error", [hint]))

    def _save_reproducer(self, change: SemanticsChanged) -> str:
        return save_evidence(change.reproducer(replay_flags(self._options)), change.step.name, f"{SAVED_AT} {{}}")

    def report(self) -> Iterator[str]:
        """A warning for each function and reason, and the counts. A strict run has said all that is wrong already."""
        if self._is_strict:
            return
        groups: dict[tuple[Location, str], list[Skip]] = {}
        for skip in self.skipped:
            groups.setdefault((skip.location, skip.reason), []).append(skip)
        yield from (f"{location}: warning: {_describe(skips)}" for (location, _), skips in groups.items())
        if self._has_run and not self._has_failed:
            yield f"--verify-semantics: {self.checked} changes to functions checked, {len(self.skipped)} skipped"


def _describe(skips: list[Skip]) -> str:
    passes = ", ".join(dict.fromkeys(_name_of(skip.step) for skip in skips))
    subject = f"@{skips[0].function}" if skips[0].function else "the module"
    return f"skipped checking what {passes} did to {subject}: {skips[0].reason}"


def _name_of(step: Pass) -> str:
    return f"`{step.command}`" if isinstance(step, External) else f"'{step.name}'"


def _is_excused(location: Location) -> bool:
    above = location.source.text[: location.offset].splitlines(keepends=True) if location.source else []
    for line in reversed([line for line in above if line.endswith("\n")]):
        if EXCUSE.match(line) or not line.lstrip().startswith("//"):
            return bool(EXCUSE.match(line))
    return False
