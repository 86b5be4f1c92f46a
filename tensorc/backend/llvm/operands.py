"""LLVM's types, values and constants, each held as its text."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tensorc.ir.types import to_signed

_FLOAT_WIDTHS = {"half": 16, "float": 32, "double": 64}


class LLVMType(NamedTuple):
    """A scalar type, or a vector of `lanes` of them."""

    element: str
    lanes: int = 0

    @property
    def is_float(self) -> bool:
        return self.element in _FLOAT_WIDTHS

    @property
    def is_pointer(self) -> bool:
        """In any address space."""
        return self.element.startswith("ptr")

    @property
    def width(self) -> int:
        """The bits in one element."""
        return 64 if self.is_pointer else _FLOAT_WIDTHS.get(self.element) or int(self.element[1:])

    @property
    def suffix(self) -> str:
        """What stands for this type in the name of an intrinsic."""
        element = f"f{self.width}" if self.is_float else "p0" if self.element == "ptr" else self.element
        return f"v{self.lanes}{element}" if self.lanes else element

    def with_lanes(self, lanes: int) -> LLVMType:
        return LLVMType(self.element, lanes)

    def with_element(self, element: str) -> LLVMType:
        return LLVMType(element, self.lanes)

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element


BOOL, INT32, INT64, POINTER, VOID = map(LLVMType, ("i1", "i32", "i64", "ptr", "void"))


class Operand(NamedTuple):
    """A value. Equal operands hold the same value, so they serve as keys."""

    type: LLVMType
    text: str
    number: int | float | None = None
    """What every lane holds, where that is known. Integers read as signed."""
    scalar: Operand | None = None
    """The scalar that every lane of a vector holds, where there is one."""

    @property
    def is_constant(self) -> bool:
        return self.text[0] != "%"

    def __str__(self) -> str:
        return f"{self.type} {self.text}"


def constant(type: LLVMType, number: int | float) -> Operand:
    """`number` in every lane. An integer wraps; a float must be exact in the type."""
    if type.is_float:
        return constant_bits(type, int.from_bytes(struct.pack("<f" if type.width == 32 else "<d", number), "little"))
    return constant_bits(type, int(number))


@lru_cache(maxsize=4096)
def constant_bits(type: LLVMType, bits: int) -> Operand:
    """A bit pattern in every lane."""
    if type.lanes:
        scalar = constant_bits(type.with_lanes(0), bits)
        return Operand(type, f"splat ({scalar})" if bits else "zeroinitializer", scalar.number, scalar)
    if not type.is_float:
        value = to_signed(bits, type.width)
        return Operand(type, str(value), value)
    (number,) = struct.unpack("<f" if type.width == 32 else "<d", bits.to_bytes(type.width // 8, "little"))
    if type.width == 32:
        # LLVM spells a float as the equal double. Converting a signalling NaN would change its bits.
        as_nan = (bits >> 31 << 63) | (0x7FF << 52) | (bits & 0x7FFFFF) << 29
        bits = as_nan if math.isnan(number) else int.from_bytes(struct.pack("<d", number), "little")
    return Operand(type, f"0x{bits:016X}", number)


def index(number: int) -> Operand:
    return constant_bits(INT64, number)


def zero(type: LLVMType) -> Operand:
    return Operand(type, "null") if type.is_pointer else constant_bits(type, 0)


def constant_vector(elements: Sequence[Operand]) -> Operand:
    type = elements[0].type.with_lanes(len(elements))
    if len(set(elements)) == 1:
        return Operand(type, f"splat ({elements[0]})", elements[0].number, elements[0])
    return Operand(type, f"<{listed(elements)}>")


def integer_vector(element: LLVMType, numbers: Iterable[int]) -> Operand:
    return constant_vector([constant(element, number) for number in numbers])


def structure(types: Iterable[LLVMType]) -> LLVMType:
    return LLVMType(f"{{{listed(types)}}}")


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def quoted(name: str) -> str:
    """A name as LLVM spells it after `@`. No part of it looks like a value."""
    data = name.encode(errors="surrogateescape")
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\%' else f"\\{b:02X}" for b in data) + '"'
