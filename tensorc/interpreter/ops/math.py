"""The math dialect. Functions are computed in a wider type and then rounded."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from tensorc.dialects import math as ops
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.interpreter.elements import float_kernel, signed_reader, unsigned_reader, widen, wrapper
from tensorc.interpreter.indexing import same_sizes
from tensorc.interpreter.narrowing import round_to_odd, rounder
from tensorc.interpreter.ops.arith_floats import maximumf, minimumf
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.operation import Op
from tensorc.ir.types import F64, float_format

_BELOW_F32_TIES = (1 << 28) - 1
"""The bits of an f64 that are zero in every value halfway between two f32s, or two narrower floats."""


def _each(function: Callable[..., Any], arity: int, dtype: type) -> Kernel:
    """Applies a function of Python numbers to arrays."""
    universal = np.frompyfunc(function, arity, 1)
    return lambda *values: np.asarray(universal(*values), dtype)


def _round_away(value: Any) -> Any:
    whole = np.trunc(value)
    return np.where(np.abs(value - whole) >= 0.5, whole + np.sign(value), whole)


def _power(base: Any, exponent: Any) -> Any:
    # Given one exponent of 0.5, NumPy takes the square root, which differs from C's `pow` at -0 and -inf.
    return np.where(((base == 0) | np.isinf(base)) & (exponent == 0.5), np.abs(base), np.power(base, exponent))


_EXACT: dict[type[Op], Kernel] = {
    ops.AbsFOp: np.abs,
    ops.CeilOp: np.ceil,
    ops.ClampFOp: lambda value, low, high: maximumf(minimumf(value, high), low),
    ops.CopySignOp: np.copysign,
    ops.FloorOp: np.floor,
    ops.RoundEvenOp: np.rint,
    ops.RoundOp: _round_away,
    ops.SqrtOp: np.sqrt,
    ops.TruncOp: np.trunc,
}
APPROXIMATE: dict[type[Op], Kernel] = {
    ops.AcosOp: np.arccos,
    ops.AcoshOp: np.arccosh,
    ops.AsinOp: np.arcsin,
    ops.AsinhOp: np.arcsinh,
    ops.Atan2Op: np.arctan2,
    ops.AtanOp: np.arctan,
    ops.AtanhOp: np.arctanh,
    ops.CbrtOp: np.cbrt,
    ops.CosOp: np.cos,
    ops.CoshOp: np.cosh,
    ops.ErfOp: _each(math.erf, 1, np.float64),
    ops.ErfcOp: _each(math.erfc, 1, np.float64),
    ops.Exp2Op: np.exp2,
    ops.ExpM1Op: np.expm1,
    ops.ExpOp: np.exp,
    ops.Log10Op: np.log10,
    ops.Log1pOp: np.log1p,
    ops.Log2Op: np.log2,
    ops.LogOp: np.log,
    ops.PowFOp: _power,
    ops.RsqrtOp: lambda value: 1 / np.sqrt(value),
    ops.SinOp: np.sin,
    ops.SinhOp: np.sinh,
    ops.TanOp: np.tan,
    ops.TanhOp: np.tanh,
}


def _wider_dtype(op: Op) -> type:
    return np.longdouble if op.results[0].type.element is F64 else np.float64


@interprets(*_EXACT, lanes=True)
def _exact(op: ElementwiseOp) -> Kernel:
    return same_sizes(op, float_kernel(_EXACT[type(op)], op.result.type))


@interprets(*APPROXIMATE, lanes=True)
def _approximate(op: ElementwiseOp) -> Kernel:
    function, wider, narrow = APPROXIMATE[type(op)], _wider_dtype(op), rounder(op.result.type)
    return same_sizes(op, lambda *values: narrow(function(*(value.astype(wider) for value in values))))


@interprets(ops.SinCosOp, lanes=True)
def _sine_and_cosine(op: ops.SinCosOp) -> Kernel:
    wider, narrow = _wider_dtype(op), rounder(op.operand.type)
    return lambda value: [narrow(function(value.astype(wider))) for function in (np.sin, np.cos)]


@interprets(ops.FPowIOp, lanes=True)
def _float_to_integer_power(op: ops.FPowIOp) -> Kernel:
    signed, wider, narrow = signed_reader(op.rhs.type), _wider_dtype(op), rounder(op.output.type)

    def power(base: Any, exponent: Any) -> Any:
        base, exponent = base.astype(wider), np.asarray(signed(exponent))
        magnitude = np.power(np.abs(base), exponent.astype(wider))
        return narrow(np.where(exponent & 1, np.copysign(magnitude, base), magnitude))

    return same_sizes(op, power)


def _exact_fma(lhs: float, rhs: float, addend: float) -> float:
    if not (math.isfinite(lhs) and math.isfinite(rhs) and lhs and rhs):
        return lhs * rhs + addend
    if not math.isfinite(addend):
        return addend
    exact = Fraction(lhs) * Fraction(rhs) + Fraction(addend)
    try:
        return float(exact)
    except OverflowError:
        return math.inf if exact > 0 else -math.inf


@interprets(ops.FmaOp, lanes=True)
def _fma(op: ops.FmaOp) -> Kernel:
    if op.output.type.element is F64:
        return same_sizes(op, _each(_exact_fma, 3, np.float64))
    narrow = rounder(op.output.type)

    def fma(lhs: Any, rhs: Any, addend: Any) -> Any:
        product = np.multiply(lhs, rhs, dtype=np.float64)
        total = product + addend
        rounded = narrow(total)
        # The product is exact, so rounding twice goes wrong only where the sum lands halfway between two results.
        if not np.count_nonzero((total.view(np.int64) & _BELOW_F32_TIES == 0) & (rounded != total)):
            return rounded
        absorbed = total - product
        error = (product - (total - absorbed)) + (addend - absorbed)  # Knuth's two-sum
        return narrow(round_to_odd(total, error))

    return same_sizes(op, fma)


@interprets(ops.IsNaNOp, ops.IsInfOp, ops.IsFiniteOp, ops.IsNormalOp, lanes=True)
def _classify(op: ops.ClassifyOp) -> Kernel:
    format = float_format(op.operand.type)
    smallest = format.decode(1 << format.mantissa_bits if format.mantissa_bits else 0)
    tests: dict[type[Op], Kernel] = {
        ops.IsNaNOp: np.isnan,
        ops.IsInfOp: np.isinf,
        ops.IsFiniteOp: np.isfinite,
        ops.IsNormalOp: lambda value: np.isfinite(value) & (np.abs(value) >= smallest),
    }
    test = tests[type(op)]
    return lambda value: test(widen(value))


@interprets(ops.AbsIOp, lanes=True)
def _integer_magnitude(op: ops.AbsIOp) -> Kernel:
    signed, wrap = signed_reader(op.output.type), wrapper(op.output.type)
    return lambda value: wrap(abs(signed(value)))


@interprets(ops.CountLeadingZerosOp, ops.CountTrailingZerosOp, ops.CtPopOp, lanes=True)
def _count_bits(op: ElementwiseOp) -> Kernel:
    width, unsigned, wrap = op.result.type.width, unsigned_reader(op.result.type), wrapper(op.result.type)
    counts: dict[type[Op], Callable[[int], int]] = {
        ops.CountLeadingZerosOp: lambda bits: width - bits.bit_length(),
        ops.CountTrailingZerosOp: lambda bits: (bits & -bits).bit_length() - 1 if bits else width,
        ops.CtPopOp: int.bit_count,
    }
    count = _each(counts[type(op)], 1, np.int64)
    return lambda value: wrap(count(unsigned(value)))


@interprets(ops.IPowIOp, lanes=True)
def _integer_power(op: ops.IPowIOp) -> Kernel:
    signed, wrap, modulus = signed_reader(op.output.type), wrapper(op.output.type), 1 << op.output.type.width
    power = _each(lambda base, n: pow(base, abs(n), modulus) if n >= 0 or abs(base) == 1 else 0, 2, object)
    return same_sizes(op, lambda base, exponent: wrap(power(signed(base), signed(exponent))))
