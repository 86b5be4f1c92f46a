"""Spells floats digit for digit as MLIR does, since CHECK lines depend on it."""

from __future__ import annotations

import math
from functools import lru_cache

from tensorc.ir.types import FloatType

_SHORT_DIGITS = 6
_MOST_PADDING_ZEROS = 3


@lru_cache(maxsize=1024)
def spell_float(bits: int, type: FloatType) -> str:
    """Six digits where they give the same value back, else all that the type needs, else the bits."""
    value = type.format.decode(bits)
    if math.isfinite(value) and type.format.encode(value) == bits:
        sign = "-" if math.copysign(1, value) < 0 else ""
        digits, power = _decimal(abs(value), _SHORT_DIGITS)
        text = f"{sign}{digits[0]}.{digits[1:]:0<{_SHORT_DIGITS}}e{power:+03}"
        if type.format.encode(float(text)) == bits:
            return text
        # 59 / 196 is just under log10(2).
        text = _spell_fully(abs(value), 2 + (type.format.mantissa_bits + 1) * 59 // 196)
        if "." in text:
            return sign + text
    return f"0x{bits:X}"


def _spell_fully(value: float, precision: int) -> str:
    digits, power = _decimal(value, precision)
    zeros = power + 1 - len(digits)
    if power < -_MOST_PADDING_ZEROS or zeros > _MOST_PADDING_ZEROS or (zeros >= 0 and power >= precision):
        return f"{digits[0]}.{digits[1:] or 0}E{power:+}"
    if zeros >= 0:
        return digits + "0" * zeros
    return f"{digits[: power + 1]}.{digits[power + 1 :]}" if power >= 0 else f"0.{'0' * (-power - 1)}{digits}"


def _decimal(value: float, precision: int) -> tuple[str, int]:
    """At most `precision` digits, with no zeros at the end, and the power of ten of the first."""
    if value == 0:
        return "0", 0
    numerator, denominator = value.as_integer_ratio()
    scale = 1 - denominator.bit_length()
    number = numerator * 5**-scale
    # MLIR cuts off an estimate of the surplus digits, and rounds only those that are then left.
    cut = max(0, number.bit_length() - (precision * 196 + 58) // 59) * 59 // 196
    number //= 10**cut
    surplus = max(0, len(str(number)) - precision)
    digits = str((number + 10**surplus // 2) // 10**surplus)
    return digits.rstrip("0"), scale + cut + surplus + len(digits) - 1
