"""Ops that build a vector from the lanes or bits of others. `lower-vector-ops` rewrites them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensorc.ir import kinds
from tensorc.ir.fields import A_SCALAR, A_VECTOR, Attr, Operand, Operands, Result, Results
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import ComplexType, Scalable, Type, VectorType, is_scalable, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


def verify_fixed(op: Op, *types: Type) -> None:
    for type in filter(is_scalable, types):
        raise op.error(f"has the type {type}, but takes no scalable vectors")


class RearrangingOp(Op):
    """Its result types follow from its operands and attributes."""

    effect = Effect.NONE
    is_speculatable = True

    def verify_operands(self) -> None:
        """Raises where `infer_types` would make no sense."""

    def verify(self) -> None:
        self.verify_operands()
        if self.result_types != list(expected := self.infer_types()):
            raise self.error(f"gives {spell_types(self.result_types)}, but must give {spell_types(expected)}")


class _StridedSliceOp(RearrangingOp):
    offsets = Attr(kinds.INT_LIST)
    strides = Attr(kinds.INT_LIST)

    def verify_box(self, whole: Type, sizes: Sequence[int], stride_count: int) -> None:
        if self.strides != (1,) * stride_count:
            raise self.error(f"has the strides {list(self.strides)}, but needs {[1] * stride_count}")
        extents = zip(self.offsets, sizes, whole.shape, strict=False)
        fits = all(0 <= offset < offset + size <= limit for offset, size, limit in extents)
        fits &= all(
            size == limit for size, limit in zip(sizes, whole.shape, strict=False) if isinstance(size, Scalable)
        )
        if not (fits and len(self.offsets) == len(sizes) <= whole.rank):
            raise self.error(f"has the sizes {list(sizes)} at {list(self.offsets)}, which is not a part of {whole}")


class ExtractStridedSliceOp(_StridedSliceOp, name="vector.extract_strided_slice"):
    """A box of a vector. The offsets and sizes are for the leading axes, and the strides are 1."""

    source = Operand(A_VECTOR)
    sizes = Attr(kinds.INT_LIST)
    output = Result(A_VECTOR)
    # Older text has these three in the attribute dictionary.
    syntax = (
        "$source (`offsets` `=` $offsets^ `,` `sizes` `=` $sizes `,` `strides` `=` $strides)? attr-dict"
        " `:` type($source) `to` type($output)"
    )

    def infer_types(self) -> Sequence[Type]:
        # All of a scalable axis is written as its least size.
        shape = self.source.type.shape
        kept = [limit if size == int(limit) else size for size, limit in zip(self.sizes, shape, strict=False)]
        return [self.source.type.with_shape([*kept, *shape[len(kept) :]])]

    def verify_operands(self) -> None:
        self.verify_box(self.source.type, self.sizes, len(self.sizes))


class InsertStridedSliceOp(_StridedSliceOp, name="vector.insert_strided_slice"):
    """A vector with a box replaced. The inserted value runs along the trailing axes, and the strides are 1."""

    value = Operand(A_VECTOR)
    dest = Operand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = (
        "$value `,` $dest (`offsets` `=` $offsets^ `,` `strides` `=` $strides)? attr-dict"
        " `:` type($value) `into` type($dest)"
    )

    @property
    def sizes(self) -> tuple[int, ...]:
        return (1,) * (self.dest.type.rank - self.value.type.rank) + self.value.type.shape

    def infer_types(self) -> Sequence[Type]:
        return [self.dest.type]

    def verify_operands(self) -> None:
        if self.value.type.element is not self.dest.type.element:
            raise self.error(f"can't insert {self.value.type} into {self.dest.type}, whose elements differ")
        self.verify_box(self.dest.type, self.sizes, self.value.type.rank)


class ShuffleOp(RearrangingOp, name="vector.shuffle"):
    """Picks from the leading axes of two vectors, counted one after the other. -1 picks an arbitrary value."""

    first = Operand(A_VECTOR)
    second = Operand(A_VECTOR)
    picks = Attr(kinds.INTS, key="mask")
    output = Result(A_VECTOR)
    syntax = "$first `,` $second ` ` $picks attr-dict `:` type($first) `,` type($second)"
    ARBITRARY: ClassVar[int] = -1

    def infer_types(self) -> Sequence[Type]:
        return [VectorType([len(self.picks), *self.first.type.shape[1:]], self.first.type.element)]

    def verify_operands(self) -> None:
        first, second = self.first.type, self.second.type
        verify_fixed(self, first, second)
        if first.element is not second.element or first.rank != second.rank or first.shape[1:] != second.shape[1:]:
            raise self.error(f"shuffles {first} and {second}, but they may differ only in their first size")
        count = first.shape[0] + second.shape[0] if first.rank else 2
        if not self.picks or not all(self.ARBITRARY <= pick < count for pick in self.picks):
            raise self.error(f"has the mask {list(self.picks)}, but needs positions below {count}, or -1")


class InterleaveOp(RearrangingOp, name="vector.interleave"):
    """Alternates the lanes of two vectors along their last axis."""

    lhs = Operand(A_VECTOR)
    rhs = Operand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($output)"

    def infer_types(self) -> Sequence[Type]:
        *outer, last = self.lhs.type.shape or (1,)
        return [self.lhs.type.with_shape([*outer, 2 * last])]

    def verify_operands(self) -> None:
        if self.lhs.type is not self.rhs.type:
            raise self.error(f"needs operands of one type, but has {self.lhs.type} and {self.rhs.type}")


class DeinterleaveOp(RearrangingOp, name="vector.deinterleave"):
    """The even lanes and the odd lanes along the last axis."""

    source = Operand(A_VECTOR)
    even = Result(A_VECTOR)
    odd = Result(A_VECTOR)
    name_hint = ("resultEven", "resultOdd")

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source, attributes = parser.operand(), parser.attr_dict()
        parser.expect(":")
        parser.type_of(source)
        parser.expect("->")
        return parser.with_attributes(cls([source], [parser.type()] * 2), attributes)

    def print(self, printer: Printer) -> str:
        return f" {printer.value(self.source)}{printer.attr_dict(self)} : {self.source.type} -> {self.even.type}"

    def infer_types(self) -> Sequence[Type]:
        *outer, last = self.source.type.shape
        return [self.source.type.with_shape([*outer, last // 2])] * 2

    def verify_operands(self) -> None:
        if not self.source.type.rank or self.source.type.shape[-1] % 2:
            raise self.error(f"splits {self.source.type}, but needs an even last size")


class FromElementsOp(RearrangingOp, name="vector.from_elements"):
    """The vector with the given lanes, in row-major order."""

    elements = Operands(A_SCALAR)
    output = Result(A_VECTOR)
    syntax = "$elements attr-dict `:` type($output)"

    def verify(self) -> None:
        type, found = self.output.type, [element.type for element in self.elements]
        if len(found) != type.count or set(found) != {type.element}:
            raise self.error(
                f"has the elements ({spell_types(found)}), but {type} needs {type.count} of {type.element}"
            )


class ToElementsOp(RearrangingOp, name="vector.to_elements"):
    """Each lane of a vector, in row-major order."""

    source = Operand(A_VECTOR)
    elements = Results(A_SCALAR)
    syntax = "$source attr-dict `:` type($source)"

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type.element] * int(self.source.type.count)

    def verify_operands(self) -> None:
        verify_fixed(self, self.source.type)


class BitCastOp(RearrangingOp, name="vector.bitcast"):
    """Reads the bits of each row as lanes of another type. Earlier lanes are the lower bits."""

    source = Operand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = "$source attr-dict `:` type($source) `to` type($output)"

    def verify(self) -> None:
        source, target = self.source.type, self.output.type
        if any(isinstance(type.element, ComplexType) for type in (source, target)):
            raise self.error(f"casts {source} to {target}, but takes only integers and floats")
        is_as_long = source.count * source.width == target.count * target.width
        if source.rank != target.rank or source.shape[:-1] != target.shape[:-1] or not is_as_long:
            raise self.error(f"casts {source} to {target}, but must keep the leading sizes and the bits in a row")
