"""Elementwise arithmetic, comparisons and logic, with eager's type promotion and rounding."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

Formula = Callable[..., ar.Scalar]


def _is_whole(x: ar.Scalar) -> bool:
    return not ar.is_float(x.dtype) and not ar.is_complex(x.dtype)


def _sign(x: ar.Scalar) -> ar.Scalar:
    """0 for a NaN."""
    return x if x.dtype is ar.BOOL else (x > 0).astype(x.dtype) - (x < 0).astype(x.dtype)


def _unit(x: ar.Scalar) -> ar.Scalar:
    if not ar.is_complex(x.dtype):
        return _sign(x)
    length = ar.where(x == 0, 1, abs(x))
    return ar.make_complex(ar.real(x) / length, ar.imag(x) / length)


_UNARY: dict[str, Formula] = {
    "neg": operator.neg,
    "bitwise_not": operator.invert,
    "reciprocal": lambda x: 1 / x,
    "square": lambda x: x * x,
    "sign": _sign,
    "sgn": _unit,
    "round": ar.round_even,
    "frac": lambda x: x - ar.trunc(x),
    "sigmoid": ar.sigmoid,
    **{name: getattr(ar, name) for name in ("floor", "ceil", "trunc", "sqrt", "rsqrt", "erf", "erfc")},
    **{name: getattr(ar, name) for name in ("exp", "exp2", "expm1", "log", "log2", "log10", "log1p")},
    **{name: getattr(ar, name) for name in ("sin", "cos", "tan", "asin", "acos", "atan")},
    **{name: getattr(ar, name) for name in ("sinh", "cosh", "tanh", "asinh", "acosh", "atanh")},
}


@imports(*_UNARY)
def _unary(call: Call, x: ar.Array) -> ar.Array:
    return call.pointwise(_UNARY[call.name], x)


def _angle(x: ar.Scalar) -> ar.Scalar:
    if ar.is_complex(x.dtype):
        return ar.atan2(ar.imag(x), ar.real(x))
    real = x if ar.is_float(x.dtype) else x.astype(ar.F64)
    return ar.where(ar.isnan(real), real, (real < 0).astype(real.dtype) * math.pi)


_QUESTIONS: dict[str, Formula] = {
    "abs": abs,
    "angle": _angle,
    "isnan": ar.isnan,
    "isinf": ar.isinf,
    "isfinite": lambda x: ~(ar.isnan(x) | ar.isinf(x)),
    "logical_not": lambda x: x == 0,
    "signbit": lambda x: x < 0 if _is_whole(x) else ar.copysign(1, x) < 0,
}


@imports(*_QUESTIONS)
def _question(call: Call, x: ar.Array) -> ar.Array:
    return call.pointwise(_QUESTIONS[call.name], x, dtype=x.dtype)


@imports("round.decimals")
def _round_decimals(call: Call, x: ar.Array, decimals: int) -> ar.Array:
    power = 10.0 ** abs(decimals)
    if decimals < 0:
        return call.pointwise(lambda e: ar.round_even(e / power) * power, x)
    return call.pointwise(lambda e: ar.round_even(e * power) / power if decimals else ar.round_even(e), x)


@imports("add", "sub", "rsub")
def _add(call: Call, x: ar.Operand, other: ar.Operand, alpha: ar.Scalar | ar.Number) -> ar.Array:
    combine = operator.add if call.name == "add" else operator.sub
    first, second = (other, x) if call.name == "rsub" else (x, other)
    if not isinstance(alpha, ar.Scalar) and alpha == 1:
        return call.pointwise(combine, first, second)
    return call.pointwise(lambda a, b, factor: combine(a, b * factor), first, second, alpha)


def _scaled(call: Call, formula: Formula, x: ar.Operand, other: ar.Operand) -> ar.Array:
    """Eager rounds the first operand of a product or a quotient to a narrow float, but not a single second one."""
    if ar.working_dtype(call.dtype) is call.dtype or (isinstance(other, ar.Array) and other.rank):
        return call.pointwise(formula, x, other)
    exact = call.parameter(other.item() if isinstance(other, ar.Array) else other)
    return call.pointwise(lambda element: formula(element, exact), x)


def _divisor(b: ar.Scalar) -> ar.Scalar:
    if _is_whole(b) and not ar.surely(b != 0):
        ar.require(b != 0, "an integer is divided by zero")
    return b


@imports("mul")
def _mul(call: Call, x: ar.Operand, other: ar.Operand) -> ar.Array:
    return _scaled(call, operator.mul, x, other)


@imports("floor_divide")
def _floor_divide(call: Call, x: ar.Operand, other: ar.Operand) -> ar.Array:
    if call.dtype is ar.BF16 and isinstance(other, ar.Array) and other.rank:
        # Eager rounds each step here.
        return call.pointwise(lambda a, b: a.astype(ar.BF16) // b.astype(ar.BF16), x, other)
    return _scaled(call, lambda a, b: a // _divisor(b), x, other)


@imports("div", "true_divide")
def _div(call: Call, x: ar.Operand, other: ar.Operand, rounding_mode: str | None = None) -> ar.Array:
    if rounding_mode is None:
        return _scaled(call, operator.truediv, x, other)
    if rounding_mode == "floor":
        return _floor_divide(call, x, other)
    if not ar.is_float(call.dtype):
        return call.pointwise(lambda a, b: ar.trunc_divide(a, _divisor(b)), x, other)
    rounded = call.dtype if isinstance(other, ar.Array) and other.rank else ar.working_dtype(call.dtype)
    return _scaled(call, lambda a, b: ar.trunc((a / b).astype(rounded)), x, other)


def _hypot(a: ar.Scalar, b: ar.Scalar) -> ar.Scalar:
    return abs(ar.make_complex(a, b))


def _gcd(a: ar.Scalar, b: ar.Scalar) -> ar.Scalar:
    found: ar.Scalar = ar.while_loop(a.graph, [abs(a), abs(b)], lambda _, y: y != 0, lambda x, y: [y, ar.fmod(x, y)])[0]
    return found


_BINARY: dict[str, Formula] = {
    "remainder": lambda a, b: a % _divisor(b),
    "fmod": lambda a, b: ar.fmod(a, _divisor(b)),
    "maximum": ar.maximum,
    "minimum": ar.minimum,
    "fmax": lambda a, b: ar.maximum(a, b) if _is_whole(a) else ar.fmax(a, b),
    "fmin": lambda a, b: ar.minimum(a, b) if _is_whole(a) else ar.fmin(a, b),
    "atan2": ar.atan2,
    "copysign": ar.copysign,
    "hypot": _hypot,
    "gcd": _gcd,
    "logaddexp": ar.log_add_exp,
    "logical_and": operator.and_,
    "logical_or": operator.or_,
    "logical_xor": operator.xor,
    **dict.fromkeys(["bitwise_and", "__and__"], operator.and_),
    **dict.fromkeys(["bitwise_or", "__or__"], operator.or_),
    **dict.fromkeys(["bitwise_xor", "__xor__"], operator.xor),
    **dict.fromkeys(["bitwise_left_shift", "__lshift__"], operator.lshift),
    **dict.fromkeys(["bitwise_right_shift", "__rshift__"], operator.rshift),
}


@imports(*_BINARY)
def _binary(call: Call, x: ar.Operand, other: ar.Operand) -> ar.Array:
    return call.pointwise(_BINARY[call.name], x, other)


@imports("eq", "ne", "lt", "le", "gt", "ge")
def _compare(call: Call, x: ar.Operand, other: ar.Operand) -> ar.Array:
    return call.pointwise(getattr(operator, call.name), x, other, dtype=call.promoted("x", "other"))


@imports("pow")
def _pow(call: Call, x: ar.Operand, exponent: ar.Operand) -> ar.Array:
    # Eager takes these without a logarithm, which shows at minus infinity and for complex zeros.
    plain: dict[object, Formula] = {1: lambda e: e, 2: lambda e: e * e, 3: lambda e: e * e * e, 0.5: ar.sqrt}
    plain |= {0: lambda e: ar.scalar(e.graph, 1, e.dtype), -0.5: ar.rsqrt, -1: lambda e: 1 / e}
    if isinstance(exponent, (int, float)) and exponent in plain:
        return call.pointwise(plain[exponent], x)
    return call.pointwise(operator.pow, x, exponent)


def clamped(x: ar.Scalar, low: ar.Scalar | ar.Number, high: ar.Scalar | ar.Number) -> ar.Scalar:
    """A select is quicker than an extremum of floats, and as good where the bound is no NaN."""
    low, high = (ar.scalar(x.graph, bound, x.dtype) for bound in (low, high))
    if not ar.is_float(x.dtype) or any(bound.number is None or math.isnan(bound.number) for bound in (low, high)):
        return ar.clip(x, low, high)
    x = ar.where(x < low, low, x)
    return ar.where(x > high, high, x)


@imports("clamp", "clamp_min", "clamp_max", "clip")
def _clamp(call: Call, x: ar.Array, min: ar.Operand | None = None, max: ar.Operand | None = None) -> ar.Array:
    if min is not None and max is not None:
        return call.pointwise(clamped, x, min, max)
    bound = max if min is None else min
    assert bound is not None
    return call.pointwise(ar.minimum if min is None else ar.maximum, x, bound)


@imports("where")
def _where(call: Call, condition: ar.Array, x: ar.Operand, other: ar.Operand) -> ar.Array:
    def element(truth: ar.Scalar, *sides: ar.Scalar | ar.Number) -> ar.Scalar:
        return ar.where(truth.astype(ar.BOOL), *(ar.scalar(call.graph, side, call.dtype) for side in sides))

    return ar.elementwise(element, condition, x, other)


@imports("masked_fill")
def _masked_fill(call: Call, x: ar.Array, mask: ar.Array, value: ar.Operand) -> ar.Array:
    return _where(call, mask, value, x)


@imports("nextafter")
def _next_after(call: Call, x: ar.Array, other: ar.Array) -> ar.Array:
    integer = {16: ar.I16, 32: ar.I32, 64: ar.I64}[call.dtype.width]

    def element(start: ar.Scalar, goal: ar.Scalar) -> ar.Scalar:
        start, goal = start.astype(call.dtype), goal.astype(call.dtype)
        bits = ar.reinterpret(start, integer)
        moved = ar.reinterpret(ar.where((start < goal) == (start > 0), bits + 1, bits - 1), call.dtype)
        least = ar.copysign(ar.reinterpret(ar.scalar(call.graph, 1, integer), call.dtype), goal)
        result = ar.where(start == goal, goal, ar.where(start == 0, least, moved))
        return ar.where(ar.isnan(start) | ar.isnan(goal), start + goal, result)

    return ar.elementwise(element, x, other)


@imports("frexp")
def _frexp(x: ar.Array) -> list[ar.Array]:
    def element(number: ar.Scalar) -> list[ar.Scalar]:
        wide = number.astype(ar.F64)
        is_tiny = abs(wide) < 2.0**-1000
        bits = ar.reinterpret(ar.where(is_tiny, wide * 2.0**100, wide), ar.I64)
        exponent = ((bits >> 52) & 0x7FF) - ar.where(is_tiny, 1122, 1022)
        fraction = ar.reinterpret(bits & ~(0x7FF << 52) | 1022 << 52, ar.F64).astype(x.dtype)
        is_kept = (wide == 0) | ar.isnan(wide) | ar.isinf(wide)
        return [ar.where(is_kept, number, fraction), ar.where(is_kept, 0, exponent).astype(ar.I32)]

    return ar.elementwise_several(element, x)


@imports("complex")
def _complex(real: ar.Array, imag: ar.Array) -> ar.Array:
    return ar.make_complex(real, imag)


@imports("polar")
def _polar(abs: ar.Array, angle: ar.Array) -> ar.Array:
    return ar.elementwise(
        lambda length, turn: ar.make_complex(length * ar.cos(turn), length * ar.sin(turn)), abs, angle
    )


@imports("_conj", "_conj_physical", "conj_physical")
def _conj(x: ar.Array) -> ar.Array:
    return ar.conj(x) if ar.is_complex(x.dtype) else x


@imports("_neg_view")
def _negated(x: ar.Array) -> ar.Array:
    return -x
