"""Ops that give the same elements another shape."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine
from tensorc.dialects.arith import ConstantOp, IndexCastOp, constant_elements, index_value
from tensorc.dialects.shaped import ExpandLike, ReshapeLike, as_reassociation, collapsed_shape
from tensorc.dialects.sizes import ComputesSizes, size_of
from tensorc.dialects.tensor.elements import ExtractOp
from tensorc.dialects.unranked import HasUnrankedForm
from tensorc.ir.builder import Builder
from tensorc.ir.fields import A_TENSOR, Operand, Result
from tensorc.ir.operation import Effect, Op, Size, Value, static_size
from tensorc.ir.types import DYNAMIC, INDEX, Type, is_integer, shapes_agree


def _fold_reshape(source: Value, type: Type) -> Value | Op | None:
    if source.type is type and type.is_static:
        return source
    dense = constant_elements(source)
    return ConstantOp(dense.with_type(type)) if dense and type.is_static and dense.type.count == type.count else None


class CastOp(HasUnrankedForm, name="tensor.cast"):
    """Forgets or asserts static sizes. A size that turns out different is a run-time error."""

    source = Operand(A_TENSOR)
    output = Result(A_TENSOR)
    syntax = "$source attr-dict `:` type($source) `to` type($output)"
    effect = Effect.NONE
    name_hint = "cast"

    def __init__(self, source: Value, type: Type) -> None:
        super().__init__([source], [type])

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.source, axis

    def verify(self) -> None:
        source, target = self.source.type, self.output.type
        if source.element is not target.element or not shapes_agree(source.shape, target.shape):
            raise self.error(f"can't cast {source} to {target}")

    def fold(self) -> Value | Op | None:
        if self.source.type is self.output.type:
            return self.source
        inner = self.source.defined_by(CastOp)
        if inner is None or not shapes_agree(inner.source.type.shape, self.output.type.shape):
            return None
        sizes = zip(inner.source.type.shape, self.source.type.shape, self.output.type.shape, strict=True)
        middle_asserts_more = any(middle not in (DYNAMIC, first, last) for first, middle, last in sizes)
        return None if middle_asserts_more else CastOp(inner.source, self.output.type)


def cast(builder: Builder, value: Value, type: Type) -> Value:
    return value if value.type is type else builder.emit(CastOp(value, type))


class CollapseShapeOp(ComputesSizes, ReshapeLike, name="tensor.collapse_shape"):
    """Merges each group of adjacent axes into one."""

    source = Operand(A_TENSOR)
    output = Result(A_TENSOR)
    syntax = "$source ` ` $groups attr-dict `:` type($source) `into` type($output)"
    is_speculatable = True
    name_hint = "collapsed"

    def __init__(self, source: Value, groups: Sequence[Sequence[int]]) -> None:
        groups = as_reassociation(groups)
        super().__init__([source], [source.type.with_shape(collapsed_shape(source.type.shape, groups))], groups=groups)

    def size_of(self, value: Value, axis: int) -> tuple[Value, int] | None:
        wide = [member for member in self.groups[axis] if self.source.type.shape[member] != 1]
        return (self.source, wide[0]) if len(wide) == 1 else None

    def build_size(self, builder: Builder, result: Value, axis: int) -> Size:
        return affine.multiply(builder, *(size_of(builder, self.source, member) for member in self.groups[axis]))

    def verify(self) -> None:
        self.verify_groups(self.output.type, self.source.type)

    def fold(self) -> Value | Op | None:
        inner = self.source.defined_by(ExpandShapeOp)
        if inner and inner.groups == self.groups:
            return inner.source
        return self.source if self.source.type is self.output.type else _fold_reshape(self.source, self.output.type)


class ExpandShapeOp(ExpandLike, name="tensor.expand_shape"):
    """Splits each axis into a group of adjacent ones."""

    source = Operand(A_TENSOR)
    output = Result(A_TENSOR)
    name_hint = "expanded"

    def __init__(self, source: Value, groups: Sequence[Sequence[int]], sizes: Sequence[Size]) -> None:
        type = source.type.with_shape(map(static_size, sizes))
        super().__init__([source, sizes], [type], groups=as_reassociation(groups))

    def fold(self) -> Value | Op | None:
        inner = self.source.defined_by(CollapseShapeOp)
        if inner and inner.source.type is self.output.type and self.output.type.is_static:
            return inner.source
        return self.source if self.source.type is self.output.type else _fold_reshape(self.source, self.output.type)


class ReshapeOp(ComputesSizes, HasUnrankedForm, name="tensor.reshape"):
    """The same elements in the shape that a tensor of sizes gives."""

    source = Operand(A_TENSOR)
    shape = Operand(A_TENSOR)
    output = Result(A_TENSOR)
    syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
    effect = Effect.NONE
    name_hint = "reshape"

    def __init__(self, source: Value, shape: Value, type: Type) -> None:
        super().__init__([source, shape], [type])

    def build_size(self, builder: Builder, result: Value, axis: int) -> Size:
        size = builder.emit(ExtractOp(self.shape, [index_value(builder, axis)]))
        return size if size.type is INDEX else builder.emit(IndexCastOp(size, INDEX))

    def verify(self) -> None:
        source, shape, target = self.source.type, self.shape.type, self.output.type
        if shape.shape != (target.rank,) or not is_integer(shape):
            raise self.error(f"shape is {shape}, but must hold {target.rank} integers")
        if source.element is not target.element or not shapes_agree([source.count], [target.count]):
            raise self.error(f"can't reshape {source} to {target}")

    def fold(self) -> Value | Op | None:
        return _fold_reshape(self.source, self.output.type)
