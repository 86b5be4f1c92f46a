"""Small pieces of syntax and checks that IREE's code-generation ops share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from tensorc.ir import kinds
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import TensorType, Type, spell_types
from tensorc.syntax.parser import Parser

T = TypeVar("T")

BOOLS = kinds.array_of(kinds.BOOL)


def parse_clause(parser: Parser, keyword: str, kind: kinds.AttrKind[T]) -> T | None:
    """`keyword value`, or nothing."""
    return parser.attribute_of(kind) if parser.accept(keyword) else None


def verify_updated(op: Op, dest: Value) -> None:
    """An op that updates a tensor gives the new one, and one that writes memory gives nothing."""
    wanted = [dest.type] if isinstance(dest.type, TensorType) else []
    if op.result_types != wanted:
        raise op.error(
            f"writes to {dest.type}, so it gives ({spell_types(wanted)}), not ({spell_types(op.result_types)})"
        )


def verify_block(op: Op, block: Block, takes: Sequence[Type], gives: Sequence[Type]) -> None:
    found = block.argument_types, [value.type for value in block.terminator.operands]
    for verb, types, wanted in zip(("takes", "yields"), found, (takes, gives), strict=True):
        if types != list(wanted):
            raise op.error(f"has a body that {verb} ({spell_types(types)}), but needs ({spell_types(wanted)})")
