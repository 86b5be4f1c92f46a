"""Finds the modules, executables, functions and globals in a dump by its braces, without parsing it.

Most dumps repeat the one before, and many hold code that can't be read beside code that can. So the text is cut into
units first, each of which stands alone, and only those that have changed are parsed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tensorc.ir.diagnostics import Source
from tensorc.ir.limits import DEEPEST_REGIONS, MOST_ALIAS_GROWTH

MODULE = "builtin.module"
EXECUTABLES = ("flow.executable", "stream.executable", "hal.executable", "hal.executable.source")
_CONTAINERS = (MODULE, *EXECUTABLES, "hal.executable.variant")
_OLDER_NAMES = {"module": MODULE, "func": "func.func", "builtin.func": "func.func"}

_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_NAME = rf"[\w$.-]+|{_STRING}"
_NO_CODE = re.compile(rf"{_STRING}|//.*")
_OP = re.compile(r'\s*(?:%[^=]*= )?"?([a-z_][\w.]*)')
_TOP_LEVEL = re.compile(r'\s*(?:(?:module|func|[a-z_]\w*(?:\.\w+)+) [^%:]|"\w+\.[\w.]+"\(\))')
_OP_NAMES = re.compile(r'(?m)^[ \t]*(?:%[^=\n]*= )?"?([a-z_]\w*\.[\w.]+)')
_OWN_NAME = re.compile(rf"\s*[\w.]+(?: (?:{_STRING}|\w+))* @({_NAME})")
_GENERIC_NAME = re.compile(rf"\b(?:sym_name = |function_ref = @)({_NAME})")
_PRIVATE = re.compile(r'\s*[\w.]+ (?:private|nested) |.*\bsym_visibility = "(?:private|nested)"')
_REFERENCE = re.compile(rf"{_STRING}|(?<!::)@({_NAME})")
_ALIAS_DEFINITION = re.compile(r"\s*([#!][A-Za-z_][\w$]*) = (?:type )?(.*)")
_ALIAS_USE = re.compile(rf"{_STRING}|[#!][A-Za-z_][\w$]*+(?![.<])")
_LOCATION = re.compile(rf"{_STRING}| loc\(")
_PARENTHESIS = re.compile(rf"{_STRING}|[()]")
_SPELLING = re.compile(r"(?m)^[ \t]+|(?<=\()#[\w.]+(?=<)")
"""What differs between the dumps of a function and of its module: the indentation, and the long form of an alias."""
_RESOURCE = re.compile(rf'(?m)^\s*({_NAME}): "0x[0-9A-Fa-f]*"')


class CutOff(Exception):
    """A dump ends before its op does."""


@dataclass(eq=False)
class Unit:
    """An op that is directly in a module or an executable. Its text has no aliases and no locations."""

    kind: str
    name: str
    source: Source

    @cached_property
    def key(self) -> str:
        """The same for all spellings of the op that one pass manager prints."""
        return _SPELLING.sub("", self.source.text)

    @property
    def is_function(self) -> bool:
        """With a body. A declaration takes one line, or two in the generic form."""
        return self.kind.endswith(".func") and self.source.text.count("\n") > 1

    @property
    def is_private(self) -> bool:
        return _PRIVATE.match(self.source.text) is not None

    @cached_property
    def references(self) -> list[str]:
        """The symbols that it names, in order. Of `@a::@b`, that is `a`."""
        names = (found[1].strip('"') for found in _REFERENCE.finditer(self.source.text) if found[1])
        return [name for name in dict.fromkeys(names) if name != self.name]

    @cached_property
    def op_names(self) -> frozenset[str]:
        return frozenset(_OP_NAMES.findall(self.source.text))


@dataclass(eq=False)
class Container:
    kind: str
    name: str
    header: Source
    footer: str
    members: list[Unit | Container] = field(default_factory=list)

    def units(self) -> Iterator[Unit]:
        for member in self.members:
            yield from member.units() if isinstance(member, Container) else [member]


def resources_in(body: str) -> dict[str, str]:
    """The entries of a dump's `{-# ... #-}` section, by their names."""
    start = body.find("\n{-#")
    return {} if start < 0 else {found[1].strip('"'): found[0].strip() for found in _RESOURCE.finditer(body, start)}


def aliases_in(text: str) -> dict[str, str]:
    aliases: dict[str, str] = {}
    for line in text.split("\n"):
        _define(line, aliases)
    return aliases


def _define(line: str, aliases: dict[str, str]) -> bool:
    found = _ALIAS_DEFINITION.match(line)
    if found and not found[2].startswith("loc("):
        value = _expanded(found[2], aliases)
        # One that grows beyond all reason stays undefined, which the parser then reports.
        if len(value) <= len(line) + MOST_ALIAS_GROWTH:
            aliases[found[1]] = value
    return found is not None


def _expanded(text: str, aliases: dict[str, str]) -> str:
    return _ALIAS_USE.sub(lambda found: aliases.get(found[0], found[0]), text) if aliases else text


def _without_locations(text: str) -> str:
    pieces, copied, position = [], 0, 0
    while found := _LOCATION.search(text, position):
        position, depth = found.end(), int(found[0] == " loc(")
        if depth:
            pieces.append(text[copied : found.start()])
            while depth and (mark := _PARENTHESIS.search(text, position)):
                position, depth = mark.end(), depth + (mark[0] == "(") - (mark[0] == ")")
            copied = position
    return "".join(pieces) + text[copied:]


def outlines(body: Source, aliases: dict[str, str], most: int = 1) -> Iterator[Unit | Container]:
    """The op that a dump is of, and those of other threads right after it. Raises `CutOff`.

    Diagnostics, a crash's trace and the tool's own output are left out.
    """
    outliner = _Outliner(body, dict(aliases))
    yield outliner.top_level()
    for _ in range(most - 1):
        if outliner.has_more:
            yield outliner.top_level()


class _Outliner:
    def __init__(self, body: Source, aliases: dict[str, str]) -> None:
        self._body, self._aliases = body, aliases
        self._lines, self._next = body.text.split("\n"), 0

    def top_level(self) -> Unit | Container:
        while _define(line := self._peek(), self._aliases) or not _TOP_LEVEL.match(line):
            self._next += 1
        return self._op(0)

    @property
    def has_more(self) -> bool:
        return any(map(_TOP_LEVEL.match, self._lines[self._next :]))

    def _peek(self) -> str:
        """The next line that holds code."""
        while self._next < len(self._lines):
            line = self._lines[self._next]
            if line.strip() and not line.lstrip().startswith(("//", "^bb0:")):
                return line
            self._next += 1
        raise CutOff

    def _op(self, nesting: int) -> Unit | Container:
        header, start = self._peek(), self._next
        found = _OP.match(header)
        kind = _OLDER_NAMES.get(found[1], found[1]) if found else ""
        depth = self._take_line()
        if kind in _CONTAINERS and depth > 0 and nesting < DEEPEST_REGIONS:
            members = []
            while not self._peek().lstrip().startswith("}"):
                members.append(self._op(nesting + 1))
            self._next += 1
            first, last = self._source(start, start + 1), self._source(self._next - 1, self._next).text
            return Container(kind, _name_of(first.text, last), first, last, members)
        while depth > 0:
            depth += self._take_line()
        source = self._source(start, self._next)
        return Unit(kind, _name_of(source.text.partition("\n")[0], source.text.rpartition("\n")[2]), source)

    def _take_line(self) -> int:
        """How many braces the line leaves open."""
        if self._next >= len(self._lines):
            raise CutOff
        line = self._lines[self._next]
        self._next += 1
        if "{" not in line and "}" not in line:
            return 0
        code = _NO_CODE.sub("", line)
        return code.count("{") - code.count("}")

    def _source(self, start: int, end: int) -> Source:
        lines = self._lines[start:end]
        indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
        text = "\n".join(line.removeprefix(indent).rstrip() for line in lines)
        text = _without_locations(text) if " loc(" in text else text
        return Source(_expanded(text, self._aliases), self._body.name, self._body.first_line + start)


def _name_of(header: str, footer: str) -> str:
    if header.startswith('"'):
        found = _GENERIC_NAME.search(header) or _GENERIC_NAME.search(footer)
    else:
        found = _OWN_NAME.match(header)
    return found[1].strip('"') if found else ""
