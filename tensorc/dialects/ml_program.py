"""The ml_program dialect's global variables, in which front ends keep a model's state."""

from __future__ import annotations

from tensorc.dialects.func import VISIBILITIES
from tensorc.dialects.globals import GlobalLike, GlobalLoadLike, GlobalStoreLike
from tensorc.ir import kinds
from tensorc.ir.attributes import spell_symbol
from tensorc.ir.fields import Attr
from tensorc.ir.operation import Op
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class GlobalOp(GlobalLike, name="ml_program.global"):
    """A variable that lives as long as the program. With no initial value it starts as zeros."""

    initial_value = Attr(kinds.ANY_ATTRIBUTE, None, key="value")

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        visibility, is_mutable, name = parser.accept_one_of(*VISIBILITIES), parser.accept("mutable"), parser.symbol()
        value = None
        if parser.accept("("):
            value = parser.attribute()
            parser.expect(")")
        parser.expect(":")
        op = cls(sym_name=name, visibility=visibility, type=parser.type(), is_mutable=is_mutable, initial_value=value)
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = (f" {self.visibility}" if self.visibility else "") + (" mutable" if self.is_mutable else "")
        value = "" if self.initial_value is None else f"({printer.attribute(self.initial_value)})"
        return f"{text} {spell_symbol(self.sym_name)}{value} : {self.type}{printer.attr_dict(self, self.properties)}"


class GlobalLoadOp(GlobalLoadLike, name="ml_program.global_load"):
    """The value that a global has at this point."""

    syntax = "$symbol `:` type($output) attr-dict"


class GlobalLoadConstOp(GlobalLoadLike, name="ml_program.global_load_const"):
    """The value of a global that never changes."""

    syntax = "$symbol `:` type($output) attr-dict"

    def verify(self) -> None:
        super().verify()
        if self.variable.is_mutable:
            raise self.error(f"needs an immutable global, but @{self.symbol} is mutable")


class GlobalStoreOp(GlobalStoreLike, name="ml_program.global_store"):
    """Sets a mutable global."""

    syntax = "$symbol `=` $value `:` type($value) attr-dict"

    def verify(self) -> None:
        super().verify()
        if not self.variable.is_mutable:
            raise self.error(f"needs a mutable global, but @{self.symbol} is immutable")
