"""The declarative op format: one string from which an op's parser and printer follow.

    `text`                       a keyword or punctuation; `` and ` ` remove and force a space
    $field                       an operand, attribute or region; a `Sizes` field brings its own square brackets
    type($field)                 its type or types; `type(operands)` and `type(results)` name them all
    functional-type($a, $b)      `(types of a) -> types of b`
    attr-dict                    the other attributes, in braces; `attr-dict-with-keyword` puts `attributes` first
    ( ... $field^ ... )?         a group that is printed only where the marked field is set

Result types that the format doesn't spell come from the op's `infer_types`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute
from tensorc.ir.fields import Attr, OperandField, OptionalOperand, Sizes
from tensorc.ir.operation import REGISTERED_OPS, Op, Region, Value
from tensorc.ir.types import FunctionType, Type

if TYPE_CHECKING:
    from tensorc.syntax.parser import Parser
    from tensorc.syntax.printer import Printer

_TOKEN = re.compile(r"`[^`]*`|functional-type\([^)]*\)|type\([^)]*\)\^?|\$\w+\^?|[\w-]+|\(|\)\?|\S")
_NO_SPACE_BEFORE = frozenset(")]>},")
_OPENERS = frozenset("([<{")


@dataclass
class _Parsed:
    """What has been read of one op."""

    fields: dict[str, Any] = field(default_factory=dict)
    types: dict[str, tuple[list[Type], int]] = field(default_factory=dict)
    attributes: dict[str, Attribute] = field(default_factory=dict)


class _Element:
    def parse(self, parser: Parser, parsed: _Parsed) -> None:
        raise NotImplementedError

    def print(self, printer: Printer, op: Op) -> str:
        raise NotImplementedError

    def comes_next(self, parser: Parser) -> bool:
        """Whether an optional group that starts with this element is present."""
        raise NotImplementedError


@dataclass
class _Literal(_Element):
    text: str

    def parse(self, parser: Parser, parsed: _Parsed) -> None:
        if self.text.strip():
            parser.expect(self.text)

    def print(self, printer: Printer, op: Op) -> str:
        return self.text

    def comes_next(self, parser: Parser) -> bool:
        return parser.peek(self.text)


@dataclass
class _Variable(_Element):
    field: Any
    in_group: bool

    def parse(self, parser: Parser, parsed: _Parsed) -> None:
        declared = self.field
        value: Any
        if isinstance(declared, Attr):
            # A flag inside a group is set by the group's presence.
            value = True if declared.kind is kinds.FLAG and self.in_group else parser.attribute_of(declared.kind)
        elif isinstance(declared, Sizes):
            value = parser.sizes()
        elif isinstance(declared, OptionalOperand):
            value = parser.operand() if self.in_group or parser.peek_operand() else None
        elif isinstance(declared, OperandField):
            value = parser.operand() if declared.is_single else parser.operands()
        else:
            value = parser.region()
        parsed.fields[declared.name] = value

    def print(self, printer: Printer, op: Op) -> str:
        declared = self.field
        if isinstance(declared, Attr):
            return "" if declared.kind is kinds.FLAG else printer.attribute_of(declared.kind, declared.__get__(op))
        if isinstance(declared, Sizes):
            return printer.sizes(declared.__get__(op))
        if isinstance(declared, OperandField):
            return printer.values(declared.values(op))
        return printer.region(op.regions[declared.position])

    def comes_next(self, parser: Parser) -> bool:
        if not isinstance(self.field, Attr):
            return parser.peek_operand() if isinstance(self.field, OperandField) else parser.peek("{")
        if self.field.kind is kinds.STRING:
            return parser.peek('"')
        if self.field.kind in (kinds.SYMBOL, kinds.SYMBOL_NAME):
            return parser.peek("@")
        try:
            self.field.kind.decode(parser.peek_word())
        except kinds.WrongKindError:
            return False
        return True


@dataclass
class _Types(_Element):
    name: str
    is_single: bool

    def parse(self, parser: Parser, parsed: _Parsed) -> None:
        start = parser.position
        is_absent = self.name in parsed.fields and parsed.fields[self.name] in (None, [])
        parsed.types[self.name] = ([] if is_absent else [parser.type()] if self.is_single else parser.types()), start

    def print(self, printer: Printer, op: Op) -> str:
        return printer.types(_values(op, self.name))


@dataclass
class _FunctionalType(_Element):
    inputs: str
    results: str

    def parse(self, parser: Parser, parsed: _Parsed) -> None:
        start, signature = parser.position, parser.function_type()
        parsed.types[self.inputs] = list(signature.inputs), start
        parsed.types[self.results] = list(signature.results), start

    def print(self, printer: Printer, op: Op) -> str:
        inputs, results = ([value.type for value in _values(op, name)] for name in (self.inputs, self.results))
        return str(FunctionType(inputs, results))


@dataclass
class _AttrDict(_Element):
    keyword: str | None
    spelt_elsewhere: frozenset[str]

    def parse(self, parser: Parser, parsed: _Parsed) -> None:
        parsed.attributes |= parser.attr_dict(self.keyword)

    def print(self, printer: Printer, op: Op) -> str:
        return printer.attr_dict(op, self.spelt_elsewhere, self.keyword).lstrip()


@dataclass
class _Group(_Element):
    elements: list[_Element]
    anchor: str

    def parse(self, parser: Parser, parsed: _Parsed) -> None:
        if next(e for e in self.elements if not (isinstance(e, _Literal) and not e.text.strip())).comes_next(parser):
            for element in self.elements:
                element.parse(parser, parsed)

    def is_set(self, op: Op) -> bool:
        declared = op.schema.fields.get(self.anchor)
        if isinstance(declared, Attr):
            return bool(declared.__get__(op) != declared.default)
        if declared is not None and declared.role == "region":
            return bool(op.regions[declared.position].blocks)
        return bool(_values(op, self.anchor))


def _values(op: Op, name: str) -> list[Value]:
    if name in ("operands", "results"):
        return op.operands if name == "operands" else op.results
    values: list[Value] = op.schema.fields[name].values(op)
    return values


@cache
def _compile(name: str) -> list[_Element]:
    kind = REGISTERED_OPS[name]
    assert kind.syntax is not None
    fields, spelt = kind.schema.fields, frozenset(re.findall(r"\$(\w+)", kind.syntax))
    elements: list[_Element] = []
    group: _Group | None = None
    for token in _TOKEN.findall(kind.syntax):
        names = re.findall(r"\w+", token.partition("(")[2] if "type(" in token else token)
        element: _Element
        if token == "(":
            elements.append(group := _Group([], ""))
            continue
        if token == ")?":
            assert group and group.anchor, f"a group in the syntax of {kind.name} has no anchor"
            group = None
            continue
        if token.startswith("`"):
            element = _Literal(token[1:-1])
        elif token.startswith("$"):
            element = _Variable(fields[names[0]], group is not None)
        elif token.startswith("type("):
            element = _Types(names[0], names[0] in fields and fields[names[0]].is_single)
        elif token.startswith("functional-type("):
            element = _FunctionalType(*names)
        else:
            assert token.startswith("attr-dict"), f"{token} in the syntax of {kind.name} is not understood"
            element = _AttrDict("attributes" if token.endswith("keyword") else None, spelt)
        if group and token.endswith("^"):
            group.anchor = names[0]
        (group.elements if group else elements).append(element)
    return elements


def parse_with_format(kind: type[Op], parser: Parser) -> Op:
    parsed, schema = _Parsed(), kind.schema
    for element in _compile(kind.name):
        element.parse(parser, parsed)
    op = kind.create(
        [parsed.fields.get(f.name, None if isinstance(f, OptionalOperand) else []) for f in schema.operands],
        regions=[parsed.fields.get(f.name) or Region() for f in schema.regions],
        **{f.name: parsed.fields[f.name] for f in schema.attributes if f.name in parsed.fields},
    )
    op.location = parser.location(parser.op_start)
    parser.with_attributes(op, parsed.attributes)
    for name, (types, position) in parsed.types.items():
        if name == "operands" or isinstance(schema.fields.get(name), OperandField):
            parser.check_types(_values(op, name), types, position)
    spelt = [parsed.types[name][0] for name in ("results", *(f.name for f in schema.results)) if name in parsed.types]
    result_types = [type for types in spelt for type in types] if spelt else op.infer_types()
    op.results = [Value(type, op, index) for index, type in enumerate(result_types)]
    return op


def print_with_format(op: Op, printer: Printer) -> str:
    text, previous, wants_space = "", "name", True
    for element in _present(_compile(op.name), op):
        piece = element.print(printer, op)
        if isinstance(element, _Literal) and not piece.strip():
            text += " " * (bool(piece) and previous == " ")
            previous, wants_space = piece or ":", bool(piece)
        elif piece:
            is_literal = isinstance(element, _Literal)
            # A bracket hugs the word or value before it, but not punctuation.
            opens = piece[0] in "([<" if not is_literal else piece in _OPENERS
            hugs = opens and isinstance(element, (_Literal, _Variable)) and previous not in (":", "=", "->", ",", "=>", " ")
            if wants_space and not hugs and not (is_literal and piece in _NO_SPACE_BEFORE):
                text += " "
            text += piece
            previous, wants_space = piece, not (is_literal and piece in _OPENERS)
    return text


def _present(elements: list[_Element], op: Op) -> Iterator[_Element]:
    for element in elements:
        if not isinstance(element, _Group):
            yield element
        elif element.is_set(op):
            yield from element.elements
