"""Float ops with a rounding mode, by exact arithmetic on one element at a time."""

from __future__ import annotations

import math
import operator
from fractions import Fraction
from typing import Any

import numpy as np

from tensorc.dialects import arith
from tensorc.dialects.directed import DirectedOp
from tensorc.interpreter.elements import widen
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.ops.arith_quantized import power_of_two
from tensorc.interpreter.registry import Kernel, interprets, meaning_of
from tensorc.ir.floats import FloatFormat
from tensorc.ir.types import float_format

_EXACT: dict[str, Kernel] = {
    "arith.addf": operator.add,
    "arith.subf": operator.sub,
    "arith.mulf": operator.mul,
    "arith.divf": operator.truediv,
    "arith.truncf": operator.pos,
    "arith.scaling_truncf": operator.truediv,
    "math.fma": lambda lhs, rhs, addend: lhs * rhs + addend,
}
_ADDENDS: dict[str, Kernel] = {
    "arith.addf": lambda lhs, rhs: (lhs, rhs),
    "arith.subf": lambda lhs, rhs: (lhs, -rhs),
    "math.fma": lambda lhs, rhs, addend: (lhs * rhs, addend),
}


def _rounded(exact: Fraction, format: FloatFormat, mode: str) -> float:
    size, sign = abs(exact), -1.0 if exact < 0 else 1.0
    binade = Fraction(2) ** (size.numerator.bit_length() - size.denominator.bit_length())
    step = max(binade if binade <= size else binade / 2, Fraction(format.smallest_normal)) / 2**format.mantissa_bits
    largest = format.decode(format.largest_bits)
    if mode == "to_nearest_away":
        size = math.floor(size / step + Fraction(1, 2)) * step
    elif mode == ("downward" if exact < 0 else "upward"):
        size = math.ceil(size / step) * step
    else:
        size = min(math.floor(size / step) * step, Fraction(largest))
    return sign * (float(size) if size <= largest else math.inf)


@interprets(DirectedOp, lanes=True)
def _directed(op: DirectedOp) -> Kernel:
    nearest, type, mode = op.as_nearest(), op.result.type, op.properties["rounding"]
    round_to_nearest, compute, narrow = meaning_of(nearest).prepare(nearest), _EXACT[op.name], rounder(type)

    def element(near: float, *operands: float) -> float:
        if not all(map(math.isfinite, operands)) or (compute is operator.truediv and not operands[1]):
            return near
        if exact := compute(*map(Fraction, operands)):
            return _rounded(exact, float_format(type), mode)
        # Only downward do terms that cancel give -0.
        terms = _ADDENDS[op.name](*operands) if mode == "downward" and op.name in _ADDENDS else ()
        return -0.0 if any(math.copysign(1, term) < 0 for term in terms) else near

    def run(*operands: Any) -> Any:
        wide = [widen(operand) for operand in (round_to_nearest(*operands), *operands)]
        if isinstance(nearest, arith.ScalingOp):
            wide[-1] = power_of_two(operands[-1])
        return narrow(np.vectorize(element, otypes=[np.float64])(*wide)[()])

    return run
