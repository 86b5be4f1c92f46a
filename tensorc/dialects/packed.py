"""tensorc's own ops on words: integers that hold several narrow parts, with the first part in the lowest bits.

A contraction of words has the loops and the element size of one in f32, so it is laid out and tiled as one.
"""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.ir import kinds
from tensorc.ir.fields import INTEGER_LIKE, Attr, Operand, Operands, Result
from tensorc.ir.operation import Value
from tensorc.ir.types import BF16, F32, I32, INDEX, IntegerType, Type, is_float, is_integer

_WORD_WIDTHS = (16, 32)


def is_signed(part: Type) -> bool:
    return isinstance(part, IntegerType) and part.prefix == "si"


def part_fits(part: Type, other: Type) -> bool:
    """Whether `other` holds every value of `part`."""
    if part is other or is_float(part) or is_float(other):
        return part is other
    return part.width < other.width and (is_signed(other) or not is_signed(part))


def _sum_type(part: Type) -> Type:
    return F32 if is_float(part) else I32


class JoinOp(ElementwiseOp, name="packed.join"):
    """The word that holds the bits of the operands."""

    parts = Operands()
    output = Result(INTEGER_LIKE)
    syntax = "$parts attr-dict `:` type($parts) `to` type($output)"

    def __init__(self, parts: Sequence[Value]) -> None:
        type = parts[0].type
        super().__init__([parts], [type.with_element(IntegerType(type.width * len(parts)))])

    def rebuilt(self, operands: Sequence[Value], result_types: Sequence[Type]) -> JoinOp:
        return JoinOp(operands)

    def verify(self) -> None:
        word = self.output.type
        if len(self.parts) < 2 or word.width not in _WORD_WIDTHS:
            raise self.error(f"joins {len(self.parts)} parts into {word}, but joins 2 or more into 16 or 32 bits")
        type = self.parts[0].type
        is_part = type.width in (8, 16) and (is_integer(type) or is_float(type))
        if not is_part or any(part.type is not type for part in self.parts):
            raise self.error("needs parts of one type, with 8 or 16 bits")
        if word is not (expected := type.with_element(IntegerType(type.width * len(self.parts)))):
            raise self.error(f"result is {word}, but its parts give {expected}")


class DotLike(ElementwiseOp):
    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)
    lhs_part = Attr(kinds.TYPE)
    rhs_part = Attr(kinds.TYPE)
    output = Result()

    @property
    def count(self) -> int:
        """How many parts each word has."""
        return self.lhs.type.width // self.lhs_part.width

    def verify(self) -> None:
        for word, part in ((self.lhs.type, self.lhs_part), (self.rhs.type, self.rhs_part)):
            if not (part is BF16 or (isinstance(part, IntegerType) and part.prefix != "i" and part.width in (8, 16))):
                raise self.error(f"has parts of {part}, but takes si8, ui8, si16, ui16 and bf16")
            if word.element is INDEX or word.width not in _WORD_WIDTHS or word.width != self.count * part.width:
                raise self.error(f"has a word of {word}, but needs 16 or 32 bits that hold {self.count} x {part}")
            expected = word.with_element(_sum_type(part))
            if any(value.type is not expected for value in (*self.operands[2:], self.output)):
                raise self.error(f"has a sum of another type than {expected}, which products of {part} need")


class DotOp(DotLike, name="packed.dot"):
    """The sum of the products of two words' parts, in i32 or f32. With bf16, subnormals may count as zero."""

    syntax = "$lhs_part $lhs `,` $rhs_part $rhs attr-dict `:` type($lhs) `,` type($rhs) `to` type($output)"

    def __init__(self, lhs: Value, rhs: Value, lhs_part: Type, rhs_part: Type) -> None:
        type = lhs.type.with_element(_sum_type(lhs_part))
        super().__init__([lhs, rhs], [type], lhs_part=lhs_part, rhs_part=rhs_part)


class DotAddOp(DotLike, name="packed.dot_add"):
    """`packed.dot` plus an addend, in any order: one dot-product instruction."""

    addend = Operand()
    syntax = "$lhs_part $lhs `,` $rhs_part $rhs `,` $addend attr-dict `:` type($lhs) `,` type($rhs) `,` type($addend)"

    def __init__(self, lhs: Value, rhs: Value, addend: Value, lhs_part: Type, rhs_part: Type) -> None:
        super().__init__([lhs, rhs, addend], [addend.type], lhs_part=lhs_part, rhs_part=rhs_part)

    def infer_types(self) -> Sequence[Type]:
        return [self.addend.type]
