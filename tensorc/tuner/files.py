"""Writes the tuning file. Entries that a search doesn't replace stay, and so do the user's comments."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tensorc.ir.attributes import spell
from tensorc.ir.diagnostics import DiagnosticError, Error, printable
from tensorc.passes.tuned.entries import DISPATCH, LOOPS, OP, TARGET, TUNING, Choices, read_entries
from tensorc.syntax.files import read_source
from tensorc.syntax.writing import write_file

_HEADING = "Schedules that tensorc-tune found. To compile with them, give this file to --tuning or tuning=."
_CODE = re.compile(r"""(?:"(?:\\.|[^"\\])*"|[^"/]|/(?!/))*""")
"""A line up to its comment."""
_SEARCH_COMMENT = re.compile(r"\S+_dispatch_\d+, .* on .*, from .*|from \S+ to \S+ ms, \S+x on \d+ threads?")
"""The lines that a search writes about an entry, which the next one's replace."""


class Key(NamedTuple):
    dispatch: str
    target: str


class Record(NamedTuple):
    choices: Choices
    comment: tuple[str, ...]


def read_records(path: Path) -> dict[Key, Record]:
    """A file that is no tuning file is an error, so it is never replaced."""
    return _read(path)[1]


def _read(path: Path) -> tuple[list[str], dict[Key, Record]]:
    """The comments that belong to no entry, and the entries."""
    if not path.exists():
        return [], {}
    if not path.is_file():
        raise Error(f"'{path}' is not a plain file, so it can't hold a tuning")
    source = read_source(path)
    try:
        entries = read_entries(source)
    except DiagnosticError as error:
        advice = "the output is continued from, so it must be a tuning file; repair it, delete it or name another"
        raise error.note(error.diagnostics[-1].location, advice) from None
    heading, *comments = _comments(source.text, [entry.op.location.line or 1 for entry in entries])
    return heading, {
        Key(entry.dispatch, entry.target): Record(entry.choices, tuple(comment))
        for entry, comment in zip(entries, comments, strict=True)
    }


def _comments(text: str, starts: list[int]) -> list[list[str]]:
    """Those ahead of the entries that start at these lines, and those of each. A comment is about the next code."""
    groups: list[list[str]] = [[] for _ in range(len(starts) + 1)]
    waiting: list[str] = []
    for number, line in enumerate(text.split("\n"), start=1):
        code = next(_CODE.finditer(line))[0]
        if code != line and (comment := line[len(code) :].removeprefix("//").removeprefix(" ").rstrip()) != _HEADING:
            waiting.append(comment)
        if code.strip():
            groups[bisect_right(starts, number)] += waiting
            waiting = []
    groups[-1] += waiting
    return groups


def update_records(path: Path, changes: Mapping[Key, Record | None]) -> None:
    """None removes an entry. The file is read again, since a search for another program may share it."""
    heading, records = _read(path)
    for key, record in changes.items():
        if record is None:
            records.pop(key, None)
            continue
        earlier = records[key].comment if key in records else ()
        kept = [line for line in earlier if not _SEARCH_COMMENT.fullmatch(line) and line not in record.comment]
        records[key] = record._replace(comment=(*kept, *record.comment))
    entries = "\n".join(_spell_entry(key, record) for key, record in records.items())
    lines = [*map(_spell_comment, (_HEADING, *heading)), "module {", f"{entries}}}", ""]
    write_file(path, ["\n".join(lines).encode()])


def _spell_comment(line: str) -> str:
    return f"// {printable(line)}".rstrip()


def _spell_entry(key: Key, record: Record) -> str:
    lines = list(map(_spell_comment, record.comment))
    lines += ["module attributes {", f"  {DISPATCH} = {spell(key.dispatch)},", f"  {TARGET} = {spell(key.target)},"]
    lines.append(f"  {TUNING} = [")
    for number, choice in enumerate(record.choices, start=1):
        parts = [f"{name} = {spell(part)}" for name, part in choice.items() if name not in (OP, LOOPS)]
        fields = ", ".join([f"{OP} = {choice[OP]}", f"{LOOPS} = {spell(choice[LOOPS])}", *parts])
        lines.append(f"    {{{fields}}}{',' * (number < len(record.choices))}")
    return "".join(f"  {line}\n" for line in [*lines, "  ]", "} {}"])
