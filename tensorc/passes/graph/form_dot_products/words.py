"""Joins an operand's neighbours along one axis into the words that a dot-product instruction takes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.dialects import affine, arith, packed, tensor
from tensorc.dialects.linalg import PARALLEL, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineExpr, AffineMap, dim
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import IntegerType, TensorType, Type, is_float, to_signed
from tensorc.transforms.narrow.results import resized


class WordFormat(NamedTuple):
    element: Type
    """How the operand's elements are read."""
    part: Type
    """How the parts of the words are."""
    length: int
    """How many parts a word has."""

    @property
    def word(self) -> Type:
        return IntegerType(self.part.width * self.length)

    @property
    def shift(self) -> int:
        """What is added to each element so that it fits in a part: half of the range, which flips the top bit."""
        if packed.part_fits(self.element, self.part):
            return 0
        half = 1 << (self.part.width - 1)
        return -half if packed.is_signed(self.part) else half


def as_words(source: Value, length: int) -> DenseElements | None:
    """The bytes of a weight, with every `length` elements of a row read as one integer."""
    elements, type = arith.constant_elements(source), source.type
    if elements is None or elements.is_splat:
        return None
    return elements.with_type(
        TensorType([*type.shape[:-1], type.shape[-1] // length], IntegerType(type.width * length))
    )


def build_words(builder: Builder, source: Value, axis: int, format: WordFormat) -> Value:
    """`source` with one word for every `format.length` elements along `axis`. The last word's spare parts are zero."""
    sizes, rank = sizes_of(builder, source), source.type.rank
    length, sizes[axis] = sizes[axis], affine.ceil_divide(builder, sizes[axis], format.length)
    spare = affine.subtract(builder, affine.multiply(builder, sizes[axis], format.length), length)
    is_as_stored = axis == rank - 1 and spare == 0 and not format.shift and source.type.width == format.part.width
    if is_as_stored and (words := as_words(source, format.length)):
        return builder.insert(arith.ConstantOp(words)).output
    # Few channels, as those of a colour image, aren't worth a second pad.
    count = length if isinstance(length, int) and length < format.length and source.defined_by(tensor.PadOp) else None
    if spare != 0 and not count:
        high: list[Size] = [spare if each == axis else 0 for each in range(rank)]
        element = source.type.element
        zero = arith.constant(builder, 0 if is_float(element) else to_signed(format.shift, element.width), element)
        source = builder.insert(tensor.PadOp(source, [0] * rank, high, zero)).output
    indices = [dim(axis) * format.length + position for position in range(count or format.length)]
    return join_along(builder, source, sizes, axis, indices, format)


def join_along(
    builder: Builder, source: Value, sizes: Sequence[Size], axis: int, indices: Sequence[AffineExpr], format: WordFormat
) -> Value:
    """Words of these sizes, whose parts lie at `indices` along one axis of `source`. Any further parts are zero."""
    rank, width = source.type.rank, format.part.width

    def body(*arguments: Value) -> list[Value]:
        parts = arguments[:-1]
        if not is_float(format.part):
            parts = tuple(resized(builder, x, IntegerType(width), packed.is_signed(format.element)) for x in parts)
        spare = [arith.constant(builder, 0, parts[0].type) for _ in range(len(indices), format.length)]
        word = builder.emit(packed.JoinOp([*parts, *spare]))
        top_bits = sum(abs(format.shift) << position * width for position in range(len(indices)))
        flips = arith.constant(builder, to_signed(top_bits, word.type.width), word.type) if top_bits else None
        return [builder.emit(arith.XOrIOp(word, flips)) if flips else word]

    empty = builder.insert(tensor.EmptyOp(sizes, format.word)).output
    reads = [AffineMap(rank, [index if at == axis else dim(at) for at in range(rank)]) for index in indices]
    # An axis that a loop indexes alone must be as long as the loop.
    inputs = [
        source if index.dim is None else builder.emit(tensor.ExtractSliceOp(source, Slice.whole(sizes)))
        for index in indices
    ]
    maps = [*reads, AffineMap.identity(rank)]
    return build_generic(builder, inputs, [empty], maps, [PARALLEL] * rank, body).result
