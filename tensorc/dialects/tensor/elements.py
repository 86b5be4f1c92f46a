"""Ops that read or write one scalar of a tensor."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.arith import ConstantOp, constant_elements, constant_int
from tensorc.dialects.shaped import verify_indices
from tensorc.dialects.tensor.creation import FromElementsOp
from tensorc.ir.fields import A_SCALAR, A_TENSOR, AN_INDEX, ANY_TENSOR, Operand, Operands, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import INDEX, ComplexType, Type


class ExtractOp(Op, name="tensor.extract"):
    """Reads an element. An index out of range is a run-time error."""

    source = Operand(A_TENSOR)
    indices = Operands(AN_INDEX)
    output = Result(A_SCALAR)
    syntax = "$source `[` $indices `]` attr-dict `:` type($source)"
    effect = Effect.NONE
    name_hint = "extracted"

    def __init__(self, source: Value, indices: Sequence[Value]) -> None:
        super().__init__([source, indices], [source.type.element])

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type.element]

    def verify(self) -> None:
        verify_indices(self, self.source, self.indices)
        if self.output.type is not self.source.type.element:
            raise self.error(f"result is {self.output.type}, but the elements are {self.source.type.element}")

    def fold(self) -> Value | Op | None:
        position = 0
        for index, size in zip(map(constant_int, self.indices), self.source.type.shape, strict=True):
            if index is None or not 0 <= index < size:
                return None
            position = position * size + index
        if (dense := constant_elements(self.source)) and not isinstance(self.output.type, ComplexType):
            return ConstantOp.of_bits(dense.bits_at(position), self.output.type)
        listed = self.source.defined_by(FromElementsOp)
        return listed.elements[position] if listed else None


class InsertOp(Op, name="tensor.insert"):
    """A tensor with one element replaced. An index out of range is a run-time error."""

    value = Operand(A_SCALAR)
    dest = Operand(A_TENSOR)
    indices = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = "$value `into` $dest `[` $indices `]` attr-dict `:` type($dest)"
    effect = Effect.NONE
    name_hint = "inserted"

    def __init__(self, value: Value, dest: Value, indices: Sequence[Value]) -> None:
        super().__init__([value, dest, indices], [dest.type])

    def infer_types(self) -> Sequence[Type]:
        return [self.dest.type]

    def tied_operand(self, result: Value) -> int:
        return 1

    def verify(self) -> None:
        verify_indices(self, self.dest, self.indices)
        if self.value.type is not self.dest.type.element or self.output.type is not self.dest.type:
            raise self.error(f"can't put {self.value.type} into {self.dest.type} to give {self.output.type}")


class RankOp(Op, name="tensor.rank"):
    """The number of a tensor's axes."""

    source = Operand(ANY_TENSOR)
    output = Result(AN_INDEX)
    syntax = "$source attr-dict `:` type($source)"
    effect = Effect.NONE
    is_speculatable = True
    name_hint = "rank"

    def infer_types(self) -> Sequence[Type]:
        return [INDEX]
