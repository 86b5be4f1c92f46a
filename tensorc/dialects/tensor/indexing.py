"""Ops that move slices to or from listed coordinates. A coordinate out of range is a run-time error."""

from __future__ import annotations

from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR, Attr, Constraint, Operand, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import TensorType, is_integer
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_INDICES = Constraint("a tensor of integers", lambda type: isinstance(type, TensorType) and is_integer(type))


class ListedSlicesOp(Op):
    """Pairs a batch of slices with their places in a whole.

    `indices` has the batch axes, and then a coordinate for each of `axes`. A slice is one element thick along those and
    spans the whole's other axes. The tensor of slices has the batch axes first, and may leave out all the thin ones.
    """

    effect = Effect.NONE

    @property
    def whole(self) -> Value:
        return self.operands[-2]

    @property
    def coordinates(self) -> Value:
        return self.operands[-1]

    @property
    def slices(self) -> Value:
        return self.source if isinstance(self, ScatterOp) else self.result

    @property
    def listed_axes(self) -> tuple[int, ...]:
        return tuple(self.properties["axes"])

    @property
    def batch_rank(self) -> int:
        return self.coordinates.type.rank - 1

    @property
    def slice_axes(self) -> list[int]:
        """The whole's axis for each axis of a slice."""
        axes = range(self.whole.type.rank)
        is_reduced = self.slices.type.rank < self.batch_rank + len(axes)
        return [axis for axis in axes if not (is_reduced and axis in self.listed_axes)]

    def extent_of(self, axis: int) -> int | tuple[Value, int]:
        """What an axis of the tensor of slices must be as long as."""
        if axis < self.batch_rank:
            return self.coordinates, axis
        along = self.slice_axes[axis - self.batch_rank]
        return 1 if along in self.listed_axes else (self.whole, along)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        operands = [parser.operand()]
        if cls is ScatterOp:
            parser.expect("into")
            operands.append(parser.operand())
        parser.expect("[")
        operands.append(parser.operand())
        for token in ("]", cls.schema.fields["axes"].key, "("):
            parser.expect(token)
        axes = parser.attribute_of(kinds.INTS)
        parser.expect(")")
        is_unique, attributes = bool(parser.accept("unique")), parser.attr_dict()
        parser.expect(":")
        start = parser.position
        parser.check_types(operands, parser.delimited("(", parser.type), start)
        parser.expect("->")
        return parser.with_attributes(cls(operands, [parser.type()], axes=axes, is_unique=is_unique), attributes)

    def print(self, printer: Printer) -> str:
        text = f" {' into '.join(map(printer.value, self.operands[:-1]))}[{printer.value(self.coordinates)}]"
        text += f" {self.schema.fields['axes'].key}({list(self.listed_axes)}){' unique' * self.properties['is_unique']}"
        return (
            f"{text}{printer.attr_dict(self, self.properties)} : ({printer.types(self.operands)}) -> {self.result.type}"
        )

    def verify(self) -> None:
        axes, whole, indices = list(self.listed_axes), self.whole.type, self.coordinates.type
        if not axes or axes != [axis for axis in range(whole.rank) if axis in axes]:
            raise self.error(f"lists the axes {axes}, but needs some axes of {whole}, in order")
        if indices.shape[-1:] != (len(axes),):
            raise self.error(f"has the indices {indices}, but needs {len(axes)} coordinates on their last axis")
        extents = map(self.extent_of, range(self.batch_rank + len(self.slice_axes)))
        expected = whole.with_shape(each if isinstance(each, int) else each[0].type.shape[each[1]] for each in extents)
        if self.slices.type is not expected:
            raise self.error(f"has the slices {self.slices.type}, but the indices and {whole} give {expected}")


class GatherOp(ListedSlicesOp, name="tensor.gather"):
    """Copies slices out of a tensor."""

    source = Operand(A_TENSOR)
    indices = Operand(_INDICES)
    axes = Attr(kinds.INTS, key="gather_dims")
    is_unique = Attr(kinds.FLAG, False, key="unique")
    output = Result(A_TENSOR)
    name_hint = "gather"

    def size_of(self, value: Value, axis: int) -> int | tuple[Value, int]:
        return self.extent_of(axis)


class ScatterOp(ListedSlicesOp, name="tensor.scatter"):
    """A tensor with some slices replaced. Of slices with the same coordinates, the last stays."""

    source = Operand(A_TENSOR)
    dest = Operand(A_TENSOR)
    indices = Operand(_INDICES)
    axes = Attr(kinds.INTS, key="scatter_dims")
    is_unique = Attr(kinds.FLAG, False, key="unique")
    output = Result(A_TENSOR)
    name_hint = "scatter"

    def tied_operand(self, result: Value) -> int:
        return 1

    def verify(self) -> None:
        super().verify()
        if self.output.type is not self.dest.type:
            raise self.error(f"result is {self.output.type}, but the destination is {self.dest.type}")
