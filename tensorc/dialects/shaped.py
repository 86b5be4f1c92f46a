"""What the tensor and memref dialects share: slices and reassociating reshapes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from tensorc.dialects.arith import DivSIOp, as_size, index_value
from tensorc.dialects.sizes import size_of
from tensorc.ir import kinds
from tensorc.ir.builder import Builder
from tensorc.ir.fields import Attr, Operand, Result, Sizes
from tensorc.ir.operation import Effect, Op, Size, Value, static_size
from tensorc.ir.types import DYNAMIC, Shape, Type, shapes_agree, spell_size, static_product
from tensorc.ir.verifier import verify
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

Reassociation = tuple[tuple[int, ...], ...]
"""For each axis of the lower-rank type, the adjacent axes of the higher-rank one that it stands for."""


class Slice(NamedTuple):
    """For each axis, `sizes` elements that lie `strides` apart, from `offsets` on."""

    offsets: tuple[Size, ...]
    sizes: tuple[Size, ...]
    strides: tuple[Size, ...]

    @staticmethod
    def of(offsets: Sequence[Size], sizes: Sequence[Size], strides: Sequence[Size] | None = None) -> Slice:
        return Slice(tuple(offsets), tuple(sizes), (1,) * len(sizes) if strides is None else tuple(strides))

    @staticmethod
    def whole(sizes: Sequence[Size]) -> Slice:
        return Slice.of([0] * len(sizes), sizes)

    @property
    def shape(self) -> Shape:
        return tuple(map(static_size, self.sizes))

    @property
    def has_unit_strides(self) -> bool:
        return all(as_size(stride) == 1 for stride in self.strides)

    @property
    def starts_at_origin(self) -> bool:
        return all(as_size(offset) == 0 for offset in self.offsets)

    def kept_axes(self, shape: Sequence[int]) -> list[int] | None:
        """The axes that remain when unit axes are dropped to get `shape`, or None if that can't give it."""
        kept: list[int] = []
        for axis, size in enumerate(self.shape):
            if len(kept) < len(shape) and size == shape[len(kept)]:
                kept.append(axis)
            elif size != 1:
                return None
        return kept if len(kept) == len(shape) else None

    def range_fault(self, whole: Type) -> str | None:
        """How the slice reaches outside `whole`, where its integers alone show that it does."""
        for axis, (offset, size, stride) in enumerate(zip(*self, strict=True)):
            if any(isinstance(value, int) and value < 0 for value in (offset, size)):
                return f"has a negative offset or size on axis {axis}"
            if isinstance(offset, int) and isinstance(size, int) and isinstance(stride, int) and size > 0:
                last, extent = offset + (size - 1) * stride, whole.shape[axis]
                if last < 0 or (extent != DYNAMIC and max(offset, last) >= extent):
                    return f"spans positions {offset} to {last} of axis {axis}, which is outside {whole}"
        return None


class SliceLike(Op):
    """An op on a slice of `whole_type`, seen as `part_type`, which may drop unit axes.

    A subclass declares its other operands first, then `offsets`, `sizes` and `strides` from `slice_fields()`.
    """

    offsets: Sizes
    sizes: Sizes
    strides: Sizes

    @property
    def whole_type(self) -> Type:
        raise NotImplementedError

    @property
    def part_type(self) -> Type:
        raise NotImplementedError

    @property
    def slice(self) -> Slice:
        return Slice(tuple(self.offsets), tuple(self.sizes), tuple(self.strides))

    @property
    def kept_axes(self) -> list[int]:
        """For each axis of the part, the axis of the whole."""
        kept = self.slice.kept_axes(self.part_type.shape)
        assert kept is not None
        return kept

    @property
    def drops_axes(self) -> bool:
        return self.part_type.rank < self.whole_type.rank

    def verify(self) -> None:
        whole, part, slice = self.whole_type, self.part_type, self.slice
        for name, values in zip(Slice._fields, slice, strict=True):
            if len(values) != whole.rank:
                raise self.error(f"has {len(values)} {name}, but {whole} has rank {whole.rank}")
        if part.element is not whole.element:
            raise self.error(f"slices {whole}, but the slice is {part}, with another element type")
        if slice.kept_axes(part.shape) is None:
            raise self.error(f"has the sizes [{', '.join(map(spell_size, slice.shape))}], but the slice is {part}")
        if fault := slice.range_fault(whole):
            raise self.error(fault)


def slice_fields() -> tuple[Sizes, Sizes, Sizes]:
    return Sizes("static_offsets"), Sizes("static_sizes"), Sizes("static_strides")


SLICE_SYNTAX = "$offsets ` ` $sizes ` ` $strides"


def collapsed_shape(shape: Sequence[int], groups: Reassociation) -> Shape:
    return tuple(static_product([shape[axis] for axis in group]) for group in groups)


def as_reassociation(groups: Sequence[Sequence[int]]) -> Reassociation:
    return tuple(map(tuple, groups))


class ReshapeLike(Op):
    """Splits or merges adjacent axes, keeping the order of the elements."""

    source = Operand()
    groups = Attr(kinds.array_of(kinds.INT_LIST), key="reassociation")
    output = Result()
    effect = Effect.NONE

    def verify_groups(self, narrow: Type, wide: Type) -> None:
        spelt = [list(group) for group in self.groups]
        if narrow.element is not wide.element:
            raise self.error(f"can't change the element type, but reshapes {self.source.type} to {self.output.type}")
        if not self.groups:
            if narrow.rank or any(size != 1 for size in wide.shape):
                raise self.error(f"with no groups needs a rank-0 type and unit sizes, but has {narrow} and {wide}")
        elif [axis for group in self.groups for axis in group] != list(range(wide.rank)) or not all(self.groups):
            raise self.error(f"has the groups {spelt}, which don't list the {wide.rank} axes of {wide} in order")
        elif (expected := collapsed_shape(wide.shape, self.groups)) != narrow.shape:
            raise self.error(
                f"has the type {narrow}, but the groups {spelt} of {wide} give {narrow.with_shape(expected)}"
            )


class ExpandLike(ReshapeLike):
    """Splits each axis into a group of adjacent ones, whose sizes are `sizes`."""

    sizes = Sizes("static_output_shape")

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source, groups = parser.operand(), parser.attribute_of(kinds.array_of(kinds.INT_LIST))
        sizes = parser.sizes() if parser.accept("output_shape") else []
        attributes = parser.attr_dict()
        parser.expect(":")
        parser.type_of(source)
        parser.expect("into")
        return parser.with_attributes(cls.create([source, sizes], [parser.type()], groups=groups), attributes)

    def upgrade(self) -> None:
        if len(self.operands) == len(self.results) == 1 and not self.properties["static_output_shape"]:
            _add_output_shape(self)

    def print(self, printer: Printer) -> str:
        return (
            f" {printer.value(self.source)} {[list(group) for group in self.groups]}"
            f" output_shape {printer.sizes(self.sizes)}{printer.attr_dict(self, ['groups'])}"
            f" : {self.source.type} into {self.output.type}"
        )

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes[axis]

    def verify(self) -> None:
        self.verify_groups(self.source.type, self.output.type)
        if not shapes_agree([static_size(size) for size in self.sizes], self.output.type.shape):
            raise self.error(f"has an output_shape that disagrees with {self.output.type}")


def verify_indices(op: Op, indexed: Value, indices: Sequence[object]) -> None:
    if len(indices) != indexed.type.rank:
        raise op.error(f"has {len(indices)} indices, but {indexed.type} has rank {indexed.type.rank}")


def verify_dynamic_sizes(op: Op, type: Type, sizes: Sequence[Value]) -> None:
    if len(sizes) != len(type.dynamic_axes):
        raise op.error(f"has {len(sizes)} sizes, but {type} has {len(type.dynamic_axes)} dynamic ones")


def mixed_sizes(type: Type, dynamic_sizes: Sequence[Value]) -> list[Size]:
    """A type's shape with each `?` replaced by the next of `dynamic_sizes`."""
    values = iter(dynamic_sizes)
    return [next(values) if size == DYNAMIC else size for size in type.shape]


def dynamic_values(sizes: Sequence[Size]) -> list[Value]:
    return [size for size in sizes if isinstance(size, Value)]


def _add_output_shape(op: ExpandLike) -> None:
    """Before 2024 there was none. A group could have one dynamic size: what the static ones leave of the source's."""
    shape = op.output.type.shape
    op.sizes = [1 if size == DYNAMIC else size for size in shape]
    if op.output.type.is_static:
        return
    verify(op)
    builder, sizes = Builder().before(op), list[Size](shape)
    for source_axis, group in enumerate(op.groups):
        dynamic = [axis for axis in group if shape[axis] == DYNAMIC]
        known = math.prod(shape[axis] for axis in group if axis not in dynamic)
        if len(dynamic) > 1 or (dynamic and known == 0):
            raise op.error(f"can't tell the dynamic sizes of {op.output.type}, so they need an output_shape")
        for axis in dynamic:
            whole = index_value(builder, size_of(builder, op.source, source_axis))
            sizes[axis] = whole if known == 1 else builder.insert(DivSIOp(whole, index_value(builder, known))).result
    op.sizes = sizes


def verify_same_data(op: Op, source: Type, target: Type) -> None:
    is_same_shape = not (source.is_ranked and target.is_ranked) or shapes_agree(source.shape, target.shape)
    if source.element is not target.element or not is_same_shape:
        raise op.error(f"needs one shape and element type, but has {source} and {target}")
