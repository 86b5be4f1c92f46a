"""Reads types and affine maps."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from tensorc.ir.affine import AffineMap, Variable
from tensorc.ir.attributes import Attribute, spell
from tensorc.ir.floats import FLOAT_FORMATS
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
    StridedLayout,
    TensorType,
    Type,
    VectorType,
    is_scalar,
)
from tensorc.syntax.affine_parser import AffineParser
from tensorc.syntax.scanner import SPACE

DIALECT_TYPES: Registry[Callable[[Any], Type]] = Registry()
"""Parsers of what follows `!name`. Any other dialect type is kept as text."""

_PLAIN = r"(?:(?:tensor|vector|memref)<[\w?]++>|(?:[if]\d++|index)(?![\w$.]))"
_PLAIN_TYPE = re.compile(rf"({_PLAIN}){SPACE}")
_PLAIN_TYPES = re.compile(rf"({_PLAIN}(?:, {_PLAIN})*+){SPACE}(?!,)")
_INTEGER_TYPE = re.compile(r"([su]?i)(\d{1,8})\Z")
_DIMENSION = re.compile(r"(\?|\d{1,19})\s*x")
_DIALECT_TYPE = re.compile(r"!([A-Za-z_][\w$.]*)")
_ALIAS_OR_SPACE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[#!][A-Za-z_][\w$]*(?![\w$.<])|(?:\s|//[^\n]*)+')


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
        is_keyword = word in ("index", "none", "complex", "tensor", "vector", "memref") or word in FLOAT_FORMATS
        return is_keyword or self.peek("!") or self.peek("(") or bool(_INTEGER_TYPE.match(word))

    def _type(self) -> Type:
        start = self.position
        if self.peek("("):
            return self.nested(self.function_type)
        if found := self.match(_DIALECT_TYPE):
            return self.nested(lambda: self._dialect_type(found[1], start))
        word = self.word("a type")
        if word in FLOAT_FORMATS:
            return FloatType(word)
        if integer := _INTEGER_TYPE.match(word):
            if not 0 < int(integer[2]) <= WIDEST_INTEGER:
                raise self.error(f"the type {word} is not supported: integers have 1 to {WIDEST_INTEGER} bits", start)
            return IntegerType(int(integer[2]), integer[1])
        if word in ("index", "none"):
            return INDEX if word == "index" else NONE
        if word not in ("complex", "tensor", "vector", "memref"):
            raise self.error(f"expected a type, found {word!r}, which is unknown or not supported", start)
        self.expect("<")
        parsed = self.nested(self._complex if word == "complex" else lambda: self._shaped(word, start))
        self.expect(">")
        return parsed

    def _complex(self) -> Type:
        start, part = self.position, self.type()
        if not isinstance(part, FloatType) or part.width < 32:
            raise self.error(f"complex<{part}> is not supported: its parts must be f32 or f64", start)
        return ComplexType(part)

    def shape(self) -> list[int]:
        """The `4x?x` that starts a shaped type."""
        if self.peek("*") or self.peek("["):
            kind = "unranked types" if self.peek("*") else "scalable vectors"
            raise self.error(f"{kind} are not supported")
        sizes = []
        while found := self.match(_DIMENSION):
            sizes.append(DYNAMIC if found[1] == "?" else int(found[1]))
            if sizes[-1] >= 2**63:
                raise self.error(f"{sizes[-1]} does not fit in 64 bits", found.start())
            if len(sizes) > HIGHEST_RANK:
                raise self.error(f"the type has more than {HIGHEST_RANK} axes, which is the most supported")
        return sizes

    def _shaped(self, kind: str, start: int) -> Type:
        shape = self.shape()
        element_start, element = self.position, self.type()
        if not is_scalar(element):
            raise self.error(f"the elements of a {kind} must be numbers, found {element}", element_start)
        if kind == "vector":
            if DYNAMIC in shape or 0 in shape:
                raise self.error("a vector's sizes must be static and positive", start)
            return VectorType(shape, element)
        if kind == "tensor":
            return TensorType(shape, element, spell(self.attribute()) if self.accept(",") else None)
        layout, space = None, None
        while self.accept(","):
            extra_start, extra = self.position, self._older_layout() if self.peek("offset") else self.attribute()
            if isinstance(extra, (AffineMap, StridedLayout)):
                layout = self._layout(extra, len(shape), extra_start)
            else:
                space = str(extra) if isinstance(extra, int) else spell(extra)
        return MemRefType(shape, element, layout, space)

    def stride(self) -> int:
        return DYNAMIC if self.accept("?") else self.integer()

    def _older_layout(self) -> StridedLayout:
        self.expect("offset", ":")
        offset = self.stride()
        self.expect(",", "strides", ":")
        return StridedLayout(tuple(self.delimited("[", self.stride)), offset)

    def _layout(self, layout: AffineMap | StridedLayout, rank: int, start: int) -> StridedLayout | None:
        if isinstance(layout, AffineMap):
            if layout.is_identity and layout.num_dims == rank:
                return None
            if len(layout.results) != 1 or not layout.results[0].is_linear:
                raise self.error(f"the layout {layout} is not supported: write it as strided<...>", start)
            address = layout.results[0]
            is_dynamic = any(isinstance(atom, Variable) and atom.kind == "s" for atom, _ in address.terms)
            strides = tuple(map(address.coefficient, range(layout.num_dims)))
            layout = StridedLayout(strides, DYNAMIC if is_dynamic else address.constant)
        if len(layout.strides) != rank:
            raise self.error(f"the layout has {len(layout.strides)} strides, but the memref has rank {rank}", start)
        return layout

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

        return _ALIAS_OR_SPACE.sub(normalize, self.balanced(opener))

    def attribute(self) -> Attribute:
        raise NotImplementedError
