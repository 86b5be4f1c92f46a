"""Logarithms and the inverse hyperbolic functions. Each writes its argument as `2^k (1 + f)`, with `f` near zero."""

from __future__ import annotations

import math

from tensorc.ir.types import I32
from tensorc.transforms.numerics import coefficients
from tensorc.transforms.numerics.exact import Pair, exact_ordered_sum, exact_product, exact_sum, pair_product
from tensorc.transforms.numerics.exponentials import LN2, LOG2_E
from tensorc.transforms.numerics.expression import Expr, copysign, mul_add, polynomial, sqrt, where


def log(x: Expr) -> Expr:
    return _with_special_values(x, finite_log(x))


def finite_log(x: Expr) -> Expr:
    """The logarithm of a finite positive number; anything else gives some finite value."""
    k, f = _reduce(x)
    return mul_add(k, LN2, _small_log1p(f))


def log2(x: Expr) -> Expr:
    k, f = _reduce(x)
    return _with_special_values(x, mul_add(_small_log1p(f), LOG2_E, k))


def log10(x: Expr) -> Expr:
    k, f = _reduce(x)
    high, low = coefficients.LOG10_2[x.element]
    return _with_special_values(x, mul_add(k, high, mul_add(k, low, _small_log1p(f) * math.log10(math.e))))


def log1p(x: Expr) -> Expr:
    rounded = x + 1
    k, f = _reduce_bits(rounded.bits(), x)
    # What rounding 1 + x lost comes back through the derivative.
    result = mul_add(k, LN2, _small_log1p(f) + (x - (rounded - 1)) / rounded)
    return where(x.equals(0), x, _with_special_values(rounded, result))


def asinh(x: Expr) -> Expr:
    magnitude, square = abs(x), x * x
    return copysign(_log1p_or_doubled(magnitude, magnitude + square / (1 + sqrt(1 + square))), x)


def acosh(x: Expr) -> Expr:
    excess = x - 1
    return where(x < 1, math.nan, _log1p_or_doubled(x, excess + sqrt(mul_add(excess, excess, excess + excess))))


def atanh(x: Expr) -> Expr:
    magnitude = abs(x)
    return copysign(log1p((magnitude + magnitude) / (1 - magnitude)) * 0.5, x)


def long_log(x: Expr) -> Pair:
    """`finite_log` of an f64 to about 64 bits, which a power needs since its exponent magnifies the error."""
    k, f = _reduce(x)
    denominator = exact_ordered_sum(f.like(2), f)
    quotient = f / denominator.high
    back = exact_product(quotient, denominator.high)
    s = Pair(quotient, ((f - back.high) - back.low - quotient * denominator.low) / denominator.high)
    square = pair_product(s, s)
    higher_terms = square.high * polynomial(square.high, coefficients.LONG_LOG[x.element])
    two_thirds, two_thirds_low = coefficients.TWO_THIRDS[x.element]
    factor = exact_ordered_sum(x.like(two_thirds), higher_terms)
    cubic = pair_product(pair_product(square, s), Pair(factor.high, factor.low + two_thirds_low))
    ln2_high, ln2_low = coefficients.LN2[x.element]
    linear = exact_sum(k * ln2_high, s.high + s.high)
    total = exact_ordered_sum(linear.high, cubic.high)
    return exact_ordered_sum(total.high, mul_add(k, ln2_low, mul_add(s.low, 2, cubic.low) + linear.low + total.low))


def _reduce(x: Expr) -> tuple[Expr, Expr]:
    """`k` and `f`, for a finite positive number."""
    width = x.format.mantissa_bits
    # A subnormal gets the bits that it would have if the exponent field could be negative.
    normalized = (x * 2.0**width).bits() - (width << width)
    return _reduce_bits(where(x < x.format.smallest_normal, normalized, x.bits()), x)


def _reduce_bits(bits: Expr, model: Expr) -> tuple[Expr, Expr]:
    """Measuring from sqrt(1/2) puts `1 + f` between that and sqrt(2)."""
    width, origin = model.format.mantissa_bits, model.format.encode(math.sqrt(0.5))
    distance = bits - origin
    mantissa = ((distance & ((1 << width) - 1)) + origin).bitcast(model.element)
    # Vectors of i64 have neither an arithmetic shift nor a conversion to float before AVX-512.
    excess = model.type.width - 32
    top = distance.shift_right_unsigned(excess).to_integer(I32) if excess else distance
    return (top >> (width - excess)).to_float(model.element), mantissa - 1


def _small_log1p(f: Expr) -> Expr:
    """With `s = f / (2 + f)` this is `2 s + s^3 P(s^2)`; `2 s` is written `f - s f`, whose first term is exact."""
    s = f / (f + 2)
    square = s * s
    return mul_add(s, mul_add(square, polynomial(square, coefficients.LOG[f.element]), -f), f)


def _with_special_values(x: Expr, result: Expr) -> Expr:
    not_positive = where(x.equals(0), x.like(-math.inf), math.nan)
    return where(x > 0, where(x < math.inf, result, x), not_positive)


def _log1p_or_doubled(x: Expr, argument: Expr) -> Expr:
    """`log1p(argument)`, or `log(2 x)` where the two are equal and computing `argument` may have overflowed."""
    is_huge = x > 2.0 ** (x.format.mantissa_bits + 1)
    return log1p(where(is_huge, x, argument)) + where(is_huge, x.like(LN2), 0)
