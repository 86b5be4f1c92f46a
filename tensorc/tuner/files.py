"""Writes the tuning file. Entries that a search doesn't replace stay, each with the comment above it."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from tensorc.ir.attributes import spell
from tensorc.ir.diagnostics import DiagnosticError, Error, printable
from tensorc.passes.tuned.entries import DISPATCH, LOOPS, OP, TARGET, TUNING, Choices, read_entries
from tensorc.syntax.files import read_source
from tensorc.syntax.writing import write_file

_HEADING = "// Schedules that tensorc-tune found. To compile with them, give this file to --tuning or tuning=."


class Key(NamedTuple):
    dispatch: str
    target: str


class Record(NamedTuple):
    choices: Choices
    comment: tuple[str, ...]


def read_records(path: Path) -> dict[Key, Record]:
    """A file that is no tuning file is an error, so it is never replaced."""
    if not path.exists():
        return {}
    if not path.is_file():
        raise Error(f"'{path}' is not a plain file, so it can't hold a tuning")
    source = read_source(path)
    try:
        entries = read_entries(source)
    except DiagnosticError as error:
        advice = "the output is continued from, so it must be a tuning file; repair it, delete it or name another"
        raise error.note(error.diagnostics[-1].location, advice) from None
    lines, records = [line.strip() for line in source.text.split("\n")], {}
    for entry in entries:
        above = takewhile(lambda line: line.startswith("//"), reversed(lines[: (entry.op.location.line or 1) - 1]))
        comment = tuple(line.removeprefix("//").strip() for line in reversed(list(above)))
        records[Key(entry.dispatch, entry.target)] = Record(entry.choices, comment)
    return records


def update_records(path: Path, changes: Mapping[Key, Record | None]) -> None:
    """None removes an entry. The file is read again, since a search for another program may share it."""
    records = {**read_records(path), **changes}
    entries = "\n".join(_spell_entry(key, record) for key, record in records.items() if record)
    write_file(path, [f"{_HEADING}\nmodule {{\n{entries}}}\n".encode()])


def _spell_entry(key: Key, record: Record) -> str:
    lines = [f"// {printable(line)}" for line in record.comment]
    lines += ["module attributes {", f"  {DISPATCH} = {spell(key.dispatch)},", f"  {TARGET} = {spell(key.target)},"]
    lines.append(f"  {TUNING} = [")
    for number, choice in enumerate(record.choices, start=1):
        parts = [f"{name} = {spell(part)}" for name, part in choice.items() if name not in (OP, LOOPS)]
        fields = ", ".join([f"{OP} = {choice[OP]}", f"{LOOPS} = {spell(choice[LOOPS])}", *parts])
        lines.append(f"    {{{fields}}}{',' * (number < len(record.choices))}")
    return "".join(f"  {line}\n" for line in [*lines, "  ]", "} {}"])
