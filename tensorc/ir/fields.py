"""The descriptors with which an op class declares its operands, results, attributes and regions.

Reading a field gives values or plain Python data; assigning to it changes the op.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from tensorc.ir.kinds import FLAG, AttrKind
from tensorc.ir.operation import Block, Op, Region, Size, Value, static_size
from tensorc.ir.schema import REQUIRED, Field
from tensorc.ir.types import (
    DYNAMIC,
    I1,
    INDEX,
    MemRefType,
    TensorType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
    is_float,
    is_integer,
    is_scalar,
)

T = TypeVar("T")


class Constraint(NamedTuple):
    """The types that an operand or result may have."""

    description: str
    accepts: Callable[[Type], bool]
    mnemonic: str | None = None
    """The dialect type that a bare `<...>` stands for."""


def exactly(expected: Type) -> Constraint:
    return Constraint(str(expected), lambda type: type is expected)


def dialect_type(mnemonic: str) -> Constraint:
    """A type that is kept as text, with any parameters."""
    return Constraint(f"a !{mnemonic}", lambda type: type.text.partition("<")[0] == f"!{mnemonic}", mnemonic)


ANY = Constraint("any type", lambda type: True)
AN_INDEX = exactly(INDEX)
A_BOOL = exactly(I1)
A_SCALAR = Constraint("a scalar", is_scalar)
A_TENSOR = Constraint("a tensor", lambda type: isinstance(type, TensorType))
A_MEMREF = Constraint("a memref", lambda type: isinstance(type, MemRefType))
A_VECTOR = Constraint("a vector", lambda type: isinstance(type, VectorType))
A_TENSOR_OR_MEMREF = Constraint("a tensor or memref", lambda type: isinstance(type, (TensorType, MemRefType)))
ANY_TENSOR = Constraint("a tensor", lambda type: isinstance(type, (TensorType, UnrankedTensorType)))
ANY_MEMREF = Constraint("a memref", lambda type: isinstance(type, (MemRefType, UnrankedMemRefType)))
AN_INTEGER = Constraint("an integer or index", lambda type: is_scalar(type) and is_integer(type))


def like(description: str, accepts_element: Callable[[Type], bool]) -> Constraint:
    """A scalar that passes the test, or a vector or tensor of such."""
    return Constraint(
        f"{description}, or a vector or tensor of those",
        lambda type: (is_scalar(type) or isinstance(type, (VectorType, TensorType))) and accepts_element(type.element),
    )


INTEGER_LIKE = like("a signless integer or index", lambda type: is_integer(type) and str(type).startswith("i"))
FLOAT_LIKE = like("a float", is_float)
BOOL_LIKE = like("an i1", lambda type: type is I1)


class OperandField(Field):
    role = "operand"

    def __init__(self, constraint: Constraint = ANY) -> None:
        self.constraint = constraint

    def start(self, op: Op) -> int:
        """The position of this field's first operand."""
        return self.position if op.segments is None else sum(op.segments[: self.position])

    def values(self, op: Op) -> list[Value]:
        segments, position = op.segments, self.position
        if segments is None:
            return op.operands[position : position + 1]
        start = sum(segments[:position]) if position else 0
        return op.operands[start : start + segments[position]]

    def assign(self, op: Op, given: Any) -> None:
        values = self.flatten(given, op.properties)
        op.splice_operands(self.start(op), len(self.values(op)), values)
        if op.segments is not None:
            op.segments[self.position] = len(values)


class Operand(OperandField):
    def __get__(self, op: Op, owner: type | None = None) -> Value:
        return op.operands[self.position if op.segments is None else sum(op.segments[: self.position])]

    def __set__(self, op: Op, value: Value) -> None:
        op.set_operand(self.start(op), value)


class OptionalOperand(OperandField):
    is_single = False

    def flatten(self, given: Value | None, properties: dict[str, Any]) -> Sequence[Value]:
        return () if given is None else (given,)

    def __get__(self, op: Op, owner: type | None = None) -> Value | None:
        return next(iter(self.values(op)), None)

    def __set__(self, op: Op, value: Value | None) -> None:
        self.assign(op, value)


class Operands(OperandField):
    is_single = False

    def flatten(self, given: Sequence[Value], properties: dict[str, Any]) -> Sequence[Value]:
        return given

    def __get__(self, op: Op, owner: type | None = None) -> list[Value]:
        return self.values(op)

    def __set__(self, op: Op, values: Sequence[Value]) -> None:
        self.assign(op, values)


class Sizes(OperandField):
    """A list of integers and index values, like a slice's offsets.

    The integers are stored in the property `key`, with DYNAMIC where an operand goes.
    """

    is_single = False

    def __init__(self, key: str) -> None:
        super().__init__(AN_INDEX)
        self.key = key

    def flatten(self, given: Sequence[Size], properties: dict[str, Any]) -> Sequence[Value]:
        properties[self.key] = tuple(map(static_size, given))
        return [size for size in given if isinstance(size, Value)]

    def __get__(self, op: Op, owner: type | None = None) -> list[Size]:
        values = iter(self.values(op))
        return [next(values) if size == DYNAMIC else size for size in op.properties[self.key]]

    def __set__(self, op: Op, sizes: Sequence[Size]) -> None:
        self.assign(op, sizes)


class ResultField(Field):
    role = "result"

    def __init__(self, constraint: Constraint = ANY) -> None:
        self.constraint = constraint

    def values(self, op: Op) -> list[Value]:
        return op.results[self.position : self.position + 1 if self.is_single else None]


class Result(ResultField):
    def __get__(self, op: Op, owner: type | None = None) -> Value:
        return op.results[self.position]

    def __set__(self, op: Op, value: Value) -> None:
        raise AttributeError("a result can't be assigned; replace the op")


class Results(ResultField):
    """Any number of results. It must be the op's last result field."""

    is_single = False

    def __get__(self, op: Op, owner: type | None = None) -> list[Value]:
        return self.values(op)


class Attr(Field, Generic[T]):
    """An attribute that reads as a plain value. `key` is its name in the text, where that differs from the field's.

    `shows_default` says whether the generic form spells the default out. It does so with all but the empty ones.
    """

    role = "attribute"

    def __init__(
        self, kind: AttrKind[T], default: T = REQUIRED, key: str | None = None, shows_default: bool | None = None
    ) -> None:
        is_empty = default in (REQUIRED, None, (), {}) or kind is FLAG
        self.shows_default = not is_empty if shows_default is None else shows_default
        self.kind = kind
        self.default = default
        self._key = key

    @property
    def key(self) -> str:
        return self._key or self.name

    def __get__(self, op: Op, owner: type | None = None) -> T:
        value: T = op.properties[self.name]
        return value

    def __set__(self, op: Op, value: T) -> None:
        op.set_property(self.name, value)


class RegionField(Field):
    """A region with any number of blocks."""

    role = "region"

    def __get__(self, op: Op, owner: type | None = None) -> Region:
        return op.regions[self.position]


class Regions(Field):
    """Any number of regions, each with one block. It must be the op's last region field."""

    role = "region"
    is_single = False

    def __get__(self, op: Op, owner: type | None = None) -> list[Block]:
        return [region.block for region in op.regions[self.position :]]


class AnyRegions(Field):
    """Any number of regions with any number of blocks. It must be the op's only region field."""

    role = "region"
    is_single = False

    def __get__(self, op: Op, owner: type | None = None) -> Sequence[Region]:
        return op.regions


class Body(Field):
    """A region with exactly one block, read as that block."""

    role = "region"

    def __get__(self, op: Op, owner: type | None = None) -> Block:
        return op.regions[self.position].blocks[0]
