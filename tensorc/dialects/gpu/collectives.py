"""The ops through which the threads of a subgroup or a workgroup exchange values."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.combiners import KINDS, Combiner, combiner_named
from tensorc.dialects.gpu.attributes import gpu_enum
from tensorc.ir import kinds
from tensorc.ir.fields import (
    A_BOOL,
    AN_INDEX,
    Attr,
    Body,
    Constraint,
    Operand,
    Operands,
    OptionalOperand,
    RegionField,
    Result,
    Results,
    exactly,
)
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import I1, I32, FloatType, IntegerType, Type, VectorType, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_I32 = kinds.integer(I32)
_AN_I32 = exactly(I32)
_A_NUMBER = Constraint("an integer or a float", lambda type: isinstance(type, (IntegerType, FloatType)))
_NUMBERS = Constraint(
    "an integer, a float, or a vector of those with one axis",
    lambda type: _A_NUMBER.accepts(type.element if isinstance(type, VectorType) and type.rank == 1 else type),
)
_REDUCTION_KIND = gpu_enum("all_reduce_op", *KINDS)


def _is_power_of_two(number: int) -> bool:
    return number > 0 and number.bit_count() == 1


def _expect_same_type(op: Op, value: Value, output: Value) -> None:
    if value.type is not output.type:
        raise op.error(f"gives {output.type} for a value of {value.type}, but needs one type for both")


def _combiner(op: Op, kind: str, type: Type) -> Combiner:
    if (combiner := combiner_named(kind, type)) is None:
        raise op.error(f"can't reduce {type} with '{kind}'")
    return combiner


class YieldOp(Op, name="gpu.yield"):
    """Ends the region of a `gpu.all_reduce` or a `gpu.warp_execute_on_lane_0`."""

    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    is_terminator = True

    def __init__(self, values: Sequence[Value] = ()) -> None:
        super().__init__([values])


class ExchangeOp(Op):
    """Each lane gets the value of another. `is_valid` is false, and the value poison, where there is no such lane."""

    value = Operand(_NUMBERS)
    output = Result(_NUMBERS)
    is_valid = Result(A_BOOL)
    # The result depends on which lanes are running, so the op stays where it is.
    effect = Effect.READ

    def infer_types(self) -> Sequence[Type]:
        return [self.value.type, I1]

    @property
    def name_hint(self) -> tuple[str, ...]:
        return f"{self.name.removeprefix('gpu.')}Result", "valid"

    def verify(self) -> None:
        _expect_same_type(self, self.value, self.output)


class ShuffleOp(ExchangeOp, name="gpu.shuffle"):
    """Reads the lane that `mode` and `offset` name, among the first `width`."""

    offset = Operand(_AN_I32)
    width = Operand(_AN_I32)
    mode = Attr(gpu_enum("shuffle_mode", "xor", "down", "up", "idx"))
    syntax = "$mode $value `,` $offset `,` $width attr-dict `:` type($value)"


class RotateOp(ExchangeOp, name="gpu.rotate"):
    """Reads the lane that is `offset` further on, in a ring of the first `width`."""

    offset = Attr(_I32)
    width = Attr(_I32)
    syntax = "$value `,` $offset `,` $width attr-dict `:` type($value)"

    def verify(self) -> None:
        super().verify()
        if not _is_power_of_two(self.width) or not 0 <= self.offset < self.width:
            raise self.error(
                f"has the offset {self.offset} and the width {self.width}, "
                "but needs a power of two for the width, and an offset from 0 to below that"
            )


class SubgroupBroadcastOp(Op, name="gpu.subgroup_broadcast"):
    """Gives all lanes the value of one."""

    value = Operand()
    lane = OptionalOperand(_AN_I32)
    source = Attr(gpu_enum("broadcast", "first_active_lane", "specific_lane"), key="broadcast_type")
    output = Result()
    syntax = "$value `,` $source ($lane^)? attr-dict `:` type($output)"
    effect = Effect.READ

    def verify(self) -> None:
        _expect_same_type(self, self.value, self.output)
        if (self.lane is None) == (self.source == "specific_lane"):
            raise self.error(f"needs {'no' if self.lane else 'a'} lane for {self.source}")


class BallotOp(Op, name="gpu.ballot"):
    """An integer with the bit of each running lane whose predicate holds."""

    predicate = Operand(A_BOOL)
    output = Result(Constraint("an integer", lambda type: isinstance(type, IntegerType)))
    syntax = "$predicate attr-dict `:` type($output)"
    effect = Effect.READ


class SubgroupReduceOp(Op, name="gpu.subgroup_reduce"):
    """Combines the values of the lanes of each cluster: `cluster_size` lanes that are `cluster_stride` apart."""

    value = Operand(_NUMBERS)
    kind = Attr(_REDUCTION_KIND, key="op")
    is_uniform = Attr(kinds.FLAG, False, key="uniform")
    cluster_size = Attr(kinds.optional(_I32), None)
    cluster_stride = Attr(_I32, 1)
    output = Result(_NUMBERS)

    @property
    def combiner(self) -> Combiner:
        return _combiner(self, self.kind, self.value.type)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        kind, value = parser.attribute_of(_REDUCTION_KIND), parser.operand()
        is_uniform, size, stride = bool(parser.accept("uniform")), None, 1
        if parser.accept("cluster"):
            for token in ("(", "size", "="):
                parser.expect(token)
            size = parser.integer()
            if parser.accept(","):
                parser.expect("stride")
                parser.expect("=")
                stride = parser.integer()
            parser.expect(")")
        attributes = parser.attr_dict()
        parser.expect(":")
        start, type = parser.position, parser.function_type()
        parser.check_types([value], list(type.inputs), start)
        op = cls([value], type.results, kind=kind, is_uniform=is_uniform, cluster_size=size, cluster_stride=stride)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {self.kind} {printer.value(self.value)}{' uniform' * self.is_uniform}"
        if self.cluster_size is not None:
            stride = f", stride = {self.cluster_stride}" * (self.cluster_stride != 1)
            text += f" cluster(size = {self.cluster_size}{stride})"
        return f"{text}{printer.attr_dict(self, self.properties)} : ({self.value.type}) -> {self.output.type}"

    def verify(self) -> None:
        _expect_same_type(self, self.value, self.output)
        _combiner(self, self.kind, self.value.type)
        if self.cluster_size is None and self.cluster_stride != 1:
            raise self.error("has a cluster stride, but no cluster size")
        for what, number in (("size", self.cluster_size), ("stride", self.cluster_stride)):
            if number is not None and not _is_power_of_two(number):
                raise self.error(f"has the cluster {what} {number}, which is not a power of two")


class AllReduceOp(Op, name="gpu.all_reduce"):
    """Combines the values of all threads of a workgroup, by `kind` or else with its region."""

    value = Operand(_A_NUMBER)
    kind = Attr(kinds.optional(_REDUCTION_KIND), None, key="op")
    is_uniform = Attr(kinds.FLAG, False, key="uniform")
    region = RegionField()
    output = Result(_A_NUMBER)
    syntax = "($kind^)? $value (`uniform` $is_uniform^)? $region attr-dict `:` functional-type($value, $output)"
    is_isolated = True
    terminator = ("gpu.yield",)

    @property
    def combiner(self) -> Combiner | None:
        return None if self.kind is None else _combiner(self, self.kind, self.value.type)

    def verify(self) -> None:
        _expect_same_type(self, self.value, self.output)
        if len(self.region.blocks) != (self.combiner is None):
            raise self.error("needs either a kind of reduction or a region with one block")
        for block in self.region.blocks:
            yielded = [value.type for value in block.terminator.operands]
            if block.argument_types != [self.value.type] * 2 or yielded != [self.value.type]:
                raise self.error(f"needs a region that takes two values of {self.value.type} and yields one")


class WarpExecuteOnLane0Op(Op, name="gpu.warp_execute_on_lane_0"):
    """Runs its region on lane 0, with whole vectors of which each lane holds a part outside."""

    lane = Operand(AN_INDEX)
    arguments = Operands()
    warp_size = Attr(kinds.INT)
    body = Body()
    outputs = Results()
    effect = None
    terminator = ("gpu.yield",)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        parser.expect("(")
        lane = parser.operand()
        parser.expect(")")
        parser.expect("[")
        size = parser.integer()
        parser.expect("]")
        arguments, types = parser.operand_group("args"), parser.arrow_types()
        op = cls([lane, arguments], types, [parser.region((), YieldOp)], warp_size=size)
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = f"({printer.value(self.lane)})[{self.warp_size}]{printer.operand_group('args', self.arguments)}"
        text += f" -> ({spell_types(self.result_types)})" if self.results else ""
        return f"{text} {printer.region(self.regions[0], True, False)}{printer.attr_dict(self, self.properties)}"

    def verify(self) -> None:
        if self.warp_size <= 0:
            raise self.error(f"has the warp size {self.warp_size}, but needs a positive one")
        pairs = ((self.body.arguments, self.arguments), (self.body.terminator.operands, self.outputs))
        for (wholes, parts), what in zip(pairs, ("arguments", "results"), strict=True):
            if len(wholes) != len(parts):
                raise self.error(f"has {len(parts)} {what}, but its region has {len(wholes)}")
            for whole, part in zip(wholes, parts, strict=True):
                if whole.type is not part.type and not self._is_spread(whole.type, part.type):
                    raise self.error(f"can't spread {whole.type} over {self.warp_size} lanes as {part.type}")

    def _is_spread(self, whole: Type, part: Type) -> bool:
        return (
            isinstance(whole, VectorType)
            and isinstance(part, VectorType)
            and (whole.element, whole.rank, whole.count) == (part.element, part.rank, part.count * self.warp_size)
            and all(outer % inner == 0 for outer, inner in zip(whole.shape, part.shape, strict=True))
        )
