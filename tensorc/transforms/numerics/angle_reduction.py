"""Writes an angle as a number of quarter turns and a remainder of at most pi / 4, accurately for every finite angle."""

from __future__ import annotations

import math

from tensorc.ir.types import F32, F64, I64, IntegerType
from tensorc.transforms.numerics import coefficients
from tensorc.transforms.numerics.control import patch_rare_lanes
from tensorc.transforms.numerics.exact import Pair, exact_sum, pair_product, round_product
from tensorc.transforms.numerics.expression import Expr, mul_add, where
from tensorc.transforms.numerics.integers import add_with_carry, multiply_unsigned

_LARGEST_SHORT_ANGLE = 2.0**20
"""Up to here, a count of quarter turns times a 33-bit part of pi / 2 is exact in f64."""


def reduce_angle(x: Expr) -> list[Expr]:
    """The remainder, and an integer as wide as `x` whose two low bits count the quarter turns."""
    magnitude = abs(x)
    is_huge = (magnitude > _LARGEST_SHORT_ANGLE) & (magnitude < math.inf)
    return patch_rare_lanes(is_huge, x, _subtract_turns(x), _multiply_by_table)


def _subtract_turns(x: Expr) -> list[Expr]:
    """Cody and Waite's method, in f64: subtracts the multiple of pi / 2 one exact part at a time."""
    first, *middle, last = coefficients.QUARTER_TURN[x.element]
    wide = x.to_float(F64)
    n, turns = round_product(wide, 2 / math.pi)
    remainder = mul_add(n, -first, wide)
    if x.element is F32:
        return _narrowed(mul_add(n, -last, remainder), turns, x)
    lost = n * -last
    for part in middle:
        remainder, error = exact_sum(remainder, n * -part)
        lost = lost + error
    return [remainder + lost, turns]


def _multiply_by_table(x: Expr) -> list[Expr]:
    """Payne and Hanek's method, for a scalar: `x * 2 / pi` modulo 4, in fixed point with 126 bits of fraction.

    No f64 is nearer than 2^-62 to a multiple of pi / 2, so that leaves enough bits after any cancellation.
    """
    bits = abs(x).to_float(F64).bits()
    mantissa, exponent = (bits & (2**52 - 1)) | 2**52, (bits >> 52) - 1075
    # The bits of 2 / pi before this window only add multiples of 4.
    first, second, third = _table_window(exponent + 62, x.format.bias - 52 + 62)
    second_low, second_high = multiply_unsigned(mantissa, second)
    low, carry = add_with_carry(second_low, multiply_unsigned(mantissa, third)[1])
    high = mantissa * first + second_high + carry.to_integer(I64)
    turns = (high + 2**61) >> 62
    half_pi = Pair(*(x.emitter.constant(part, F64) for part in coefficients.HALF_PI[F64]))
    product = pair_product(_fraction(high - (turns << 62), low), half_pi)
    remainder, is_negative = product.high + product.low, x < 0
    return _narrowed(where(is_negative, -remainder, remainder), where(is_negative, 0 - turns, turns), x)


def _table_window(start: Expr, last_start: int) -> list[Expr]:
    """Three 64-bit words of the table, from bit `start` on. Each bit of the first word's index halves the choice."""
    data, last_word = coefficients.TWO_OVER_PI, last_start // 64
    words = [start.like(int.from_bytes(data[8 * index : 8 * index + 8], "big")) for index in range(last_word + 4)]
    for stride in (1 << bit for bit in reversed(range(last_word.bit_length()))):
        skips = (start & (64 * stride)).differs(0)
        chosen = [where(skips, later, word) for word, later in zip(words[: stride + 3], words[stride:], strict=False)]
        words = chosen + words[len(chosen) : stride + 3]
    shift = start & 63
    rest = 64 - shift
    return [(words[index] << shift) | words[index + 1].shift_right_unsigned(rest) for index in range(3)]


def _fraction(high: Expr, low: Expr) -> Pair:
    """The signed 128-bit integer times 2^-126. It is cut into three pieces that each convert exactly."""
    top = (high >> 20).to_float(F64) * 2.0**-42
    middle = (((high & (2**20 - 1)) << 23) | low.shift_right_unsigned(41)).to_float(F64) * 2.0**-85
    total, lost = exact_sum(top, middle)
    return Pair(total, mul_add((low & (2**41 - 1)).to_float(F64), 2.0**-126, lost))


def _narrowed(remainder: Expr, turns: Expr, model: Expr) -> list[Expr]:
    return [remainder.to_float(model.element), turns.to_integer(IntegerType(model.type.width))]
