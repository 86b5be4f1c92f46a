"""The ops at which threads wait for each other."""

from __future__ import annotations

from tensorc.dialects.gpu.attributes import ADDRESS_SPACE
from tensorc.ir import kinds
from tensorc.ir.fields import Attr, Operand, OptionalOperand, Result, exactly
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import I32, OpaqueType
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

NAMED_BARRIER = OpaqueType("!gpu.named_barrier")
_SCOPE = kinds.enum("subgroup", "workgroup", "cluster", mnemonic="gpu.barrier_scope")
_SPACES = kinds.array_of(ADDRESS_SPACE)


class BarrierOp(Op, name="gpu.barrier"):
    """Waits for all threads of the scope. They then see each other's accesses to the `fenced` spaces, or to all."""

    named = OptionalOperand(exactly(NAMED_BARRIER))
    fenced = Attr(kinds.optional(_SPACES), None, key="address_spaces")
    scope = Attr(_SCOPE, "workgroup", shows_default=False)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        op = cls([None])
        while keyword := parser.accept_one_of("named", "memfence", "scope"):
            if keyword == "memfence":
                op.fenced = parser.attribute_of(_SPACES)
            elif keyword == "scope":
                op.scope = parser.attribute_of(_SCOPE)
            else:
                parser.expect("(")
                op.named = named = parser.operand()
                parser.expect(":")
                parser.type_of(named)
                parser.expect(")")
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = printer.operand_group("named", self.operands)
        text += "" if self.fenced is None else f" memfence {printer.attribute_of(_SPACES, self.fenced)}"
        text += "" if self.scope == "workgroup" else f" scope <{self.scope}>"
        return text + printer.attr_dict(self, self.properties)

    def verify(self) -> None:
        if self.named and self.scope != "workgroup":
            raise self.error(f"has the scope {self.scope}, but a named barrier is for a workgroup")


class InitializeNamedBarrierOp(Op, name="gpu.initialize_named_barrier"):
    """Makes a barrier at which so many subgroups meet."""

    members = Operand(exactly(I32))
    output = Result(exactly(NAMED_BARRIER))
    syntax = "$members attr-dict `:` type($members) `->` type($output)"
    effect = Effect.ALLOCATE
