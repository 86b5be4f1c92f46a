"""`--verify-diagnostics`: matches diagnostics against `// expected-error @+1 {{text}}` comments."""

from __future__ import annotations

import re
import warnings
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from tensorc.ir.diagnostics import Diagnostic, Location, Source

DECLINE = "decline"
"""The severity that stands for a rewrite's refusal, which `--verify-declines` checks."""

_EXPECTATION = re.compile(
    r"expected-(error|warning|note|remark|decline)(-re)?[ \t]*(?:@([+-]\d+|above|below|unknown))?[ \t]*"
    r"\{\{(.*)\}\}(.*)"
)
_POSIX_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r"\s",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}


class Expectation(NamedTuple):
    severity: str
    text: str
    pattern: re.Pattern[str]
    location: Location
    line: int | None
    """The line that it is for. None is an unknown place."""
    rest: str
    """What follows the braces."""

    def is_met_by(self, found: Diagnostic) -> bool:
        return self.severity == found.severity and self.line == line_of(found) and self.fits(found)

    def fits(self, found: Diagnostic) -> bool:
        return self.pattern.search(found.message) is not None


def line_of(diagnostic: Diagnostic) -> int | None:
    return diagnostic.location.line if diagnostic.location.source else None


def unmet_expectations(
    source: Source, diagnostics: Sequence[Diagnostic], *, only_expected: bool = False
) -> list[Diagnostic]:
    """An error for each comment that no diagnostic meets, and each diagnostic that no comment expects.

    A note need not be expected, and with `only_expected` nothing does. One comment covers any number of diagnostics.
    """
    expectations, problems = read_expectations(source, declines=False)
    expected: defaultdict[int | None, list[Expectation]] = defaultdict(list)
    for expectation in expectations:
        expected[expectation.line].append(expectation)
    met: set[Expectation] = set()
    for found in (each for diagnostic in diagnostics for each in (diagnostic, *diagnostic.notes)):
        similar = [each for each in expected[line_of(found)] if each.fits(found)]
        if matching := [each for each in similar if each.is_met_by(found)]:
            met.add(next((each for each in matching if each not in met), matching[0]))
        elif only_expected or found.severity == "note":
            continue
        elif similar:
            message = f"'{found.severity}' diagnostic emitted when expecting a '{similar[0].severity}'"
            problems.append(Diagnostic(similar[0].location, message))
        else:
            problems.append(Diagnostic(found.location, f"unexpected {found.severity}: {found.message}"))
    unmet = [each for each in expectations if each not in met]
    return problems + [Diagnostic(e.location, f'expected {e.severity} "{e.text}" was not produced') for e in unmet]


def read_expectations(source: Source, *, declines: bool) -> tuple[list[Expectation], list[Diagnostic]]:
    """Those of refusals or those of diagnostics, and an error for each malformed one."""
    found = [(match, Location(source, match.start())) for match in _EXPECTATION.finditer(source.text)]
    comment_lines = {location.line for _, location in found}
    expected, problems = [], []
    for match, location in found:
        severity, is_regex, where, text, rest = match.groups()
        if (severity == DECLINE) != declines:
            continue
        if declines and not where and _is_alone_on_its_line(source, match.start()):
            where = "below"
        try:
            with warnings.catch_warnings(action="ignore"):
                pattern = re.compile("".join(_regex_parts(text)) if is_regex else _literal(text))
        except re.error as error:
            problems.append(Diagnostic(location, f"invalid regex: {error.msg}"))
            continue
        line = _line_meant(location.line, where, comment_lines)
        expected.append(Expectation(severity, text, pattern, location, line, rest.strip()))
    return expected, problems


def _is_alone_on_its_line(source: Source, offset: int) -> bool:
    return source.text[source.line_start(offset)[1] : offset].lstrip().startswith(("//", "# "))


def _line_meant(line: int, where: str | None, comment_lines: Container[int]) -> int | None:
    if where == "unknown":
        return None
    if where not in ("above", "below"):
        return line + int(where or 0)
    while line in comment_lines:
        line += 1 if where == "below" else -1
    return line


def _literal(text: str) -> str:
    return r"(?:\n|\\n)".join(map(re.escape, text.split("\\n")))


def _regex_parts(text: str) -> Iterator[str]:
    """In the -re form, the parts inside further braces are POSIX regular expressions."""
    for index, part in enumerate(re.split(r"\{\{(.*?)\}\}(?!\})", text)):
        if index % 2:
            yield "(?:" + re.sub(r"\[:(\w+):\]", lambda name: _POSIX_CLASSES.get(name[1], name[0]), part) + ")"
        elif "{{" in part:
            raise re.error("found start of regex with no end '}}'")
        else:
            yield _literal(part)
