"""`--verify-diagnostics`: matches diagnostics against `// expected-error @+1 {{text}}` comments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tensorc.ir.diagnostics import Diagnostic, Location, Source

_EXPECTATION = re.compile(r"expected-(error|warning|note|remark)(-re)?\s*(?:@([+-]\d+|above|below))?\s*\{\{(.*)\}\}")


class _Expectation(NamedTuple):
    severity: str
    line: int
    text: str
    pattern: re.Pattern[str]
    location: Location


def unmet_expectations(source: Source, diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    """An error for each diagnostic that no comment expects, and each comment that no diagnostic meets.

    A note need not be expected.
    """
    waiting, problems = _read_expectations(source), []
    for found in (each for diagnostic in diagnostics for each in (diagnostic, *diagnostic.notes)):
        place = found.severity, found.location.line
        met = next((e for e in waiting if (e.severity, e.line) == place and e.pattern.search(found.message)), None)
        if met:
            waiting.remove(met)
        elif found.severity != "note":
            problems.append(Diagnostic(found.location, f"unexpected {found.severity}: {found.message}"))
    return problems + [Diagnostic(e.location, f'expected {e.severity} "{e.text}" was not produced') for e in waiting]


def _read_expectations(source: Source) -> list[_Expectation]:
    found = [(match, Location(source, match.start())) for match in _EXPECTATION.finditer(source.text)]
    comment_lines = {location.line for _, location in found}
    expectations = []
    for match, location in found:
        severity, is_regex, where, text = match.groups()
        line = location.line
        if where in ("above", "below"):
            while line in comment_lines:
                line += 1 if where == "below" else -1
        elif where:
            line += int(where)
        # In the -re form, the parts inside further braces are regular expressions.
        parts = re.split(r"\{\{(.*?)\}\}", text) if is_regex else [text]
        pattern = "".join(part if index % 2 else re.escape(part) for index, part in enumerate(parts))
        expectations.append(_Expectation(severity, line, text, re.compile(pattern), location))
    return expectations
