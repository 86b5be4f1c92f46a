"""The ops of `iree_gpu` at which threads wait for one another."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.iree.clauses import verify_block
from tensorc.ir import kinds
from tensorc.ir.fields import A_SCALAR, Attr, Body, Constraint, Operand, Operands, OptionalOperand, Result, Results
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import I32, TensorType, Type, VectorType, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_A_VALUE = Constraint("a tensor or vector", lambda type: isinstance(type, (TensorType, VectorType)))


class GPUYieldOp(Op, name="iree_gpu.yield"):
    """Gives the results of a barrier region or of a scan's combiner."""

    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    effect = Effect.NONE
    is_terminator = True


class BarrierRegionOp(Op, name="iree_gpu.barrier_region"):
    """Runs its body between two value barriers: one on the inputs, and one on what it yields."""

    inputs = Operands()
    outputs = Results()
    body = Body()
    effect = None
    terminator = (GPUYieldOp.name,)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        inputs = parser.operand_group("ins")
        region, attributes = parser.region(terminator=lambda: GPUYieldOp([()])), parser.attr_dict()
        return parser.with_attributes(cls([inputs], parser.types() if parser.accept(":") else [], [region]), attributes)

    def print(self, printer: Printer) -> str:
        text = f"{printer.operand_group('ins', self.inputs)} {printer.region(self.regions[0])}{printer.attr_dict(self)}"
        return f"{text} : {printer.types(self.results)}" if self.results else text

    def verify(self) -> None:
        verify_block(self, self.body, [value.type for value in self.inputs], self.result_types)


class ValueBarrierOp(Op, name="iree_gpu.value_barrier"):
    """Waits for all threads. A tensor that they share then holds what each of them has written to it."""

    inputs = Operands(_A_VALUE)
    outputs = Results(_A_VALUE)
    syntax = "$inputs attr-dict `:` type($inputs)"
    effect = Effect.NONE

    def infer_types(self) -> Sequence[Type]:
        return [value.type for value in self.inputs]

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.inputs[value.index], axis

    def verify(self) -> None:
        types = self.infer_types()
        if len({type(each) for each in types}) != 1:
            raise self.error(f"takes only tensors or only vectors, and at least one, but has ({spell_types(types)})")
        if self.result_types != types:
            raise self.error(f"gives ({spell_types(self.result_types)}), but its operands are ({spell_types(types)})")


class GlobalSubgroupBarrierOp(Op, name="iree_gpu.global_subgroup_barrier"):
    """Waits until each subgroup has reached any op of this kind. It orders no memory accesses."""

    syntax = "attr-dict"


class SubgroupScanOp(Op, name="iree_gpu.subgroup_scan"):
    """Combines the values of the earlier lanes of a cluster, or with `inclusive` this one's too; and those of all."""

    value = Operand(A_SCALAR)
    identity = OptionalOperand(A_SCALAR)
    is_inclusive = Attr(kinds.FLAG, False, key="inclusive")
    cluster_size = Attr(kinds.optional(kinds.integer(I32)), None)
    """Without it, the cluster is the whole subgroup."""
    cluster_stride = Attr(kinds.integer(I32), 1)
    output = Result(A_SCALAR)
    total = Result(A_SCALAR)
    name_hint = ("result", "total")
    body = Body()
    terminator = (GPUYieldOp.name,)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        is_inclusive, identity, cluster = parser.accept("inclusive"), None, {}
        parser.expect("(")
        value = parser.operand()
        if parser.accept(","):
            parser.expect("identity", "=")
            identity = parser.operand()
            parser.expect(":")
            parser.type_of(identity)
        parser.expect(")")
        if parser.accept("cluster"):
            parser.expect("(", "size", "=")
            cluster["cluster_size"] = parser.integer()
            if parser.accept(","):
                parser.expect("stride", "=")
                cluster["cluster_stride"] = parser.integer()
            parser.expect(")")
        region, attributes = parser.region(), parser.attr_dict()
        parser.expect(":")
        op = cls([value, identity], [parser.type_of(value)] * 2, [region], is_inclusive=is_inclusive)
        return parser.with_attributes(op, cluster | attributes)

    def print(self, printer: Printer) -> str:
        identity = f", identity = {printer.typed_values([self.identity])}" if self.identity else ""
        text = f"{' inclusive' * self.is_inclusive}({printer.value(self.value)}{identity})"
        if self.cluster_size is not None:
            stride = f", stride = {self.cluster_stride}" if self.cluster_stride != 1 else ""
            text += f" cluster(size = {self.cluster_size}{stride})"
        return f"{text} {printer.region(self.regions[0])}{printer.attr_dict(self, self.properties)} : {self.value.type}"

    def verify(self) -> None:
        type = self.value.type
        if any(value.type is not type for value in (*self.operands, *self.results)):
            raise self.error(f"needs its identity and results to have its value's type, {type}")
        if self.is_inclusive == bool(self.identity):
            raise self.error("takes an identity if it is exclusive, and only then")
        for name, number in (("size", self.cluster_size), ("stride", self.cluster_stride)):
            if number is not None and (number < 1 or number & (number - 1)):
                raise self.error(f"has the cluster {name} {number}, which is not a power of two")
        if self.cluster_size is None and self.cluster_stride != 1:
            raise self.error("has a cluster stride, but no cluster size")
        verify_block(self, self.body, [type, type], [type])
