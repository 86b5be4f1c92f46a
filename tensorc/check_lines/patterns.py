"""Turns printed IR into filecheck patterns: a label for each function, and a capture for each value and alias."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

FUNCTION = re.compile(r"""\s*((?:\w+\.)?func\s+(?:\w+\s+)?(@(?:"(?:[^"\\]|\\.)*"|[\w$.-]+))\s*\()""")

_STRING = r'"(?:[^"\\]|\\.)*"'
_TOKEN = re.compile(rf"{_STRING}(?::\d+:\d+)?|%[\w$.-]+|[#!][\w$.-]+| +|.")
_ALIAS_DEFINITION = re.compile(r"^([#!][\w$.-]+) = ", re.MULTILINE)
_RESULTS = re.compile(r'(?:%[\w$.:-]+,? )+= "?([\w.]+)')
_MAGIC = re.compile(r"\{*\[\[+|\{\{+")
# lit, filecheck and --verify-diagnostics would act on these words even in the middle of a pattern.
_KEYWORD = re.compile(r"RUN|COM|XFAIL|REQUIRES|UNSUPPORTED|DEFINE|END\.|expected-|// --")
_WIDTH = 100
_LONGEST_HEX = 256
# `.+` is exact only where the pattern goes on to the end of the line, and several of them backtrack for long.
_MOST_LOOSE_CAPTURES = 2
_ANYTHING, _PLAIN_NAME, _ANY_NAME = ".+", "[a-z0-9_]+", "[^ ,:)]+"


class Directive(NamedTuple):
    suffix: str
    pattern: str


class Section(NamedTuple):
    """The checks of one function, up to the next; or of what comes before the first."""

    symbol: str | None
    directives: list[Directive]


class Style(NamedTuple):
    full_lines: bool = False
    exact_whitespace: bool = False
    lower_case: bool = False
    """filecheck skips a line with COM or RUN before a prefix, so under such a prefix no capture may spell another."""


class _Capture(NamedTuple):
    sigil: str
    name: str
    regex: str = ""
    """What a definition matches where it must be strict. A use has none."""


def sections_of(output: str, argument_names: Mapping[str, Sequence[str]], style: Style) -> list[Section]:
    """`output` is one module. `argument_names` has the names in the test's own functions, which read best."""
    lines = output.strip("\n").split("\n")
    if len(lines) > 1 and "module {" in lines[:-1]:
        start = lines.index("module {")
        if FUNCTION.match(lines[start + 1]) and "}" in lines[start:]:
            lines[start] = lines[lines.index("}", start)] = ""
    writer = _Writer(set(_ALIAS_DEFINITION.findall(output)), style)
    sections, follows = [Section(None, [])], False
    for line in lines:
        if function := FUNCTION.match(line):
            sections.append(Section(function[2], writer.function(line, function, argument_names.get(function[2], ()))))
        elif line.strip():
            sections[-1].directives.extend(writer.line(line, "-NEXT" if follows else ""))
        follows = bool(line.strip())
    return sections


class _Writer:
    def __init__(self, aliases: set[str], style: Style) -> None:
        self._aliases, self._style = aliases, style
        self._captured_aliases: set[str] = set()
        self._values: dict[str, tuple[str, int]] = {}
        """The capture of each value in scope, and the indentation of the lines that can use it."""
        self._taken: dict[str, int] = {}
        self._wished: dict[str, str] = {}

    def function(self, line: str, function: re.Match[str], names: Sequence[str]) -> list[Directive]:
        self._values, self._taken = {}, {}
        printed = re.findall(r"%([\w$.-]+):", line)
        self._wished = dict(zip(printed, names, strict=True)) if len(printed) == len(names) else {}
        if self._style.full_lines:
            return self.line(line, "")
        if not re.search("[%#!]", line):
            return [Directive("-LABEL", _escaped(line.strip()))]
        rest = self._pieces(line[function.end() :], _indent_of(line))
        return [Directive("-LABEL", _escaped(function[1])), *self._wrapped(rest, "-SAME", "    ")]

    def line(self, line: str, suffix: str) -> list[Directive]:
        indent = _indent_of(line)
        if not line.lstrip().startswith("^"):
            # A name may come back for another value once its region has ended.
            while self._values and next(reversed(self._values.values()))[1] > indent:
                self._values.popitem()
        margin = " " * (indent if self._style.exact_whitespace else max(indent - 2, 0))
        return self._wrapped(self._pieces(line.strip(), indent), suffix, margin)

    def _pieces(self, text: str, indent: int) -> list[list[str | _Capture]]:
        """The words of a line, each a list of literal texts and captures."""
        results = _RESULTS.match(text)
        words: list[list[str | _Capture]] = [[""]]
        for found in _TOKEN.finditer(text):
            token, word = found[0], words[-1]
            if token == " ":
                words.append([""])
            elif token[0] == "%" and token[1:]:
                op = results[1] if results and found.start() < results.end() else None
                word += [self._value(token[1:], op, indent), ""]
            elif token in self._aliases:
                regex = "" if token in self._captured_aliases else _regex_for(token[1:])
                word += [_Capture(token[0], f"${self._identifier(token)}", regex), ""]
                self._captured_aliases.add(token)
            else:
                assert isinstance(word[-1], str)
                word[-1] += token
        return words

    def _value(self, name: str, op: str | None, indent: int) -> _Capture:
        if name in self._values:
            return _Capture("%", self._values[name][0])
        if op and name.isdigit():
            stem = self._identifier(op.rpartition(".")[2])
        else:
            stem = self._identifier(self._wished.pop(name, "") or re.sub(r"(?<=\w)_\d+$", "", name))
        capture = stem
        while capture in self._taken:
            self._taken[stem] += 1
            capture = f"{stem}_{self._taken[stem]}"
        self._taken[capture] = 0
        self._values[name] = capture, indent if op else indent + 1
        # What follows a result, up to the op's name, comes once in a line and so bounds it.
        return _Capture("%", capture, _ANYTHING if op else _regex_for(name))

    def _identifier(self, name: str) -> str:
        name = re.sub(r"\W", "_", name.removeprefix("#"), flags=re.ASCII).upper()
        name = f"V{name}" if name[0].isdigit() else name
        if self._style.lower_case:
            return name.lower()
        return re.sub("RUN|COM", lambda found: found[0].capitalize(), name.replace("TRUNC", "NARROW"))

    def _wrapped(self, words: list[list[str | _Capture]], suffix: str, margin: str) -> list[Directive]:
        definitions = sum(isinstance(piece, _Capture) and bool(piece.regex) for word in words for piece in word)
        text = " ".join(_spell(word, loosely=True) for word in words)
        if definitions <= _MOST_LOOSE_CAPTURES and (len(margin + text) <= _WIDTH or self._style.full_lines):
            return [Directive(suffix, margin + text)] if text else []
        spelt = [_spell(word, loosely=False) for word in words]
        first, *rest = [" ".join(spelt)] if self._style.full_lines else _filled(spelt, _WIDTH - len(margin))
        deeper = margin if suffix == "-SAME" else f"{margin}    "
        return [Directive(suffix, margin + first), *(Directive("-SAME", deeper + part) for part in rest)]


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _filled(words: Sequence[str], width: int) -> Iterator[str]:
    """Lines of about `width`, broken only where a reader would: after a comma, or before a bracket or a type."""
    line = ""
    for phrase in re.split(r"(?<=,)\0|\0(?=[{:]|->|ins\(|outs\(|iter_args)", "\0".join(words)):
        if line and len(line) + len(phrase) >= width:
            yield line
            line = ""
        line += (" " if line else "") + phrase.replace("\0", " ")
    yield line


def _regex_for(name: str) -> str:
    return _PLAIN_NAME if re.fullmatch(_PLAIN_NAME, name) else _ANY_NAME


def _spell(word: Sequence[str | _Capture], *, loosely: bool) -> str:
    text = ""
    for piece in word:
        if isinstance(piece, str):
            text += _escaped(piece)
        else:
            regex = f":{_ANYTHING if loosely else piece.regex}" if piece.regex else ""
            text += f"{piece.sigil}[[{piece.name}{regex}]]"
    return text


def _escaped(text: str) -> str:
    text = _MAGIC.sub(lambda found: "{{" + re.escape(found[0]) + "}}", text)
    text = _KEYWORD.sub(lambda found: f"{found[0][0]}{{{{{found[0][1]}}}}}{found[0][2:]}", text)
    # A location moves with every line that is added above it.
    text = re.sub(rf"{_STRING}:\d+:\d+", '"{{[^"]+}}":{{[0-9]+}}:{{[0-9]+}}', text)
    return re.sub(rf'"0x[0-9A-Fa-f]{{{_LONGEST_HEX},}}"', lambda found: found[0][:34] + '{{[0-9A-Fa-f]+}}"', text)
