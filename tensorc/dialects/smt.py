"""The `smt` ops on integers and truth values, in which IREE states constraints. They are read, and never run."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, IntegerAttr
from tensorc.ir.fields import Attr, Body, Operand, Operands, Result, Results, exactly
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import OpaqueType, Type, spell_types, to_signed
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

SMT_INT, SMT_BOOL = OpaqueType("!smt.int"), OpaqueType("!smt.bool")
AN_SMT_INT, A_FORMULA = exactly(SMT_INT), exactly(SMT_BOOL)


class _Term(Op):
    inputs = Operands()
    output = Result()
    syntax: ClassVar[str | None] = "$inputs attr-dict"
    effect = Effect.NONE
    takes: ClassVar[Type | None] = SMT_INT
    """None where any one type will do."""
    gives: ClassVar[Type] = SMT_INT
    arity: ClassVar[int | None] = None
    """None for any number but 0."""

    def infer_types(self) -> Sequence[Type]:
        return [self.gives]

    def verify(self) -> None:
        types = [value.type for value in self.inputs]
        if len(types) != (self.arity if self.arity is not None else max(len(types), 1)):
            raise self.error(f"has {len(types)} operands, but takes {'some' if self.arity is None else self.arity}")
        if any(type is not (self.takes or types[0]) for type in types) or self.output.type is not self.gives:
            raise self.error(f"takes {self.takes or 'one type'} and gives {self.gives}, but has ({spell_types(types)})")


def _decode_number(attribute: Attribute) -> int:
    """MLIR's generic form shows a negative number as an unsigned one."""
    return to_signed(attribute.value, 64) if isinstance(attribute, IntegerAttr) else kinds.INT.decode(attribute)


class IntConstantOp(_Term, name="smt.int.constant"):
    """An integer."""

    value = Attr(kinds.AttrKind("an integer", _decode_number, inline=str))
    syntax = "$value attr-dict"
    arity = 0


class BoolConstantOp(_Term, name="smt.constant"):
    """True or false."""

    value = Attr(kinds.BOOL)
    syntax = "$value attr-dict"
    gives, arity = SMT_BOOL, 0


class AddOp(_Term, name="smt.int.add"):
    """The sum."""


class MulOp(_Term, name="smt.int.mul"):
    """The product."""


class SubOp(_Term, name="smt.int.sub"):
    """The difference."""

    arity = 2


class DivOp(SubOp, name="smt.int.div"):
    """The quotient that leaves a remainder which isn't negative."""


class ModOp(SubOp, name="smt.int.mod"):
    """That remainder."""


class AbsOp(_Term, name="smt.int.abs"):
    """The magnitude."""

    arity = 1


class CmpOp(_Term, name="smt.int.cmp"):
    """Whether two integers are in an order."""

    predicate = Attr(kinds.enum("lt", "le", "gt", "ge"), key="pred")
    syntax = "$predicate $inputs attr-dict"
    gives, arity = SMT_BOOL, 2


class AndOp(_Term, name="smt.and"):
    """Whether all hold."""

    takes = gives = SMT_BOOL


class OrOp(AndOp, name="smt.or"):
    """Whether any holds."""


class XorOp(AndOp, name="smt.xor"):
    """Whether an odd number hold."""


class ImpliesOp(AndOp, name="smt.implies"):
    """Whether the second holds if the first does."""

    arity = 2


class NotOp(AndOp, name="smt.not"):
    """The opposite."""

    arity = 1


class EqOp(_Term, name="smt.eq"):
    """Whether all are equal."""

    syntax = None
    takes, gives = None, SMT_BOOL

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        inputs, attributes = parser.operands(), parser.attr_dict()
        parser.expect(":")
        parser.check_types(inputs, [parser.type()] * len(inputs), parser.op_start)
        return parser.with_attributes(cls([inputs], [SMT_BOOL]), attributes)

    def print(self, printer: Printer) -> str:
        return f" {printer.values(self.inputs)}{printer.attr_dict(self)} : {printer.types(self.inputs[:1])}"


class DistinctOp(EqOp, name="smt.distinct"):
    """Whether no two are equal."""


class IteOp(Op, name="smt.ite"):
    """The first value if the condition holds, and otherwise the second."""

    condition = Operand(A_FORMULA)
    if_true = Operand()
    if_false = Operand()
    output = Result()
    syntax = "$condition `,` $if_true `,` $if_false attr-dict `:` type($output)"
    effect = Effect.NONE

    def verify(self) -> None:
        if not self.if_true.type is self.if_false.type is self.output.type:
            raise self.error(f"gives {self.output.type}, but picks {self.if_true.type} or {self.if_false.type}")


class DeclareOp(Op, name="smt.declare_fun"):
    """A new unknown."""

    prefix = Attr(kinds.optional(kinds.STRING), None, key="namePrefix")
    output = Result()
    syntax = "($prefix^)? attr-dict `:` type($output)"
    effect = Effect.ALLOCATE


class AssertOp(Op, name="smt.assert"):
    """Tells the solver that a formula holds."""

    formula = Operand(A_FORMULA)
    syntax = "$formula attr-dict"


class YieldOp(Op, name="smt.yield"):
    """Gives a solver's results."""

    values = Operands()
    syntax = "($values^ `:` type($values))? attr-dict"
    is_terminator = True


class SolverOp(Op, name="smt.solver"):
    """Holds one problem."""

    inputs = Operands()
    outputs = Results()
    body = Body()
    is_isolated = True
    terminator = (YieldOp.name,)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        inputs, attributes = parser.delimited("(", parser.operand), parser.attr_dict()
        parser.expect(":")
        signature = parser.function_type()
        parser.check_types(inputs, signature.inputs, parser.op_start)
        region = parser.region(terminator=lambda: YieldOp([()]), isolated=True)
        return parser.with_attributes(cls([inputs], signature.results, [region]), attributes)

    def print(self, printer: Printer) -> str:
        text = f"({printer.values(self.inputs)}){printer.attr_dict(self)}"
        text += f" : ({printer.types(self.inputs)}) -> ({printer.types(self.results)})"
        return f"{text} {printer.region(self.regions[0], empty_terminator=False)}"

    def verify(self) -> None:
        yielded = [value.type for value in self.body.terminator.operands]
        if self.body.argument_types != [value.type for value in self.inputs] or yielded != self.result_types:
            raise self.error("needs a body that takes its operands and yields its results")
