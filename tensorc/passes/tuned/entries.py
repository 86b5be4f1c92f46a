"""The entries of a tuning file. Each is an empty module, whose attributes name a dispatch and choose for its ops."""

from __future__ import annotations

import hashlib
from typing import NamedTuple

from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.dialects.func import FuncOp
from tensorc.dialects.iree.lowering_config import VECTOR_LOOP, LoweringConfig
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.attributes import DictAttr, spell
from tensorc.ir.diagnostics import Source, error_at
from tensorc.ir.operation import Op
from tensorc.ir.types import spell_size
from tensorc.syntax.operand_printer import PrintOptions
from tensorc.syntax.printer import print_ir
from tensorc.target.record import machine_of, target_of
from tensorc.transforms.tiling.schedule import LOOP_ORDER, PACKING, PREFETCH, STAGING

DISPATCH, TARGET, TUNING = "tensorc.dispatch", "tensorc.target", "tensorc.tuning"
OP, LOOPS = "op", "loops"
_CONFIG = "lowering_config"
_KEYS = (OP, LOOPS, _CONFIG, VECTOR_LOOP, LOOP_ORDER, PACKING, STAGING, PREFETCH)
_DIGEST_LENGTH = 16

Choices = tuple[DictAttr, ...]
"""Each has the number of a structured `op` of the dispatch, that op's `loops`, and attributes of a schedule."""


class Entry(NamedTuple):
    op: Op
    dispatch: str
    target: str
    choices: Choices


def dispatch_digest(function: FuncOp) -> str:
    """Covers neither its name nor its lines. Weights are its arguments, so only their types count."""
    copy = function.clone()
    copy.sym_name = "dispatch"
    text = print_ir(copy, PrintOptions(generic=True, local_scope=True))
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGEST_LENGTH]


def describe_target(op: Op) -> str:
    """CPUs of one name may differ in their caches, and a virtual machine may hide their vectors."""
    machine = machine_of(op)
    return f"{target_of(op).name}, vectors of {machine.vector_bytes} bytes, L2 of {machine.l2_bytes} bytes"


def spell_loops(op: StructuredOp) -> str:
    return "x".join(map(spell_size, op.static_extents))


def why_not_applicable(choices: Choices, function: FuncOp) -> str | None:
    """The digest is taken before a dispatch gets its versions, so another release may number its ops anew."""
    loops = dict(enumerate(map(spell_loops, function.find(StructuredOp))))
    misfits = (choice for choice in choices if loops.get(choice[OP]) != choice[LOOPS])
    return next((f"it has no op {choice[OP]} with the loops {choice[LOOPS]}" for choice in misfits), None)


def read_entries(source: Source) -> list[Entry]:
    return _entries_in(parse_module(source))


def _entries_in(op: Op) -> list[Entry]:
    """A file may be a lone entry, or several files that were joined end to end."""
    if isinstance(op, ModuleOp) and not op.attributes:
        return [entry for each in op.body for entry in _entries_in(each)]
    return [entry_of(op)]


def entry_of(op: Op) -> Entry:
    if not isinstance(op, ModuleOp) or op.attributes.keys() != {DISPATCH, TARGET, TUNING} or op.body.last:
        expected = f"an empty module with the attributes {DISPATCH}, {TARGET} and {TUNING}"
        raise error_at(op.location, f"expected an entry of a tuning file: {expected}")
    for key in (DISPATCH, TARGET):
        if not isinstance(op.attributes[key], str):
            raise op.error(f"has {key} = {spell(op.attributes[key])}, but that must be a string")
    return Entry(op, str(op.attributes[DISPATCH]), str(op.attributes[TARGET]), choices_of(op))


def choices_of(holder: Op) -> Choices:
    """Those of an entry, or of a dispatch that has been matched with one."""
    given = holder.attributes[TUNING]
    if type(given) is not tuple or not all(isinstance(each, DictAttr) for each in given):
        raise holder.error(f"has {TUNING} = {spell(given)}, but that must be a list of dictionaries")
    for choice in given:
        if type(choice.get(OP)) is not int or not isinstance(choice.get(LOOPS), str):
            raise holder.error(f"has {spell(choice)} in {TUNING}, but each needs an integer {OP} and a string {LOOPS}")
        for key in choice:
            if key not in _KEYS:
                raise holder.error(f"has the unknown key {key} in {TUNING}; the keys are {', '.join(_KEYS)}")
        if _CONFIG in choice and not isinstance(choice[_CONFIG], LoweringConfig):
            raise holder.error(f"has {_CONFIG} = {spell(choice[_CONFIG])}, but needs an #iree_cpu.{_CONFIG}")
    return given
