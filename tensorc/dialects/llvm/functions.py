"""Functions, calls and returns."""

from __future__ import annotations

from typing import Any

from tensorc.dialects.func import CallLike, FunctionLike, ReturnLike
from tensorc.dialects.llvm.keywords import CONVENTION, LINKAGE, LINKAGES, UNNAMED_ADDRESS, VISIBILITY
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, DenseArray, OpaqueAttr
from tensorc.ir.diagnostics import Source
from tensorc.ir.fields import Attr
from tensorc.ir.types import I32, FunctionType, OpaqueType, Type
from tensorc.syntax.parser import Parser

_PREFIX = "!llvm."
_VOID = OpaqueType("!llvm.void")
_MORE = OpaqueType("...")
"""Stands as the last input of a function that takes any further arguments."""


def _inner_type(parser: Parser) -> Type:
    """Inside a type of this dialect, its others go without the prefix."""
    if parser.accept("..."):
        return _MORE
    if parser.peek_type():
        return parser.type()
    return OpaqueType(
        f"{_PREFIX}{parser.word('a type')}" + (f"<{parser.opaque_body('<')}>" if parser.peek("<") else "")
    )


def _decode_signature(attribute: Attribute) -> FunctionType:
    text = kinds.expect(attribute, OpaqueType).text
    if not text.startswith(f"{_PREFIX}func<"):
        raise kinds.WrongKindError
    parser = Parser(Source(text.removeprefix(f"{_PREFIX}func<")))
    result = _inner_type(parser)
    return FunctionType(parser.delimited("(", lambda: _inner_type(parser)), [result] * (result is not _VOID))


def _encode_signature(type: FunctionType) -> Attribute:
    result, *inputs = (each.text.removeprefix(_PREFIX) for each in (*(type.results or [_VOID]), *type.inputs))
    return OpaqueType(f"{_PREFIX}func<{result} ({', '.join(inputs)})>")


_SIGNATURE = kinds.AttrKind("an !llvm.func type", _decode_signature, _encode_signature)


class FuncOp(FunctionLike, name="llvm.func"):
    """A function. Its calling convention changes nothing here."""

    function_type = Attr(_SIGNATURE)
    linkage = Attr(LINKAGE, "external")
    exposure = Attr(VISIBILITY, "default", key="visibility_")
    unnamed_address = Attr(UNNAMED_ADDRESS, "none", key="unnamed_addr")
    convention = Attr(CONVENTION, "ccc", key="CConv")
    keyword_fields = ("linkage", "exposure", "unnamed_address", "convention")

    @property
    def is_public(self) -> bool:
        return super().is_public and self.linkage not in ("private", "internal")

    @classmethod
    def parse_keywords(cls, parser: Parser) -> dict[str, Any]:
        return {
            "linkage": parser.accept_one_of(*LINKAGES) or "external",
            "exposure": parser.accept_one_of(*VISIBILITY.words) or "default",
            "unnamed_address": parser.accept_one_of(*UNNAMED_ADDRESS.words) or "none",
            "convention": "ccc" if parser.peek("@") else parser.word("a calling convention or a symbol"),
        }

    @classmethod
    def parse_unnamed_input(cls, parser: Parser) -> Type:
        return _MORE if parser.accept("...") else parser.type()

    def spell_keywords(self) -> str:
        words = ((self.properties[name], self.schema.defaults[name]) for name in self.keyword_fields)
        return "".join(f" {word}" for word, default in words if word != default)

    def verify(self) -> None:
        if len(self.function_type.results) > 1:
            raise self.error(f"has {len(self.function_type.results)} results, but may have one")
        super().verify()


class ReturnOp(ReturnLike, name="llvm.return"):
    """Leaves a function with this result."""


class CallOp(CallLike, name="llvm.call"):
    """Calls a function of the same module by its name."""

    variadic_type = Attr(kinds.optional(_SIGNATURE), None, key="var_callee_type")
    syntax = (
        "$callee `(` $arguments `)` (`vararg` `(` $variadic_type^ `)`)? attr-dict"
        " `:` functional-type($arguments, $outputs)"
    )
    derived_attributes = ("operandSegmentSizes", "op_bundle_sizes")
    inherent_attributes = ("CConv", "TailCallKind", "fastmathFlags")

    def upgrade(self) -> None:
        """The generic form spells out the defaults."""
        for name in self.inherent_attributes:
            if isinstance(attribute := self.attributes.get(name), OpaqueAttr) and attribute.body in ("ccc", "none"):
                del self.attributes[name]

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        super().complete_generic_form(properties, attributes)
        properties["operandSegmentSizes"] = DenseArray((len(self.operands), 0), I32)
        properties["op_bundle_sizes"] = DenseArray((), I32)

    def verify(self) -> None:
        declared = self.function.function_type
        if _MORE not in declared.inputs:
            return super().verify()
        named = [value.type for value in self.arguments[: len(declared.inputs) - 1]]
        if not (FunctionType([*named, _MORE], self.result_types) is declared is self.variadic_type):
            raise self.error(f"must start its arguments as @{self.callee} of type {declared} does, and name that type")
        return None
