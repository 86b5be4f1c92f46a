"""The cf dialect: assertions, and branches between blocks."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.arith import constant_int
from tensorc.ir import kinds
from tensorc.ir.attributes import DenseArray, DenseElements
from tensorc.ir.fields import A_BOOL, AN_INTEGER, Attr, Operand, Operands
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import I32, VectorType, is_integer, spell_types, to_signed
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

Edge = tuple[Block, list[Value]]
"""A successor, and the values that its arguments get."""


class AssertOp(Op, name="cf.assert", older_names=["assert"]):
    """Ends the call with an error unless the condition holds."""

    condition = Operand(A_BOOL)
    message = Attr(kinds.STRING, key="msg")
    syntax = "$condition `,` $message attr-dict"

    def __init__(self, condition: Value, message: str) -> None:
        super().__init__([condition], message=message)

    def fold(self) -> Sequence[Value] | None:
        return () if constant_int(self.condition) else None


def _parse_edge(parser: Parser) -> Edge:
    block, values = parser.successor(), []
    if parser.accept("("):
        values = parser.typed_operands()
        parser.expect(")")
    return block, values


def _print_edge(printer: Printer, edge: Edge) -> str:
    block, values = edge
    return printer.successor(block) + (f"({printer.typed_values(values)})" if values else "")


class BranchLike(Op):
    """Ends a block, and goes on in one of its successors."""

    is_terminator = True

    @property
    def passed_values(self) -> list[list[Value]]:
        """For each successor, the values that it gets."""
        raise NotImplementedError

    @property
    def edges(self) -> list[Edge]:
        return list(zip(self.successors, self.passed_values, strict=True))

    def verify(self) -> None:
        if len(self.successors) != len(self.passed_values):
            raise self.error(f"has {len(self.successors)} successors, but takes {len(self.passed_values)}")
        for position, (block, values) in enumerate(self.edges):
            if [value.type for value in values] != block.argument_types:
                found, expected = spell_types(value.type for value in values), spell_types(block.argument_types)
                raise self.error(f"passes ({found}) to successor #{position}, which takes ({expected})")


class BranchOp(BranchLike, name="cf.br", older_names=["br"]):
    """Goes on in another block."""

    values = Operands()

    @property
    def passed_values(self) -> list[list[Value]]:
        return [self.values]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        block, values = _parse_edge(parser)
        return parser.with_attributes(cls([values], successors=[block]), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        return f" {_print_edge(printer, self.edges[0])}{printer.attr_dict(self)}"


class CondBranchOp(BranchLike, name="cf.cond_br", older_names=["cond_br"]):
    """Goes on in the first block if the condition holds, and otherwise in the second."""

    condition = Operand(A_BOOL)
    true_values = Operands()
    false_values = Operands()

    @property
    def passed_values(self) -> list[list[Value]]:
        return [self.true_values, self.false_values]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        condition, edges = parser.operand(), []
        if parser.accept("weights"):
            parser.balanced("(")
        for _ in range(2):
            parser.expect(",")
            edges.append(_parse_edge(parser))
        op = cls([condition, *(values for _, values in edges)], successors=[block for block, _ in edges])
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        edges = ", ".join(_print_edge(printer, edge) for edge in self.edges)
        return f" {printer.value(self.condition)}, {edges}{printer.attr_dict(self)}"


class SwitchOp(BranchLike, name="cf.switch"):
    """Goes on in the block of the first case that equals the flag, or else in the default, which is successor 0."""

    flag = Operand(AN_INTEGER)
    default_values = Operands()
    case_operands = Operands()
    case_values = Attr(kinds.optional(kinds.instance_of(DenseElements, "dense elements")), None)
    case_operand_segments = Attr(
        kinds.AttrKind("a list of integers", kinds.INTS.decode, lambda counts: DenseArray(counts, I32))
    )

    @property
    def cases(self) -> list[int]:
        """The flag, read as signed, that leads to each successor after the default."""
        values = self.case_values.values() if self.case_values else []
        return [to_signed(int(value.real), self.flag.type.width) for value in values]

    @property
    def passed_values(self) -> list[list[Value]]:
        remaining = iter(self.case_operands)
        return [self.default_values, *([next(remaining) for _ in range(n)] for n in self.case_operand_segments)]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        flag = parser.operand()
        parser.expect(":")
        type = parser.type_of(flag)
        parser.expect(",", "[", "default", ":")
        cases, edges = [], [_parse_edge(parser)]
        while parser.accept(","):
            cases.append(parser.integer())
            parser.expect(":")
            edges.append(_parse_edge(parser))
        parser.expect("]")
        op = cls(
            [flag, edges[0][1], [value for _, values in edges[1:] for value in values]],
            successors=[block for block, _ in edges],
            case_values=DenseElements.of(VectorType([len(cases)], type), cases) if cases else None,
            case_operand_segments=tuple(len(values) for _, values in edges[1:]),
        )
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        labelled = zip(["default", *self.cases], self.edges, strict=True)
        lines = ",".join(f"{printer.newline}  {label}: {_print_edge(printer, edge)}" for label, edge in labelled)
        attributes = printer.attr_dict(self, self.properties)
        return f" {printer.typed_values([self.flag])}, [{lines}{printer.newline}]{attributes}"

    def verify(self) -> None:
        counts = self.case_operand_segments
        cases = self.case_values.type.count if self.case_values else 0
        if self.case_values and (self.case_values.data is None or not is_integer(self.case_values.type)):
            raise self.error(f"needs its cases as integers, but has {self.case_values}")
        if len(counts) != cases or sum(counts) != len(self.case_operands) or min(counts, default=0) < 0:
            raise self.error(f"needs a group of operands for each of its {cases} cases")
        super().verify()
