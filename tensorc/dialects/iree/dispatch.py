"""`flow.dispatch`: a call, on tensors, of a function that works on dispatch tensors."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.func import FuncOp, FunctionLike
from tensorc.dialects.iree.dispatch_tensor import READ_ONLY, READ_WRITE, WRITE_ONLY, DispatchTensorType
from tensorc.dialects.iree.tied_calls import UNTIED, TiedCallLike
from tensorc.ir import kinds
from tensorc.ir.attributes import spell_symbol
from tensorc.ir.fields import A_TENSOR, Attr, Results
from tensorc.ir.operation import Op, Region, Value
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import FunctionType, TensorType, Type
from tensorc.ir.verifier import verify_fields
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer
from tensorc.syntax.unknown_ops import EARLIER_DUMPS


class DispatchOp(TiedCallLike, name="flow.dispatch"):
    """Runs a dispatch function.

    The callee takes the arguments, each tensor as a dispatch tensor, and then a write-only one for each untied result.
    It gets the dynamic sizes that it needs as `index` arguments.
    """

    entry_points = Attr(kinds.array_of(kinds.SYMBOL))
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

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        callee = parser.symbol()
        if parser.peek("::"):
            raise parser.error(f"a dispatch of an executable's export is not supported; {EARLIER_DUMPS}")
        workload = parser.delimited("[", parser.operand) if parser.peek("[") else []
        arguments, attributes = parser.delimited("(", parser.operand), parser.attr_dict()
        op = cls(callee, arguments, *cls._parse_signature(parser, arguments))
        op.workload = workload
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {spell_symbol(self.callee)}{printer.sizes(self.workload) if self.workload else ''}"
        text += f"({printer.values(self.arguments)}){printer.attr_dict(self, self.properties)}"
        return text + self._print_signature(printer)

    def verify(self) -> None:
        super().verify()
        if len(self.entry_points) != 1:
            raise self.error(f"has {len(self.entry_points)} entry points, but takes one")
        if self.function.function_type is not self.callee_type:
            raise self.error(
                f"needs @{self.callee} to have the type {self.callee_type}, not {self.function.function_type}"
            )
