"""`vector.print`."""

from __future__ import annotations

from tensorc.ir import kinds
from tensorc.ir.fields import Attr, Constraint, OptionalOperand
from tensorc.ir.operation import Op
from tensorc.ir.types import VectorType, is_float, is_integer, is_scalar
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

PUNCTUATION = {"no_punctuation": "", "newline": "\n", "comma": ", ", "open": "( ", "close": " )"}

_PUNCTUATION = kinds.enum(*PUNCTUATION, mnemonic="vector.punctuation")
_PRINTABLE = Constraint(
    "an integer, a float or a vector of those",
    lambda type: (is_scalar(type) or isinstance(type, VectorType)) and (is_integer(type) or is_float(type)),
)


class PrintOp(Op, name="vector.print"):
    """Prints a number or a vector and then the punctuation, or else just a string, to the standard output."""

    source = OptionalOperand(_PRINTABLE)
    punctuation = Attr(_PUNCTUATION, "newline")
    string = Attr(kinds.optional(kinds.STRING), None, key="stringLiteral")

    @property
    def ending(self) -> str:
        """What is printed after the source. As in C, a string ends at a NUL."""
        return PUNCTUATION[self.punctuation] if self.string is None else self.string.partition("\0")[0]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source = parser.operand() if parser.peek_operand() else None
        if source:
            parser.expect(":")
            parser.type_of(source)
        op = cls([source])
        while keyword := parser.accept_one_of("str", "punctuation"):
            if keyword == "str":
                op.string = parser.string()
            else:
                op.punctuation = parser.attribute_of(_PUNCTUATION)
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = f" {printer.typed_values(self.operands)}" if self.source else ""
        text += f" str {printer.attribute(self.string)}" if self.string is not None else ""
        # With nothing after the name, the next op's result would be read as the source.
        text += f" punctuation <{self.punctuation}>" if self.punctuation != "newline" or not text else ""
        return text + printer.attr_dict(self, self.properties)

    def verify(self) -> None:
        if self.string is not None and (self.source or self.punctuation != "newline"):
            raise self.error("prints a string, so it takes no source and no punctuation")
