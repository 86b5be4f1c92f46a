"""`--verify-diagnostics`: matches diagnostics against `// expected-error @+1 {{text}}` comments."""

from __future__ import annotations

import re
import warnings
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from tensorc.ir.diagnostics import Diagnostic, Location, Source

_EXPECTATION = re.compile(
    r"expected-(error|warning|note|remark)(-re)?[ \t]*(?:@([+-]\d+|above|below|unknown))?[ \t]*\{\{(.*)\}\}"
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


class _Expectation(NamedTuple):
    severity: str
    text: str
    pattern: re.Pattern[str]
    location: Location


def unmet_expectations(
    source: Source, diagnostics: Sequence[Diagnostic], *, only_expected: bool = False
) -> list[Diagnostic]:
    """An error for each comment that no diagnostic meets, and each diagnostic that no comment expects.

    A note need not be expected, and with `only_expected` nothing does. One comment covers any number of diagnostics.
    """
    expected, problems = _read_expectations(source)
    met: set[_Expectation] = set()
    for found in (each for diagnostic in diagnostics for each in (diagnostic, *diagnostic.notes)):
        line = found.location.line if found.location.source else None
        similar = [each for each in expected[line] if each.pattern.search(found.message)]
        if matching := [each for each in similar if each.severity == found.severity]:
            met.add(next((each for each in matching if each not in met), matching[0]))
        elif only_expected or found.severity == "note":
            continue
        elif similar:
            message = f"'{found.severity}' diagnostic emitted when expecting a '{similar[0].severity}'"
            problems.append(Diagnostic(similar[0].location, message))
        else:
            problems.append(Diagnostic(found.location, f"unexpected {found.severity}: {found.message}"))
    unmet = sorted({each for line in expected.values() for each in line} - met, key=lambda each: each.location.offset)
    return problems + [Diagnostic(e.location, f'expected {e.severity} "{e.text}" was not produced') for e in unmet]


def _read_expectations(source: Source) -> tuple[defaultdict[int | None, list[_Expectation]], list[Diagnostic]]:
    """The expectations by the line that they are for, with None for an unknown place; and the malformed ones."""
    found = [(match, Location(source, match.start())) for match in _EXPECTATION.finditer(source.text)]
    comment_lines = {location.line for _, location in found}
    expected: defaultdict[int | None, list[_Expectation]] = defaultdict(list)
    problems = []
    for match, location in found:
        severity, is_regex, where, text = match.groups()
        try:
            with warnings.catch_warnings(action="ignore"):
                pattern = re.compile("".join(_regex_parts(text)) if is_regex else _literal(text))
        except re.error as error:
            problems.append(Diagnostic(location, f"invalid regex: {error.msg}"))
            continue
        expected[_line_meant(location.line, where, comment_lines)].append(
            _Expectation(severity, text, pattern, location)
        )
    return expected, problems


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
