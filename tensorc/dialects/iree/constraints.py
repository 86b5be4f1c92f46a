"""The constraints on a dispatch's configuration that IREE writes down for a tuner. They change no result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.dialects.smt import A_FORMULA, AN_SMT_INT, SMT_INT
from tensorc.ir import kinds
from tensorc.ir.attributes import spell, spell_string
from tensorc.ir.fields import AN_INDEX, Attr, Body, Operand, Operands, Result
from tensorc.ir.operation import Block, Effect, Op, Region
from tensorc.ir.types import Type
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_ROOT_OP = kinds.dialect_attribute("iree_codegen.root_op")


class ConstraintsOp(Op, name="iree_codegen.smt.constraints"):
    """Relates the sizes of a problem to the knobs of a pipeline. Its body is never run."""

    sizes = Operands(AN_INDEX)
    target = Attr(_ROOT_OP)
    pipeline = Attr(kinds.ANY_ATTRIBUTE)
    knobs = Attr(kinds.DICTIONARY)
    body = Body()
    is_isolated = True
    terminator = None

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        settings: dict[str, Any] = {}
        for field in cls.schema.attributes:
            parser.expect(*[","] * bool(settings), field.name, "=")
            settings[field.name] = parser.attribute_of(field.kind)
        parser.expect("dims")
        sizes, attributes = parser.delimited("(", parser.operand), parser.attr_dict("attributes")
        region = parser.region(isolated=True)
        op = cls([sizes], (), [region if region.blocks else Region(Block())], **settings)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        return (
            f" target = {printer.attribute_of(_ROOT_OP, self.target)}, pipeline = {printer.attribute(self.pipeline)},"
            f"{printer.newline} knobs = {printer.attribute(self.knobs)}"
            f"{printer.newline} dims({printer.values(self.sizes)})"
            f"{printer.attr_dict(self, self.properties, 'attributes')} {printer.region(self.regions[0])}"
        )

    def verify(self) -> None:
        if self.body.argument_types != [SMT_INT] * len(self.sizes):
            raise self.error(f"needs a body that takes an {SMT_INT} for each of its {len(self.sizes)} sizes")
        declared = spell(self.knobs)
        for knob in self.find(KnobOp):
            if f"_knob<{spell_string(knob.knob)}" not in declared:
                raise knob.error(f"names '{knob.knob}', which is not among the knobs")


class KnobOp(Op, name="iree_codegen.smt.knob"):
    """A number that the tuner chooses."""

    knob = Attr(kinds.STRING, key="name")
    output = Result(AN_SMT_INT)
    syntax = "$knob attr-dict `:` type($output)"
    effect = Effect.NONE


class LookupOp(Op, name="iree_codegen.smt.lookup"):
    """The value that a table has for a key."""

    key = Operand(AN_SMT_INT)
    keys = Attr(kinds.INTS)
    values = Attr(kinds.INTS)
    output = Result(AN_SMT_INT)
    syntax = "$key ` ` $keys `->` $values attr-dict `:` type($key)"
    effect = Effect.NONE

    def infer_types(self) -> Sequence[Type]:
        return [SMT_INT]

    def verify(self) -> None:
        if not self.keys or not len(set(self.keys)) == len(self.keys) == len(self.values):
            raise self.error(f"needs a key of its own for each of some values, but has {list(self.keys)}")


class RequireOp(Op, name="iree_codegen.smt.assert"):
    """A condition that a configuration must meet. The arguments stand for the `{}` in its message."""

    condition = Operand(A_FORMULA)
    arguments = Operands(AN_SMT_INT)
    message = Attr(kinds.STRING, key="msg")
    syntax = "$condition `,` $message (`,` $arguments^)? attr-dict `:` type(operands)"

    def verify(self) -> None:
        if (count := self.message.count("{}")) != len(self.arguments):
            raise self.error(f"has {len(self.arguments)} arguments for a message with {count} places")
