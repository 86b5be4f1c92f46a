"""The ops that give a view of a buffer's elements."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from tensorc.dialects import affine
from tensorc.dialects.memref.layouts import memref_type
from tensorc.dialects.shaped import (
    SLICE_SYNTAX,
    ExpandLike,
    Reassociation,
    ReshapeLike,
    Slice,
    SliceLike,
    as_reassociation,
    collapsed_shape,
    mixed_sizes,
    slice_fields,
    verify_dynamic_sizes,
)
from tensorc.dialects.sizes import ComputesSizes, size_of
from tensorc.dialects.unranked import HasUnrankedForm
from tensorc.ir import kinds
from tensorc.ir.builder import Builder
from tensorc.ir.fields import (
    A_MEMREF,
    AN_INDEX,
    ANY_MEMREF,
    Attr,
    Operand,
    Operands,
    Result,
    Results,
)
from tensorc.ir.operation import Effect, Op, Size, Value, static_size
from tensorc.ir.types import (
    DYNAMIC,
    I8,
    I32,
    MemRefType,
    StridedLayout,
    Type,
    is_integer,
    shapes_agree,
    static_product,
)
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class ViewLike(Op):
    """An op whose result is a view of the memory of its first operand, `source`."""

    effect = Effect.NONE
    is_speculatable = True


class RestridingOp(ViewLike):
    """A view whose strides follow from its source's. The call fails unless they are those that its type states.

    The stride of an axis with one element doesn't count, nor do those of an empty view.
    """

    @property
    def implied_type(self) -> MemRefType:
        """The result's shape, with the layout that the source's type gives it."""
        raise NotImplementedError

    @property
    def checks_strides(self) -> bool:
        """Whether the types leave it open that the strides hold."""
        implied, stated = self.implied_type, memref_type(self.result)
        if implied.layout == stated.layout:
            return False
        axes = zip(stated.shape, stated.strides, implied.strides, strict=True)
        pairs = [(wanted, found) for size, wanted, found in axes if size != 1]
        if stated.layout is None:
            return any(found != wanted or found == DYNAMIC for wanted, found in pairs)
        return any(wanted not in (found, DYNAMIC) for wanted, found in pairs)

    def effects(self) -> Effect:
        return Effect.WRITE if self.checks_strides else Effect.NONE

    @property
    def is_speculatable(self) -> bool:  # type: ignore[override]
        return not self.checks_strides


class CastOp(RestridingOp, HasUnrankedForm, name="memref.cast"):
    """Forgets or asserts static sizes and strides. A static offset is taken on trust."""

    source = Operand(A_MEMREF)
    output = Result(A_MEMREF)
    syntax = "$source attr-dict `:` type($source) `to` type($output)"
    name_hint = "cast"

    def __init__(self, source: Value, type: Type) -> None:
        super().__init__([source], [type])

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.source, axis

    @property
    def implied_type(self) -> MemRefType:
        return MemRefType(self.output.type.shape, self.output.type.element, memref_type(self.source).layout)

    def verify(self) -> None:
        source, target = memref_type(self.source), memref_type(self.output)
        numbers = ([*type.shape, *type.strides, type.offset] for type in (source, target))
        if source.element is not target.element or not shapes_agree(*numbers):
            raise self.error(f"can't cast {source} to {target}")

    def fold(self) -> Value | None:
        return self.source if self.source.type is self.output.type else None


class SubViewOp(RestridingOp, SliceLike, name="memref.subview"):
    """A view of a slice."""

    source = Operand(A_MEMREF)
    offsets, sizes, strides = slice_fields()
    output = Result(A_MEMREF)
    syntax = f"$source {SLICE_SYNTAX} attr-dict `:` type($source) `to` type($output)"
    name_hint = "subview"

    def __init__(self, source: Value, slice: Slice, shape: Sequence[int] | None = None) -> None:
        """`shape` is the result's, where it drops unit axes."""
        super().__init__([source, *slice], [subview_type(memref_type(source), slice, shape)])

    @property
    def whole_type(self) -> Type:
        return self.source.type

    @property
    def part_type(self) -> Type:
        return self.output.type

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes[self.kept_axes[axis]]

    @property
    def implied_type(self) -> MemRefType:
        return subview_type(memref_type(self.source), self.slice, self.output.type.shape)


def subview_type(source: MemRefType, slice: Slice, shape: Sequence[int] | None = None) -> MemRefType:
    shape = slice.shape if shape is None else shape
    kept = slice.kept_axes(shape)
    assert kept is not None, f"the sizes {slice.shape} can't give the shape {shape}"
    pairs = zip(map(static_size, slice.offsets), source.strides, strict=True)
    parts = [source.offset, *(static_product([offset, stride]) for offset, stride in pairs if offset != 0)]
    strides = tuple(static_product([source.strides[axis], static_size(slice.strides[axis])]) for axis in kept)
    layout = StridedLayout(strides, DYNAMIC if DYNAMIC in parts else sum(parts))
    return MemRefType(shape, source.element, layout, source.space)


def is_collapsible(type: MemRefType, groups: Reassociation) -> bool:
    """Whether the types alone show that each group of axes is contiguous."""
    if type.layout is None:
        return True
    for group in groups:
        axes = [axis for axis in group if type.shape[axis] != 1]
        for outer, inner in pairwise(axes):
            span = static_product([type.strides[inner], type.shape[inner]])
            if span == DYNAMIC or span != type.strides[outer]:
                return False
    return True


class CollapseShapeOp(ComputesSizes, RestridingOp, ReshapeLike, name="memref.collapse_shape"):
    """A view with each group of adjacent axes merged. Each group must be contiguous."""

    source = Operand(A_MEMREF)
    output = Result(A_MEMREF)
    syntax = "$source ` ` $groups attr-dict `:` type($source) `into` type($output)"
    name_hint = "collapse_shape"

    def __init__(self, source: Value, groups: Sequence[Sequence[int]]) -> None:
        groups = as_reassociation(groups)
        super().__init__([source], [collapsed_type(memref_type(source), groups)], groups=groups)

    def build_size(self, builder: Builder, result: Value, axis: int) -> Size:
        return affine.multiply(builder, *(size_of(builder, self.source, member) for member in self.groups[axis]))

    @property
    def implied_type(self) -> MemRefType:
        return collapsed_type(memref_type(self.source), self.groups)

    @property
    def checks_strides(self) -> bool:
        return super().checks_strides or not is_collapsible(memref_type(self.source), self.groups)

    def verify(self) -> None:
        self.verify_groups(self.output.type, self.source.type)


class ExpandShapeOp(RestridingOp, ExpandLike, name="memref.expand_shape"):
    """A view with each axis split into a group of adjacent ones."""

    source = Operand(A_MEMREF)
    output = Result(A_MEMREF)
    name_hint = "expand_shape"

    def __init__(self, source: Value, groups: Sequence[Sequence[int]], sizes: Sequence[Size]) -> None:
        groups, shape = as_reassociation(groups), [static_size(size) for size in sizes]
        super().__init__([source, sizes], [expanded_type(memref_type(source), groups, shape)], groups=groups)

    @property
    def implied_type(self) -> MemRefType:
        return expanded_type(memref_type(self.source), self.groups, self.output.type.shape)


def collapsed_type(source: MemRefType, groups: Reassociation) -> MemRefType:
    layout = None
    if source.layout is not None:
        innermost = (max((axis for axis in group if source.shape[axis] != 1), default=group[-1]) for group in groups)
        layout = StridedLayout(tuple(source.strides[axis] for axis in innermost), source.offset)
    return MemRefType(collapsed_shape(source.shape, groups), source.element, layout, source.space)


def expanded_type(source: MemRefType, groups: Reassociation, shape: Sequence[int]) -> MemRefType:
    layout = None
    if source.layout is not None:
        strides = [
            static_product([stride, *shape[axis + 1 : group[-1] + 1]])
            for stride, group in zip(source.strides, groups, strict=True)
            for axis in group
        ]
        layout = StridedLayout(tuple(strides or [1] * len(shape)), source.offset)
    return MemRefType(shape, source.element, layout, source.space)


class ViewOp(ViewLike, name="memref.view"):
    """A contiguous buffer of any type inside a buffer of bytes, from a byte offset on."""

    source = Operand(A_MEMREF)
    byte_offset = Operand(AN_INDEX)
    dynamic_sizes = Operands(AN_INDEX)
    output = Result(A_MEMREF)
    syntax = "$source `[` $byte_offset `]` `[` $dynamic_sizes `]` attr-dict `:` type($source) `to` type($output)"
    name_hint = "view"

    def __init__(self, source: Value, byte_offset: Value, dynamic_sizes: Sequence[Value], type: Type) -> None:
        super().__init__([source, byte_offset, dynamic_sizes], [type])

    def size_of(self, value: Value, axis: int) -> Size:
        return mixed_sizes(self.output.type, self.dynamic_sizes)[axis]

    def verify(self) -> None:
        source = memref_type(self.source)
        if source.element is not I8 or source.rank != 1 or source.layout or memref_type(self.output).layout:
            raise self.error(f"views {source} as {self.output.type}, but needs a row of i8 and no layouts")
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)


class AssumeAlignmentOp(ViewLike, name="memref.assume_alignment"):
    """The same buffer. The promise about its address is not relied on."""

    source = Operand(A_MEMREF)
    alignment = Attr(kinds.integer(I32))
    output = Result(A_MEMREF)
    syntax = "$source `,` $alignment attr-dict `:` type($source)"
    name_hint = "assume_align"

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type]

    def fold(self) -> Value:
        return self.source


class MemorySpaceCastOp(ViewLike, name="memref.memory_space_cast"):
    """The same elements, seen from another memory space."""

    source = Operand(ANY_MEMREF)
    output = Result(ANY_MEMREF)
    syntax = "$source attr-dict `:` type($source) `to` type($output)"
    name_hint = "memspacecast"

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.source, axis

    def verify(self) -> None:
        types = self.source.type, self.output.type
        seen = {(t.element, (t.shape, t.layout) if isinstance(t, MemRefType) else None) for t in types}
        if len(seen) > 1:
            raise self.error(f"can change only the memory space, but casts {types[0]} to {types[1]}")

    def fold(self) -> Value | None:
        return self.source if self.source.type is self.output.type else None


class DistinctObjectsOp(Op, name="memref.distinct_objects"):
    """The same buffers. The promise that they don't overlap is not relied on."""

    sources = Operands(A_MEMREF)
    outputs = Results(A_MEMREF)
    syntax = "$sources attr-dict `:` type($sources)"
    effect = Effect.NONE

    def infer_types(self) -> Sequence[Type]:
        return [source.type for source in self.sources]

    def verify(self) -> None:
        if not self.sources or self.result_types != self.infer_types():
            raise self.error("needs one memref or more, and a result of the type of each")

    def fold(self) -> Sequence[Value]:
        return self.sources


class TransposeOp(RestridingOp, name="memref.transpose"):
    """A view whose axis `i` is the source's axis that result `i` of the permutation names."""

    source = Operand(A_MEMREF)
    permutation = Attr(kinds.MAP)
    output = Result(A_MEMREF)
    name_hint = "transpose"

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source, permutation, attributes = parser.operand(), parser.bare_affine_map(), parser.attr_dict()
        parser.expect(":")
        parser.type_of(source)
        parser.expect("to")
        return parser.with_attributes(cls([source], [parser.type()], permutation=permutation), attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.source)} {self.permutation.bare_text}{printer.attr_dict(self, ['permutation'])}"
        return f"{text} : {self.source.type} to {self.output.type}"

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.source, self.permutation.projected_dims[axis]

    @property
    def implied_type(self) -> MemRefType:
        source, axes = memref_type(self.source), self.permutation.projected_dims
        layout = StridedLayout(tuple(source.strides[axis] for axis in axes), source.offset)
        return MemRefType([source.shape[axis] for axis in axes], source.element, layout, source.space)

    def verify(self) -> None:
        if not self.permutation.is_permutation or self.permutation.num_dims != self.source.type.rank:
            raise self.error(
                f"has the map {self.permutation}, but needs a permutation of the axes of {self.source.type}"
            )
        implied, stated = self.implied_type, memref_type(self.output)
        if (implied.element, implied.shape) != (stated.element, stated.shape) or not shapes_agree(
            implied.strides, stated.strides
        ):
            raise self.error(f"result is {stated}, but the permutation gives {implied}")


class ReshapeOp(ViewLike, name="memref.reshape"):
    """A view of a contiguous buffer with the sizes that a second one holds."""

    source = Operand(ANY_MEMREF)
    shape = Operand(A_MEMREF)
    output = Result(ANY_MEMREF)
    syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
    name_hint = "reshape"
    effect = Effect.READ
    is_speculatable = False

    def verify(self) -> None:
        source, shape, output = self.source.type, self.shape.type, self.output.type
        if shape.rank != 1 or not is_integer(shape):
            raise self.error(f"has the shape {shape}, but needs a row of integers")
        if source.element is not output.element:
            raise self.error(f"can't change the element type, but reshapes {source} to {output}")
        if any(isinstance(type, MemRefType) and not type.is_row_major for type in (source, output)):
            raise self.error(f"reshapes {source} to {output}, but neither may have a layout")
        if output.is_ranked and shape.shape != (output.rank,):
            raise self.error(f"has the shape {shape}, but {output} needs {output.rank} sizes")
