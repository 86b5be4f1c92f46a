"""`flow.dispatch.workgroups`: a dispatch whose body still stands where it is called."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.func import reachable_ops
from tensorc.dialects.iree.dispatch_region import FlowReturnOp
from tensorc.dialects.iree.dispatch_tensor import READ_ONLY, DispatchTensorType
from tensorc.dialects.iree.executable import COUNT_PLACEHOLDERS
from tensorc.dialects.iree.interface import GRID_RANK, WorkgroupCountOp, WorkgroupIdOp, WorkgroupOp, WorkgroupSizeOp
from tensorc.dialects.iree.tied_calls import UNTIED, TiedCallLike
from tensorc.ir.fields import A_TENSOR, RegionField, Regions, Results
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import INDEX, TensorType, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class WorkgroupsLike(TiedCallLike):
    """Runs code once for each workgroup of a grid that is computed from the workload.

    The code takes the arguments, each tensor as a dispatch tensor, and then one for each untied result.
    """

    @property
    def code(self) -> Region:
        raise NotImplementedError

    @property
    def count_blocks(self) -> Sequence[Block]:
        """The block that takes the workload and gives the counts, if there is one."""
        raise NotImplementedError

    @property
    def body(self) -> Block:
        return self.code.block

    def binding_of(self, result: Value) -> Value:
        """The argument of the body through which it writes a result."""
        tie = self.ties[result.index]
        return self.body.arguments[len(self.arguments) + self.ties[: result.index].count(UNTIED) if tie < 0 else tie]

    def can_tie(self, argument: Value, result: Value) -> bool:
        return isinstance(argument.type, TensorType)

    def grid_formula(self) -> Block | None:
        """The block that gives the counts, or None where one workgroup does all the work."""
        ops = reachable_ops(self.body.parent_op or self)
        queries = [op for op in ops if isinstance(op, WorkgroupOp) and op.is_used]
        asked = {op.dimension for op in queries if isinstance(op, WorkgroupCountOp)}
        ids = {op.dimension for op in queries if isinstance(op, WorkgroupIdOp)}
        for block in self.count_blocks if asked or ids else ():
            if not any(isinstance(op, COUNT_PLACEHOLDERS) for op in block):
                return block
        for axis in sorted(ids - asked):
            raise self.error(f"reads the workgroup's id along axis {axis}, but has no region that gives the counts")
        return None

    def check_runnable(self) -> None:
        """IREE also lets a tied result or a dispatch tensor have another type than the tensor that it stands for."""
        tensors = [*zip(self.arguments, self.body.arguments, strict=False)]
        for value, binding in (*tensors, *((result, self.binding_of(result)) for result in self.results)):
            type = binding.type
            if isinstance(type, DispatchTensorType) and type.tensor.without_encoding is not value.type.without_encoding:
                raise self.error(f"passes {value.type} as {type}, which can be read but not run")

    def _verify_fit(self) -> None:
        """Checks that the code and the counts take what the op passes."""
        passed = [*self.arguments, *(result for result in self.results if self.ties[result.index] == UNTIED)]
        if len(passed) != len(self.body.arguments):
            raise self.error(f"has a body with {len(self.body.arguments)} arguments, but passes it {len(passed)}")
        for value, parameter in zip(passed, self.body.arguments, strict=True):
            is_tensor = isinstance(value.type, TensorType)
            if not (isinstance(parameter.type, DispatchTensorType) if is_tensor else parameter.type is value.type):
                raise self.error(f"passes {value.type} to argument #{parameter.index}, which is {parameter.type}")
        for result in self.results:
            type = self.binding_of(result).type
            if not isinstance(type, DispatchTensorType) or type.access == READ_ONLY:
                raise self.error(f"gives result #{result.index} through {type}, which can't be written")
        for block in self.count_blocks:
            if block.argument_types != [INDEX] * len(self.workload):
                found = spell_types(block.argument_types)
                raise self.error(f"has a workload of {len(self.workload)} indices, but its count takes ({found})")
            if [value.type for value in block.terminator.operands] != [INDEX] * GRID_RANK:
                raise self.error(f"needs a count region that gives {GRID_RANK} indices")


class DispatchWorkgroupsOp(WorkgroupsLike, name="flow.dispatch.workgroups"):
    """Runs its body once for each workgroup of the grid that `counts` computes from the workload.

    The body takes the arguments, each tensor as a dispatch tensor, and then one for each untied result.
    """

    outputs = Results(A_TENSOR)
    region = RegionField()
    counts = Regions()
    is_isolated = True
    least_generic_regions = 2

    @property
    def code(self) -> Region:
        return self.region

    @property
    def count_blocks(self) -> Sequence[Block]:
        return self.counts

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        workload = parser.delimited("[", parser.operand) if parser.peek("[") else []
        arguments = parser.delimited("(", parser.operand)
        signature, attributes = cls._parse_signature(parser, arguments), parser.attr_dict("attributes")
        parser.expect("=")
        regions = [parser.region(parser.delimited("(", parser.argument), isolated=True)]
        if parser.accept("count"):
            parameters = parser.delimited("(", parser.argument)
            parser.arrow_types()
            regions.append(parser.region(parameters, isolated=True))
        operands = [workload, arguments, signature.argument_sizes, signature.result_sizes]
        return parser.with_attributes(cls(operands, signature.result_types, regions, ties=signature.ties), attributes)

    def print(self, printer: Printer) -> str:
        text = f"{printer.sizes(self.workload) if self.workload else ''}({printer.values(self.arguments)})"
        text += f"{self._print_signature(printer)}{printer.attr_dict(self, self.properties, 'attributes')} ="
        text += f"{printer.newline}    ({', '.join(map(printer.argument, self.body.arguments))})"
        text += f" {printer.region(self.region, False)}"
        for block in self.counts:
            text += f" count({', '.join(map(printer.argument, block.arguments))})"
            text += f" -> ({printer.types(block.terminator.operands)}) {printer.region(self.regions[1], False)}"
        return text

    def verify(self) -> None:
        super().verify()
        if not self.region.blocks or len(self.counts) > 1:
            raise self.error("needs a body, and at most one region that gives the counts")
        self._verify_fit()
        for block in self.region.blocks:
            if not (block.terminator.successors or isinstance(block.terminator, FlowReturnOp)):
                raise self.error(f"has a block that ends with '{block.terminator.name}', and not 'flow.return'")


class _FlowWorkgroupOp(Op):
    @property
    def name_hint(self) -> str:
        return f"workgroup_{self.name.rpartition('.')[2]}_{self.properties['dimension']}"


class FlowWorkgroupIdOp(_FlowWorkgroupOp, WorkgroupIdOp, name="flow.dispatch.workgroup.id"):
    """The workgroup's position in the grid."""


class FlowWorkgroupCountOp(_FlowWorkgroupOp, WorkgroupCountOp, name="flow.dispatch.workgroup.count"):
    """The number of workgroups in the grid."""


class FlowWorkgroupSizeOp(_FlowWorkgroupOp, WorkgroupSizeOp, name="flow.dispatch.workgroup.size"):
    """The number of invocations in a workgroup, which is 1 until a target is chosen."""


class StreamWorkgroupIdOp(_FlowWorkgroupOp, WorkgroupIdOp, name="stream.dispatch.workgroup.id"):
    """The workgroup's position in the grid."""


class StreamWorkgroupCountOp(_FlowWorkgroupOp, WorkgroupCountOp, name="stream.dispatch.workgroup.count"):
    """The number of workgroups in the grid."""


class StreamWorkgroupSizeOp(_FlowWorkgroupOp, WorkgroupSizeOp, name="stream.dispatch.workgroup.size"):
    """The number of invocations in a workgroup, which is 1 until a target is chosen."""
