"""The circular functions and their inverses."""

from __future__ import annotations

from tensorc.transforms.numerics import coefficients
from tensorc.transforms.numerics.angle_reduction import reduce_angle
from tensorc.transforms.numerics.expression import Expr, copysign, has_sign_bit, odd_series, polynomial, sqrt, where


def sin(x: Expr) -> Expr:
    r, turns = reduce_angle(x)
    return where(x.equals(0), x, _sine_after_turns(r, turns))


def cos(x: Expr) -> Expr:
    r, turns = reduce_angle(x)
    return _sine_after_turns(r, turns + 1)


def sincos(x: Expr) -> tuple[Expr, Expr]:
    r, turns = reduce_angle(x)
    return where(x.equals(0), x, _sine_after_turns(r, turns)), _sine_after_turns(r, turns + 1)


def tan(x: Expr) -> Expr:
    r, turns = reduce_angle(x)
    tangent = odd_series(r, r * r, coefficients.TAN[x.element])
    return where(x.equals(0), x, where((turns & 1).equals(0), tangent, -1 / tangent))


def asin(x: Expr) -> Expr:
    is_small, angle = _folded_asin(x)
    return copysign(where(is_small, angle, _subtract_from_turns(1, angle + angle)), x)


def acos(x: Expr) -> Expr:
    is_small, angle = _folded_asin(x)
    doubled = angle + angle
    near_ends = where(x < 0, _subtract_from_turns(2, doubled), doubled)
    return where(is_small, _subtract_from_turns(1, copysign(angle, x)), near_ends)


def atan(x: Expr) -> Expr:
    magnitude = abs(x)
    is_steep = magnitude > 1
    angle = _small_atan(where(is_steep, 1 / magnitude, magnitude))
    return copysign(where(is_steep, _subtract_from_turns(1, angle), angle), x)


def atan2(y: Expr, x: Expr) -> Expr:
    rise, run = abs(y), abs(x)
    is_steep = rise > run
    ratio = where(is_steep, run, rise) / where(is_steep, rise, run)
    # Two zeros lie along the axis, and two infinities along the diagonal.
    ratio = where(rise.equals(run), where(run > 0, x.like(1), 0), ratio)
    # Each octant is measured from its nearest axis, so an angle on an axis is rounded only once.
    angle = _small_atan(ratio)
    shallow = where(has_sign_bit(x), _subtract_from_turns(2, angle), angle)
    return copysign(where(is_steep, _subtract_from_turns(1, copysign(angle, x)), shallow), y)


def _sine_after_turns(r: Expr, turns: Expr) -> Expr:
    square = r * r
    sine = odd_series(r, square, coefficients.SIN[r.element])
    cosine = polynomial(square, (1, *coefficients.COS[r.element]))
    sign = (turns & 2) << (r.type.width - 2)
    return (where((turns & 1).equals(0), sine, cosine).bits() ^ sign).bitcast(r.element)


def _folded_asin(x: Expr) -> tuple[Expr, Expr]:
    """Whether `|x| < 1/2`; and then `asin(|x|)`, or else half of `acos(|x|)`, which is `asin(sqrt((1 - |x|) / 2))`."""
    magnitude = abs(x)
    is_small = magnitude < 0.5
    square = where(is_small, x * x, (1 - magnitude) * 0.5)
    return is_small, odd_series(where(is_small, magnitude, sqrt(square)), square, coefficients.ASIN[x.element])


def _small_atan(ratio: Expr) -> Expr:
    """For a `ratio` of at most 1."""
    return odd_series(ratio, ratio * ratio, coefficients.ATAN[ratio.element])


def _subtract_from_turns(quarter_turns: int, angle: Expr) -> Expr:
    high, low = coefficients.HALF_PI[angle.element]
    return quarter_turns * high - (angle - quarter_turns * low)
