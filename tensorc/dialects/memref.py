"""The memref dialect: buffers and strided views of them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from tensorc.dialects import affine
from tensorc.dialects.shaped import (
    SLICE_SYNTAX,
    ExpandLike,
    Reassociation,
    ReshapeLike,
    Slice,
    SliceLike,
    as_reassociation,
    collapsed_shape,
    dynamic_values,
    mixed_sizes,
    slice_fields,
    verify_dynamic_sizes,
    verify_indices,
)
from tensorc.dialects.sizes import ComputesSizes, size_of
from tensorc.dialects.sizes import MemRefDimOp as MemRefDimOp
from tensorc.ir import kinds
from tensorc.ir.attributes import UNIT, DenseElements, spell_symbol
from tensorc.ir.builder import Builder
from tensorc.ir.fields import A_MEMREF, A_SCALAR, AN_INDEX, Attr, Operand, Operands, Result
from tensorc.ir.operation import Effect, Op, Size, Value, static_size
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import (
    DYNAMIC,
    I8,
    I32,
    MemRefType,
    StridedLayout,
    TensorType,
    Type,
    row_major_strides,
    shapes_agree,
    static_product,
)
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


def memref_type(value: Value) -> MemRefType:
    assert isinstance(value.type, MemRefType), f"{value.type} is not a memref"
    return value.type


def admits_row_major(type: MemRefType) -> bool:
    """Whether every row-major array of the type's shape has the strides that the type states."""
    return all(
        stride in (dense, DYNAMIC) for stride, dense in zip(type.strides, row_major_strides(type.shape), strict=True)
    )


def axes_by_stride(type: MemRefType) -> list[int]:
    """The order in which the copy of an argument nests its axes, from the inside: the dynamic strides come last."""
    return sorted(range(type.rank), key=lambda axis: (type.strides[axis] == DYNAMIC, type.strides[axis], -axis))


class AllocLike(Op):
    dynamic_sizes = Operands(AN_INDEX)
    symbols = Operands(AN_INDEX)
    alignment = Attr(kinds.optional(kinds.INT), None)
    output = Result(A_MEMREF)
    syntax = "`(` $dynamic_sizes `)` (`alignment` `=` $alignment^)? attr-dict `:` type($output)"
    effect = Effect.ALLOCATE

    def __init__(self, sizes: Sequence[Size], element: Type) -> None:
        super().__init__([dynamic_values(sizes), []], [MemRefType(map(static_size, sizes), element)])

    @property
    def sizes(self) -> list[Size]:
        return mixed_sizes(self.output.type, self.dynamic_sizes)

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes[axis]

    def verify(self) -> None:
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)
        if memref_type(self.output).layout is not None or self.symbols:
            raise self.error(f"result is {self.output.type}, but must have no layout")


class AllocOp(AllocLike, name="memref.alloc"):
    """A buffer on the heap, aligned to 64 bytes. One that is neither freed nor returned is freed when the call ends."""

    name_hint = "alloc"


class AllocaOp(AllocLike, name="memref.alloca"):
    """A buffer on the stack of the enclosing function or `scf.forall` iteration."""

    name_hint = "alloca"


class DeallocOp(Op, name="memref.dealloc"):
    """Frees the buffer of a `memref.alloc`."""

    buffer = Operand(A_MEMREF)
    syntax = "$buffer attr-dict `:` type($buffer)"

    def __init__(self, buffer: Value) -> None:
        super().__init__([buffer])


class LoadOp(Op, name="memref.load"):
    """Reads an element."""

    source = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    output = Result(A_SCALAR)
    syntax = "$source `[` $indices `]` attr-dict `:` type($source)"
    effect = Effect.READ

    def __init__(self, source: Value, indices: Sequence[Value]) -> None:
        super().__init__([source, indices], [source.type.element])

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type.element]

    def verify(self) -> None:
        verify_indices(self, self.source, self.indices)
        if self.output.type is not self.source.type.element:
            raise self.error(f"result is {self.output.type}, but the elements are {self.source.type.element}")


class StoreOp(Op, name="memref.store"):
    """Writes an element."""

    value = Operand(A_SCALAR)
    dest = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    syntax = "$value `,` $dest `[` $indices `]` attr-dict `:` type($dest)"

    def __init__(self, value: Value, dest: Value, indices: Sequence[Value]) -> None:
        super().__init__([value, dest, indices])

    def verify(self) -> None:
        verify_indices(self, self.dest, self.indices)
        if self.value.type is not self.dest.type.element:
            raise self.error(f"can't store {self.value.type} in {self.dest.type}")


class PrefetchOp(Op, name="memref.prefetch"):
    """Hints that an element will soon be needed. It changes nothing, and its indices may lie outside the memref."""

    source = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    is_write = Attr(kinds.BOOL, key="isWrite")
    locality = Attr(kinds.integer(I32), key="localityHint")
    is_data = Attr(kinds.BOOL, key="isDataCache")
    effect = Effect.WRITE

    def __init__(self, source: Value, indices: Sequence[Value], locality: int) -> None:
        """`locality` goes from 0, for data that is used once, to 3, for data that should be in the nearest cache."""
        super().__init__([source, indices], is_write=False, locality=locality, is_data=True)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        def either(yes: str, no: str) -> bool:
            parser.expect(",")
            if not (is_yes := bool(parser.accept(yes))):
                parser.expect(no)
            return is_yes

        source, indices = parser.operand(), parser.delimited("[", parser.operand)
        is_write = either("write", "read")
        for token in (",", "locality", "<"):
            parser.expect(token)
        locality = parser.integer()
        parser.expect(">")
        is_data, attributes = either("data", "instr"), parser.attr_dict()
        parser.expect(":")
        parser.type_of(source)
        op = cls.create([source, indices], [], is_write=is_write, locality=locality, is_data=is_data)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        return (
            f" {printer.value(self.source)}[{printer.values(self.indices)}], {'write' if self.is_write else 'read'},"
            f" locality<{self.locality}>, {'data' if self.is_data else 'instr'}"
            f"{printer.attr_dict(self, self.properties)} : {self.source.type}"
        )

    def verify(self) -> None:
        verify_indices(self, self.source, self.indices)
        if not 0 <= self.locality <= 3:
            raise self.error(f"has the locality {self.locality}, but it must be from 0 to 3")


class CopyOp(Op, name="memref.copy"):
    """Copies between buffers of one shape, which don't overlap unless they are the same."""

    source = Operand(A_MEMREF)
    dest = Operand(A_MEMREF)
    syntax = "$source `,` $dest attr-dict `:` type($source) `to` type($dest)"

    def __init__(self, source: Value, dest: Value) -> None:
        super().__init__([source, dest])

    def verify(self) -> None:
        source, dest = self.source.type, self.dest.type
        if source.element is not dest.element or not shapes_agree(source.shape, dest.shape):
            raise self.error(f"can't copy {source} to {dest}")

    def fold(self) -> Sequence[Value] | None:
        return () if self.source is self.dest else None


class ViewLike(Op):
    """An op whose result is a view of the memory of its first operand, `source`."""

    effect = Effect.NONE
    is_speculatable = True


class RestridingOp(ViewLike):
    """A view whose strides follow from its source's. The call fails unless they are those that its type states.

    The stride of an axis with one element doesn't count, nor do those of an empty view. Nothing depends on an offset.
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


class CastOp(RestridingOp, name="memref.cast"):
    """Forgets or asserts static sizes and strides. Nothing depends on the offset."""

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


# The generic form shows `uninitialized` as a unit.
_INITIAL_VALUE = kinds.AttrKind[DenseElements | None](
    "dense elements",
    lambda value: None if value is UNIT else kinds.expect(value, DenseElements),
    lambda value: value or UNIT,
)


class GlobalOp(Op, name="memref.global"):
    """A buffer that lives as long as the program. With no initial value it starts as zeros."""

    sym_name = Attr(kinds.SYMBOL_NAME)
    type = Attr(kinds.TYPE)
    visibility = Attr(kinds.optional(kinds.STRING), None, key="sym_visibility")
    initial_value = Attr(_INITIAL_VALUE, None, shows_default=True)
    is_read_only = Attr(kinds.FLAG, False, key="constant")

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        visibility = parser.string() if parser.peek('"') else None
        is_read_only, name = parser.accept("constant"), parser.symbol()
        parser.expect(":")
        type, value = parser.type(), None
        if parser.accept("=") and not parser.accept("uninitialized"):
            value = parser.dense_of(TensorType(type.shape, type.element))
        op = cls(sym_name=name, type=type, visibility=visibility, initial_value=value, is_read_only=is_read_only)
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = (f' "{self.visibility}"' if self.visibility else "") + (" constant" if self.is_read_only else "")
        value = printer.attribute(self.initial_value).rpartition(" : ")[0] if self.initial_value else "uninitialized"
        return f"{text} {spell_symbol(self.sym_name)} : {self.type} = {value}{printer.attr_dict(self, self.properties)}"

    def verify(self) -> None:
        if not isinstance(self.type, MemRefType) or not self.type.is_static or self.type.layout:
            raise self.error(f"has the type {self.type}, but needs a memref with a static shape and no layout")
        if self.initial_value and self.initial_value.type is not TensorType(self.type.shape, self.type.element):
            raise self.error(f"has the type {self.type}, but an initial value of type {self.initial_value.type}")


class GetGlobalOp(Op, name="memref.get_global"):
    """The buffer of a `memref.global`."""

    symbol = Attr(kinds.SYMBOL, key="name")
    output = Result(A_MEMREF)
    syntax = "$symbol `:` type($output) attr-dict"
    effect = Effect.NONE
    is_speculatable = True

    def __init__(self, symbol: str, type: Type) -> None:
        super().__init__((), [type], symbol=symbol)

    def verify(self) -> None:
        declared = lookup_symbol(self, self.symbol)
        if not isinstance(declared, GlobalOp) or declared.type is not self.output.type:
            raise self.error(f"needs @{self.symbol} to be a 'memref.global' of type {self.output.type}")
