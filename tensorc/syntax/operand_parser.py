"""Reads the parts of an op that are not regions: values, their types, and attribute dictionaries."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from tensorc.ir.attributes import Attribute
from tensorc.ir.diagnostics import Source
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import NONE, Type
from tensorc.syntax.attribute_parser import AttributeParser
from tensorc.syntax.scanner import SPACE

OpT = TypeVar("OpT", bound=Op)

VALUE_NAME = r"%[A-Za-z0-9_$.-]++"
_BARE_NAME = re.compile(rf"({VALUE_NAME}){SPACE}")
_TYPED_NAME = re.compile(rf"({VALUE_NAME}){SPACE}:{SPACE}")
_VALUE_USE = re.compile(rf"({VALUE_NAME})(?:#([0-9]{{1,9}}))?{SPACE}")
_COMMA_BEFORE_VALUE = re.compile(rf",{SPACE}(?=%)")


class Argument(NamedTuple):
    """A block argument that an op's syntax names ahead of its region."""

    name: str
    type: Type
    position: int
    origin: str | None = None
    """What its `loc(...)` holds."""


class OperandParser(AttributeParser):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._values: dict[str, list[Value]] = {}
        self._forward_uses: dict[tuple[str, int], tuple[Value, int]] = {}
        self._placeholders: set[Value] = set()
        self.op_start = 0
        """The position of the name of the op being read."""

    def accept_location(self) -> str | None:
        return self.balanced("(") if self.text.startswith("loc", self.position) and self.accept("loc") else None

    def peek_operand(self) -> bool:
        return self.text.startswith("%", self.position)

    def operand(self) -> Value:
        start = self.position
        found = _VALUE_USE.match(self.text, start)
        if not found:
            raise self.expected("a value such as %x")
        self.position = found.end()
        name, digits = found.groups()
        values, index = self._values.get(name), int(digits) if digits else 0
        if values is None:
            placeholder = self._forward_uses.setdefault((name, index), (Value(NONE), start))[0]
            self._placeholders.add(placeholder)
            return placeholder
        if index >= len(values):
            raise self.error(f"{name} has {len(values)} results, so there is no {name}#{digits}", start)
        return values[index]

    def operands(self) -> list[Value]:
        """Any number of values with commas between them. A comma that no value follows is left."""
        if not self.text.startswith("%", self.position):
            return []
        values = [self.operand()]
        while comma := _COMMA_BEFORE_VALUE.match(self.text, self.position):
            self.position = comma.end()
            values.append(self.operand())
        return values

    def size(self) -> Size:
        return self.operand() if self.peek_operand() else self.integer()

    def sizes(self, opener: str = "[") -> list[Size]:
        return self.delimited(opener, self.size)

    def check_types(self, values: Sequence[Value], types: Sequence[Type], position: int) -> None:
        """Checks that values have the types written for them at `position`."""
        if [value.type for value in values] == types:
            return
        if len(values) != len(types):
            raise self.error(f"{len(types)} types are given for {len(values)} values", position)
        for value, type in zip(values, types, strict=True):
            if value.type.without_encoding is not type.without_encoding:
                if value not in self._placeholders:
                    name = next((name for name, named in self._values.items() if value in named), None)
                    if name is None:
                        raise self.error("an operand is defined inside the op that uses it", self.op_start)
                    error = self.error(f"{name} has the type {value.type}, but is used as {type}", position)
                    raise error.note(value.location, f"{name} is defined here") if value.defining_op else error
                value.type = type

    def type_of(self, value: Value) -> Type:
        """Reads the type that is written for `value`."""
        start, type = self.position, self.type()
        self.check_types([value], [type], start)
        return type

    def typed_operands(self) -> list[Value]:
        """`%a, %b : f32, i32`, or nothing."""
        values = self.operands()
        if values:
            self.expect(":")
            self.check_types(values, self.types(), self.op_start)
        return values

    def operand_group(self, keyword: str) -> list[Value]:
        """`keyword(%a, %b : f32, i32)`, or nothing."""
        if not self.accept(f"{keyword}("):
            if not self.accept(keyword):
                return []
            self.expect("(")
        values = self.typed_operands()
        self.expect(")")
        return values

    def argument(self, type: Type | None = None) -> Argument:
        """`%name: type`, or just `%name` where the caller knows the type."""
        start = self.position
        found = (_BARE_NAME if type else _TYPED_NAME).match(self.text, start)
        if not found:
            raise self.expected("':'" if self.match(_BARE_NAME) else "a value such as %x")
        self.position = found.end()
        return Argument(found[1], type or self.type(), start, self.accept_location())

    def assignments(self) -> tuple[list[Argument], list[Value]]:
        """`(%argument = %value, ...)`. Each argument gets its value's type."""

        def assignment() -> tuple[Argument, Value]:
            argument = self.argument(NONE)
            self.expect("=")
            value = self.operand()
            return argument._replace(type=value.type), value

        pairs = self.delimited("(", assignment)
        return [argument for argument, _ in pairs], [value for _, value in pairs]

    def attr_dict(self, keyword: str | None = None) -> dict[str, Attribute]:
        """An op's optional `<properties>` and `{attributes}`; `keyword` must come before the braces."""
        entries: dict[str, Attribute] = {}
        if not self.text.startswith(("<", keyword or "{"), self.position):
            return entries
        if self.text.startswith("<{", self.position):
            self.expect("<")
            entries = self.dictionary()
            self.expect(">")
        elif self.peek("<"):
            entries = self.dictionary("<")
        if self.accept(keyword) if keyword else self.peek("{"):
            entries |= self.dictionary()
        return entries

    def with_attributes(self, op: OpT, entries: Mapping[str, Attribute]) -> OpT:
        """Gives `op` the attributes of a dictionary: as properties where its class declares them."""
        if entries:
            rest = dict(entries)
            for derived in op.derived_attributes:
                rest.pop(derived, None)
            for declared in op.schema.attributes:
                if declared.key in rest:
                    attribute = rest.pop(declared.key)
                    op.properties[declared.name] = self.decode(declared.kind, attribute, self.op_start, declared.key)
            op.attributes.update(rest)
        return op
