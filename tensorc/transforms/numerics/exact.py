"""Float arithmetic without rounding error: results come as a rounded value and what the rounding lost."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.transforms.numerics.expression import Expr, mul_add


class Pair(NamedTuple):
    """The number `high + low`, where `low` is about an ulp of `high` or less."""

    high: Expr
    low: Expr


def exact_sum(a: Expr, b: Expr) -> Pair:
    total = a + b
    b_part = total - a
    return Pair(total, (a - (total - b_part)) + (b - b_part))


def exact_ordered_sum(larger: Expr, smaller: Expr) -> Pair:
    """`exact_sum` in half the steps, for operands whose magnitudes are in order."""
    total = larger + smaller
    return Pair(total, smaller - (total - larger))


def exact_product(a: Expr, b: Expr) -> Pair:
    """The operands must be far from overflow."""
    product = a * b
    if a.emitter.target.has_fma:
        return Pair(product, mul_add(a, b, -product))
    a_high, a_low = _halves(a)
    b_high, b_low = (a_high, a_low) if b is a else _halves(b)
    return Pair(product, (a_high * b_high - product) + a_high * b_low + a_low * b_high + a_low * b_low)


def pair_product(a: Pair, b: Pair) -> Pair:
    """Good to about twice the precision of the type."""
    high, low = exact_product(a.high, b.high)
    return Pair(high, mul_add(a.high, b.low, mul_add(a.low, b.high, low)))


def _halves(x: Expr) -> Pair:
    """Veltkamp's split into two floats that are short enough to multiply exactly."""
    spread = x * (2.0 ** (x.format.mantissa_bits // 2 + 1) + 1)
    high = spread - (spread - x)
    return Pair(high, x - high)


def round_product(x: Expr, factor: float, offset: int = 0) -> tuple[Expr, Expr]:
    """The integer `n` nearest to `x * factor`: as a float, and as an integer whose low bits are `n + offset`.

    Adding a float whose ulp is 1 rounds the product and leaves it in the mantissa, so no conversion is needed.
    """
    shifter = 1.5 * 2.0**x.format.mantissa_bits + offset
    shifted = x + shifter if factor == 1 else mul_add(x, factor, shifter)
    return shifted - shifter, shifted.bits()
