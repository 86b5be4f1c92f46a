"""Conversions of floats of 8 and 4 bits, which are packed in a register of 32."""

from __future__ import annotations

from typing import Any

from tensorc.dialects.vendor_syntax import A_REGISTER, INT32, verify_range, verify_same_types
from tensorc.ir.fields import A_VECTOR, Attr, Operand, OptionalOperand, Result, exactly
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import F32, I32, Type, is_float
from tensorc.syntax.operand_parser import OperandParser
from tensorc.syntax.operand_printer import OperandPrinter


class ConversionLike(Op):
    index: Attr[int]
    """Which element or pair of the register is meant."""
    effect = Effect.NONE
    is_speculatable = True

    def verify_packed(self, packed: Type, wide: Type, count: int) -> None:
        """`count` elements are converted."""
        if not is_float(packed) or packed.width not in (4, 8) or packed.count * packed.width > 32:
            raise self.error(f"packs {packed}, but takes floats of 4 or 8 bits that fit in 32")
        if not is_float(wide) or wide.width not in (16, 32) or wide.count > 2:
            raise self.error(f"converts {wide}, but takes one or two floats of 16 or 32 bits")
        verify_range(self, "the index", self.index, 32 // (packed.width * count))


class ExtendLike(ConversionLike):
    source = Operand(A_REGISTER)
    index = Attr(INT32)
    output = Result(A_REGISTER)

    def verify(self) -> None:
        self.verify_packed(self.source.type, self.output.type, self.output.type.count)


class ExtPackedOp(ExtendLike, name="amdgpu.ext_packed_fp8"):
    """Extends one element or one pair."""

    syntax = "attr-dict $source `[` $index `]` `:` type($source) `to` type($output)"


class ScaledExtPackedOp(ExtendLike, name="amdgpu.scaled_ext_packed"):
    """Extends one pair, and multiplies it by the power of two in the scale's exponent."""

    scale = Operand(exactly(F32))
    syntax = "attr-dict $source `[` $index `]` `,` $scale `:` type($source) `to` type($output)"


def _parse_or_undefined(parser: OperandParser) -> Value | None:
    return None if parser.accept("undef") else parser.operand()


_INTO = "`into` custom<existing>($existing) `` `[`"
_TYPES = "`:` type($source) `to` type($output) (`into` type($existing)^)?"


class TruncateLike(ConversionLike):
    """Replaces some elements of `existing`. Without that, the others are undefined."""

    source: Operand
    existing: OptionalOperand
    output = Result(A_VECTOR)
    count = 2

    @classmethod
    def parse_existing(cls, parser: OperandParser) -> dict[str, Any]:
        return {"existing": _parse_or_undefined(parser)}

    def print_existing(self, printer: OperandPrinter) -> str:
        return printer.value(self.existing) if self.existing else "undef"

    def verify(self) -> None:
        type = self.output.type
        self.verify_packed(type, self.source.type, self.count)
        if type.rank != 1 or type.count * type.width != 32:
            raise self.error(f"gives {type}, but must give a row of 32 bits")
        verify_same_types(self, *filter(None, [self.existing]))


class PackedTruncOp(TruncateLike, name="amdgpu.packed_trunc_2xfp8"):
    """Rounds two floats into one pair."""

    source = Operand(exactly(F32))
    second = OptionalOperand(exactly(F32))
    existing = OptionalOperand(A_VECTOR)
    index = Attr(INT32, key="wordIndex")
    syntax = f"attr-dict $source `,` custom<second>($second) {_INTO} `word` $index `]` {_TYPES}"

    @classmethod
    def parse_second(cls, parser: OperandParser) -> dict[str, Any]:
        return {"second": _parse_or_undefined(parser)}

    def print_second(self, printer: OperandPrinter) -> str:
        return printer.value(self.second) if self.second else "undef"


class PackedScaledTruncOp(TruncateLike, name="amdgpu.packed_scaled_trunc"):
    """Divides a pair by the power of two in the scale's exponent, and rounds it."""

    source = Operand(A_VECTOR)
    scale = Operand(exactly(F32))
    existing = OptionalOperand(A_VECTOR)
    index = Attr(INT32)
    syntax = f"attr-dict $source {_INTO} $index `]` `,` $scale {_TYPES}"


class StochasticRoundOp(TruncateLike, name="amdgpu.packed_stoch_round_fp8"):
    """Rounds one float up or down, as random bits decide."""

    source = Operand(exactly(F32))
    random = Operand(exactly(I32))
    existing = OptionalOperand(A_VECTOR)
    index = Attr(INT32, key="storeIndex")
    syntax = f"attr-dict $source `+` $random {_INTO} $index `]` {_TYPES}"
    count = 1
