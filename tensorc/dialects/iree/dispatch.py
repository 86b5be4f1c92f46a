"""`flow.dispatch`: a call, on tensors, of a function that works on dispatch tensors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from tensorc.dialects.func import FuncOp, FunctionLike
from tensorc.dialects.iree.dispatch_tensor import READ_ONLY, READ_WRITE, WRITE_ONLY, DispatchTensorType
from tensorc.dialects.iree.export_dispatch import ExportDispatchOp
from tensorc.dialects.iree.tied_calls import UNTIED, TiedCallLike
from tensorc.ir import kinds
from tensorc.ir.attributes import SymbolRef
from tensorc.ir.fields import A_TENSOR, Attr, Results
from tensorc.ir.operation import Op, Region, Value
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import FunctionType, TensorType, Type
from tensorc.ir.verifier import verify_fields
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class DispatchOp(TiedCallLike, name="flow.dispatch"):
    """Runs a dispatch function.

    The callee takes the arguments, each tensor as a dispatch tensor, and then a write-only one for each untied result.
    It gets the dynamic sizes that it needs as `index` arguments. It may also be the export of an executable, as in
    `@executable::@export`, which runs on a grid as the body of a `flow.dispatch.workgroups` does.
    """

    entry_points = Attr(kinds.array_of(kinds.SYMBOL_PATH))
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
        super().__init__(operands, result_types, entry_points=(SymbolRef((callee,)),), ties=tuple(ties))

    @property
    def callee(self) -> str:
        return self.entry_points[0].path[0]

    @callee.setter
    def callee(self, name: str) -> None:
        self.entry_points = (SymbolRef((name,)),)

    @property
    def _names_export(self) -> bool:
        return any(len(entry_point.path) > 1 for entry_point in self.entry_points)

    def upgrade(self) -> None:
        super().upgrade()
        if self._names_export:
            op = ExportDispatchOp.from_flat(self.operands, self.segments, self.result_types, (), (), self.properties)
            op.attributes.update(self.attributes)
            self.replace_with(op)

    @property
    def function(self) -> FunctionLike:
        function = lookup_symbol(self, self.callee)
        if not isinstance(function, FunctionLike):
            raise self.error(f"calls @{self.callee}, which is not a function of this module")
        return function

    def declaration_of_symbol(self) -> Op | None:
        verify_fields(self)
        if len(self.ties) != len(self.results) or len(self.entry_points) != 1 or self._names_export:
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
        read = partial(_entry_point, parser)
        entry_points = parser.delimited("{", read) if parser.peek("{") else [read()]
        workload = parser.delimited("[", parser.operand) if parser.peek("[") else []
        arguments, attributes = parser.delimited("(", parser.operand), parser.attr_dict()
        op = cls("", arguments, *cls._parse_signature(parser, arguments))
        op.workload, op.entry_points = workload, tuple(entry_points)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        return self._print_call(printer, self.entry_points)

    def verify(self) -> None:
        super().verify()
        if len(self.entry_points) != 1:
            raise self.error(f"has {len(self.entry_points)} entry points, but takes one")
        if self.function.function_type is not self.callee_type:
            raise self.error(
                f"needs @{self.callee} to have the type {self.callee_type}, not {self.function.function_type}"
            )


def _entry_point(parser: Parser) -> SymbolRef:
    path = [parser.symbol()]
    while parser.accept("::"):
        path.append(parser.symbol())
    return SymbolRef(tuple(path))
