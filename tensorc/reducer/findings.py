"""Reduces a finding in another compiler, keeping its kind and its signature."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tensorc.checking.foreign.examiner import Examiner
from tensorc.checking.symptoms import Symptom
from tensorc.dialects.builtin import ModuleOp
from tensorc.foreign.errors import Unreadable
from tensorc.foreign.findings import Finding, Found, Kind
from tensorc.foreign.running import parse_output, read_output, run_on_module
from tensorc.reducer.search import Reduction


class FindingReduction(Reduction):
    """Raises `DiagnosticError` if tensorc can't read the finding's IR."""

    def __init__(self, finding: Finding, examiner: Examiner) -> None:
        self._original, self._examiner = finding, examiner
        module = parse_output(finding.command, finding.ir, allow_unregistered=True)
        super().__init__(module, partial(_probe, finding, examiner), _symptom(finding), allow_unregistered=True)

    def finding(self) -> Finding:
        """That of the best program so far. A fault that comes and goes may leave just the first."""
        found = _finding_on(self._original, self._examiner, self.module)
        is_same = found is not None and found.key == self._original.key
        return replace(found, remark=self._original.remark) if found and is_same else self._original


def _probe(original: Finding, examiner: Examiner, module: ModuleOp) -> Iterator[Symptom]:
    if finding := _finding_on(original, examiner, module):
        yield _symptom(finding)


def _finding_on(original: Finding, examiner: Examiner, module: ModuleOp) -> Finding | None:
    command = original.command
    try:
        if original.kind is Kind.MISCOMPILE:
            examiner.examine(command, module, splits=False)
        else:
            text, finished = run_on_module(command, module)
            read_output(command, text, finished.output)
    except Found as found:
        return found.finding
    except Unreadable:
        pass
    return None


def _symptom(finding: Finding) -> Symptom:
    return Symptom(finding.key, str(finding))
