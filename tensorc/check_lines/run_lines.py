"""Reads a lit test's RUN lines, and runs those that feed printed IR to filecheck.

No shell is involved, and only the commands that the caller picks are run.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tensorc.ir.diagnostics import Diagnostic, Location, Source, error_at
from tensorc.syntax.splitting import SPLIT_MARKER

_KEYWORD = re.compile(r"\b(RUN|(?:RE)?DEFINE):(.*)")
_DEFINITION = re.compile(r"(%\{[\w:-]+\})\s*=\s*(.*)")
_OPERATOR = re.compile(r"""("(?:[^"\\]|\\.)*"|'[^']*')|(2>&1|2>|&&|\|\||[|;<>])""")
_SUBSTITUTION = re.compile(r"%(?:\{[^}]*\}|%|[A-Za-z]\w*)")

Tool = Callable[[Sequence[str], str], tuple[int, str, str] | None]
"""Runs a command on standard input, and gives its status, output and errors. None is for one that it won't run."""


class Check(NamedTuple):
    """One use of filecheck."""

    location: Location
    prefixes: tuple[str, ...]
    output: str | None
    """What filecheck is given, or None where that is not printed IR."""
    input_marker: str | None = None
    output_marker: str = SPLIT_MARKER
    full_lines: bool = False
    strict_whitespace: bool = False


class _Stream(NamedTuple):
    """What a chain of commands has printed, and how its parts are separated."""

    text: str
    input_marker: str | None = None
    output_marker: str = SPLIT_MARKER


def has_run_lines(source: Source) -> bool:
    return any(True for _ in run_lines(source))


def run_lines(source: Source) -> Iterator[tuple[Location, str]]:
    """The RUN lines, each joined with those that continue it, and with what DEFINE lines name filled in."""
    definitions: dict[str, str] = {}
    start, text = None, ""
    for found in _KEYWORD.finditer(source.text):
        start, text = start or Location(source, found.start()), text + found[2].strip()
        if text.endswith("\\"):
            text = text[:-1] + " "
            continue
        if found[1] == "RUN":
            for name, value in reversed(definitions.items()):
                text = text.replace(name, value)
            yield start, text
        elif definition := _DEFINITION.match(text):
            definitions[definition[1]] = definition[2]
        start, text = None, ""


def pipelines_of(location: Location, line: str) -> list[list[list[str]]]:
    try:
        words = shlex.split(_OPERATOR.sub(lambda found: found[1] or f" {found[2]} ", line))
    except ValueError as error:
        raise error_at(location, f"this RUN line can't be read: {str(error).lower()}") from None
    pipelines: list[list[list[str]]] = [[[]]]
    for word in words:
        if word in ("&&", "||", ";"):
            pipelines.append([[]])
        elif word == "|":
            pipelines[-1].append([])
        else:
            pipelines[-1][-1].append(word)
    return [pipeline for pipeline in pipelines if all(pipeline)]


def _values(command: Sequence[str], *names: str) -> list[str]:
    """The values of an option, written with one dash or two, and with `=` or a space."""
    values = []
    for word, following in zip(command, [*command[1:], ""], strict=True):
        name, has_value, value = word.lstrip("-").partition("=")
        if word.startswith("-") and name in names:
            values.append(value if has_value else following)
    return values


def _take(command: list[str], *names: str) -> str | None:
    """Removes an operator or option with its file, and gives the file."""
    for index, word in enumerate(command):
        name, has_value, value = word.partition("=")
        if name in names and (has_value or index + 1 < len(command)):
            del command[index]
            return value if has_value else command.pop(index)
    return None


class Runner:
    """`paths` has the values of `%s`, `%S` and `%t`."""

    def __init__(self, source: Source, paths: Mapping[str, str], tool: Tool) -> None:
        self._source, self._tool = source, tool
        self._paths = {"%%": "%", "%p": paths["%S"], **paths}
        self._files = {paths["%s"]: _Stream(source.text)}

    def checks(self) -> Iterator[Check]:
        for location, line in run_lines(self._source):
            for pipeline in pipelines_of(location, line):
                stream = None
                for written in pipeline:
                    command = [_SUBSTITUTION.sub(lambda found: self._paths.get(found[0], found[0]), w) for w in written]
                    if Path(command[0]).name.lower() != "filecheck":
                        is_known = all(name in self._paths for name in _SUBSTITUTION.findall(" ".join(written)))
                        stream = self._run(location, command, stream, is_known=is_known)
                    elif self._paths["%s"] in command:
                        yield self._check(location, command, stream)

    def _check(self, location: Location, command: list[str], stream: _Stream | None) -> Check:
        if file := _take(command, "<", "--input-file", "-input-file"):
            stream = self._files.get(file)
        listed = _values(command, "check-prefix", "check-prefixes") or ["CHECK"]
        prefixes = tuple(dict.fromkeys(prefix for names in listed for prefix in names.split(",")))
        if stream is None:
            return Check(location, prefixes, None)
        flags = (bool(_values(command, flag)) for flag in ("match-full-lines", "strict-whitespace"))
        return Check(location, prefixes, *stream, *flags)

    def _run(self, location: Location, command: list[str], piped: _Stream | None, *, is_known: bool) -> _Stream | None:
        origin, target = _take(command, "<"), _take(command, ">", "-o")
        _take(command, "2>")
        origin = origin or next((word for word in command[1:] if word in self._files), None)
        given = self._files.get(origin) if origin else piped
        stream = None
        if is_known and given and "2>&1" not in command:
            # Only the test itself is on disk.
            arguments = [word for word in command if word != origin or word == self._paths["%s"]]
            stream = self._call(location, arguments, given)
        if target in (None, "-"):
            return stream
        assert target is not None
        self._files.pop(target, None)
        if stream:
            self._files[target] = stream
        return None

    def _call(self, location: Location, arguments: list[str], given: _Stream) -> _Stream | None:
        if (finished := self._tool(arguments, given.text)) is None:
            return None
        status, output, errors = finished
        if status:
            raise error_at(location, f"this RUN line fails, so the file is left as it was:\n{errors.rstrip()}")
        splits = [word.partition("=")[2] for word in arguments if re.match(r"--?split-input-file(=|$)", word)]
        if not splits:
            return _Stream(output)
        output_marker = (_values(arguments, "output-split-marker") or [SPLIT_MARKER])[-1]
        return _Stream(output, given.input_marker or splits[-1] or SPLIT_MARKER, output_marker)


def left_alone(check: Check) -> Diagnostic:
    reason = "filecheck gets something else here than just the IR that tensorc-opt prints"
    return Diagnostic(check.location, f"the lines of {', '.join(check.prefixes)} are left alone: {reason}", "warning")
