"""Makes a finding in another compiler ready to file, and saves those that tensorc-opt meets."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from tensorc.cli.common import save_evidence
from tensorc.cli.finding_files import finding_text
from tensorc.foreign.findings import Finding, FindingError, Kind
from tensorc.foreign.runners import runner_of, version_of
from tensorc.foreign.running import parse_output
from tensorc.foreign.tools import tool_of
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation


def filed_text(finding: Finding, origin: str = "") -> str:
    """The lit file, with the tool's version, the tool's own spelling, and for a miscompile a `@main` if it can."""
    tool = tool_of(finding.command)
    reader, runner = tool.reader(finding.command), list[str]()
    if reader and tool.generic_ops and finding.kind is not Kind.REJECTED_INPUT:
        with suppress(DiagnosticError):
            if (printed := reader.run(finding.ir)).status == 0 and parse_output(reader, printed.output):
                finding = replace(finding, ir=printed.output)
    if finding.kind is Kind.MISCOMPILE:
        from tensorc.checking.foreign.drivers import with_driver

        if driven := with_driver(finding):
            has_wrong_value = driven.evidence and driven.evidence.output
            finding, runner = driven, runner_of(driven.command, checks_bounds=not has_wrong_value)
    elif finding.kind is Kind.INVALID_IR and reader:
        runner = [str(reader)]
    return finding_text(finding, version_of(finding.command), origin=origin, runner=runner)


class SaveFindings(Instrumentation):
    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        try:
            yield
        except FindingError as error:
            raise error.note(op.location, _saved(error.finding)) from None


def _saved(finding: Finding) -> str:
    note = "a lit test of it is at {}, and tensorc-reduce makes that smaller"
    return save_evidence(filed_text(finding), finding.kind.value, note)
