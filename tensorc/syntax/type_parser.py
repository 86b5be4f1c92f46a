"""Reads types and affine maps."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from tensorc.ir.affine import AffineMap, Binary, Variable
from tensorc.ir.attributes import Attribute, spell
from tensorc.ir.diagnostics import DiagnosticError, Source
from tensorc.ir.floats import READABLE_FORMATS
from tensorc.ir.limits import HIGHEST_RANK, WIDEST_INTEGER
from tensorc.ir.registry import Registry
from tensorc.ir.types import (
    DYNAMIC,
    INDEX,
    NONE,
    ComplexType,
    FloatType,
    FunctionType,
    IntegerType,
    MemRefType,
    OpaqueType,
    Scalable,
    StridedLayout,
    TensorType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
    is_scalar,
    spell_types,
)
from tensorc.syntax.affine_parser import AffineParser
from tensorc.syntax.scanner import SPACE

DIALECT_TYPES: Registry[Callable[[Any], Type]] = Registry()
"""Parsers of what follows `!name`. Any other dialect type is kept as text."""

_PLAIN = r"(?:(?:tensor|vector|memref)<[\w?]++>|(?:[if]\d++|index)(?![\w$.]))"
_PLAIN_TYPE = re.compile(rf"({_PLAIN}){SPACE}")
_PLAIN_TYPES = re.compile(rf"({_PLAIN}(?:, {_PLAIN})*+){SPACE}(?!,)")
_INTEGER_TYPE = re.compile(r"([su]?i)(\d{1,8})\Z")
_DIMENSION = re.compile(r"(?:(\?|\d{1,19})|\[\s*(\d{1,19})\s*\])\s*x")
_NO_RANK = re.compile(r"\*\s*x")
_DIALECT_TYPE = re.compile(r"!([A-Za-z_][\w$.]*)")
_ALIAS_OR_SPACE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[#!][A-Za-z_][\w$]*(?![\w$.<])|(?:\s|//[^\n]*)+')
_MAP_OR_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|affine_map<(?:->|[^<>])*+>')


class TypeParser(AffineParser):
    def type(self) -> Type:
        return self.remembered(_PLAIN_TYPE, self._type)

    def types(self) -> list[Type]:
        return list(self.remembered(_PLAIN_TYPES, lambda: self.separated(self.type)))

    def result_types(self) -> list[Type]:
        """One type, or any number in parentheses."""
        return self.delimited("(", self.type) if self.peek("(") else [self.type()]

    def arrow_types(self) -> list[Type]:
        return self.result_types() if self.accept("->") else []

    def function_type(self) -> FunctionType:
        inputs = self.delimited("(", self.type)
        self.expect("->")
        return FunctionType(inputs, self.result_types())

    def peek_type(self) -> bool:
        word = self.peek_word() or ""
        is_keyword = (
            word in ("index", "none", "tuple", "complex", "tensor", "vector", "memref") or word in READABLE_FORMATS
        )
        return is_keyword or self.peek("!") or self.peek("(") or bool(_INTEGER_TYPE.match(word))

    def _type(self) -> Type:
        start = self.position
        if self.peek("("):
            return self.nested(self.function_type)
        if found := self.match(_DIALECT_TYPE):
            return self.nested(lambda: self._dialect_type(found[1], start))
        word = self.word("a type")
        if word in READABLE_FORMATS:
            return FloatType(word)
        if integer := _INTEGER_TYPE.match(word):
            if not 0 < int(integer[2]) <= WIDEST_INTEGER:
                raise self.error(f"the type {word} is not supported: integers have 1 to {WIDEST_INTEGER} bits", start)
            return IntegerType(int(integer[2]), integer[1])
        if word in ("index", "none"):
            return INDEX if word == "index" else NONE
        if word == "tuple":
            return OpaqueType(f"tuple<{spell_types(self.nested(lambda: self.delimited('<', self.type)))}>")
        if word not in ("complex", "tensor", "vector", "memref"):
            raise self.error(f"expected a type, found {word!r}, which is unknown or not supported", start)
        self.expect("<")
        parsed = self.nested(self._complex if word == "complex" else lambda: self._shaped(word, start))
        self.expect(">")
        return parsed

    def _complex(self) -> Type:
        start, part = self.position, self.type()
        if not isinstance(part, (FloatType, IntegerType)):
            raise self.error(f"the parts of a complex number must be floats or integers, found {part}", start)
        return ComplexType(part)

    def shape(self, may_scale: bool = False) -> list[int]:
        """The `4x?x` that starts a shaped type."""
        sizes: list[int] = []
        while found := self.match(_DIMENSION):
            if found[2] and not may_scale:
                raise self.error("only a vector can have a scalable size", found.start())
            sizes.append(Scalable(int(found[2])) if found[2] else DYNAMIC if found[1] == "?" else int(found[1]))
            if sizes[-1] >= 2**63:
                raise self.error(f"{sizes[-1]} does not fit in 64 bits", found.start())
            if len(sizes) > HIGHEST_RANK:
                raise self.error(f"the type has more than {HIGHEST_RANK} axes, which is the most supported")
        return sizes

    def _shaped(self, kind: str, start: int) -> Type:
        if kind != "vector" and self.match(_NO_RANK):
            element = self._element(kind)
            if kind == "tensor":
                return UnrankedTensorType(element)
            return UnrankedMemRefType(element, _spell_space(self.attribute()) if self.accept(",") else None)
        shape, element = self.shape(may_scale=kind == "vector"), self._element(kind)
        if kind == "vector":
            if any(size <= 0 for size in shape):
                raise self.error("a vector's sizes must be static and positive", start)
            return VectorType(shape, element)
        if kind == "tensor":
            return TensorType(shape, element, spell(self.attribute()) if self.accept(",") else None)
        layout, mapping, space = None, None, None
        while self.accept(","):
            extra_start, extra = self.position, self._older_layout() if self.peek("offset") else self.attribute()
            if isinstance(extra, (AffineMap, StridedLayout)):
                layout, mapping = self._layout(extra, len(shape), extra_start)
            else:
                space = _spell_space(extra)
        return MemRefType(shape, element, layout, space, mapping)

    def _element(self, kind: str) -> Type:
        start, element = self.position, self.type()
        others = {"vector": (), "tensor": (VectorType,), "memref": (VectorType, MemRefType, UnrankedMemRefType)}[kind]
        if not (is_scalar(element) or isinstance(element, others) or element.text.startswith("!")):
            raise self.error(f"a {kind} can't have elements of type {element}", start)
        return element

    def stride(self) -> int:
        return DYNAMIC if self.accept("?") else self.integer()

    def _older_layout(self) -> StridedLayout:
        self.expect("offset", ":")
        offset = self.stride()
        self.expect(",", "strides", ":")
        return StridedLayout(tuple(self.delimited("[", self.stride)), offset)

    def _layout(
        self, layout: AffineMap | StridedLayout, rank: int, start: int
    ) -> tuple[StridedLayout | None, AffineMap | None]:
        """The strides, and the map where they don't say it all."""
        if isinstance(layout, StridedLayout):
            if len(layout.strides) != rank:
                raise self.error(f"the layout has {len(layout.strides)} strides, but the memref has rank {rank}", start)
            return layout, None
        if layout.num_dims != rank:
            raise self.error(f"the layout has {layout.num_dims} dimensions, but the memref has rank {rank}", start)
        if layout.is_identity:
            return None, None
        strided = _strides_of(layout)
        return strided, None if strided and strided.as_map() == layout else layout

    def _dialect_type(self, name: str, start: int) -> Type:
        if name in DIALECT_TYPES:
            return DIALECT_TYPES[name](self)
        if "." in name:
            return OpaqueType(f"!{name}<{self.opaque_body('<')}>" if self.peek("<") else f"!{name}")
        aliased: Type = self.use_alias(f"!{name}", start)
        return aliased

    def opaque_body(self, opener: str) -> str:
        """The text inside brackets, on one line and with aliases written out, so that it stands alone."""

        start = self.position

        def normalize(found: re.Match[str]) -> str:
            token = found[0]
            if token[0] in '"#!':
                return spell(self.use_alias(token, start)) if token in self.aliases else token
            text = found.string
            at_edge = text[found.start() - 1 : found.start()] in "<[({" or text[found.end() : found.end() + 1] in ">])}"
            return "" if at_edge else " "

        def canonical_map(found: re.Match[str]) -> str:
            try:
                return found[0] if found[0][0] == '"' else str(TypeParser(Source(found[0])).affine_map())
            except DiagnosticError:
                return found[0]

        body = _ALIAS_OR_SPACE.sub(normalize, self.balanced(opener))
        # The printer gives these maps aliases, so each must have one spelling.
        return _MAP_OR_STRING.sub(canonical_map, body) if "affine_map" in body else body

    def attribute(self) -> Attribute:
        raise NotImplementedError


def _spell_space(space: Attribute) -> str | None:
    return (str(space) if space else None) if isinstance(space, int) else spell(space)


def _strides_of(map: AffineMap) -> StridedLayout | None:
    if len(map.results) != 1:
        return None
    (address,) = map.results
    strides, offset = [address.coefficient(axis) for axis in range(map.num_dims)], address.constant
    for atom, _ in address.terms:
        if isinstance(atom, Variable):
            offset = DYNAMIC if atom.kind == "s" else offset
        elif (axis := _scaled_axis(atom)) is not None:
            strides[axis] = DYNAMIC
        elif atom.lhs.dims or atom.rhs.dims:
            return None
        else:
            offset = DYNAMIC
    return StridedLayout(tuple(strides), offset)


def _scaled_axis(atom: Binary) -> int | None:
    """The dimension, where the atom is that times symbols."""
    pairs = ((atom.lhs, atom.rhs), (atom.rhs, atom.lhs)) if atom.operator == "*" else ()
    return next((side.dim for side, other in pairs if side.dim is not None and not other.dims), None)
