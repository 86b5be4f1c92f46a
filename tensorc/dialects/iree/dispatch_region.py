"""`flow.dispatch.region`: ops on tensors that IREE has grouped, before it outlines them."""

from __future__ import annotations

from tensorc.dialects.iree.dispatch_tensor import parse_dynamic_sizes, print_dynamic_sizes
from tensorc.dialects.iree.executable import ReturnOp
from tensorc.ir.fields import AN_INDEX, Body, Operands, Regions, Results
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import Type
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class FlowReturnOp(ReturnOp, name="flow.return"):
    """Gives a dispatch region's results, or workgroup counts."""


class DispatchRegionOp(Op, name="flow.dispatch.region"):
    """Runs its body once. The workload and the workgroup counts are ignored."""

    result_sizes = Operands(AN_INDEX)
    workload = Operands(AN_INDEX)
    outputs = Results()
    body = Body()
    counts = Regions()
    effect = None
    least_generic_regions = 2
    terminator = (FlowReturnOp.name,)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        workload = parser.delimited("[", parser.operand) if parser.peek("[") else []
        sizes: list[Value] = []

        def result() -> Type:
            type = parser.type()
            sizes.extend(parse_dynamic_sizes(parser))
            return type

        types = parser.delimited("(", result) if parser.accept("->") else []
        attributes = parser.attr_dict("attributes")
        regions = [parser.region(terminator=lambda: FlowReturnOp([()]))]
        if parser.accept("count"):
            arguments = parser.delimited("(", parser.argument)
            parser.arrow_types()
            regions.append(parser.region(arguments))
        return parser.with_attributes(cls([sizes, workload], types, regions), attributes)

    def print(self, printer: Printer) -> str:
        sizes = iter(self.result_sizes)
        types = [
            f"{type}{print_dynamic_sizes(printer, [next(sizes) for _ in type.dynamic_axes])}"
            for type in self.result_types
        ]
        text = f"{printer.sizes(self.workload) if self.workload else ''} -> ({', '.join(types)})"
        text += f"{printer.attr_dict(self, keyword='attributes')} {printer.region(self.regions[0])}"
        for block in self.counts[:1]:
            text += f" count({', '.join(map(printer.argument, block.arguments))})"
            text += f" -> ({printer.types(block.terminator.operands)}) {printer.region(self.regions[1], False)}"
        return text

    def verify(self) -> None:
        if (wanted := sum(len(type.dynamic_axes) for type in self.result_types)) != len(self.result_sizes):
            raise self.error(f"lists {len(self.result_sizes)} sizes for results with {wanted} dynamic ones")
        if self.body.arguments or [value.type for value in self.body.terminator.operands] != self.result_types:
            types = ", ".join(map(str, self.result_types))
            raise self.error(f"needs a body that takes no arguments and returns ({types})")
