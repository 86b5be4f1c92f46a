"""What the ops of the GPU vendors' dialects share: kinds of field, and pieces of syntax."""

from __future__ import annotations

from tensorc.dialects.gpu.attributes import address_space
from tensorc.ir import kinds
from tensorc.ir.fields import Attr, Constraint
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I32, MemRefType, Type, VectorType, is_scalar

INT32 = kinds.integer(I32)

A_REGISTER = Constraint(
    "a number or a vector of rank 1", lambda type: is_scalar(type) or (isinstance(type, VectorType) and type.rank == 1)
)


def flag(key: str | None = None) -> Attr[bool]:
    return Attr(kinds.FLAG, False, key)


def any_order(*clauses: str) -> str:
    """The syntax of optional clauses. `word()` and `word=` have a value, and `word:field` names another field."""
    groups = []
    for clause in clauses:
        spelling, _, field = clause.partition(":")
        word = spelling.rstrip("()=")
        value = f"${field or word}^"
        value = {"()": f"`(` {value} `)`", "=": f"`=` {value}", "": value}[spelling[len(word) :]]
        groups.append(f"(`{word}` {value})?")
    return " | ".join(groups)


def is_shared(type: Type) -> bool:
    return address_space(type) == "workgroup"


def verify_shared(op: Op, role: str, buffer: Value) -> None:
    if not is_shared(buffer.type):
        raise op.error(f"{role} is {buffer.type}, but must be in #gpu.address_space<workgroup>")


def verify_range(op: Op, name: str, value: int, limit: int) -> None:
    if not 0 <= value < limit:
        raise op.error(f"has {name} {value}, but needs one from 0 to {limit - 1}")


def verify_same_types(op: Op, *values: Value) -> None:
    for value in values:
        if value.type is not op.result.type:
            raise op.error(f"gives {op.result.type}, but has an operand of type {value.type}")


def verify_contiguous_rows(op: Op, buffer: Value) -> None:
    type = buffer.type
    if isinstance(type, MemRefType) and type.rank and type.strides[-1] != 1:
        raise op.error(f"takes {type}, but the last axis must have stride 1")
