"""The index dialect. An index has 64 bits, so each op means what one of arith does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensorc.dialects import arith
from tensorc.dialects.arith.counterparts import HasArithCounterpart
from tensorc.dialects.elementwise import BinaryOp
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, OpaqueAttr
from tensorc.ir.fields import A_BOOL, AN_INDEX, AN_INTEGER, Attr, Operand, Result
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, INDEX, Type


class IndexDialectOp(HasArithCounterpart):
    output = Result(AN_INDEX)

    def infer_types(self) -> Sequence[Type]:
        return [INDEX]


class _BinaryOp(IndexDialectOp):
    lhs = Operand(AN_INDEX)
    rhs = Operand(AN_INDEX)
    syntax = "$lhs `,` $rhs attr-dict"
    counterpart: ClassVar[type[BinaryOp]]

    def as_arith(self, *operands: Value) -> Op:
        return self.counterpart(*operands)


class AddOp(_BinaryOp, name="index.add"):
    """The sum, which wraps."""

    counterpart = arith.AddIOp


class SubOp(_BinaryOp, name="index.sub"):
    """The difference, which wraps."""

    counterpart = arith.SubIOp


class MulOp(_BinaryOp, name="index.mul"):
    """The product, which wraps."""

    counterpart = arith.MulIOp


class DivSOp(_BinaryOp, name="index.divs"):
    """The signed quotient, rounded toward zero."""

    counterpart = arith.DivSIOp


class DivUOp(_BinaryOp, name="index.divu"):
    """The unsigned quotient."""

    counterpart = arith.DivUIOp


class CeilDivSOp(_BinaryOp, name="index.ceildivs"):
    """The signed quotient, rounded up."""

    counterpart = arith.CeilDivSIOp


class CeilDivUOp(_BinaryOp, name="index.ceildivu"):
    """The unsigned quotient, rounded up."""

    counterpart = arith.CeilDivUIOp


class FloorDivSOp(_BinaryOp, name="index.floordivs"):
    """The signed quotient, rounded down."""

    counterpart = arith.FloorDivSIOp


class RemSOp(_BinaryOp, name="index.rems"):
    """The signed remainder."""

    counterpart = arith.RemSIOp


class RemUOp(_BinaryOp, name="index.remu"):
    """The unsigned remainder."""

    counterpart = arith.RemUIOp


class MaxSOp(_BinaryOp, name="index.maxs"):
    """The signed maximum."""

    counterpart = arith.MaxSIOp


class MaxUOp(_BinaryOp, name="index.maxu"):
    """The unsigned maximum."""

    counterpart = arith.MaxUIOp


class MinSOp(_BinaryOp, name="index.mins"):
    """The signed minimum."""

    counterpart = arith.MinSIOp


class MinUOp(_BinaryOp, name="index.minu"):
    """The unsigned minimum."""

    counterpart = arith.MinUIOp


class ShLOp(_BinaryOp, name="index.shl"):
    """Shifts left."""

    counterpart = arith.ShLIOp


class ShRSOp(_BinaryOp, name="index.shrs"):
    """Shifts right, keeping the sign."""

    counterpart = arith.ShRSIOp


class ShRUOp(_BinaryOp, name="index.shru"):
    """Shifts right, filling with zeros."""

    counterpart = arith.ShRUIOp


class AndOp(_BinaryOp, name="index.and"):
    """The bitwise and."""

    counterpart = arith.AndIOp


class OrOp(_BinaryOp, name="index.or"):
    """The bitwise or."""

    counterpart = arith.OrIOp


class XOrOp(_BinaryOp, name="index.xor"):
    """The bitwise exclusive or."""

    counterpart = arith.XOrIOp


class _CastOp(IndexDialectOp):
    operand = Operand(AN_INTEGER)
    output = Result(AN_INTEGER)
    syntax = "$operand attr-dict `:` type($operand) `to` type($output)"
    counterpart: ClassVar[type[arith.CastOp]]

    def as_arith(self, *operands: Value) -> Op:
        return self.counterpart(operands[0], self.output.type)

    def verify(self) -> None:
        if (self.operand.type is INDEX) == (self.output.type is INDEX):
            raise self.error(f"casts {self.operand.type} to {self.output.type}, but just one of them must be index")


class CastSOp(_CastOp, name="index.casts"):
    """Converts to or from an integer, extending the sign."""

    counterpart = arith.IndexCastOp


class CastUOp(_CastOp, name="index.castu"):
    """Converts to or from an integer, extending with zeros."""

    counterpart = arith.IndexCastUIOp


_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
_PREDICATE = kinds.AttrKind[str](
    f"one of {', '.join(_PREDICATES)}",
    lambda attribute: kinds.enum(*_PREDICATES).decode(_last_word(attribute)),
    lambda word: OpaqueAttr("index", f"cmp_predicate {word}"),
    str,
)


def _last_word(attribute: Attribute) -> Attribute:
    return (attribute.body or "").rpartition(" ")[2] if isinstance(attribute, OpaqueAttr) else attribute


class CmpOp(IndexDialectOp, name="index.cmp"):
    """Compares as signed or unsigned."""

    predicate = Attr(_PREDICATE, key="pred")
    lhs = Operand(AN_INDEX)
    rhs = Operand(AN_INDEX)
    output = Result(A_BOOL)
    syntax = "$predicate `(` $lhs `,` $rhs `)` attr-dict"

    def infer_types(self) -> Sequence[Type]:
        return [I1]

    def as_arith(self, *operands: Value) -> Op:
        return arith.CmpIOp(self.predicate, *operands)


class SizeOfOp(IndexDialectOp, name="index.sizeof"):
    """The number of bits in an index."""

    syntax = "attr-dict"

    def as_arith(self, *operands: Value) -> Op:
        return arith.ConstantOp.of(INDEX.width, INDEX)


class ConstantOp(IndexDialectOp, name="index.constant"):
    """An index that is known at compile time."""

    value = Attr(kinds.INDEX_INT)
    syntax = "attr-dict $value"

    @property
    def name_hint(self) -> str:
        return f"idx{self.value}"

    def as_arith(self, *operands: Value) -> Op:
        return arith.ConstantOp.of(self.value, INDEX)


class BoolConstantOp(IndexDialectOp, name="index.bool.constant"):
    """True or false."""

    value = Attr(kinds.BOOL)
    output = Result(A_BOOL)
    syntax = "attr-dict $value"

    def infer_types(self) -> Sequence[Type]:
        return [I1]

    @property
    def name_hint(self) -> str:
        return "true" if self.value else "false"

    def as_arith(self, *operands: Value) -> Op:
        return arith.ConstantOp.of(self.value, I1)
