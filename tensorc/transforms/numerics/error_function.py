"""erf and erfc."""

from __future__ import annotations

import math

from tensorc.ir.types import F32
from tensorc.transforms.numerics import coefficients
from tensorc.transforms.numerics.exact import exact_product
from tensorc.transforms.numerics.exponentials import LN2, scale, split_exp
from tensorc.transforms.numerics.expression import Expr, at_most, clamp, copysign, mul_add, polynomial, sqrt, where

_TAIL_START = 0.5
_F32_SATURATED = 5.0


def erf(x: Expr) -> Expr:
    if x.element is F32:
        return _erf_by_slope(x)
    magnitude = abs(x)
    return where(magnitude < _TAIL_START, _small_erf(x), copysign(1 - _tail(magnitude), x))


def erfc(x: Expr) -> Expr:
    magnitude = abs(x)
    tail = _tail(magnitude)
    return where(magnitude < _TAIL_START, 1 - _small_erf(x), where(x < 0, 2 - tail, tail))


def _erf_by_slope(x: Expr) -> Expr:
    """`y / sqrt(1 + y^2)` hides the error of `y` as it nears 1, so one short polynomial serves the whole range."""
    x = clamp(x, -_F32_SATURATED, _F32_SATURATED)
    y = mul_add(x, polynomial(x * x, coefficients.ERF_SLOPE[F32]), x)
    return y / sqrt(mul_add(y, y, 1))


def _small_erf(x: Expr) -> Expr:
    return mul_add(x, polynomial(x * x, coefficients.ERF[x.element]), x)


def _tail(x: Expr) -> Expr:
    """erfc from `_TAIL_START` on."""
    x = at_most(x, math.sqrt((x.format.bias + x.format.mantissa_bits + 2) * LN2))
    q, exponent = split_exp(exact_product(x, -x))
    p = polynomial((x - 3) / (x + 3), coefficients.ERFC[x.element])
    # (1 + p) (1 + q), with the 1 added last so that only one rounding counts.
    return scale((mul_add(p, q, p + q) + 1) / mul_add(x, 2, 1), exponent)
