"""Works out what a pass did by comparing the ops before and after it, for a pass that doesn't say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tensorc.ir.attributes import Attribute, spell
from tensorc.ir.diagnostics import Location
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import Type
from tensorc.rewrite.observers import Decision

_MOST_NAMES = 4
_LONGEST_ATTRIBUTE = 160


class _State(NamedTuple):
    owner: Op | None
    operands: list[Value]
    types: list[Type]
    properties: dict[str, Any]
    attributes: dict[str, Attribute]

    @staticmethod
    def of(op: Op) -> _State:
        return _State(op.parent_op, list(op.operands), op.result_types, dict(op.properties), dict(op.attributes))


class OpSnapshot:
    """The ops under a root at one time."""

    def __init__(self, root: Op) -> None:
        self._root = root
        self._before = {op: _State.of(op) for op in root.walk()}

    def changes(self) -> Iterator[Decision]:
        """What has become of them. Ops that come or go with the op around them get no decision of their own."""
        now = dict.fromkeys(self._root.walk())
        added: defaultdict[Location, list[Op]] = defaultdict(list)
        for op in now:
            if op not in self._before and op.parent_op in self._before:
                added[op.location].append(op)
        replaced = set()
        for op, old in self._before.items():
            if op in now:
                yield from (_made(op, outcome) for outcome in self._edits(op, old, now))
            elif old.owner in now:
                replaced.add(op.location)
                yield _made(op, f"replaced by {_names(added[op.location])}" if op.location in added else "removed")
        for location, ops in added.items():
            if location not in replaced:
                yield _made(ops[-1], "added" + (f", with {_names(ops[:-1])}" if ops[:-1] else ""))

    def _edits(self, op: Op, old: _State, now: dict[Op, None]) -> Iterator[str]:
        new = _State.of(op)
        if new.owner is not old.owner and old.owner in now and old.owner and new.owner:
            is_hoisted = new.owner.contains(old.owner)
            yield f"moved out of '{old.owner.name}'" if is_hoisted else f"moved into '{new.owner.name}'"
        for key, attribute in new.attributes.items():
            if old.attributes.get(key) != attribute:
                text = spell(attribute)
                yield f"given {key} = {text if len(text) <= _LONGEST_ATTRIBUTE else text[:_LONGEST_ATTRIBUTE] + '...'}"
        if dropped := [key for key in old.attributes if key not in new.attributes]:
            yield f"stripped of {', '.join(dropped)}"
        if new.types != old.types:
            yield f"given the type {', '.join(map(str, new.types))}"
        if edited := [key for key, value in new.properties.items() if old.properties.get(key) != value]:
            yield f"changed in its {', '.join(edited).replace('_', ' ')}"
        # Where an operand's producer came or went, that is the news.
        lasting = [value.defining_op for value in (*old.operands, *new.operands) if value.defining_op]
        if new.operands != old.operands and all(each in now and each in self._before for each in lasting):
            yield "given other operands"


def _made(op: Op, outcome: str) -> Decision:
    return Decision(op, outcome, True, "", outcome)


def _names(ops: Iterable[Op]) -> str:
    names = list(dict.fromkeys(f"'{op.name}'" for op in ops))
    return ", ".join(names[-_MOST_NAMES:]) + (" and others" if len(names) > _MOST_NAMES else "")
