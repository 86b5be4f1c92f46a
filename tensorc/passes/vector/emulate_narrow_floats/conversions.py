"""Conversions to and from the floats that are narrower than f32, as integer code that rounds once."""

from __future__ import annotations

import math

from tensorc.dialects import arith
from tensorc.ir.floats import FloatFormat, Specials
from tensorc.ir.types import BF16, F16, F32, F64, I32, IntegerType, Type, float_format
from tensorc.target.gpu import Target
from tensorc.transforms.numerics.exact import Pair
from tensorc.transforms.numerics.expression import Expr, where

_SINGLE = float_format(F32)


def converts_natively(element: Type, target: Target) -> bool:
    """Whether the target has instructions that convert between `element` and f32."""
    return element is F16 and ("f16c" in target.features or not target.is_x86)


def widen(x: Expr) -> Expr:
    """A narrow float as an f32, which holds them all exactly."""
    if converts_natively(x.element, x.emitter.target):
        return x.to_float(F32)
    bits = x.bits().to_integer(I32)
    if x.element is BF16:
        return (bits << 16).bitcast(F32)
    return _decode_scale(bits, x.format) if x.format.specials is Specials.SCALE else _decode(bits, x.format)


def narrow(x: Expr, element: Type) -> Expr:
    """An f32 or f64 rounded to a narrow float, as `FloatFormat.encode` does it."""
    if x.element is F64:
        x = _to_odd_single(x)
    if converts_natively(element, x.emitter.target):
        return x.to_float(element)
    format = float_format(element)
    if element is BF16:
        bits = x.bits()
        encoded = where(x.is_nan(), bits.shift_right_unsigned(16) | format.nan_bits, _round_off(bits, 16))
    else:
        encoded = _encode_scale(x, format) if format.specials is Specials.SCALE else _encode(x, format)
    return encoded.to_integer(IntegerType(element.width)).bitcast(element)


def exponent_bits(x: Expr) -> Expr:
    """The scale whose bits are the exponent of an f32, or of an f64 rounded to one."""
    exponent = x.to_float(F32).bits().shift_right_unsigned(_SINGLE.mantissa_bits)
    return exponent.to_integer(IntegerType(arith.SCALE_TYPE.width)).bitcast(arith.SCALE_TYPE)


def integer_to_wide_float(n: Expr, kind: type[arith.CastOp]) -> Expr:
    """An f32 or f64 that rounds to each narrow float as the integer itself would."""
    width = n.type.width
    if width > (53 if kind.is_unsigned else 54):
        # Rounds to odd at a bit that is far below any narrow float's precision, and within that of f64.
        dropped = (1 << (width - 53)) - 1
        is_exact = (n if kind.is_unsigned else n + 2**53).compare("ult", 2**53 if kind.is_unsigned else 2**54)
        n = where(is_exact, n, (n | ((n & dropped) + dropped)) & ~dropped)
    return n.cast(kind, F32 if width <= 24 else F64)


def round_to_odd(x: Pair) -> Expr:
    """The float next to the exact value whose last bit is set, unless `high` is exact or not finite.

    That last bit records that something was lost, so rounding again, to two bits fewer or more, is right.
    """
    bits, is_inexact = x.high.bits(), x.low.compare("one", 0) & (abs(x.high) < math.inf)
    toward_zero = where((bits ^ x.low.bits()) < 0, bits - 1, bits)
    return where(is_inexact, toward_zero | 1, bits).bitcast(x.high.element)


def _to_odd_single(x: Expr) -> Expr:
    """See `round_to_odd`."""
    nearest = x.to_float(F32)
    back, bits = nearest.to_float(F64), nearest.bits()
    toward_zero = where(abs(back) > abs(x), bits - 1, bits)
    return where(back.compare("one", x), toward_zero | 1, bits).bitcast(F32)


def _round_off(bits: Expr, count: int) -> Expr:
    """Drops `count` bits, to nearest with ties to even. A carry out of the mantissa raises the exponent."""
    kept_parity = bits.shift_right_unsigned(count) & 1
    return (bits + ((1 << (count - 1)) - 1) + kept_parity).shift_right_unsigned(count)


def _rebias(format: FloatFormat) -> int:
    return (_SINGLE.bias - format.bias) << _SINGLE.mantissa_bits


def _smallest_subnormal(format: FloatFormat) -> float:
    return format.decode(1)


def _decode(bits: Expr, format: FloatFormat) -> Expr:
    magnitude = bits & (format.sign_bit - 1)
    aligned = magnitude << (_SINGLE.mantissa_bits - format.mantissa_bits)
    subnormal = (magnitude.to_float(F32) * _smallest_subnormal(format)).bits()
    wide = where(magnitude < (1 << format.mantissa_bits), subnormal, aligned + _rebias(format))
    if format.specials is Specials.IEEE:
        wide = where(magnitude > format.largest_bits, aligned | _SINGLE.encode(math.inf), wide)
    elif format.specials is Specials.NAN_ALL_ONES:
        wide = where(magnitude.equals(format.nan_bits), _SINGLE.nan_bits, wide)
    elif format.specials is Specials.NAN_NEGATIVE_ZERO:
        wide = where(bits.equals(format.nan_bits), _SINGLE.nan_bits, wide)
    return (wide | ((bits & format.sign_bit) << (32 - format.width))).bitcast(F32)


def _encode(x: Expr, format: FloatFormat) -> Expr:
    magnitude = abs(x)
    normal = _round_off(magnitude.bits() - _rebias(format), _SINGLE.mantissa_bits - format.mantissa_bits)
    # Adding a float whose ulp is the smallest subnormal makes the hardware round to a multiple of that.
    shifter = _smallest_subnormal(format) * 2.0**_SINGLE.mantissa_bits
    subnormal = (magnitude + shifter).bits() - _SINGLE.encode(shifter)
    bits = where(magnitude < format.smallest_normal, subnormal, normal)
    bits = where(bits > format.largest_bits, format.encode(math.inf), bits)
    sign = x.bits().shift_right_unsigned(32 - format.width) & format.sign_bit
    if format.specials is Specials.NAN_NEGATIVE_ZERO:
        return where(bits.equals(0), 0, bits | sign)
    if format.specials is Specials.FINITE:
        return where(x.is_nan(), format.nan_bits, bits | sign)
    return where(x.is_nan(), format.nan_bits, bits) | sign


def _decode_scale(bits: Expr, format: FloatFormat) -> Expr:
    """The exponent is that of f32, but its lowest value is a power of two too."""
    power = (bits << _SINGLE.mantissa_bits).bitcast(F32)
    return where(bits.equals(format.nan_bits), math.nan, where(bits.equals(0), format.smallest_normal, power))


def _encode_scale(x: Expr, format: FloatFormat) -> Expr:
    rounded = (x.bits() + (1 << (_SINGLE.mantissa_bits - 1))).shift_right_unsigned(_SINGLE.mantissa_bits)
    return where(x > 0, where(x < 1.5 * format.smallest_normal, 0, rounded), format.nan_bits)
