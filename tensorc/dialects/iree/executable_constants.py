"""What IREE's host works out when it loads an executable: whether a variant fits the device, and its constants."""

from __future__ import annotations

from tensorc.ir import kinds
from tensorc.ir.fields import A_SCALAR, Attr, RegionField, Result
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import I1, FunctionType, spell_result_types, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_KEYS = kinds.array_of(kinds.STRING)


class HostQueryLike(Op):
    function_type = Attr(kinds.FUNCTION_TYPE)
    region = RegionField()
    is_isolated = True

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        arguments, results, entries = parser.delimited("(", parser.argument), parser.arrow_types(), {}
        if parser.accept("as"):
            entries["keys"] = tuple(parser.delimited("(", parser.string) if parser.peek("(") else [parser.string()])
        attributes, type = parser.attr_dict("attributes"), FunctionType([each.type for each in arguments], results)
        op = cls(regions=[parser.region(arguments, isolated=True)], function_type=type)
        return parser.with_attributes(op, entries | attributes)

    def print(self, printer: Printer) -> str:
        text = f"({', '.join(map(printer.argument, self.region.block.arguments))})"
        text += f" -> {spell_result_types(self.function_type.results)}"
        if "keys" in self.properties:
            keys = [printer.attribute(key) for key in self.properties["keys"]]
            text += f" as {keys[0]}" if len(keys) == 1 else f" as ({', '.join(keys)})"
        return f"{text}{printer.attr_dict(self, self.properties, 'attributes')} {printer.region(self.region, False)}"

    def verify(self) -> None:
        type = self.function_type
        if not self.region.blocks or tuple(self.region.block.argument_types) != type.inputs:
            raise self.error(f"needs a body that takes ({spell_types(type.inputs)})")
        for last in (block.terminator for block in self.region.blocks):
            if not last.successors and tuple(value.type for value in last.operands) != type.results:
                raise last.error(f"must give ({spell_types(type.results)})")


class VariantConditionOp(HostQueryLike, name="hal.executable.condition"):
    """Says whether a device can use the variant. It is never run."""

    def verify(self) -> None:
        super().verify()
        if self.function_type.results != (I1,):
            raise self.error(f"gives ({spell_types(self.function_type.results)}), but must give an i1")


class ConstantBlockOp(HostQueryLike, name="hal.executable.constant.block"):
    """Computes the constants that have these keys. It is never run."""

    keys = Attr(_KEYS)

    def verify(self) -> None:
        super().verify()
        if len(self.keys) != len(self.function_type.results):
            raise self.error(f"has {len(self.keys)} keys for {len(self.function_type.results)} results")


class ExecutableConstantOp(Op, name="hal.executable.constant.load"):
    """A constant that the host has computed for the device. It is never run."""

    key = Attr(kinds.STRING)
    output = Result(A_SCALAR)
    syntax = "$key attr-dict `:` type($output)"
    effect = Effect.NONE
