"""Reads types and affine maps."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeVar

from tensorc.ir.affine import AffineExpr, AffineMap, Variable, as_expr, dim, symbol
from tensorc.ir.attributes import Attribute, OpaqueAttr, spell
from tensorc.ir.diagnostics import Source
from tensorc.ir.floats import FLOAT_FORMATS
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
from tensorc.syntax.advice import undefined_alias
from tensorc.syntax.scanner import SPACE, Scanner

T = TypeVar("T")

DIALECT_TYPES: Registry[Callable[[Any], Type]] = Registry()
"""Parsers of what follows `!name`. Any other dialect type is kept as text."""

_PLAIN_TYPE = re.compile(rf"((?:tensor|vector|memref)<[\w?]++>|(?:[if]\d++|index)(?![\w$.])){SPACE}")
_PLAIN_MAP = re.compile(rf"(affine_map<[^>/]*->[^>/]*+>){SPACE}")
_INTEGER_TYPE = re.compile(r"([su]?i)(\d{1,8})\Z")
_DIMENSION = re.compile(r"(\?|\d{1,19})\s*x")
_DIALECT_TYPE = re.compile(r"!([A-Za-z_][\w$.]*)")
_ALIAS_OR_SPACE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[#!][A-Za-z_][\w$]*(?![\w$.<])|(?:\s|//[^\n]*)+')
_WIDEST_INTEGER = 64


class TypeParser(Scanner):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.aliases: dict[str, Attribute] = {}
        """What each `#name` and `!name` stands for."""
        self._known: dict[str, Any] = {}

    def remembered(self, pattern: re.Pattern[str], parse: Callable[[], T]) -> T:
        """Parses each text that the pattern's group matches only once. Programs repeat a few thousands of times."""
        found = pattern.match(self.text, self.position)
        if not found:
            return parse()
        known: T | None = self._known.get(found[1])
        if known is not None:
            self.position = found.end()
            return known
        known = parse()
        if self.position == found.end():
            self._known[found[1]] = known
        return known

    def type(self) -> Type:
        return self.remembered(_PLAIN_TYPE, self._type)

    def types(self) -> list[Type]:
        return self.separated(self.type)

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
            return self.function_type()
        if found := self.match(_DIALECT_TYPE):
            return self._dialect_type(found[1], start)
        word = self.word("a type")
        if word in FLOAT_FORMATS:
            return FloatType(word)
        if integer := _INTEGER_TYPE.match(word):
            if not 0 < int(integer[2]) <= _WIDEST_INTEGER:
                raise self.error(f"the type {word} is not supported: integers have 1 to {_WIDEST_INTEGER} bits", start)
            return IntegerType(int(integer[2]), integer[1])
        if word in ("index", "none"):
            return INDEX if word == "index" else NONE
        if word not in ("complex", "tensor", "vector", "memref"):
            raise self.error(f"expected a type, found {word!r}, which is unknown or not supported", start)
        self.expect("<")
        parsed = self._complex() if word == "complex" else self._shaped(word, start)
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
            if self.accept(","):
                self._skip_encoding()
            return TensorType(shape, element)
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

    def _skip_encoding(self) -> None:
        """IREE's encodings only ask for a layout. Any other, such as a sparse one, may change what ops mean."""
        start, encoding = self.position, self.attribute()
        if not (isinstance(encoding, OpaqueAttr) and encoding.name.startswith(("iree_encoding.", "iree_linalg_ext."))):
            raise self.error("tensor encodings are not supported, except IREE's", start)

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
        if f"!{name}" not in self.aliases:
            raise self.error(undefined_alias(f"!{name}"), start)
        aliased: Type = self.aliases[f"!{name}"]
        return aliased

    def opaque_body(self, opener: str) -> str:
        """The text inside brackets, on one line and with aliases written out, so that it stands alone."""

        def normalize(found: re.Match[str]) -> str:
            token = found[0]
            if token[0] in '"#!':
                return spell(self.aliases[token]) if token in self.aliases else token
            text = found.string
            at_edge = text[found.start() - 1 : found.start()] in "<[({" or text[found.end() : found.end() + 1] in ">])}"
            return "" if at_edge else " "

        return _ALIAS_OR_SPACE.sub(normalize, self.balanced(opener))

    def attribute(self) -> Attribute:
        raise NotImplementedError

    def affine_map(self) -> AffineMap:
        return self.remembered(_PLAIN_MAP, self._affine_map)

    def _affine_map(self) -> AffineMap:
        start = self.position
        self.expect("affine_map", "<")
        dims = self.delimited("(", self.word)
        symbols = self.delimited("[", self.word) if self.peek("[") else []
        names = {name: dim(i) for i, name in enumerate(dims)} | {name: symbol(i) for i, name in enumerate(symbols)}
        if len(names) != len(dims) + len(symbols):
            raise self.error("an affine map's dimensions and symbols must have different names", start)
        self.expect("->")
        results = self.delimited("(", lambda: self._affine_sum(names))
        self.expect(">")
        return AffineMap(len(dims), results, len(symbols))

    def _affine_sum(self, names: dict[str, AffineExpr]) -> AffineExpr:
        total = self._affine_product(names)
        while sign := self.accept_one_of("+", "-"):
            total += self._affine_product(names) * (1 if sign == "+" else -1)
        return total

    def _affine_product(self, names: dict[str, AffineExpr]) -> AffineExpr:
        lhs = self._affine_factor(names)
        while operator := self.accept_one_of("*", "floordiv", "ceildiv", "mod"):
            start, rhs = self.position, self._affine_factor(names)
            if operator == "*":
                lhs *= rhs
            elif rhs.is_constant and rhs.constant <= 0:
                raise self.error(f"the divisor of '{operator}' must be positive, found {rhs}", start)
            else:
                lhs = lhs // rhs if operator == "floordiv" else lhs % rhs if operator == "mod" else lhs.ceildiv(rhs)
        return lhs

    def _affine_factor(self, names: dict[str, AffineExpr]) -> AffineExpr:
        if self.accept("-"):
            return -self._affine_factor(names)
        if self.accept("("):
            inner = self._affine_sum(names)
            self.expect(")")
            return inner
        if self.peek_word() is None:
            return as_expr(self.integer())
        start, name = self.position, self.word()
        if name not in names:
            raise self.error(f"expected one of the map's variables ({', '.join(names)}), found {name!r}", start)
        return names[name]
