"""Constants, arithmetic and casts of numbers. Each has the fields of its counterpart in arith, and means the same."""

from __future__ import annotations

from typing import ClassVar

from tensorc.dialects import arith, ub
from tensorc.dialects.arith.counterparts import HasArithCounterpart
from tensorc.dialects.elementwise import NO_FLAGS
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, IntegerAttr
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.fields import Attr, Operand, Result
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I32, IntegerType
from tensorc.ir.verifier import verify_fields

_FASTMATH = kinds.flag_set(
    "llvm.fastmath", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc", "fast", separator=", "
)
_OVERFLOW_WORDS = kinds.flag_set("llvm.overflow", "nsw", "nuw", separator=", ")
_OVERFLOW_BITS = kinds.bit_flags("nsw", "nuw", type=I32)


def _decode_overflow(attribute: Attribute) -> frozenset[str]:
    return (_OVERFLOW_BITS if isinstance(attribute, IntegerAttr) else _OVERFLOW_WORDS).decode(attribute)


_OVERFLOW = kinds.AttrKind(
    _OVERFLOW_WORDS.description,
    _decode_overflow,
    _OVERFLOW_BITS.encode,
    _OVERFLOW_WORDS.inline,
    _OVERFLOW_WORDS.mnemonic,
)


class ConstantOp(HasArithCounterpart, name="llvm.mlir.constant"):
    """A constant. An integer takes the result's type."""

    value = Attr(kinds.ANY_ATTRIBUTE)
    output = Result()
    syntax = "`(` $value `)` attr-dict `:` type($output)"

    def as_arith(self, *operands: Value) -> Op | None:
        try:
            value, type = arith.CONSTANT.decode(self.value), self.output.type
        except kinds.WrongKindError:
            return None
        if isinstance(value, IntegerAttr) and isinstance(type, IntegerType):
            return arith.ConstantOp.of(value.value, type)
        return arith.ConstantOp(value) if value.type is type else None


class _NullaryOp(HasArithCounterpart):
    output = Result()
    syntax = "attr-dict `:` type($output)"

    def as_arith(self, *operands: Value) -> Op | None:
        return ub.PoisonOp(self.output.type) if self.output.type.width else None


class UndefOp(_NullaryOp, name="llvm.mlir.undef"):
    """Any value."""


class PoisonOp(_NullaryOp, name="llvm.mlir.poison"):
    """Poison."""


class ZeroOp(_NullaryOp, name="llvm.mlir.zero"):
    """The value whose bits are all zero."""

    def as_arith(self, *operands: Value) -> Op | None:
        return arith.ConstantOp.of_bits(0, self.output.type) if self.output.type.width else None


class _ArithmeticOp(HasArithCounterpart):
    counterpart: ClassVar[type[Op]]

    def as_arith(self, *operands: Value) -> Op:
        return self.counterpart.create(operands, self.result_types, **self.properties)

    def verify(self) -> None:
        counterpart = self.as_arith(*(Value(operand.type) for operand in self.operands))
        try:
            verify_fields(counterpart)
            counterpart.verify()
        except DiagnosticError as error:
            raise self.error(error.diagnostics[0].message.removeprefix(f"'{counterpart.name}' op ")) from None


class _BinaryOp(_ArithmeticOp):
    lhs = Operand()
    rhs = Operand()
    output = Result()
    syntax = "$lhs `,` $rhs attr-dict `:` type($output)"


class _OverflowingOp(_BinaryOp):
    overflow = Attr(_OVERFLOW, NO_FLAGS, key="overflowFlags")
    syntax = "$lhs `,` $rhs (`overflow` $overflow^)? attr-dict `:` type($output)"


class _ExactOp(_BinaryOp):
    is_exact = Attr(kinds.FLAG, False, key="isExact")
    syntax = "(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($output)"


class _FloatOp(_BinaryOp):
    fastmath = Attr(_FASTMATH, NO_FLAGS, key="fastmathFlags")
    syntax = "$lhs `,` $rhs (`fastmath` $fastmath^)? attr-dict `:` type($output)"


class _CastOp(_ArithmeticOp):
    operand = Operand()
    output = Result()
    syntax = "$operand attr-dict `:` type($operand) `to` type($output)"


class AddOp(_OverflowingOp, name="llvm.add"):
    """Means what `arith.addi` does."""

    counterpart = arith.AddIOp


class SubOp(_OverflowingOp, name="llvm.sub"):
    """Means what `arith.subi` does."""

    counterpart = arith.SubIOp


class MulOp(_OverflowingOp, name="llvm.mul"):
    """Means what `arith.muli` does."""

    counterpart = arith.MulIOp


class ShlOp(_OverflowingOp, name="llvm.shl"):
    """Means what `arith.shli` does."""

    counterpart = arith.ShLIOp


class SDivOp(_ExactOp, name="llvm.sdiv"):
    """Means what `arith.divsi` does."""

    counterpart = arith.DivSIOp


class UDivOp(_ExactOp, name="llvm.udiv"):
    """Means what `arith.divui` does."""

    counterpart = arith.DivUIOp


class LShrOp(_ExactOp, name="llvm.lshr"):
    """Means what `arith.shrui` does."""

    counterpart = arith.ShRUIOp


class AShrOp(_ExactOp, name="llvm.ashr"):
    """Means what `arith.shrsi` does."""

    counterpart = arith.ShRSIOp


class SRemOp(_BinaryOp, name="llvm.srem"):
    """Means what `arith.remsi` does."""

    counterpart = arith.RemSIOp


class URemOp(_BinaryOp, name="llvm.urem"):
    """Means what `arith.remui` does."""

    counterpart = arith.RemUIOp


class AndOp(_BinaryOp, name="llvm.and"):
    """Means what `arith.andi` does."""

    counterpart = arith.AndIOp


class OrOp(_BinaryOp, name="llvm.or"):
    """Means what `arith.ori` does."""

    counterpart = arith.OrIOp


class XOrOp(_BinaryOp, name="llvm.xor"):
    """Means what `arith.xori` does."""

    counterpart = arith.XOrIOp


class FAddOp(_FloatOp, name="llvm.fadd"):
    """Means what `arith.addf` does."""

    counterpart = arith.AddFOp


class FSubOp(_FloatOp, name="llvm.fsub"):
    """Means what `arith.subf` does."""

    counterpart = arith.SubFOp


class FMulOp(_FloatOp, name="llvm.fmul"):
    """Means what `arith.mulf` does."""

    counterpart = arith.MulFOp


class FDivOp(_FloatOp, name="llvm.fdiv"):
    """Means what `arith.divf` does."""

    counterpart = arith.DivFOp


class FRemOp(_FloatOp, name="llvm.frem"):
    """Means what `arith.remf` does."""

    counterpart = arith.RemFOp


class SExtOp(_CastOp, name="llvm.sext"):
    """Means what `arith.extsi` does."""

    counterpart = arith.ExtSIOp


class ZExtOp(_CastOp, name="llvm.zext"):
    """Means what `arith.extui` does."""

    counterpart = arith.ExtUIOp


class TruncOp(_CastOp, name="llvm.trunc"):
    """Means what `arith.trunci` does."""

    counterpart = arith.TruncIOp


class FPExtOp(_CastOp, name="llvm.fpext"):
    """Means what `arith.extf` does."""

    counterpart = arith.ExtFOp


class FPTruncOp(_CastOp, name="llvm.fptrunc"):
    """Means what `arith.truncf` does."""

    counterpart = arith.TruncFOp


class SIToFPOp(_CastOp, name="llvm.sitofp"):
    """Means what `arith.sitofp` does."""

    counterpart = arith.SIToFPOp


class UIToFPOp(_CastOp, name="llvm.uitofp"):
    """Means what `arith.uitofp` does."""

    counterpart = arith.UIToFPOp


class FPToSIOp(_CastOp, name="llvm.fptosi"):
    """Means what `arith.fptosi` does."""

    counterpart = arith.FPToSIOp


class FPToUIOp(_CastOp, name="llvm.fptoui"):
    """Means what `arith.fptoui` does."""

    counterpart = arith.FPToUIOp
