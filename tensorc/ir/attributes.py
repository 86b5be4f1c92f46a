"""Attributes: the constant data on ops.

Where Python has a fitting value, that is the attribute: `bool`, `int` (an i64), `str`, `tuple` (an array), a `Type` or
an `AffineMap`. This module adds the rest. All are immutable and hashable.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tensorc.ir.float_spelling import spell_float
from tensorc.ir.hex_data import to_text
from tensorc.ir.types import (
    F64,
    I1,
    I64,
    ComplexType,
    FloatType,
    IntegerType,
    Type,
    float_format,
    to_signed,
    to_unsigned,
)

Attribute = Any
Scalar = int | float | complex

ELIDED = "__elided__"
"""The resource that stands for data which a dump left out."""

_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*\Z", re.ASCII)
_MOST_SPELT_ELEMENTS = 100


@dataclass(frozen=True, slots=True)
class UnitAttr:
    def __str__(self) -> str:
        return "unit"


UNIT = UnitAttr()


@dataclass(frozen=True, slots=True)
class IntegerAttr:
    value: int
    type: Type

    def __str__(self) -> str:
        return spell_element(self.value, I1) if self.type is I1 else f"{self.value} : {self.type}"


@dataclass(frozen=True, slots=True)
class FloatAttr:
    """Holds bits, so that -0.0 differs from 0.0 and a NaN equals itself."""

    bits: int
    type: Type

    @staticmethod
    def of(value: float, type: Type = F64) -> FloatAttr:
        return FloatAttr(float_format(type).encode(value), type)

    @property
    def value(self) -> float:
        return float_format(self.type).decode(self.bits)

    def __str__(self) -> str:
        return f"{spell_element(self.bits, self.type)} : {self.type}"


@dataclass(frozen=True, slots=True)
class DenseArray:
    """`array<i64: 1, 2>`"""

    values: tuple[Any, ...]
    element: Type = I64

    def __str__(self) -> str:
        values = ", ".join(spell_element(element_bits(value, self.element), self.element) for value in self.values)
        return f"array<{self.element}{': ' if values else ''}{values}>"


@dataclass(frozen=True, slots=True)
class SymbolRef:
    """`@outer::@inner`"""

    path: tuple[str, ...]

    def __str__(self) -> str:
        return "::".join(map(spell_symbol, self.path))


@dataclass(frozen=True, slots=True)
class OpaqueAttr:
    """An attribute known only by its spelling: `#name<body>`, or `#name` with no body, and perhaps a type."""

    name: str
    body: str | None = None
    type: Type | None = None

    def __str__(self) -> str:
        text = f"#{self.name}" if self.body is None else f"#{self.name}<{self.body}>"
        return text if self.type is None else f"{text} : {self.type}"


class DictAttr(Mapping[str, Attribute]):
    __slots__ = ("_entries",)

    def __init__(self, entries: Mapping[str, Attribute] | None = None) -> None:
        self._entries = dict(sorted((entries or {}).items()))

    def __getitem__(self, name: str) -> Attribute:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(tuple(self._entries.items()))

    def __str__(self) -> str:
        return spell(self)


class DenseElements:
    """A constant tensor or vector, as little-endian bytes with `type.element_bytes` to an element.

    A splat holds one element. `resource` is the name under which the data is printed as a `dense_resource`; `data`
    is None where the text named a resource and did not hold it.
    """

    __slots__ = ("data", "resource", "type")

    def __init__(self, type: Type, data: bytes | memoryview | None, resource: str | None = None) -> None:
        self.type = type
        self.data = data
        self.resource = resource

    @staticmethod
    def of(type: Type, values: Iterable[Scalar]) -> DenseElements:
        """From every element in row-major order, or from one for a splat."""
        return DenseElements.of_bits(type, (element_bits(value, type.element) for value in values))

    @staticmethod
    def of_bits(type: Type, patterns: Iterable[int]) -> DenseElements:
        size = type.element_bytes
        chunks = [bits.to_bytes(size, "little") for bits in patterns]
        return DenseElements(type, chunks[0] if len(set(chunks)) == 1 else b"".join(chunks))

    @property
    def is_splat(self) -> bool:
        return self.data is not None and len(self.data) == self.type.element_bytes

    @property
    def why_data_is_missing(self) -> str:
        """Continues "'dialect.name' op ...", for a constant with no data."""
        if self.resource == ELIDED:
            return (
                "needs the data of a constant that was elided; passes can transform such a program, but to run it, "
                "dump it again without --mlir-elide-elementsattrs-if-larger"
            )
        return (
            f"needs the data of the resource '{self.resource}', which the input does not hold: it was elided, "
            "or the `{-# ... #-}` section at the end of the file is missing"
        )

    def bits_at(self, index: int) -> int:
        assert self.data is not None
        size = self.type.element_bytes
        start = 0 if self.is_splat else index * size
        return to_unsigned(int.from_bytes(self.data[start : start + size], "little"), self.type.width)

    def value_at(self, index: int) -> Scalar:
        return element_value(self.bits_at(index), self.type.element)

    def values(self) -> list[Scalar]:
        return [self.value_at(index) for index in range(self.type.count)]

    def with_type(self, type: Type) -> DenseElements:
        """The same bytes under another shape or element type."""
        return DenseElements(type, self.data, self.resource)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DenseElements) or self.type is not other.type:
            return False
        if self.data is None or other.data is None:
            return self is other
        return self.data is other.data or self.data == other.data

    def __hash__(self) -> int:
        # Weights can be huge: a sample tells nearly all of them apart.
        return hash((self.type, None if self.data is None else bytes(self.data[:64])))

    def __str__(self) -> str:
        if self.resource is not None:
            return f"dense_resource<{spell_name(self.resource)}> : {self.type}"
        return f"dense<{self._spell_data()}> : {self.type}"

    def _spell_data(self) -> str:
        assert self.data is not None
        if not self.data:
            return ""
        if self.is_splat or repeats_one_element(self.data, self.type.element_bytes):
            return spell_element(self.bits_at(0), self.type.element)
        if self.type.count > _MOST_SPELT_ELEMENTS:
            return f'"0x{to_text(self.data, self.type).hex().upper()}"'
        parts = [spell_element(self.bits_at(index), self.type.element) for index in range(self.type.count)]
        for size in reversed(self.type.shape):
            parts = [f"[{', '.join(parts[start : start + size])}]" for start in range(0, len(parts), size)]
        return parts[0]


def repeats_one_element(data: bytes | memoryview, size: int) -> bool:
    view = memoryview(data)
    # The first test spares weights the long comparison.
    return view[:size] == view[-size:] and view[size:] == view[:-size]


def element_bits(value: Scalar, element: Type) -> int:
    """The bit pattern of `value` in a scalar type, rounded or wrapped to fit."""
    if isinstance(element, ComplexType):
        real, imaginary = (element_bits(part, element.part) for part in (value.real, value.imag))
        return real | imaginary << element.part.width
    if isinstance(element, FloatType):
        return element.format.encode(float(value.real))
    return to_unsigned(int(value.real), element.width)


def element_value(bits: int, element: Type) -> Scalar:
    """The value of a bit pattern. Integers read as signed, except for `i1` and the `ui` types."""
    if isinstance(element, ComplexType):
        imaginary, real = divmod(bits, 1 << element.part.width)
        return complex(element_value(real, element.part), element_value(imaginary, element.part))
    if isinstance(element, FloatType):
        return element.format.decode(bits)
    if element is I1 or (isinstance(element, IntegerType) and element.prefix == "ui"):
        return bits
    return to_signed(bits, element.width)


def scalar_attribute(bits: int, type: Type) -> IntegerAttr | FloatAttr:
    """The attribute for a bit pattern of an integer or float type."""
    return (
        FloatAttr(bits, type) if isinstance(type, FloatType) else IntegerAttr(int(element_value(bits, type).real), type)
    )


def spell_element(bits: int, element: Type) -> str:
    if isinstance(element, ComplexType):
        imaginary, real = divmod(bits, 1 << element.part.width)
        return f"({spell_element(real, element.part)},{spell_element(imaginary, element.part)})"
    if element.width == 1:
        return "true" if bits else "false"
    if not isinstance(element, FloatType):
        return str(element_value(to_unsigned(bits, element.width), element))
    return spell_float(bits, element)


def spell_string(text: str) -> str:
    if text.isascii() and text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    data = text.encode(errors="surrogateescape").replace(b"\\", b"\\\\")
    escaped = (chr(byte) if 32 <= byte < 127 and byte != ord('"') else f"\\{byte:02X}" for byte in data)
    return f'"{"".join(escaped)}"'


def spell_name(name: str) -> str:
    return name if _BARE_NAME.match(name) else spell_string(name)


def spell_symbol(name: str) -> str:
    return f"@{spell_name(name)}"


def spell(attribute: Attribute, spell_leaf: Callable[[Attribute], str] = str) -> str:
    """An attribute's text. `spell_leaf` gets what is neither plain nor a container, for a printer to abbreviate."""
    if isinstance(attribute, bool):
        return "true" if attribute else "false"
    if isinstance(attribute, int):
        return f"{attribute} : i64"
    if isinstance(attribute, str):
        return spell_string(attribute)
    if type(attribute) is tuple:
        return f"[{', '.join([_spell_item(item, spell_leaf) for item in attribute])}]"
    if isinstance(attribute, (dict, DictAttr)):
        entries = (
            spell_name(name) if value is UNIT else f"{spell_name(name)} = {spell(value, spell_leaf)}"
            for name, value in sorted(attribute.items())
        )
        return f"{{{', '.join(entries)}}}"
    return spell_leaf(attribute)


def _spell_item(item: Attribute, spell_leaf: Callable[[Attribute], str]) -> str:
    """In an array, numbers of the default types stand without them."""
    if type(item) is int:
        return str(item)
    text = spell(item, spell_leaf)
    return text.removesuffix(" : f64") if isinstance(item, FloatAttr) and "." in text else text
