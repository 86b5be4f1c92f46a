"""exp and the functions built on it. Each writes its argument as `n log(2) + r`, and scales `exp(r)` by `2^n`."""

from __future__ import annotations

import math

from tensorc.transforms.numerics import coefficients
from tensorc.transforms.numerics.exact import Pair, exact_ordered_sum, exact_sum, round_product
from tensorc.transforms.numerics.expression import (
    Expr,
    at_least,
    at_most,
    clamp,
    copysign,
    mul_add,
    odd_series,
    polynomial,
    where,
)

LN2 = math.log(2)
LOG2_E = 1 / LN2


def exp(x: Expr) -> Expr:
    limit = _widest_exponent(x) * LN2
    r, exponent = _reduce(clamp(x, -limit, limit), 2 * x.format.bias)
    return scale(_short_exp(r), exponent)


def exp_of_nonpositive(x: Expr) -> Expr:
    """Gives what `exp` does. With no overflow to reach, one power of two is enough if the polynomial is scaled down."""
    shift = x.format.bias // 2
    # At this bound the power is 0. A product that underflows instead is slow, and each masked score would have one.
    r, exponent = _reduce(at_least(x, -(x.format.bias + shift) * LN2), x.format.bias + shift)
    return _short_exp(r, 2.0**-shift) * _power_of_two(exponent, x)


def exp_without_underflow(x: Expr) -> Expr:
    """Gives what `exp` does, except that a result near or below the smallest normal number stays near that."""
    bias = x.format.bias
    r, exponent = _reduce(clamp(x, -(bias - 4) * LN2, (bias + 1.25) * LN2), bias - 1)
    return _short_exp(r, 2) * _power_of_two(exponent, x)


def exp2(x: Expr) -> Expr:
    x = clamp(x, -_widest_exponent(x), _widest_exponent(x))
    n, exponent = round_product(x, 1, 2 * x.format.bias)
    return scale(_short_exp((x - n) * LN2), exponent)


def expm1(x: Expr) -> Expr:
    format = x.format
    bounded = clamp(x, -(format.mantissa_bits + 4) * LN2, (format.bias + 1.25) * LN2)
    # Half the result is computed, since 2^n overflows a little before the result does.
    r, exponent = _reduce(bounded, format.bias - 1)
    half_power = _power_of_two(exponent, x)
    result = mul_add(half_power, _small_expm1(r), half_power - 0.5) * 2
    return where(abs(x) < 2.0 ** -(format.mantissa_bits + 2), x, result)


def tanh(x: Expr) -> Expr:
    """`q / (q + 2)`, where `q = expm1(2 |x|)`."""
    magnitude = at_most(abs(x), (x.format.mantissa_bits + 5) * LN2 / 2)
    doubled = magnitude + magnitude
    # The result flattens faster than the error of n log(2) grows, so one part of log(2) is enough.
    n, exponent = round_product(doubled, LOG2_E, x.format.bias)
    power = _power_of_two(exponent, x)
    q = mul_add(power, _small_expm1(mul_add(n, -LN2, doubled)), power - 1)
    return copysign(q / (q + 2), x)


def sinh(x: Expr) -> Expr:
    magnitude = abs(x)
    half = _half_exp(magnitude)
    near_zero = odd_series(magnitude, x * x, coefficients.SINH[x.element])
    return copysign(where(magnitude < 1, near_zero, half - 0.25 / half), x)


def cosh(x: Expr) -> Expr:
    half = _half_exp(abs(x))
    return half + 0.25 / half


def exp_of_pair(x: Pair) -> Expr:
    """Errs by less than half an ulp before its last rounding, so a result that the type can hold is exact."""
    limit = _widest_exponent(x.high) * LN2
    bounded = Pair(clamp(x.high, -limit, limit), where(abs(x.high) < limit, x.low, 0))
    (r, r_low), exponent = reduce_pair(bounded)
    head, lost = exact_ordered_sum(r.like(1), r)
    tail = mul_add(r * r, polynomial(r, coefficients.EXPM1[r.element]), mul_add(r_low, head, lost))
    return scale(head + tail, exponent)


def split_exp(x: Pair) -> tuple[Expr, Expr]:
    """`q` and `exponent` for which `exp(x) = scale(1 + q, exponent)`. `x` must be within the range of `scale`."""
    (r, r_low), exponent = reduce_pair(x)
    return r + mul_add(r * r, polynomial(r, coefficients.EXPM1[r.element]), mul_add(r_low, r, r_low)), exponent


def reduce_pair(x: Pair) -> tuple[Pair, Expr]:
    """`r` and the exponent for `scale`, where `x = n log(2) + r`."""
    ln2_high, ln2_low = coefficients.LN2[x.high.element]
    n, exponent = round_product(x.high, LOG2_E, 2 * x.high.format.bias)
    return exact_sum(mul_add(n, -ln2_high, x.high), mul_add(n, -ln2_low, x.low)), exponent


def scale(x: Expr, exponent: Expr) -> Expr:
    """`x * 2^n`, where the low bits of `exponent` hold `n` plus twice the bias.

    Two factors reach past both ends of the type, so overflow and subnormal results need no cases of their own.
    """
    half = exponent >> 1
    return x * _power_of_two(half, x) * _power_of_two(exponent - half, x)


def _widest_exponent(x: Expr) -> int:
    """The largest `|n|` for `scale`. Clamping so far out makes exp(-inf) skip the subnormals, which are slow."""
    return 2 * (x.format.bias - 4)


def _reduce(x: Expr, offset: int) -> tuple[Expr, Expr]:
    """`r`, and an integer whose low bits are `n + offset`, where `x = n log(2) + r`."""
    ln2_high, ln2_low = coefficients.LN2[x.element]
    n, exponent = round_product(x, LOG2_E, offset)
    return mul_add(n, -ln2_low, mul_add(n, -ln2_high, x)), exponent


def _power_of_two(biased_exponent: Expr, model: Expr) -> Expr:
    return (biased_exponent << model.format.mantissa_bits).bitcast(model.element)


def _short_exp(r: Expr, factor: float = 1) -> Expr:
    return polynomial(r, [factor * coefficient for coefficient in (1, *coefficients.SHORT_EXP[r.element])])


def _small_expm1(r: Expr) -> Expr:
    return mul_add(r * r, polynomial(r, coefficients.EXPM1[r.element]), r)


def _half_exp(magnitude: Expr) -> Expr:
    """`exp(x) / 2`, which stays finite a little longer than `exp(x)`."""
    r, exponent = _reduce(at_most(magnitude, _widest_exponent(magnitude) * LN2), 2 * magnitude.format.bias - 1)
    return scale(_small_expm1(r) + 1, exponent)
