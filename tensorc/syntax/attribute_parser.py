"""Reads attributes, and the resource section that holds the data of `dense_resource` constants."""

from __future__ import annotations

import operator
import re
from binascii import a2b_hex
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from tensorc.ir.attributes import (
    ELIDED,
    UNIT,
    Attribute,
    DenseArray,
    DenseElements,
    DictAttr,
    OpaqueAttr,
    SymbolRef,
    element_value,
    scalar_attribute,
    spell,
)
from tensorc.ir.diagnostics import Source
from tensorc.ir.hex_data import from_text, text_bytes
from tensorc.ir.kinds import AttrKind, WrongKindError
from tensorc.ir.registry import Registry
from tensorc.ir.types import (
    F64,
    I64,
    ComplexType,
    FloatType,
    ShapedType,
    StridedLayout,
    Type,
    is_integer,
    is_scalar,
    row_major_strides,
    to_unsigned,
)
from tensorc.syntax.scanner import SPACE
from tensorc.syntax.type_parser import TypeParser

T = TypeVar("T")

DIALECT_ATTRIBUTES: Registry[Callable[[Any], Attribute]] = Registry()
"""Parsers of what follows `#name`. Any other dialect attribute is kept as text."""

# Two constants with no data must stay two, so a dictionary that may have one, or weights, is not remembered.
_PLAIN_DICTIONARY = re.compile(rf"(\{{(?:[^{{}}<]++|(?<!dense_resource)(?<!opaque)<(?!\"))*+\}}){SPACE}")
_BEFORE_DIALECT_TYPE = re.compile(r":\s*(?=!)")
_NUMBER = re.compile(r"-?(?:0x[0-9a-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?)|true\b|false\b", re.ASCII)
_DIALECT_ATTRIBUTE = re.compile(r"#([A-Za-z_][\w$.]*)")
_RESOURCE_SECTION = re.compile(r"^[ \t]*\{-#", re.MULTILINE)
_ALIGNMENT_BYTES = 4
_DIGITS_AT_ONCE = 1 << 23
"""Decoding a long string in pieces spares a copy of all its text."""
_OLDER_KEYS = {"lowering.config": "lowering_config", "translation.info": "translation_info"}

_MOST_SPARSE_BYTES = 1 << 28


class _Literal(NamedTuple):
    """A number as written. Its value depends on a type that comes after it."""

    text: str
    position: int


class AttributeParser(TypeParser):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.resources: dict[str, memoryview] = {}
        self._decoded: dict[tuple[int, int], tuple[object, Attribute, Any]] = {}
        self._section_ends: dict[int, int] = {}

    def attribute(self, typed: bool = True) -> Attribute:
        """With `typed` off, a number doesn't take the `: type` after it, and a bare word reads as a string."""
        start, first = self.position, self.text[self.position : self.position + 1]
        if first == "#":
            return self._dialect_attribute()
        if first == "[":
            return tuple(self.nested(lambda: self.delimited("[", lambda: self.attribute(typed))))
        if first == "{":
            return DictAttr(self.nested(self.dictionary))
        if first == '"':
            return self.string()
        if first == "@":
            path = [self.symbol()]
            while self.accept("::"):
                path.append(self.symbol())
            return SymbolRef(tuple(path))
        if found := self.match(_NUMBER):
            return self._number(_Literal(found[0], start), typed)
        word = self.peek_word()
        if word in _KEYWORD_ATTRIBUTES:
            return _KEYWORD_ATTRIBUTES[word](self)
        if self.peek_type():
            return self.type()
        if word and not typed:
            return self.word()
        raise self.expected("an attribute")

    def attribute_of(self, kind: AttrKind[T]) -> T:
        """An attribute of a declared kind, as an op's custom syntax spells it."""
        start = self.position
        if kind.mnemonic and self.peek("<"):
            attribute = self._dialect_body(kind.mnemonic)
        else:
            attribute = self.attribute(typed=kind.inline is None)
        return self.decode(kind, attribute, start)

    def decode(self, kind: AttrKind[T], attribute: Attribute, position: int, name: str | None = None) -> T:
        try:
            if type(attribute) is not tuple:
                return kind.decode(attribute)
            # Arrays recur as the same object. The entry keeps it alive, so that its id stays its own.
            key = id(kind), id(attribute)
            if key not in self._decoded:
                self._decoded[key] = kind, attribute, kind.decode(attribute)
            value: T = self._decoded[key][2]
            return value
        except WrongKindError:
            subject = f" for '{name}'" if name else ""
            raise self.error(f"expected {kind.description}{subject}, found {spell(attribute)[:80]}", position) from None

    def dictionary(self, opener: str = "{") -> dict[str, Attribute]:
        if opener != "{":
            return self._dictionary(opener)
        return dict(self.remembered(_PLAIN_DICTIONARY, self._dictionary))

    def _dictionary(self, opener: str = "{") -> dict[str, Attribute]:
        entries: dict[str, Attribute] = {}

        def entry() -> None:
            start, name = self.position, self.name()
            name = _OLDER_KEYS.get(name, name)
            if name in entries:
                raise self.error(f"the attribute '{name}' is given twice", start)
            entries[name] = self.attribute() if self.accept("=") else UNIT

        self.delimited(opener, entry)
        return entries

    def _dialect_attribute(self) -> Attribute:
        start, found = self.position, self.match(_DIALECT_ATTRIBUTE)
        if not found:
            raise self.expected("an attribute")
        if "." in found[1] or self.text.startswith("<", found.end()):
            return self.nested(lambda: self._dialect_body(found[1]))
        return self.use_alias(found[0], start)

    def _dialect_body(self, name: str) -> Attribute:
        if name in DIALECT_ATTRIBUTES:
            return DIALECT_ATTRIBUTES[name](self)
        body = self.opaque_body("<") if self.peek("<") else None
        return OpaqueAttr(name, body, self.type() if self.match(_BEFORE_DIALECT_TYPE) else None)

    def _number(self, literal: _Literal, typed: bool) -> Attribute:
        if literal.text in ("true", "false"):
            return literal.text == "true"
        type = self.type() if typed and self.accept(":") else F64 if "." in literal.text else I64
        if not is_scalar(type) or isinstance(type, ComplexType):
            raise self.error(f"a number's type must be an integer or float type, found {type}", literal.position)
        attribute = scalar_attribute(self._bits(literal, type), type)
        return attribute.value if type is I64 else attribute

    def _bits(self, literal: _Literal, type: Type) -> int:
        text, position = literal
        if text in ("true", "false"):
            if type.width != 1:
                raise self.error(f"expected a value of type {type}, found {text}", position)
            return int(text == "true")
        if isinstance(type, FloatType) and "x" not in text:
            return type.format.encode(float(text))
        if "." in text:
            raise self.error(f"expected an integer for {type}, found {text}", position)
        value = self.integer_value(text, position)
        if not (-(1 << (type.width - 1)) if is_integer(type) else 0) <= value < 1 << type.width:
            raise self.error(f"{text} does not fit in {type}", position)
        return to_unsigned(value, type.width)

    def _literal(self) -> _Literal:
        start, found = self.position, self.match(_NUMBER)
        if not found:
            raise self.expected("a number")
        return _Literal(found[0], start)

    def _unit(self) -> Attribute:
        self.expect("unit")
        return UNIT

    def _array(self) -> DenseArray:
        self.expect("array", "<")
        element = self.type()
        literals = self.separated(self._literal) if self.accept(":") else []
        self.expect(">")
        return DenseArray(tuple(element_value(self._bits(item, element), element) for item in literals), element)

    def _strided(self) -> StridedLayout:
        self.expect("strided", "<")
        strides, offset = self.delimited("[", self.stride), 0
        if self.accept(","):
            self.expect("offset", ":")
            offset = self.stride()
        self.expect(">")
        return StridedLayout(tuple(strides), offset)

    def dense_of(self, type: Type) -> DenseElements:
        """A `dense<...>` or `dense_resource<...>` whose type is known, and not written after it."""
        return self._dense_resource(type) if self.peek("dense_resource") else self._dense(type)

    def _constant_type(self, known: Type | None) -> Type:
        self.expect(*(">",) if known else (">", ":"))
        start, type = self.position, known or self.type()
        if not isinstance(type, ShapedType) or not type.is_static:
            raise self.error(f"a dense constant's type must have a static shape, found {type}", start)
        return type

    def _dense(self, known: Type | None = None) -> DenseElements:
        start = self.position
        self.expect("dense", "<")
        if self.peek('"'):
            data = self._hex_string()
            return self._checked(self._constant_type(known), data, None, start)
        leaves: list[list[_Literal]] = []
        shape = None if self.peek(">") else self._dense_literal(leaves)
        type = self._constant_type(known)
        if shape != [] and (type.count != 0 if shape is None or 0 in shape else tuple(shape) != type.shape):
            raise self.error(f"the elements have the shape {shape or []}, but the type is {type}", start)
        return DenseElements.of_bits(type, (self._element_bits(leaf, type.element) for leaf in leaves))

    def _sparse(self) -> DenseElements:
        """`sparse<positions, values>`, read as dense elements that are zero elsewhere."""
        start = self.position
        self.expect("sparse", "<")
        coordinates: list[list[_Literal]] = []
        leaves: list[list[_Literal]] = []
        shape = [0] if self.peek(">") else self._dense_literal(coordinates)
        if not self.peek(">"):
            self.expect(",")
            self._dense_literal(leaves)
        type, count = self._constant_type(None), shape[0] if shape else 1
        numbers = [self._element_bits(each, I64) for each in coordinates] * (1 if shape else type.rank)
        values = [self._element_bits(leaf, type.element) for leaf in leaves] * (count if len(leaves) == 1 else 1)
        if len(numbers) != count * type.rank or len(values) != count:
            raise self.error(f"a sparse constant of type {type} needs {type.rank} coordinates for each value", start)
        if not count:
            return DenseElements.of_bits(type, [0])
        size = type.element_bytes
        if type.count * size > _MOST_SPARSE_BYTES:
            raise self.error(f"{type} is too large for a sparse constant, which is read as a dense one", start)
        data = bytearray(type.count * size)
        for index, bits in enumerate(values):
            point = numbers[index * type.rank : (index + 1) * type.rank]
            if any(coordinate >= extent for coordinate, extent in zip(point, type.shape, strict=True)):
                raise self.error(f"position #{index} of the sparse constant is outside {type}", start)
            offset = size * sum(map(operator.mul, point, row_major_strides(type.shape)))
            data[offset : offset + size] = bits.to_bytes(size, "little")
        is_splat = data == data[:size] * type.count
        return DenseElements(type, bytes(data[:size] if is_splat else data))

    def _dense_literal(self, leaves: list[list[_Literal]]) -> list[int]:
        """Adds the elements to `leaves`, and gives their shape."""
        if not self.peek("["):
            leaves.append(self.delimited("(", self._literal) if self.peek("(") else [self._literal()])
            return []
        start, shapes = self.position, self.delimited("[", lambda: self._dense_literal(leaves))
        if any(shape != shapes[0] for shape in shapes):
            raise self.error("the rows of a dense constant differ in shape", start)
        return [len(shapes), *(shapes[0] if shapes else ())]

    def _element_bits(self, parts: list[_Literal], element: Type) -> int:
        if len(parts) != (2 if isinstance(element, ComplexType) else 1):
            raise self.error(f"expected a value of type {element}", parts[0].position if parts else None)
        if isinstance(element, ComplexType):
            return self._bits(parts[0], element.part) | self._bits(parts[1], element.part) << element.part.width
        return self._bits(parts[0], element)

    def _dense_resource(self, known: Type | None = None) -> DenseElements:
        start = self.position
        self.expect("dense_resource", "<")
        name = self.name()
        type = self._constant_type(known)
        if name not in self.resources:
            return DenseElements(type, None, name)
        return self._checked(type, self.resources[name], name, start)

    def _opaque(self) -> DenseElements:
        """How MLIR elided a constant until 2022."""
        self.expect("opaque", "<")
        self.separated(self.string)
        return DenseElements(self._constant_type(None), None, ELIDED)

    def _checked(self, type: Type, data: bytes | memoryview, resource: str | None, start: int) -> DenseElements:
        elements = from_text(data, type, may_be_splat=resource is None)
        if elements is None:
            raise self.error(f"the data has {len(data)} bytes, but {type} takes {type.count * text_bytes(type)}", start)
        return DenseElements(type, elements, resource)

    def _hex_string(self) -> bytes:
        # Weights are found with one search, not read as a token.
        start, end = self.position, self.text.find('"', self.position + 1)
        try:
            if end < 0 or not self.text.startswith('"0x', start):
                raise ValueError
            cuts = range(start + 3, end, _DIGITS_AT_ONCE)
            data = b"".join([a2b_hex(self.text[cut : min(cut + _DIGITS_AT_ONCE, end)]) for cut in cuts])
        except ValueError:
            raise self.error('expected a string of hexadecimal bytes, such as "0x00FF"', start) from None
        self.advance_to(end + 1)
        return data

    def read_resources(self) -> None:
        """Reads the `{-# ... #-}` sections ahead of time, since they come after the constants that name them."""
        resume, searched = self.position, 0
        while (marker := self.text.find("{-#", searched)) >= 0:
            searched = marker + 1
            if _RESOURCE_SECTION.match(self.text, self.text.rfind("\n", 0, marker) + 1, marker + 3):
                self.advance_to(marker + 3)
                while not self.accept("#-}"):
                    self._resource_entry(())
                    self.accept(",")
                searched = self._section_ends[marker] = self.position
        self.position = resume

    def skip_resources(self) -> bool:
        if self.position not in self._section_ends:
            return False
        self.position = self._section_ends[self.position]
        return True

    def _resource_entry(self, path: tuple[str, ...]) -> None:
        name = self.name()
        self.expect(":")
        if self.peek("{"):
            self.delimited("{", lambda: self._resource_entry((*path, name)))
        elif path == ("dialect_resources", "builtin"):
            self.resources[name] = memoryview(self._hex_string())[_ALIGNMENT_BYTES:]
        else:
            self.attribute()


_KEYWORD_ATTRIBUTES: dict[str | None, Callable[[AttributeParser], Attribute]] = {
    "affine_map": AttributeParser.affine_map,
    "affine_set": AttributeParser.integer_set,
    "array": AttributeParser._array,
    "dense": AttributeParser._dense,
    "dense_resource": AttributeParser._dense_resource,
    "sparse": AttributeParser._sparse,
    "opaque": AttributeParser._opaque,
    "strided": AttributeParser._strided,
    "unit": AttributeParser._unit,
}
