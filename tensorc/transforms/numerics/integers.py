"""Integer arithmetic that has no instruction: rounding divisions, double-width results and powers."""

from __future__ import annotations

from tensorc.dialects import arith
from tensorc.ir.types import IntegerType
from tensorc.transforms.numerics.control import repeat
from tensorc.transforms.numerics.expression import Expr, where


def floor_divide(a: Expr, b: Expr) -> Expr:
    quotient, is_inexact = _divide(a, b, arith.DivSIOp)
    return where(is_inexact & ((a ^ b) < 0), quotient - 1, quotient)


def ceil_divide(a: Expr, b: Expr) -> Expr:
    quotient, is_inexact = _divide(a, b, arith.DivSIOp)
    return where(is_inexact & ((a ^ b) >= 0), quotient + 1, quotient)


def ceil_divide_unsigned(a: Expr, b: Expr) -> Expr:
    quotient, is_inexact = _divide(a, b, arith.DivUIOp)
    return where(is_inexact, quotient + 1, quotient)


def _divide(a: Expr, b: Expr, kind: type[arith.DivSIOp | arith.DivUIOp]) -> tuple[Expr, Expr]:
    """The truncated quotient, and whether it needs rounding. Adjusting the quotient, not `a`, can't overflow."""
    quotient = a.apply(kind, b)
    return quotient, (quotient * b).differs(a) & b.differs(0)


def add_with_carry(a: Expr, b: Expr) -> tuple[Expr, Expr]:
    total = a + b
    return total, total.compare("ult", a)


def subtract_with_borrow(a: Expr, b: Expr) -> tuple[Expr, Expr]:
    return a - b, a.compare("ult", b)


def multiply_unsigned(a: Expr, b: Expr) -> tuple[Expr, Expr]:
    """The low and high halves of the product."""
    width = a.type.width
    if width <= 32:
        wide = IntegerType(2 * width)
        product = a.to_integer(wide) * b.to_integer(wide)
        return product.to_integer(a.element), product.shift_right_unsigned(width).to_integer(a.element)
    return a * b, _high_half(a, b)


def multiply_signed(a: Expr, b: Expr) -> tuple[Expr, Expr]:
    """Read as unsigned, a negative factor is too large by 2^width, which adds the other factor to the high half."""
    low, high = multiply_unsigned(a, b)
    return low, high - where(a < 0, b, 0) - where(b < 0, a, 0)


def _high_half(a: Expr, b: Expr) -> Expr:
    """Long multiplication with 32-bit digits, for types of 33 to 64 bits."""
    element, width = a.element, a.type.width
    if width < 64:
        low, high = multiply_unsigned(a.to_integer(IntegerType(64)), b.to_integer(IntegerType(64)))
        return ((high << (64 - width)) | low.shift_right_unsigned(width)).to_integer(element)
    (a_high, a_low), (b_high, b_low) = _digits(a), _digits(b)
    carry, middle = _digits(a_high * b_low + (a_low * b_low).shift_right_unsigned(32))
    return a_high * b_high + carry + (a_low * b_high + middle).shift_right_unsigned(32)


def _digits(x: Expr) -> tuple[Expr, Expr]:
    return x.shift_right_unsigned(32), x & 0xFFFFFFFF


def constant_power(base: Expr, exponent: int) -> Expr:
    """By squaring, for an integer or float base and an exponent that is not negative."""
    if exponent == 0:
        return base.like(1)
    result = base
    for bit in f"{exponent:b}"[1:]:
        result = result * result
        if bit == "1":
            result = result * base
    return result


def integer_power(base: Expr, exponent: Expr) -> Expr:
    known = exponent.known_number
    if known is not None and known >= 0 and base.type.width > 1:
        return constant_power(base, int(known))

    def use_lowest_bit(_: Expr, state: list[Expr]) -> list[Expr]:
        result, square, bits = state
        return [where((bits & 1).differs(0), result * square, result), square * square, bits.shift_right_unsigned(1)]

    result, _, _ = repeat(base.type.width, [base.like(1), base, exponent], use_lowest_bit)
    # For 1 and -1 only the exponent's lowest bit counts, so its sign does no harm.
    return where((exponent < 0) & base.differs(1) & base.differs(-1), 0, result)
