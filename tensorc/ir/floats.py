"""Floating-point formats, and exact conversion between their bit patterns and Python floats."""

from __future__ import annotations

import math
import struct
from dataclasses import dataclass
from enum import Enum


class Specials(Enum):
    """Which bit patterns a format reserves."""

    IEEE = "the top exponent holds infinities and NaNs"
    NAN_ALL_ONES = "no infinities; NaN has every exponent and mantissa bit set"
    NAN_NEGATIVE_ZERO = "no infinities and no -0; its pattern is NaN"
    FINITE = "neither infinities nor NaN"
    SCALE = "an unsigned power of two: no zero, and NaN has every bit set"


@dataclass(frozen=True)
class FloatFormat:
    exponent_bits: int
    mantissa_bits: int
    bias: int
    specials: Specials
    dtype_name: str
    """The name of the matching dtype in NumPy or ml_dtypes."""

    @property
    def width(self) -> int:
        return self.exponent_bits + self.mantissa_bits + (self.specials is not Specials.SCALE)

    @property
    def sign_bit(self) -> int:
        return 1 << (self.exponent_bits + self.mantissa_bits)

    @property
    def largest_bits(self) -> int:
        """The pattern of the largest finite value."""
        if self.specials is Specials.IEEE:
            return self.sign_bit - (1 << self.mantissa_bits) - 1
        return self.sign_bit - (2 if self.specials in (Specials.NAN_ALL_ONES, Specials.SCALE) else 1)

    @property
    def smallest_normal(self) -> float:
        return math.ldexp(1, (self.specials is not Specials.SCALE) - self.bias)

    @property
    def nan_bits(self) -> int:
        """The pattern that a NaN converts to; zero where the format has no NaN."""
        if self.specials is Specials.IEEE:
            return self.largest_bits + 1 + (1 << (self.mantissa_bits - 1))
        if self.specials is Specials.NAN_NEGATIVE_ZERO:
            return self.sign_bit
        return 0 if self.specials is Specials.FINITE else self.sign_bit - 1

    def decode(self, bits: int) -> float:
        if self.mantissa_bits == 52:
            return float(struct.unpack("<d", bits.to_bytes(8, "little"))[0])
        sign = -1.0 if bits & self.sign_bit else 1.0
        magnitude = bits & (self.sign_bit - 1)
        if self.specials is Specials.NAN_NEGATIVE_ZERO and bits == self.sign_bit:
            return math.nan
        if magnitude > self.largest_bits:
            is_infinite = self.specials is Specials.IEEE and magnitude == self.largest_bits + 1
            return math.copysign(math.inf if is_infinite else math.nan, sign)
        exponent, mantissa = divmod(magnitude, 1 << self.mantissa_bits)
        if exponent or self.specials is Specials.SCALE:
            return sign * math.ldexp(mantissa + (1 << self.mantissa_bits), exponent - self.bias - self.mantissa_bits)
        return sign * math.ldexp(mantissa, 1 - self.bias - self.mantissa_bits)

    def encode(self, value: float) -> int:
        """Rounds to nearest, ties to even. Overflow gives infinity, or else NaN, or else the largest value."""
        if self.mantissa_bits == 52:
            return int.from_bytes(struct.pack("<d", value), "little")
        if self.specials is Specials.SCALE:
            return self._encode_scale(value)
        sign = self.sign_bit if math.copysign(1.0, value) < 0 else 0
        if math.isnan(value):
            return self.nan_bits | (sign if self.specials is not Specials.FINITE else 0)
        magnitude = self.sign_bit if math.isinf(value) else self._round_magnitude(abs(value))
        if magnitude > self.largest_bits:
            if self.specials is Specials.IEEE:
                return sign | (self.largest_bits + 1)
            return sign | (self.largest_bits if self.specials is Specials.FINITE else self.nan_bits)
        return magnitude if magnitude == 0 and self.specials is Specials.NAN_NEGATIVE_ZERO else sign | magnitude

    def round(self, value: float) -> float:
        return self.decode(self.encode(value))

    def _round_magnitude(self, value: float) -> int:
        if value == 0:
            return 0
        exponent = max(math.frexp(value)[1] - 1, 1 - self.bias)
        # A mantissa that rounds up to the next power of two carries into the exponent field by itself.
        mantissa = round(math.ldexp(value, self.mantissa_bits - exponent))
        return ((exponent + self.bias - 1) << self.mantissa_bits) + mantissa

    def _encode_scale(self, value: float) -> int:
        if not 0 < value < math.inf:
            return self.nan_bits
        fraction, exponent = math.frexp(value)
        return min(max(exponent - (fraction < 0.75) + self.bias, 0), self.nan_bits)


FLOAT_FORMATS = {
    "f64": FloatFormat(11, 52, 1023, Specials.IEEE, "float64"),
    "f32": FloatFormat(8, 23, 127, Specials.IEEE, "float32"),
    "f16": FloatFormat(5, 10, 15, Specials.IEEE, "float16"),
    "bf16": FloatFormat(8, 7, 127, Specials.IEEE, "bfloat16"),
    "f8E5M2": FloatFormat(5, 2, 15, Specials.IEEE, "float8_e5m2"),
    "f8E4M3": FloatFormat(4, 3, 7, Specials.IEEE, "float8_e4m3"),
    "f8E3M4": FloatFormat(3, 4, 3, Specials.IEEE, "float8_e3m4"),
    "f8E4M3FN": FloatFormat(4, 3, 7, Specials.NAN_ALL_ONES, "float8_e4m3fn"),
    "f8E5M2FNUZ": FloatFormat(5, 2, 16, Specials.NAN_NEGATIVE_ZERO, "float8_e5m2fnuz"),
    "f8E4M3FNUZ": FloatFormat(4, 3, 8, Specials.NAN_NEGATIVE_ZERO, "float8_e4m3fnuz"),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, 11, Specials.NAN_NEGATIVE_ZERO, "float8_e4m3b11fnuz"),
    "f8E8M0FNU": FloatFormat(8, 0, 127, Specials.SCALE, "float8_e8m0fnu"),
    "f6E3M2FN": FloatFormat(3, 2, 3, Specials.FINITE, "float6_e3m2fn"),
    "f6E2M3FN": FloatFormat(2, 3, 1, Specials.FINITE, "float6_e2m3fn"),
    "f4E2M1FN": FloatFormat(2, 1, 1, Specials.FINITE, "float4_e2m1fn"),
}


@dataclass(frozen=True)
class _WideFormat(FloatFormat):
    """Wider than a Python float, so decoding may round. x87's format stores the mantissa's leading bit."""

    stores_leading_bit: bool = False

    @property
    def width(self) -> int:
        return super().width + self.stores_leading_bit

    def decode(self, bits: int) -> float:
        if self.stores_leading_bit:
            bits = bits >> (self.mantissa_bits + 1) << self.mantissa_bits | bits % (1 << self.mantissa_bits)
        try:
            return super().decode(bits)
        except OverflowError:
            return -math.inf if bits & self.sign_bit else math.inf

    def encode(self, value: float) -> int:
        bits = super().encode(value)
        if not self.stores_leading_bit:
            return bits
        head, mantissa = divmod(bits, 1 << self.mantissa_bits)
        return (2 * head + (bits % self.sign_bit > mantissa)) << self.mantissa_bits | mantissa


READABLE_FORMATS = FLOAT_FORMATS | {
    "tf32": FloatFormat(8, 10, 127, Specials.IEEE, ""),
    "f80": _WideFormat(15, 63, 16383, Specials.IEEE, "", stores_leading_bit=True),
    "f128": _WideFormat(15, 112, 16383, Specials.IEEE, ""),
}
"""With those that have no dtype, and so can't run."""
