"""Powers and roots."""

from __future__ import annotations

import math

from tensorc.dialects import arith
from tensorc.dialects.math import TruncOp
from tensorc.ir.types import F32, F64, I64, INDEX
from tensorc.transforms.numerics.exact import Pair, exact_sum, pair_product
from tensorc.transforms.numerics.exponentials import exp, exp_of_pair
from tensorc.transforms.numerics.expression import Expr, clamp, copysign, has_sign_bit, mul_add, sqrt, where
from tensorc.transforms.numerics.integers import constant_power
from tensorc.transforms.numerics.logarithms import finite_log, long_log

_DECISIVE_EXPONENT = 2.0**70
"""Raised to this, every float but 0, 1 and -1 overflows or underflows."""
_SHORT_CHAIN = range(-2, 5)
"""The powers that stay within 3 ulp when multiplied out in the type itself."""
_LONGEST_WIDE_CHAIN = 1024


def rsqrt(x: Expr) -> Expr:
    return 1 / sqrt(x)


def cbrt(x: Expr) -> Expr:
    magnitude = abs(x)
    guess = exp(finite_log(magnitude) * (1 / 3))
    # One step of Newton's method removes the error that the logarithm's size brought.
    root = mul_add(magnitude / (guess * guess) - guess, 1 / 3, guess)
    return where((magnitude > 0) & (magnitude < math.inf), copysign(root, x), x)


def power(x: Expr, y: Expr) -> Expr:
    if (cheap := _power_by_constant(x, y.known_number)) is not None:
        return cheap
    is_whole, half = y.apply(TruncOp).equals(y), y * 0.5
    is_odd = is_whole & half.apply(TruncOp).differs(half)
    bounded = clamp(y, -_DECISIVE_EXPONENT, _DECISIVE_EXPONENT).to_float(F64)
    result = _signed_power(x, Pair(bounded, bounded.like(0)), is_odd)
    has_no_real_value = (x < 0) & (x > -math.inf) & ~is_whole
    return where(has_no_real_value | (y.is_nan() & x.differs(1)), math.nan, result)


def power_by_integer(x: Expr, n: Expr) -> Expr:
    known = n.known_number
    # An i1 constant reads as 1, but counts as -1 here.
    if n.type.width > 1 and (cheap := _power_by_constant(x, known)) is not None:
        return cheap
    if n.element is INDEX:
        n = n.cast(arith.IndexCastOp, I64)
    if n.type.width > 53:
        y = exact_sum((n & -2048).to_float(F64), (n & 2047).to_float(F64))
    else:
        y = Pair(converted := n.to_float(F64), converted.like(0))
    return _signed_power(x, y, (n & 1).differs(0))


def _power_by_constant(x: Expr, exponent: float | None) -> Expr | None:
    """Emits nothing and gives None where the exponent has no short form."""
    if exponent in (0.5, -0.5):
        # Unlike the square root, the power of -0 is +0 and that of -inf is +inf.
        root = where(x.equals(-math.inf), math.inf, abs(sqrt(x)))
        return root if exponent == 0.5 else 1 / root
    if exponent is None or not float(exponent).is_integer():
        return None
    n = int(exponent)
    if n in _SHORT_CHAIN:
        return _multiplied_out(x, n)
    if x.element is F32 and abs(n) <= _LONGEST_WIDE_CHAIN:
        return _multiplied_out(x.to_float(F64), n).to_float(F32)
    return None


def _multiplied_out(x: Expr, n: int) -> Expr:
    """The reciprocal comes first, since the power may overflow where its reciprocal is a subnormal."""
    return constant_power(1 / x if n < 0 else x, abs(n))


def _signed_power(x: Expr, y: Pair, is_odd: Expr) -> Expr:
    """`|x| ^ y`, with the sign of `x` where `is_odd`. The exponent is in f64, and not NaN."""
    magnitude = abs(x)
    if x.element is F32:
        result = exp(finite_log(magnitude.to_float(F64)) * y.high).to_float(F32)
    else:
        result = exp_of_pair(pair_product(long_log(magnitude), y))
    is_ordinary = (magnitude > 0) & (magnitude < math.inf)
    # Zero, infinity and NaN give themselves or their reciprocal.
    result = where(is_ordinary, result, where(y.high < 0, 1 / magnitude, magnitude))
    return where(y.high.equals(0) | x.equals(1), 1, where(is_odd & has_sign_bit(x), -result, result))
