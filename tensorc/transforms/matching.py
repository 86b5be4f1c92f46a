"""Finds ops by name, attribute and type."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from tensorc.dialects.linalg.pointwise import ElementwiseOp
from tensorc.ir.attributes import Attribute
from tensorc.ir.operation import REGISTERED_OPS, Op
from tensorc.ir.types import Type
from tensorc.syntax.operand_printer import declared_attributes

WRITTEN_AS = "tensorc.written_as"
"""The names that an op had in the input, where a compile has made a generic of it before a script sees it."""


def nested_first(root: Op) -> Iterator[Op]:
    """`root` and all that it holds, in order, each op after those inside it."""
    for child in root.children():
        yield from nested_first(child)
    yield root


def names_of(op: Op) -> tuple[str, ...]:
    """`linalg.add` and its kin are read as `linalg.elementwise`, and answer to both names."""
    return (op.name, f"linalg.{op.kind.removesuffix('_signed')}") if isinstance(op, ElementwiseOp) else (op.name,)


def has_name(op: Op, names: Collection[str]) -> bool:
    """An older spelling, such as `tensor.pack`, names the op that it is read as."""
    written = op.attributes.get(WRITTEN_AS)
    own = (*names_of(op), *(written if isinstance(written, tuple) else ()))
    return any(name in own or (name in REGISTERED_OPS and REGISTERED_OPS[name] is type(op)) for name in names)


def match(
    root: Op,
    names: str | Collection[str] | None = None,
    *,
    kind: type[Op] | tuple[type[Op], ...] = Op,
    attributes: Mapping[str, Attribute] | None = None,
    result_type: Type | None = None,
    operand_types: Sequence[Type] | None = None,
) -> list[Op]:
    """The ops in `root`, itself included, that meet every condition given. One operand type stands for all."""
    names = [names] if isinstance(names, str) else names

    def matches(op: Op) -> bool:
        if not isinstance(op, kind) or (names is not None and not has_name(op, names)):
            return False
        if attributes and not attributes.items() <= (declared_attributes(op, ()) | op.attributes).items():
            return False
        types = [value.type for value in op.operands]
        if operand_types is not None and types != list(operand_types) * (len(types) if len(operand_types) == 1 else 1):
            return False
        return result_type is None or op.result_types == [result_type]

    return list(filter(matches, nested_first(root)))
