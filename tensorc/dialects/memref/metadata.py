"""The ops that take a view apart into its buffer, offset, sizes and strides, and that put one together."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.arith import ConstantOp
from tensorc.dialects.memref.allocations import DeallocOp
from tensorc.dialects.memref.layouts import memref_type
from tensorc.dialects.memref.views import ViewLike
from tensorc.dialects.shaped import (
    slice_fields,
)
from tensorc.ir.fields import (
    A_MEMREF,
    AN_INDEX,
    ANY_MEMREF,
    Operand,
    Result,
    Results,
)
from tensorc.ir.operation import Effect, Op, Size, Value, static_size
from tensorc.ir.types import (
    INDEX,
    MemRefType,
    Type,
    shapes_agree,
    spell_size,
    spell_types,
)


class ReinterpretCastOp(ViewLike, name="memref.reinterpret_cast"):
    """Any view of the buffer that the source is a view of. The offset counts from the buffer's start."""

    source = Operand(ANY_MEMREF)
    offsets, sizes, strides = slice_fields()
    output = Result(A_MEMREF)
    syntax = (
        "$source `to` `offset` `` `:` $offsets `,` `sizes` `` `:` $sizes `,` `strides` `` `:` $strides"
        " attr-dict `:` type($source) `to` type($output)"
    )
    name_hint = "reinterpret_cast"
    is_speculatable = False

    def __init__(self, source: Value, offset: Size, sizes: Sequence[Size], strides: Sequence[Size], type: Type) -> None:
        super().__init__([source, [offset], sizes, strides], [type])

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes[axis]

    def verify(self) -> None:
        source, type = self.source.type, memref_type(self.output)
        if source.element is not type.element:
            raise self.error(f"can't change the element type, but casts {source} to {type}")
        fields = (
            ("offsets", self.offsets, [type.offset]),
            ("sizes", self.sizes, type.shape),
            ("strides", self.strides, type.strides),
        )
        for name, given, stated in fields:
            if not shapes_agree(numbers := [static_size(size) for size in given], stated):
                raise self.error(f"has the {name} [{', '.join(map(spell_size, numbers))}], which don't fit {type}")


class ExtractStridedMetadataOp(ViewLike, name="memref.extract_strided_metadata"):
    """The start of the buffer that a memref is a view of, and the view's offset, sizes and strides in elements."""

    source = Operand(A_MEMREF)
    base = Result(A_MEMREF)
    offset = Result(AN_INDEX)
    numbers = Results(AN_INDEX)
    syntax = "$source `:` type($source) `->` type(results) attr-dict"
    groups_equal_hints = True

    def __init__(self, source: Value) -> None:
        super().__init__([source], _metadata_types(memref_type(source)))

    @property
    def name_hint(self) -> tuple[str, ...]:
        rank = self.source.type.rank
        return "base_buffer", "offset", *["sizes"] * rank, *["strides"] * rank

    @property
    def is_base_accessed(self) -> bool:
        """Whether the buffer's start may be used as an element, and not just as a place."""
        return not all(
            isinstance(user, (ReinterpretCastOp, DeallocOp, ExtractAlignedPointerOp)) for user in self.base.users
        )

    @property
    def sizes(self) -> list[Value]:
        return self.numbers[: self.source.type.rank]

    @property
    def strides(self) -> list[Value]:
        return self.numbers[self.source.type.rank :]

    def verify(self) -> None:
        source = memref_type(self.source)
        if source.mapping and not source.layout:
            raise self.error(f"needs a strided memref, but has {source}")
        if self.result_types != (expected := _metadata_types(source)):
            raise self.error(f"gives ({spell_types(self.result_types)}), but {source} has ({spell_types(expected)})")


def _metadata_types(source: MemRefType) -> list[Type]:
    return [source.with_shape(()), *[INDEX] * (1 + 2 * source.rank)]


class ExtractAlignedPointerOp(Op, name="memref.extract_aligned_pointer_as_index"):
    """The address of the buffer that a memref is a view of."""

    source = Operand(ANY_MEMREF)
    output = Result(AN_INDEX)
    syntax = "$source `:` type($source) `->` type($output) attr-dict"
    name_hint = "intptr"
    effect = Effect.NONE

    def __init__(self, source: Value) -> None:
        super().__init__([source], [INDEX])


class RankOp(Op, name="memref.rank"):
    """The number of axes."""

    source = Operand(ANY_MEMREF)
    output = Result(AN_INDEX)
    syntax = "$source attr-dict `:` type($source)"
    effect = Effect.NONE
    is_speculatable = True

    def infer_types(self) -> Sequence[Type]:
        return [INDEX]

    def fold(self) -> Op | None:
        return ConstantOp.of(self.source.type.rank, INDEX) if self.source.type.is_ranked else None
