"""Buffers that live as long as the program."""

from __future__ import annotations

from tensorc.ir import kinds
from tensorc.ir.attributes import UNIT, DenseElements, spell_symbol
from tensorc.ir.fields import (
    A_MEMREF,
    Attr,
    Result,
)
from tensorc.ir.operation import Effect, Op
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import (
    MemRefType,
    TensorType,
    Type,
)
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

# The generic form shows `uninitialized` as a unit.
_INITIAL_VALUE = kinds.AttrKind[DenseElements | None](
    "dense elements",
    lambda value: None if value is UNIT else kinds.expect(value, DenseElements),
    lambda value: value or UNIT,
)


class GlobalOp(Op, name="memref.global"):
    """A buffer that lives as long as the program. With no initial value it starts as zeros."""

    sym_name = Attr(kinds.SYMBOL_NAME)
    type = Attr(kinds.TYPE)
    visibility = Attr(kinds.optional(kinds.STRING), None, key="sym_visibility")
    initial_value = Attr(_INITIAL_VALUE, None, shows_default=True)
    is_read_only = Attr(kinds.FLAG, False, key="constant")
    alignment = Attr(kinds.optional(kinds.INT), None)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        visibility = parser.string() if parser.peek('"') else None
        is_read_only, name = parser.accept("constant"), parser.symbol()
        parser.expect(":")
        type, value = parser.type(), None
        if parser.accept("=") and not parser.accept("uninitialized"):
            value = parser.dense_of(TensorType(type.shape, type.element))
        op = cls(sym_name=name, type=type, visibility=visibility, initial_value=value, is_read_only=is_read_only)
        if parser.accept("alignment"):
            parser.expect("=")
            op.alignment = parser.integer()
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = (f' "{self.visibility}"' if self.visibility else "") + (" constant" if self.is_read_only else "")
        value = printer.attribute(self.initial_value).rpartition(" : ")[0] if self.initial_value else "uninitialized"
        value += f" alignment = {self.alignment}" if self.alignment else ""
        return f"{text} {spell_symbol(self.sym_name)} : {self.type} = {value}{printer.attr_dict(self, self.properties)}"

    def verify(self) -> None:
        if not isinstance(self.type, MemRefType) or not self.type.is_static or self.type.layout:
            raise self.error(f"has the type {self.type}, but needs a memref with a static shape and no layout")
        if self.initial_value and self.initial_value.type is not TensorType(self.type.shape, self.type.element):
            raise self.error(f"has the type {self.type}, but an initial value of type {self.initial_value.type}")


class GetGlobalOp(Op, name="memref.get_global"):
    """The buffer of a `memref.global`."""

    symbol = Attr(kinds.SYMBOL, key="name")
    output = Result(A_MEMREF)
    syntax = "$symbol `:` type($output) attr-dict"
    effect = Effect.NONE
    is_speculatable = True

    def __init__(self, symbol: str, type: Type) -> None:
        super().__init__((), [type], symbol=symbol)

    def verify(self) -> None:
        declared = lookup_symbol(self, self.symbol)
        if not isinstance(declared, GlobalOp) or declared.type is not self.output.type:
            raise self.error(f"needs @{self.symbol} to be a 'memref.global' of type {self.output.type}")
