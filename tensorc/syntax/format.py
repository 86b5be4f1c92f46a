"""The declarative op format: one string from which an op's parser and printer follow.

    `text`                       a keyword or punctuation; `` and ` ` remove and force a space
    $field                       an operand, attribute or region; a `Sizes` field brings its own square brackets
    type($field)                 its type or types; `type(operands)` and `type(results)` name them all
    functional-type($a, $b)      `(types of a) -> types of b`
    attr-dict                    the other attributes, in braces; `attr-dict-with-keyword` puts `attributes` first
    prop-dict                    the same, but the declared ones stand apart in `<...>`, where their op needs that
    ( ... $field^ ... )?         a group that is printed only where the marked field is set
    ( ... )? | ( ... )?          groups that are read in any order
    custom<name>($a, $b)         fields that the op's `parse_name` reads into a dictionary, and its `print_name` writes;
                                 that dictionary may also have the types of `operands` and `results`, and an `attr-dict`

Result types that the format doesn't spell come from the op's `infer_types`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import methodcaller
from typing import Any

from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute
from tensorc.ir.fields import Attr, OperandField, OptionalOperand, Sizes
from tensorc.ir.operation import REGISTERED_OPS, Op, Region, Value
from tensorc.ir.per_class import per_class
from tensorc.ir.types import FunctionType, OpaqueType, Type
from tensorc.syntax.operand_parser import OperandParser
from tensorc.syntax.operand_printer import OperandPrinter, declared_attributes

_TOKEN = re.compile(r"`[^`]*`|(?:functional-type|custom<\w+>)\([^)]*\)|type\([^)]*\)\^?|\$\w+\^?|[\w-]+|\(|\)\?|\S")
_NO_SPACE_BEFORE = frozenset(")]>},")
_OPENERS = frozenset("([<{")


class _Parsed:
    """What has been read of one op."""

    __slots__ = ("attributes", "fields", "types")

    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}
        self.types: dict[str, tuple[list[Type], int]] = {}
        self.attributes: dict[str, Attribute] = {}


class _Element:
    starts: tuple[str, ...] = ("",)
    """What the text starts with wherever this element is present. It lets the parser skip absent ones quickly."""

    def parse(self, parser: OperandParser, parsed: _Parsed) -> None:
        raise NotImplementedError

    def print(self, printer: OperandPrinter, op: Op) -> str:
        raise NotImplementedError

    def comes_next(self, parser: OperandParser) -> bool:
        """Whether an optional group that starts with this element is present."""
        raise NotImplementedError


class _Literal(_Element):
    def __init__(self, text: str) -> None:
        self.text = text
        self.is_spacing = not text.strip()

    def parse(self, parser: OperandParser, parsed: _Parsed) -> None:
        if not parser.accept(self.text):
            raise parser.expected(f"'{self.text}'")

    def print(self, printer: OperandPrinter, op: Op) -> str:
        return self.text

    def comes_next(self, parser: OperandParser) -> bool:
        return parser.peek(self.text)


class _Variable(_Element):
    def __init__(self, field: Any, in_group: bool) -> None:
        self.field = field
        self.read = _reader(field, in_group)

    def parse(self, parser: OperandParser, parsed: _Parsed) -> None:
        parsed.fields[self.field.name] = self.read(parser)

    def print(self, printer: OperandPrinter, op: Op) -> str:
        declared = self.field
        if isinstance(declared, Attr):
            return "" if declared.kind is kinds.FLAG else printer.attribute_of(declared.kind, declared.__get__(op))
        if isinstance(declared, Sizes):
            return printer.sizes(declared.__get__(op))
        if isinstance(declared, OperandField):
            return printer.values(declared.values(op))
        return printer.region(op.regions[declared.position])

    def comes_next(self, parser: OperandParser) -> bool:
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


def _reader(declared: Any, in_group: bool) -> Callable[[OperandParser], Any]:
    if isinstance(declared, Attr):
        # A flag inside a group is set by the group's presence.
        is_flag = declared.kind is kinds.FLAG and in_group
        return (lambda parser: True) if is_flag else methodcaller("attribute_of", declared.kind)
    if isinstance(declared, Sizes):
        return methodcaller("sizes")
    if isinstance(declared, OptionalOperand):
        return lambda parser: parser.operand() if in_group or parser.peek_operand() else None
    if isinstance(declared, OperandField):
        return methodcaller("operand" if declared.is_single else "operands")
    return methodcaller("region")


class _Types(_Element):
    def __init__(self, name: str, declared: Any) -> None:
        self.name = name
        self.is_single = declared is not None and declared.is_single
        self.mnemonic = declared and declared.constraint.mnemonic

    def parse(self, parser: OperandParser, parsed: _Parsed) -> None:
        start = parser.position
        if self.mnemonic and parser.peek("<"):
            parsed.types[self.name] = [OpaqueType(f"!{self.mnemonic}<{parser.opaque_body('<')}>")], start
            return
        is_absent = self.name in parsed.fields and parsed.fields[self.name] in (None, [])
        parsed.types[self.name] = ([] if is_absent else [parser.type()] if self.is_single else parser.types()), start

    def print(self, printer: OperandPrinter, op: Op) -> str:
        return printer.types(_values(op, self.name))


class _FunctionalType(_Element):
    def __init__(self, inputs: str, results: str) -> None:
        self.inputs = inputs
        self.results = results

    def parse(self, parser: OperandParser, parsed: _Parsed) -> None:
        start, signature = parser.position, parser.function_type()
        parsed.types[self.inputs] = list(signature.inputs), start
        parsed.types[self.results] = list(signature.results), start

    def print(self, printer: OperandPrinter, op: Op) -> str:
        inputs, results = ([value.type for value in _values(op, name)] for name in (self.inputs, self.results))
        return str(FunctionType(inputs, results))


class _Custom(_Element):
    def __init__(self, kind: type[Op], name: str) -> None:
        self.read, self.write = getattr(kind, f"parse_{name}"), getattr(kind, f"print_{name}")

    def parse(self, parser: OperandParser, parsed: _Parsed) -> None:
        start, read = parser.position, self.read(parser)
        parsed.types |= {key: (read.pop(key), start) for key in ("operands", "results") if key in read}
        parsed.attributes |= read.pop("attr-dict", {})
        parsed.fields |= read

    def print(self, printer: OperandPrinter, op: Op) -> str:
        return str(self.write(op, printer))


class _AttrDict(_Element):
    def __init__(self, keyword: str | None, spelt_elsewhere: frozenset[str]) -> None:
        self.keyword = keyword
        self.spelt_elsewhere = spelt_elsewhere
        self.starts = ("<", keyword or "{")

    def parse(self, parser: OperandParser, parsed: _Parsed) -> None:
        parsed.attributes |= parser.attr_dict(self.keyword)

    def print(self, printer: OperandPrinter, op: Op) -> str:
        return printer.attr_dict(op, self.spelt_elsewhere, self.keyword).lstrip()


class _PropDict(_AttrDict):
    def print(self, printer: OperandPrinter, op: Op) -> str:
        declared = printer.bare_properties(declared_attributes(op, self.spelt_elsewhere))
        return (declared + printer.attr_dict(op, op.properties)).lstrip()


class _Group(_Element):
    def __init__(self) -> None:
        self.elements: list[_Element] = []
        self.anchor = ""

    def close(self) -> None:
        self.read = _without_spacing(self.elements)
        first = self.read[0]
        if isinstance(first, _Literal):
            self.starts = (first.text,)
        elif isinstance(first, _Variable) and isinstance(first.field, Attr) and first.field.kind.words:
            self.starts = first.field.kind.words

    def parse(self, parser: OperandParser, parsed: _Parsed) -> None:
        if self.read[0].comes_next(parser):
            for element in self.read:
                element.parse(parser, parsed)

    def is_set(self, op: Op) -> bool:
        declared = op.schema.fields.get(self.anchor)
        if isinstance(declared, Attr):
            return bool(declared.__get__(op) != declared.default)
        if declared is not None and declared.role == "region":
            return bool(op.regions[declared.position].blocks)
        return bool(_values(op, self.anchor))


class _AnyOrder(_Element):
    def __init__(self, groups: list[_Group]) -> None:
        self.groups = groups

    def parse(self, parser: OperandParser, parsed: _Parsed) -> None:
        unread = list(self.groups)
        while group := next((each for each in unread if each.read[0].comes_next(parser)), None):
            unread.remove(group)
            group.parse(parser, parsed)


def _without_spacing(elements: list[_Element]) -> list[_Element]:
    return [element for element in elements if not (isinstance(element, _Literal) and element.is_spacing)]


def _values(op: Op, name: str) -> list[Value]:
    if name in ("operands", "results"):
        return op.operands if name == "operands" else op.results
    values: list[Value] = op.schema.fields[name].values(op)
    return values


@per_class
def _compile(kind: type[Op]) -> list[_Element]:
    assert kind.syntax is not None
    fields, spelt = kind.schema.fields, frozenset(re.findall(r"\$(\w+)", kind.syntax))
    elements: list[_Element] = []
    group: _Group | None = None
    choices: _AnyOrder | None = None
    for token in _TOKEN.findall(kind.syntax):
        names = re.findall(r"\w+", token.partition("(")[2] if "type(" in token else token)
        element: _Element
        if token == "|":
            last = elements[-1]
            assert isinstance(last, (_Group, _AnyOrder)), f"a | in the syntax of {kind.name} follows no group"
            elements[-1] = choices = last if isinstance(last, _AnyOrder) else _AnyOrder([last])
            continue
        if token == "(":
            (choices.groups if choices else elements).append(group := _Group())
            choices = None
            continue
        if token == ")?":
            assert group and group.anchor, f"a group in the syntax of {kind.name} has no anchor"
            group.close()
            group = None
            continue
        if token.startswith("`"):
            element = _Literal(token[1:-1])
        elif token.startswith("$"):
            element = _Variable(fields[names[0]], group is not None)
        elif token.startswith("type("):
            element = _Types(names[0], fields.get(names[0]))
        elif token.startswith("custom<"):
            element = _Custom(kind, token[len("custom<") : token.index(">")])
        elif token.startswith("functional-type("):
            element = _FunctionalType(*names)
        elif token == "prop-dict":
            element = _PropDict(None, spelt)
        else:
            assert token.startswith("attr-dict"), f"{token} in the syntax of {kind.name} is not understood"
            element = _AttrDict("attributes" if token.endswith("keyword") else None, spelt)
        if group and token.endswith("^"):
            group.anchor = names[0]
        (group.elements if group else elements).append(element)
    return elements


@cache
def format_parser(name: str) -> Callable[[OperandParser], Op]:
    """What reads the op of that name. All that doesn't depend on the text is worked out here, once."""
    kind = REGISTERED_OPS[name]
    schema, assemble = kind.schema, kind.from_flat
    steps = [(element.starts, element.parse) for element in _without_spacing(_compile(kind))]
    absent: dict[str, Any] = {f.name: None if isinstance(f, OptionalOperand) else [] for f in schema.operands}
    attributes = [f.name for f in schema.attributes]
    result_names = ("results", *(f.name for f in schema.results))

    def parse(parser: OperandParser) -> Op:
        parsed, starts_with = _Parsed(), parser.text.startswith
        for starts, step in steps:
            if starts_with(starts, parser.position):
                step(parser, parsed)
        fields, types, properties = parsed.fields, parsed.types, dict(schema.defaults)
        for key in attributes:
            if key in fields:
                properties[key] = fields[key]
        groups: list[Any] = list(map(fields.get, absent, absent.values()))
        operands, segments = (groups, None) if schema.is_fixed else schema.flatten(groups, properties)
        regions = [fields.get(f.name) or Region() for f in schema.regions] if schema.regions else ()
        op = assemble(operands, segments, (), regions, (), properties)
        if parsed.attributes:
            parser.with_attributes(op, parsed.attributes)
        result_types: list[Type] | None = None
        for key in result_names:
            if key in types:
                result_types = (result_types or []) + types.pop(key)[0]
        for key, (written, position) in types.items():
            parser.check_types(_values(op, key), written, position)
        if result_types is None:
            op.location = parser.location(parser.op_start)
        op.define_results(op.infer_types() if result_types is None else result_types)
        return op

    return parse


def print_with_format(op: Op, printer: OperandPrinter) -> str:
    text, previous, wants_space = "", "name", True
    awaits_operand = has_attr_dict = False
    for element in _present(_compile(type(op)), op):
        piece = element.print(printer, op)
        if isinstance(element, _Variable) and isinstance(element.field, OperandField):
            awaits_operand, has_attr_dict = True, False
        awaits_operand &= not piece
        has_attr_dict |= isinstance(element, _AttrDict) and element.keyword is None
        if isinstance(element, _Literal) and element.is_spacing:
            text += " " * (bool(piece) and previous == " ")
            previous, wants_space = piece or ":", bool(piece)
        elif piece:
            is_literal = isinstance(element, _Literal)
            # A bracket hugs the word or value before it, but not punctuation.
            opens = piece[0] in "([<" if not is_literal else piece in _OPENERS
            hugs = (
                opens
                and isinstance(element, (_Literal, _Variable))
                and previous not in (":", "=", "->", ",", "=>", " ")
            )
            if wants_space and not hugs and not (is_literal and piece in _NO_SPACE_BEFORE):
                text += " "
            text += piece
            previous, wants_space = piece, not (is_literal and piece in _OPENERS)
    # The result of the next op would be read as an operand of this one, by MLIR too.
    return text + " {}" * (awaits_operand and has_attr_dict and not op.is_terminator)


def _present(elements: Sequence[_Element], op: Op) -> Iterator[_Element]:
    for element in elements:
        if isinstance(element, _AnyOrder):
            yield from _present(element.groups, op)
        elif not isinstance(element, _Group):
            yield element
        elif element.is_set(op):
            yield from element.elements
