"""`tensor.dim` and `memref.dim`, and the helpers that find a value's sizes without them where they can."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from tensorc.dialects.arith import ConstantOp, as_size, constant_int, index_value
from tensorc.dialects.size_tracing import SizeQuery, trace_size
from tensorc.dialects.size_tracing import size_key as size_key
from tensorc.dialects.unranked import HasUnrankedForm
from tensorc.ir.builder import Builder
from tensorc.ir.fields import A_MEMREF, A_TENSOR, AN_INDEX, Operand, Result
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import INDEX, MemRefType, Type


class ComputesSizes:
    """For an op whose results have dynamic sizes that `Op.size_of` doesn't have at hand."""

    def build_size(self, builder: Builder, result: Value, axis: int) -> Size:
        """Computes one from the operands."""
        raise NotImplementedError


class DimLike(SizeQuery, HasUnrankedForm):
    source = Operand()
    index = Operand(AN_INDEX)
    output = Result(AN_INDEX)
    syntax = "attr-dict $source `,` $index `:` type($source)"
    effect = Effect.NONE
    is_speculatable = True
    name_hint = "dim"

    def __init__(self, source: Value, index: Value) -> None:
        super().__init__([source, index], [INDEX])

    @property
    def axis(self) -> int | None:
        """The axis, where it is a constant and in range."""
        axis = constant_int(self.index)
        return axis if axis is not None and 0 <= axis < self.source.type.rank else None

    @property
    def queried(self) -> tuple[Value, int] | None:
        axis = self.axis
        return None if axis is None else (self.source, axis)

    def infer_types(self) -> Sequence[Type]:
        return [INDEX]

    def fold(self) -> Value | Op | None:
        size = None if self.axis is None else trace_size(self.source, self.axis)
        if isinstance(size, tuple):
            source, axis = size
            return dim_op(source, self.index) if source is not self.source and axis == self.axis else None
        return ConstantOp.of(size, INDEX) if isinstance(size, int) else size


class TensorDimOp(DimLike, name="tensor.dim"):
    """The size of one axis. An axis that the tensor doesn't have gives 0."""

    source = Operand(A_TENSOR)


class MemRefDimOp(DimLike, name="memref.dim"):
    """The size of one axis. An axis that the memref doesn't have gives 0."""

    source = Operand(A_MEMREF)


def dim_op(source: Value, index: Value) -> DimLike:
    return (MemRefDimOp if isinstance(source.type, MemRefType) else TensorDimOp)(source, index)


def size_of(builder: Builder, value: Value, axis: int) -> Size:
    """One size of a tensor or memref, computed from as far up the program as it can be."""
    size = trace_size(value, axis)
    if not isinstance(size, tuple):
        return size
    value, axis = size
    if isinstance(value.defining_op, ComputesSizes):
        return as_size(value.defining_op.build_size(builder, value, axis))
    return builder.insert(dim_op(value, index_value(builder, axis))).output


def sizes_of(builder: Builder, value: Value) -> list[Size]:
    return [size_of(builder, value, axis) for axis in range(value.type.rank)]


def shape_key(value: Value) -> tuple[Hashable, ...]:
    """Values with equal keys have equal shapes. Equal dynamic types don't say that."""
    return tuple(size_key((value, axis)) for axis in range(value.type.rank))
