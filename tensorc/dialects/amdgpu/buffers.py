"""Buffers whose bounds the hardware checks: a read outside gives zero, and a write outside is dropped."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.dialects.memref import ViewLike, memref_type
from tensorc.dialects.shaped import verify_indices
from tensorc.dialects.vendor_syntax import A_REGISTER, INT32, any_order, flag
from tensorc.ir import kinds
from tensorc.ir.fields import (
    A_MEMREF,
    AN_INTEGER,
    Attr,
    Operand,
    Operands,
    OptionalOperand,
    Result,
    Results,
    exactly,
)
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import I32, IntegerType, MemRefType, Type, is_float, row_major_strides, spell_types
from tensorc.syntax.operand_parser import OperandParser
from tensorc.syntax.operand_printer import OperandPrinter

FAT_RAW_BUFFER = "#amdgpu.address_space<fat_raw_buffer>"


def is_fat_buffer(type: Type) -> bool:
    return isinstance(type, MemRefType) and type.space == FAT_RAW_BUFFER


class FatRawBufferCastOp(ViewLike, name="amdgpu.fat_raw_buffer_cast"):
    """The same memory as a checked buffer of `validBytes` bytes, or else of as many as the memref spans."""

    source = Operand(A_MEMREF)
    valid_bytes = OptionalOperand(AN_INTEGER)
    swizzle_stride = OptionalOperand(exactly(IntegerType(14)))
    checks_bounds = Attr(kinds.BOOL, True, key="boundsCheck")
    resets_offset = flag("resetOffset")
    output = Result(A_MEMREF)
    _CLAUSES = any_order(
        *("validBytes():valid_bytes", "cacheSwizzleStride():swizzle_stride"),
        *("boundsCheck():checks_bounds", "resetOffset:resets_offset"),
    )
    syntax = f"$source {_CLAUSES} attr-dict `:` type($source) `to` type($output)"

    def size_of(self, value: Value, axis: int) -> Size | tuple[Value, int] | None:
        return self.source, axis

    def verify(self) -> None:
        source, result = memref_type(self.source), memref_type(self.output)
        layout = source.layout and source.layout._replace(offset=0 if self.resets_offset else source.offset)
        if self.resets_offset and result.layout is None and source.strides == row_major_strides(source.shape):
            layout = None
        expected = MemRefType(source.shape, source.element, layout, FAT_RAW_BUFFER)
        if result is not expected:
            raise self.error(f"gives {result}, but its source makes that {expected}")


_START = "custom<bounds_check>($checks_bounds) attr-dict"
_ADDRESS = f"$base `[` $indices `]` {any_order('indexOffset():index_offset')} custom<offset>($offset)"
_BASE_TYPES = "type($base) (`,` type($indices)^)?"


class RawBufferLike(Op):
    """Accesses a memref as a checked buffer. Both offsets count elements."""

    base: Operand
    indices: Operands
    offset: OptionalOperand
    checks_bounds = Attr(kinds.BOOL, True, key="boundsCheck")
    index_offset = Attr(kinds.optional(INT32), None, key="indexOffset")

    @property
    def moved_type(self) -> Type:
        return (self.results or self.operands)[0].type

    @classmethod
    def parse_bounds_check(cls, parser: OperandParser) -> dict[str, Any]:
        if not parser.accept("boundsCheck"):
            return {}
        parser.expect("(")
        checks_bounds = parser.attribute_of(kinds.BOOL)
        parser.expect(")")
        return {"checks_bounds": checks_bounds}

    def print_bounds_check(self, printer: OperandPrinter) -> str:
        return f"boundsCheck({printer.attribute(self.checks_bounds)})"

    @classmethod
    def parse_offset(cls, parser: OperandParser) -> dict[str, Any]:
        """MLIR 22 has no parentheses."""
        if not parser.accept("sgprOffset"):
            return {}
        is_enclosed, offset = parser.accept("("), parser.operand()
        parser.expect(*")" * is_enclosed)
        return {"offset": offset}

    def print_offset(self, printer: OperandPrinter) -> str:
        return f"sgprOffset({printer.value(self.offset)})" if self.offset else ""

    def verify(self) -> None:
        verify_indices(self, self.base, self.indices)
        if self.moved_type.element is not self.base.type.element:
            raise self.error(f"moves {self.moved_type}, but its buffer is {self.base.type}")


class RawBufferLoadOp(RawBufferLike, name="amdgpu.raw_buffer_load"):
    """Reads an element, or a vector of adjacent ones."""

    base = Operand(A_MEMREF)
    indices = Operands(exactly(I32))
    offset = OptionalOperand(exactly(I32))
    output = Result(A_REGISTER)
    syntax = f"{_START} {_ADDRESS} `:` {_BASE_TYPES} `->` type($output)"
    effect = Effect.READ


class RawBufferWriteLike(RawBufferLike):
    value = Operand(A_REGISTER)
    base = Operand(A_MEMREF)
    indices = Operands(exactly(I32))
    offset = OptionalOperand(exactly(I32))
    syntax = f"{_START} $value `->` {_ADDRESS} `:` type($value) `->` {_BASE_TYPES}"


class RawBufferStoreOp(RawBufferWriteLike, name="amdgpu.raw_buffer_store"):
    """Writes an element, or a vector of adjacent ones."""


class RawBufferAtomicLike(RawBufferWriteLike):
    """Combines a value into the buffer, and gives what was there. MLIR 22's generic form has no result."""

    outputs = Results()
    takes_floats = True

    def infer_types(self) -> Sequence[Type]:
        return [self.value.type]

    def verify(self) -> None:
        super().verify()
        if self.results and self.result_types != self.infer_types():
            raise self.error(f"gives {spell_types(self.result_types)}, but its operand is {self.value.type}")
        if is_float(self.value.type) != self.takes_floats:
            raise self.error(f"takes {'floats' if self.takes_floats else 'integers'}, but has {self.value.type}")


class RawBufferAddOp(RawBufferAtomicLike, name="amdgpu.raw_buffer_atomic_fadd"):
    """Adds floats."""


class RawBufferFloatMaxOp(RawBufferAtomicLike, name="amdgpu.raw_buffer_atomic_fmax"):
    """Keeps the greater float."""


class RawBufferSignedMaxOp(RawBufferAtomicLike, name="amdgpu.raw_buffer_atomic_smax"):
    """Keeps the greater signed integer."""

    takes_floats = False


class RawBufferUnsignedMinOp(RawBufferAtomicLike, name="amdgpu.raw_buffer_atomic_umin"):
    """Keeps the lesser unsigned integer."""

    takes_floats = False


class RawBufferSwapOp(RawBufferLike, name="amdgpu.raw_buffer_atomic_cmpswap"):
    """Writes a value where the buffer has the bits of `expected`, and gives what was there."""

    value = Operand(A_REGISTER)
    expected = Operand(A_REGISTER)
    base = Operand(A_MEMREF)
    indices = Operands(exactly(I32))
    offset = OptionalOperand(exactly(I32))
    output = Result()
    syntax = f"{_START} $value `,` $expected `->` {_ADDRESS} `:` type($output) `->` {_BASE_TYPES}"

    def verify(self) -> None:
        super().verify()
        if not self.value.type is self.expected.type is self.output.type:
            raise self.error(f"gives {self.output.type}, but swaps {self.expected.type} for {self.value.type}")
