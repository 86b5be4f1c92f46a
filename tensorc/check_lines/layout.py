"""The text of a lit test without the checks that are being written anew, and the places where the new ones go."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from tensorc.check_lines.patterns import FUNCTION

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+")
_STRING = r'"(?:[^"\\]|\\.)*"'
_CODE = re.compile(rf"(?:{_STRING}|[^/]|/(?!/))*")
_SYMBOL = re.compile(rf"@(?:{_STRING}|[\w$.-]+)")
_SUFFIX = r"(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?"
_LOOKS_UP = re.compile(r"\s*//\s*expected-[\w-]+\s*@(?:above|-)")
_BOM = "\ufeff"


class Layout:
    """A position is the index of a line that stays. New lines go before it."""

    def __init__(self, text: str, prefixes: Collection[str]) -> None:
        self._bom = _BOM * text.startswith(_BOM)
        self._newline = max(Counter(re.findall(r"\r\n|\n|\r", text) or "\n").items(), key=lambda item: item[1])[0]
        self._lines: list[str] = []
        self._code: list[str] = []
        """Each line without its comment and its strings' contents."""
        self._old_checks: list[tuple[int, str, str | None]] = []
        """The position, the prefix and, for one that names a function, the symbol."""
        self._added: defaultdict[int, list[str]] = defaultdict(list)
        directive = re.compile(rf"//\s*({'|'.join(map(re.escape, prefixes))})({_SUFFIX}):(.*)")
        for line in _LINE.findall(text.removeprefix(_BOM)):
            content = line.rstrip("\r\n")
            code = content[: _code_end(content)]
            if found := directive.match(content, len(code)):
                symbol = _SYMBOL.search(found[3]) if "LABEL" in found[2] or "func" in found[3] else None
                self._old_checks.append((len(self._lines), found[1], symbol[0] if symbol else None))
                if not code.strip():
                    continue
                line = code.rstrip() + line[len(content) :]
            self._lines.append(line)
            self._code.append(code)

    def chunks(self, marker: str | None) -> list[range]:
        """The lines of each part. A part's range of positions also includes its `stop`."""
        markers = [index for index, line in enumerate(self._lines) if marker and line.strip() == marker.strip()]
        return [range(a + 1, b) for a, b in zip([-1, *markers], [*markers, len(self._lines)], strict=True)]

    def functions(self, chunk: range) -> dict[str, tuple[list[str], int]]:
        """The names of each function's arguments, and the position after it."""
        functions: dict[str, tuple[list[str], int]] = {}
        for index in chunk:
            if found := FUNCTION.match(self._code[index]):
                end = self._end_of_op(index, chunk)
                signature = re.split(r"\)\s*(?:->|\{|attributes)", "".join(self._code[index:end]), maxsplit=1)[0]
                functions.setdefault(found[2], (re.findall(r"%([\w$.-]+)\s*:", signature), self._past_comments(end)))
        return functions

    def old_positions(self, chunk: range, prefixes: Collection[str]) -> dict[str | None, int]:
        """Where the checks of each function began. Under None is where any did."""
        positions: dict[str | None, int] = {}
        for position, prefix, symbol in self._old_checks:
            if prefix in prefixes and chunk.start <= position <= chunk.stop:
                positions.setdefault(None, position)
                positions.setdefault(symbol, position)
        return positions

    def end_of(self, chunk: range) -> int:
        return next((index + 1 for index in reversed(chunk) if self._lines[index].strip()), chunk.start)

    def add(self, position: int, lines: Iterable[str]) -> None:
        self._added[position] += [line + self._newline for line in lines]

    def text(self) -> str:
        lines = [*self._lines, ""]
        if self._added[len(self._lines)] and self._lines and not self._lines[-1].endswith(("\r", "\n")):
            lines[-2] += self._newline
        return self._bom + "".join("".join(self._added[index]) + line for index, line in enumerate(lines))

    def _end_of_op(self, start: int, chunk: range) -> int:
        depth, end = 0, start + 1
        for index in range(start, chunk.stop):
            code = re.sub(_STRING, '""', self._code[index]).strip()
            if not code:
                continue
            goes_on = code.startswith(("{", "->", "attributes")) or self._code[end - 1].rstrip().endswith("->")
            if depth <= 0 and index > start and not goes_on:
                break
            depth += sum(map(code.count, "({")) - sum(map(code.count, ")}"))
            end = index + 1
        return end

    def _past_comments(self, position: int) -> int:
        """An `expected-*` comment that counts lines upward must stay next to its op."""
        while position < len(self._lines) and _LOOKS_UP.match(self._lines[position]):
            position += 1
        return position


def _code_end(line: str) -> int:
    found = _CODE.match(line) if "//" in line else None
    return found.end() if found else len(line)
