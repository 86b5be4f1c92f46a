"""Ops on a slice of a tensor. A slice that reaches outside its tensor is a run-time error."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.arith import ConstantOp, constant_elements
from tensorc.dialects.shaped import SLICE_SYNTAX, Slice, SliceLike, slice_fields
from tensorc.dialects.sizes import shape_key, size_key
from tensorc.ir.fields import A_TENSOR, Operand, Result
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import Type


def covers(slice: Slice, value: Value) -> bool:
    """Whether the slice is provably all of `value`."""
    return slice.starts_at_origin and slice.has_unit_strides and tuple(map(size_key, slice.sizes)) == shape_key(value)


class ExtractSliceOp(SliceLike, name="tensor.extract_slice"):
    """A slice as a tensor of its own."""

    source = Operand(A_TENSOR)
    offsets, sizes, strides = slice_fields()
    output = Result(A_TENSOR)
    syntax = f"$source {SLICE_SYNTAX} attr-dict `:` type($source) `to` type($output)"
    effect = Effect.NONE
    name_hint = "extracted_slice"

    def __init__(self, source: Value, slice: Slice, shape: Sequence[int] | None = None) -> None:
        """`shape` is the result's, where it drops unit axes."""
        super().__init__([source, *slice], [source.type.with_shape(slice.shape if shape is None else shape)])

    @property
    def whole_type(self) -> Type:
        return self.source.type

    @property
    def part_type(self) -> Type:
        return self.output.type

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes[self.kept_axes[axis]]

    def fold(self) -> Value | Op | None:
        source, type = self.source, self.output.type
        if source.type is type and covers(self.slice, source):
            return source
        inner = source.defined_by(InsertSliceOp)
        if inner and inner.source.type is type and inner.slice == self.slice:
            return inner.source
        dense = constant_elements(source)
        return ConstantOp(dense.with_type(type)) if dense and dense.is_splat and type.is_static else None


class InsertSliceLike(SliceLike):
    source = Operand(A_TENSOR)
    dest = Operand(A_TENSOR)
    offsets, sizes, strides = slice_fields()
    syntax = f"$source `into` $dest {SLICE_SYNTAX} attr-dict `:` type($source) `into` type($dest)"
    effect = Effect.NONE

    @property
    def whole_type(self) -> Type:
        return self.dest.type

    @property
    def part_type(self) -> Type:
        return self.source.type


class InsertSliceOp(InsertSliceLike, name="tensor.insert_slice"):
    """A tensor with one slice replaced."""

    output = Result(A_TENSOR)
    name_hint = "inserted_slice"

    def __init__(self, source: Value, dest: Value, slice: Slice) -> None:
        super().__init__([source, dest, *slice], [dest.type])

    def infer_types(self) -> Sequence[Type]:
        return [self.dest.type]

    def tied_operand(self, result: Value) -> int:
        return 1

    def verify(self) -> None:
        super().verify()
        if self.output.type is not self.dest.type:
            raise self.error(f"result is {self.output.type}, but the destination is {self.dest.type}")

    def fold(self) -> Value | None:
        if self.source.type is self.dest.type and covers(self.slice, self.dest):
            return self.source
        inner = self.source.defined_by(ExtractSliceOp)
        is_unchanged = inner is not None and inner.source is self.dest and inner.slice == self.slice
        return self.dest if is_unchanged or self.source.type.count == 0 else None


class ParallelInsertSliceOp(InsertSliceLike, name="tensor.parallel_insert_slice"):
    """Writes one iteration's slice into a shared output of the enclosing `scf.forall`."""

    def __init__(self, source: Value, dest: Value, slice: Slice) -> None:
        super().__init__([source, dest, *slice])

    @property
    def is_dead(self) -> bool:
        return False

    def verify(self) -> None:
        super().verify()
        if self.parent_op is None or self.parent_op.name != "scf.forall.in_parallel":
            raise self.error("must be directly inside 'scf.forall.in_parallel'")
