"""`--verify-declines`: matches the refusals of rewrites against `// expected-decline {{text}}` comments."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from tensorc.cli.expectations import DECLINE, Expectation, line_of, read_expectations
from tensorc.ir.diagnostics import Diagnostic, Location, Source
from tensorc.rewrite.instrumentation import Listener
from tensorc.rewrite.observers import Decision

_CONDITION = re.compile(r"(?:(?:if|unless)\s+\S+\s*)*")
_MOST_NOTES = 12


def applies(condition: str, command_line: str) -> bool:
    """`if WORD` and `unless WORD` pick, of a file's RUN lines, those with or without that text."""
    return all((text in command_line) == (word == "if") for word, text in re.findall(r"(if|unless)\s+(\S+)", condition))


class Declines(Listener):
    """The refusals of a pipeline's run. Any number of them may go without a comment."""

    def __init__(self) -> None:
        self._by_line: defaultdict[int | None, list[Diagnostic]] = defaultdict(list)

    def decided(self, decision: Decision) -> None:
        if not decision.is_made:
            # A fusion's refusal is about both of its ops.
            for op in filter(None, (decision.op, decision.producer)):
                refusal = Diagnostic(op.location, decision.detail, DECLINE)
                self._by_line[line_of(refusal)].append(refusal)

    def unmet(self, source: Source, command_line: str) -> Iterator[Diagnostic]:
        expectations, problems = read_expectations(source, declines=True)
        yield from problems
        yield from _misspelt(source, expectations, problems)
        for expected in expectations:
            if not _CONDITION.fullmatch(expected.rest):
                message = f"expected `if WORD` or `unless WORD` after the reason, found '{expected.rest}'"
                yield Diagnostic(expected.location, message)
            elif not expected.text.strip():
                yield Diagnostic(expected.location, "the reason is empty, so any refusal would do")
            elif applies(expected.rest, command_line) and not any(map(expected.is_met_by, self._at(expected))):
                message = f'expected decline "{expected.text}" was not produced'
                yield Diagnostic(expected.location, message, notes=self._hints(expected))

    def _at(self, expected: Expectation) -> list[Diagnostic]:
        return self._by_line.get(expected.line, [])

    def _hints(self, expected: Expectation) -> list[Diagnostic]:
        """Where that reason was given; or else the reasons at the line meant; or else any."""
        everywhere = [refusal for refusals in self._by_line.values() for refusal in refusals]
        near = [refusal for refusal in everywhere if expected.fits(refusal)] or self._at(expected) or everywhere
        distinct = {(line_of(refusal), refusal.message): refusal for refusal in near}
        hints = [Diagnostic(each.location, f"declined here: {each.message}", "note") for each in distinct.values()]
        return hints[:_MOST_NOTES] or [Diagnostic(expected.location, "no rewrite declined anything", "note")]


def _misspelt(source: Source, expectations: list[Expectation], problems: list[Diagnostic]) -> Iterator[Diagnostic]:
    read = {each.location.offset for each in expectations} | {each.location.offset for each in problems}
    for found in re.finditer(r"(?m)(?://|^#)[ \t]*(expected-decline)", source.text):
        if found.start(1) not in read:
            yield Diagnostic(Location(source, found.start(1)), "expected `expected-decline {{REASON}}`, on one line")
