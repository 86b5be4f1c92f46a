"""`flow.dispatch`: a call, on tensors, of a function that works on dispatch tensors."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.func import FuncOp, FunctionLike
from tensorc.dialects.iree.dispatch_tensor import (
    READ_ONLY,
    READ_WRITE,
    WRITE_ONLY,
    DispatchTensorType,
    parse_dynamic_sizes,
    print_dynamic_sizes,
)
from tensorc.dialects.shaped import mixed_sizes
from tensorc.ir import kinds
from tensorc.ir.attributes import spell_symbol
from tensorc.ir.fields import A_TENSOR, AN_INDEX, Attr, Operands, Results
from tensorc.ir.operation import Op, Region, Size, Value
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import FunctionType, TensorType, Type
from tensorc.ir.verifier import verify_fields
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer
from tensorc.syntax.unknown_ops import EARLIER_DUMPS

UNTIED = -1


class DispatchOp(Op, name="flow.dispatch"):
    """Runs a dispatch function.

    The callee takes the arguments, each tensor as a dispatch tensor, and then a write-only one for each untied result.
    A result that is tied to an argument is that argument, updated in place. `argument_sizes` and `result_sizes` list
    the dynamic sizes of the tensors in order; the callee gets those it needs as `index` arguments.
    """

    workload = Operands(AN_INDEX)
    arguments = Operands()
    argument_sizes = Operands(AN_INDEX)
    result_sizes = Operands(AN_INDEX)
    entry_points = Attr(kinds.array_of(kinds.SYMBOL))
    ties = Attr(kinds.array_of(kinds.INDEX_INT), key="tied_operands")
    """For each result, the position of its argument, or UNTIED."""
    outputs = Results(A_TENSOR)

    def __init__(
        self,
        callee: str,
        arguments: Sequence[Value],
        argument_sizes: Sequence[Value],
        result_types: Sequence[Type],
        result_sizes: Sequence[Value],
        ties: Sequence[int],
    ) -> None:
        operands = [(), arguments, argument_sizes, result_sizes]
        super().__init__(operands, result_types, entry_points=(callee,), ties=tuple(ties))

    @property
    def callee(self) -> str:
        return self.entry_points[0]

    @property
    def function(self) -> FunctionLike:
        function = lookup_symbol(self, self.callee)
        if not isinstance(function, FunctionLike):
            raise self.error(f"calls @{self.callee}, which is not a function of this module")
        return function

    def declaration_of_symbol(self) -> Op | None:
        verify_fields(self)
        if len(self.ties) != len(self.results):
            return None
        return FuncOp(regions=[Region()], sym_name=self.callee, function_type=self.callee_type, visibility="private")

    @property
    def callee_type(self) -> FunctionType:
        inputs = [
            DispatchTensorType(READ_WRITE if index in self.ties else READ_ONLY, value.type)
            if isinstance(value.type, TensorType)
            else value.type
            for index, value in enumerate(self.arguments)
        ]
        untied = [result.type for result, tie in zip(self.results, self.ties, strict=True) if tie == UNTIED]
        return FunctionType([*inputs, *(DispatchTensorType(WRITE_ONLY, type) for type in untied)], ())

    def sizes_of_result(self, result: Value) -> list[Size]:
        return mixed_sizes(result.type, _split(self.results, self.result_sizes)[result.index])

    def tied_operand(self, result: Value) -> int | None:
        tie = self.ties[result.index]
        return None if tie == UNTIED else len(self.workload) + tie

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes_of_result(value)[axis]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        callee = parser.symbol()
        if parser.peek("::"):
            raise parser.error(f"a dispatch of an executable's export is not supported; {EARLIER_DUMPS}")
        workload = parser.delimited("[", parser.operand) if parser.peek("[") else []
        arguments, attributes = parser.delimited("(", parser.operand), parser.attr_dict()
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
            type = tied.type if tied else parser.type()
            result_sizes.extend(parse_dynamic_sizes(parser))
            # The last one, since a tensor may also be passed just to be read.
            return type, len(arguments) - 1 - arguments[::-1].index(tied) if tied else UNTIED

        parser.expect(":")
        start = parser.position
        parser.check_types(arguments, parser.delimited("(", argument_type), start)
        parser.expect("->")
        results = parser.delimited("(", result) if parser.peek("(") else [result()]
        op = cls(
            callee, arguments, argument_sizes, [type for type, _ in results], result_sizes, [tie for _, tie in results]
        )
        op.workload = workload
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        inputs = [
            f"{value.type}{print_dynamic_sizes(printer, sizes)}"
            for value, sizes in zip(self.arguments, _split(self.arguments, self.argument_sizes), strict=True)
        ]
        outputs = [
            (str(result.type) if tie == UNTIED else printer.value(self.arguments[tie]))
            + print_dynamic_sizes(printer, sizes)
            for result, tie, sizes in zip(self.results, self.ties, _split(self.results, self.result_sizes), strict=True)
        ]
        text = f" {spell_symbol(self.callee)}{printer.sizes(self.workload) if self.workload else ''}"
        text += f"({printer.values(self.arguments)}){printer.attr_dict(self, self.properties)}"
        return (
            f"{text} : ({', '.join(inputs)}) -> {outputs[0] if len(outputs) == 1 else '(' + ', '.join(outputs) + ')'}"
        )

    def verify(self) -> None:
        for values, sizes in ((self.arguments, self.argument_sizes), (self.results, self.result_sizes)):
            if (wanted := sum(len(value.type.dynamic_axes) for value in values)) != len(sizes):
                raise self.error(f"lists {len(sizes)} sizes for tensors with {wanted} dynamic ones")
        tied = [tie for tie in self.ties if tie != UNTIED]
        if len(self.entry_points) != 1 or len(self.ties) != len(self.results) or len(set(tied)) != len(tied):
            raise self.error("needs one entry point, and for each result no argument or one of its own")
        for result, tie in zip(self.results, self.ties, strict=True):
            if tie != UNTIED and not (0 <= tie < len(self.arguments) and self.arguments[tie].type is result.type):
                raise self.error(
                    f"ties result #{result.index} to something that is not an argument of type {result.type}"
                )
        if self.function.function_type is not self.callee_type:
            raise self.error(
                f"needs @{self.callee} to have the type {self.callee_type}, not {self.function.function_type}"
            )


def _split(values: Sequence[Value], sizes: Sequence[Value]) -> list[list[Value]]:
    remaining = iter(sizes)
    return [[next(remaining) for _ in value.type.dynamic_axes] for value in values]
