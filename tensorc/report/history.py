"""The IR after each pass. Every distinct line and every version of a function is stored once."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tensorc.ir.attributes import spell, spell_symbol
from tensorc.ir.operation import Op
from tensorc.ir.symbols import symbol_name
from tensorc.report.diffs import Edit, edits_between
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation
from tensorc.syntax.operand_printer import PrintOptions
from tensorc.syntax.printer import print_ir

_PRINTING = PrintOptions(local_scope=True, elide_above=16, elide_resources_above=0)
_LONGEST_LINE = 2000


class Change(NamedTuple):
    """What a pass did to one op of the module. A version is None where the op wasn't there."""

    name: str
    old: int | None
    new: int | None
    edits: list[Edit]


class Stage(NamedTuple):
    """The module after one pass."""

    step: Pass | None
    """None for the input."""
    seconds: float
    versions: list[int]
    changes: list[Change]


class _Entry(NamedTuple):
    state: object
    lines: list[str]
    version: int


class History(Instrumentation):
    def __init__(self, module: Op) -> None:
        self.lines: dict[str, int] = {}
        self.versions: list[list[int]] = []
        """Each is a list of positions in `lines`."""
        self.stages: list[Stage] = []
        self._module = module
        self._entries: dict[str, _Entry] = {}
        self._record(None, 0.0)

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._record(step, time.perf_counter() - start)

    def _record(self, step: Pass | None, seconds: float) -> None:
        old, self._entries = self._entries, {}
        header = [f"module attribute {key} = {spell(value)}" for key, value in self._module.attributes.items()]
        if header:
            self._entries["module"] = self._entry(old.get("module"), header, header)
        for position, op in enumerate(self._module.children()):
            name = spell_symbol(symbol) if (symbol := symbol_name(op)) else f"{op.name} {position}"
            state, known = _state_of(op), old.get(name)
            # Most passes leave most functions alone, and comparing is several times quicker than printing.
            is_same = known is not None and known.state == state
            lines = known.lines if known and is_same else print_ir(op, _PRINTING).rstrip().split("\n")
            self._entries[name] = self._entry(known, state, lines)
        changes = [self._change(name, old.get(name), self._entries.get(name)) for name in self._entries | old]
        versions = [entry.version for entry in self._entries.values()]
        self.stages.append(Stage(step, seconds, versions, [change for change in changes if change.edits]))

    def _entry(self, known: _Entry | None, state: object, lines: list[str]) -> _Entry:
        if known and known.lines == lines:
            return _Entry(state, lines, known.version)
        cut = (line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]} ..." for line in lines)
        self.versions.append([self.lines.setdefault(line, len(self.lines)) for line in cut])
        return _Entry(state, lines, len(self.versions) - 1)

    def _change(self, name: str, old: _Entry | None, new: _Entry | None) -> Change:
        before, after = old.version if old else None, new.version if new else None
        edits = [] if before == after else edits_between(old.lines if old else [], new.lines if new else [])
        return Change(name, before, after, edits)


def _state_of(root: Op) -> object:
    """All that decides how an op prints."""
    return [
        (
            op,
            op.parent,
            op.operands[:],
            op.result_types,
            op.properties.copy(),
            op.attributes.copy(),
            op.successors[:],
            [(value, value.type) for region in op.regions for block in region.blocks for value in block.arguments],
        )
        for op in root.walk()
    ]
