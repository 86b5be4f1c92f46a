"""What the ops that launch a dispatch share: tensors with named sizes, and results that are tied to arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.dialects.iree.dispatch_tensor import parse_dynamic_sizes, print_dynamic_sizes
from tensorc.dialects.shaped import mixed_sizes
from tensorc.ir import kinds
from tensorc.ir.attributes import SymbolRef
from tensorc.ir.fields import AN_INDEX, Attr, Operands
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import Type
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

UNTIED = -1


class TiedSignature(NamedTuple):
    argument_sizes: list[Value]
    result_types: list[Type]
    result_sizes: list[Value]
    ties: tuple[int, ...]


class TiedCallLike(Op):
    """A result that is tied to an argument is that argument, updated in place.

    `argument_sizes` and `result_sizes` list the dynamic sizes of the tensors in order.
    """

    workload = Operands(AN_INDEX)
    arguments = Operands()
    argument_sizes = Operands(AN_INDEX)
    result_sizes = Operands(AN_INDEX)
    ties = Attr(kinds.array_of(kinds.INDEX_INT), (), key="tied_operands")
    """For each result, the position of its argument, or UNTIED."""

    def upgrade(self) -> None:
        """IREE leaves the list out where no result is tied."""
        self.ties = self.ties or (UNTIED,) * len(self.results)

    def sizes_of_result(self, result: Value) -> list[Size]:
        return mixed_sizes(result.type, split_sizes(self.results, self.result_sizes)[result.index])

    def tied_operand(self, result: Value) -> int | None:
        tie = self.ties[result.index]
        return None if tie == UNTIED else len(self.workload) + tie

    def size_of(self, value: Value, axis: int) -> Size | None:
        return self.sizes_of_result(value)[axis] if value.defining_op is self else None

    @staticmethod
    def _parse_signature(parser: Parser, arguments: Sequence[Value]) -> TiedSignature:
        """`: (tensor<?xf32>{%n}) -> (%argument{%n}, tensor<4xf32>)`"""
        argument_sizes: list[Value] = []
        result_sizes: list[Value] = []

        def argument_type() -> Type:
            type = parser.type()
            argument_sizes.extend(parse_dynamic_sizes(parser))
            return type

        def result() -> tuple[Type, int]:
            start, tied = parser.position, parser.operand() if parser.peek_operand() else None
            if tied and tied not in arguments:
                raise parser.error("a result can be tied only to one of the arguments", start)
            type = tied.type if tied and not parser.accept("as") else parser.type()
            result_sizes.extend(parse_dynamic_sizes(parser))
            # The last one, since a tensor may also be passed just to be read.
            return type, len(arguments) - 1 - arguments[::-1].index(tied) if tied else UNTIED

        parser.expect(":")
        start = parser.position
        parser.check_types(arguments, parser.delimited("(", argument_type), start)
        parser.expect("->")
        results = parser.delimited("(", result) if parser.peek("(") else [result()]
        return TiedSignature(argument_sizes, [type for type, _ in results], result_sizes, tuple(n for _, n in results))

    def _print_call(self, printer: Printer, entry_points: Sequence[SymbolRef]) -> str:
        listed = ", ".join(map(str, entry_points))
        text = f" {listed}" if len(entry_points) == 1 else f" {{{listed}}}"
        text += f"{printer.sizes(self.workload) if self.workload else ''}({printer.values(self.arguments)})"
        return text + printer.attr_dict(self, self.properties) + self._print_signature(printer)

    def _print_signature(self, printer: Printer) -> str:
        def head(result: Value, tie: int) -> str:
            if tie == UNTIED:
                return str(result.type)
            argument = self.arguments[tie]
            return printer.value(argument) + ("" if argument.type is result.type else f" as {result.type}")

        inputs = [
            f"{value.type}{print_dynamic_sizes(printer, sizes)}"
            for value, sizes in zip(self.arguments, split_sizes(self.arguments, self.argument_sizes), strict=True)
        ]
        outputs = [
            head(result, self.ties[result.index]) + print_dynamic_sizes(printer, sizes)
            for result, sizes in zip(self.results, split_sizes(self.results, self.result_sizes), strict=True)
        ]
        return f" : ({', '.join(inputs)}) -> {outputs[0] if len(outputs) == 1 else '(' + ', '.join(outputs) + ')'}"

    def verify(self) -> None:
        for values, sizes in ((self.arguments, self.argument_sizes), (self.results, self.result_sizes)):
            if (wanted := sum(len(value.type.dynamic_axes) for value in values)) != len(sizes):
                raise self.error(f"lists {len(sizes)} sizes for tensors with {wanted} dynamic ones")
        tied = [tie for tie in self.ties if tie != UNTIED]
        if len(self.ties) != len(self.results) or len(set(tied)) != len(tied):
            raise self.error("needs for each result no argument or one of its own")
        for result, tie in zip(self.results, self.ties, strict=True):
            if tie != UNTIED and not (0 <= tie < len(self.arguments) and self.can_tie(self.arguments[tie], result)):
                raise self.error(
                    f"ties result #{result.index} to something that is not an argument of type {result.type}"
                )

    def can_tie(self, argument: Value, result: Value) -> bool:
        return argument.type is result.type


def split_sizes(values: Sequence[Value], sizes: Sequence[Value]) -> list[list[Value]]:
    remaining = iter(sizes)
    return [[next(remaining) for _ in value.type.dynamic_axes] for value in values]
