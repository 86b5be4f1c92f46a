"""Structured ops of any rank that are described by a list of axes: map, reduce, transpose and broadcast."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Self

from tensorc.dialects.linalg.structured import PARALLEL, REDUCTION, StructuredOp, YieldOp, result_types_for
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import Attribute
from tensorc.ir.fields import Attr
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_Payload = tuple[type[Op], dict[str, Attribute]]


def _without(rank: int, axes: Sequence[int]) -> AffineMap:
    return AffineMap.projection(rank, (axis for axis in range(rank) if axis not in axes))


class _AxesOp(StructuredOp):
    prints_segments = False
    axes_keyword: ClassVar[str | None] = None

    @classmethod
    def infer_segments(cls, count: int) -> list[int] | None:
        return [count - 1, 1]

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return (PARALLEL,) * self.operands[-1].type.rank

    @classmethod
    def parse_without_body(cls, parser: Parser) -> Self:
        attributes = parser.attr_dict() if parser.peek("<") else {}
        inputs, inits = parser.operand_group("ins"), parser.operand_group("outs")
        if not inits:
            raise parser.expected("'outs' and a value")
        if cls.axes_keyword and parser.accept(cls.axes_keyword):
            parser.expect("=")
            attributes[cls.axes_keyword] = parser.attribute_of(kinds.INT_LIST)
        op = cls.create([inputs, inits], result_types_for(inits), [Region()])
        return parser.with_attributes(op, attributes | parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = printer.operand_group("ins", self.inputs) + printer.operand_group("outs", self.inits)
        text += f" {self.axes_keyword} = {list(self.properties['axes'])} " if self.axes_keyword else ""
        return text + printer.attr_dict(self, ["axes"])

    def verify_axes(self, rank: int) -> None:
        axes = self.properties["axes"]
        if len(set(axes)) != len(axes) or not all(0 <= axis < rank for axis in axes):
            raise self.error(f"has {self.axes_keyword} = {list(axes)}, but takes distinct axes below {rank}")


class _MovingOp(_AxesOp):
    """Moves elements without changing them."""

    def __init__(self, source: Value, init: Value, axes: Sequence[int]) -> None:
        super().__init__([[source], [init]], result_types_for([init]), [Region()], axes=tuple(axes))
        self._add_body()

    def _add_body(self) -> None:
        body = self.regions[0].append(Block(value.type.element for value in self.operands))
        body.insert(YieldOp(body.arguments[:1]))

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        op = cls.parse_without_body(parser)
        op._add_body()
        return op

    def verify(self) -> None:
        if self.segments != [1, 1]:
            raise self.error(f"has {len(self.inputs)} inputs and {len(self.inits)} inits, but takes 1 and 1")
        self.verify_axes(self.num_loops)
        super().verify()


class TransposeOp(_MovingOp, name="linalg.transpose"):
    """Axis `i` of the result is axis `permutation[i]` of the input."""

    axes = Attr(kinds.INTS, key="permutation")
    axes_keyword = "permutation"
    name_hint = "transposed"

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return AffineMap.projection(len(self.axes), self.axes).inverse(), AffineMap.identity(self.num_loops)

    def verify_axes(self, rank: int) -> None:
        if sorted(self.axes) != list(range(rank)):
            raise self.error(f"has permutation = {list(self.axes)}, which doesn't permute {rank} axes")


class BroadcastOp(_MovingOp, name="linalg.broadcast"):
    """Repeats the input along the result's axes `dimensions`."""

    axes = Attr(kinds.INTS, key="dimensions")
    axes_keyword = "dimensions"
    name_hint = "broadcasted"

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return _without(self.num_loops, self.axes), AffineMap.identity(self.num_loops)


class _PayloadOp(_AxesOp):
    """Has a body of the user's, with the short form `{ arith.addf }` where that is one op."""

    init_hint = "init"

    def payload_operands(self, arguments: list[Value]) -> list[Value]:
        raise NotImplementedError

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        payload = cls._parse_payload(parser) if parser.accept("{") else None
        op = cls.parse_without_body(parser)
        if payload:
            op._add_payload(parser, payload)
            return op
        for block in list(parser.region(parser.delimited("(", parser.argument)).blocks):
            op.regions[0].append(block)
        # Older MLIR gave the body of a map no argument for the init.
        if isinstance(op, MapOp) and op.regions[0].blocks and len(op.body.arguments) == op.num_inputs:
            op.body.add_argument(op.operands[-1].type.element)
        return op

    @staticmethod
    def _parse_payload(parser: Parser) -> _Payload:
        start = parser.position
        payload = parser.op_class(parser.word("an op"), start), parser.attr_dict()
        if not payload[0].schema.is_fixed or len(payload[0].schema.results) != 1:
            raise parser.error(f"the short form takes an op such as 'arith.addf', but has '{payload[0].name}'", start)
        parser.expect("}")
        return payload

    def _add_payload(self, parser: Parser, payload: _Payload) -> None:
        kind, attributes = payload
        body = self.regions[0].append(Block(value.type.element for value in self.operands))
        op = kind.create(self.payload_operands(body.arguments), [body.arguments[-1].type])
        body.insert(YieldOp(body.insert(parser.with_attributes(op, attributes)).results))

    def print(self, printer: Printer) -> str:
        first, *rest = self.body
        if (
            len(rest) == 1
            and first.operands == self.payload_operands(self.body.arguments)
            and first.results == self.yielded
            and first.schema.is_fixed
            and not first.regions
            and len(first.results) == 1
        ):
            return f" {{ {first.name}{printer.payload_attributes(first)} }}{super().print(printer)}"
        text, outer = super().print(printer), printer.newline
        printer.newline += "  "
        text += f"{printer.newline}({', '.join(map(printer.argument, self.body.arguments))})"
        text += f" {printer.region(self.regions[0], arguments=False)}"
        printer.newline = outer
        return text


class MapOp(_PayloadOp, name="linalg.map"):
    """Applies the body to each element of inputs that have the init's shape."""

    name_hint = "mapped"

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return (AffineMap.identity(self.num_loops),) * len(self.operands)

    def payload_operands(self, arguments: list[Value]) -> list[Value]:
        return arguments[:-1]

    def verify(self) -> None:
        if len(self.inits) != 1:
            raise self.error(f"has {len(self.inits)} inits, but takes one")
        super().verify()


class ReduceOp(_PayloadOp, name="linalg.reduce"):
    """Combines each input into its init along the axes `dimensions`."""

    axes = Attr(kinds.INTS, key="dimensions")
    axes_keyword = "dimensions"
    name_hint = "reduced"

    @classmethod
    def infer_segments(cls, count: int) -> list[int] | None:
        return [count // 2] * 2

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        rank, count = self.num_loops, self.num_inputs
        return (AffineMap.identity(rank),) * count + (_without(rank, self.axes),) * count

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return tuple(REDUCTION if axis in self.axes else PARALLEL for axis in range(self.operands[0].type.rank))

    def payload_operands(self, arguments: list[Value]) -> list[Value]:
        return [arguments[-1], *arguments[:-1]]

    def verify(self) -> None:
        if not self.inputs or len(self.inputs) != len(self.inits):
            raise self.error(f"has {len(self.inputs)} inputs and {len(self.inits)} inits, but takes them in pairs")
        self.verify_axes(self.num_loops)
        super().verify()
