"""Source locations, and the errors that point at them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

_LONGEST_EXCERPT = 200
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""What a terminal obeys or reorders text for, and the stand-ins for bytes that aren't UTF-8."""


def printable(text: str, kept: str = "") -> str:
    """The text with its control characters escaped, so that a name from a model can't take over a terminal."""
    return _CONTROLS.sub(lambda match: match[0] if match[0] in kept else ascii(match[0])[1:-1], text)


class Error(Exception):
    """The base of every error that bad input causes."""

    __module__ = "tensorc"

    def __str__(self) -> str:
        return printable(super().__str__(), kept="\n\t")


class Source:
    """A named text. `first_line` lets one part of a split file report the whole file's line numbers."""

    __slots__ = ("_line_starts", "first_line", "header", "name", "text")

    def __init__(self, text: str, name: str = "<string>", first_line: int = 1) -> None:
        self.text = text
        self.name = name
        self.first_line = first_line
        self.header: Source | None = None
        """Aliases that stand elsewhere in the file, for this text to use unless it defines its own."""
        self._line_starts: list[int] = []

    def line_start(self, offset: int) -> tuple[int, int]:
        """The number of the line that holds `offset`, and the offset at which that line starts."""
        if not self._line_starts:
            starts = [0]
            while (newline := self.text.find("\n", starts[-1])) >= 0:
                starts.append(newline + 1)
            self._line_starts = starts
        index = bisect_right(self._line_starts, offset) - 1
        return index + self.first_line, self._line_starts[index]


class Location:
    """A place in a source. `origin` is the text of the `loc(...)` written there, if any."""

    __slots__ = ("offset", "origin", "source")

    def __init__(self, source: Source | None = None, offset: int = 0, origin: str | None = None) -> None:
        self.source = source
        self.offset = offset
        self.origin = origin

    @property
    def line(self) -> int:
        return self.source.line_start(self.offset)[0] if self.source else 0

    @property
    def column(self) -> int:
        return self.offset - self.source.line_start(self.offset)[1] + 1 if self.source else 0

    def excerpt(self) -> str:
        """The source line with a caret under this place; a long line is cut to the part around it."""
        if self.source is None or not self.source.text:
            return ""
        line, position = self._nearby_text(self.source)
        shown, before = (printable(text, kept="\t") for text in (line, line[:position]))
        indent = "".join(c if c == "\t" else " " for c in before)
        return f"{shown}\n{indent}^"

    def _nearby_text(self, source: Source) -> tuple[str, int]:
        """The part of the line around this place, and the place's position in it."""
        start = max(source.line_start(self.offset)[1], self.offset - _LONGEST_EXCERPT // 2)
        return source.text[start : start + _LONGEST_EXCERPT].partition("\n")[0].rstrip("\r"), self.offset - start

    def detached(self) -> Location:
        """The same place, which keeps only its excerpt alive and not the whole source."""
        if self.source is None:
            return self
        column = self.column - 1
        text = " " * max(column - _LONGEST_EXCERPT // 2, 0) + self._nearby_text(self.source)[0]
        return type(self)(Source(text, self.source.name, self.line), column, self.origin)

    def __str__(self) -> str:
        return f"{printable(self.source.name)}:{self.line}:{self.column}" if self.source else "<unknown>"


class WholeSource(Location):
    """The location of the module that is put around a text's ops."""

    __slots__ = ()


UNKNOWN_LOCATION = Location()


@dataclass
class Diagnostic:
    location: Location
    message: str
    severity: str = "error"
    notes: list[Diagnostic] = field(default_factory=list)

    def __str__(self) -> str:
        return printable(self._text(quoted=None), kept="\n\t")

    def _text(self, quoted: Location | None) -> str:
        """Quotes the source line, unless that has just been done or the place is the whole input."""
        is_quoted = not isinstance(self.location, WholeSource) and self.location is not quoted
        lines = [f"{self.location}: {self.severity}: {self.message}", self.location.excerpt() if is_quoted else ""]
        if self.location.origin and self.location.origin != "unknown" and self.severity != "note":
            lines.append(f"{self.location}: note: from loc({self.location.origin})")
        lines += [note._text(quoted=before.location) for before, note in pairwise([self, *self.notes])]
        return "\n".join(line for line in lines if line)


class DiagnosticError(Error):
    """One or more errors, each at a place in the input."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        super().__init__()
        self.diagnostics = list(diagnostics)

    def note(self, location: Location, message: str) -> DiagnosticError:
        self.diagnostics[-1].notes.append(Diagnostic(location, message, "note"))
        return self

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def __reduce__(self) -> tuple[type[Error], tuple[str]]:
        # Crossing a process boundary keeps the message, not the whole source text.
        return Error, (str(self),)


def error_at(location: Location, message: str) -> DiagnosticError:
    return DiagnosticError([Diagnostic(location, message)])
