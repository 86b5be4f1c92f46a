"""Arithmetic with type promotion, comparisons, activations and casts."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.convention.dtypes import DType
from tensorc.fuzzer.models.drafts import Nature, Tensor
from tensorc.fuzzer.models.numbers import (
    ANY,
    BOOL,
    F32,
    F64,
    FINITE,
    FLOATS,
    PLAIN,
    POSITIVE,
    SMALL,
    SPECIAL,
    U8,
    Numbers,
    is_float,
    is_integer,
)
from tensorc.fuzzer.models.torch.writer import INTEGERS, REALS, Writer, step

_EXACT = Nature.EXACT
_NOT_ZERO = Numbers(-8, 8, has_zero=False)


@step("abs neg floor ceil trunc frac logical_not bitwise_not isnan isinf isfinite isposinf signbit square", _EXACT)
@step("exp exp2 expm1 log log2 log10 log1p sqrt rsqrt reciprocal sin cos tan asin acos atan sinh cosh asinh acosh")
@step("atanh erf erfc sign sgn angle deg2rad frexp nan_to_num")
@step("tanh sigmoid relu", Nature.SMOOTH)
def _unary(m: Writer) -> list[Tensor]:
    return m.apply(m.first(REALS, ANY))


@step("sinc logit erfinv lgamma digamma i0 special.entr special.ndtr special.log_ndtr special.erfcx special.i1")
@step("special.ndtri special.i0e special.bessel_j0 special.spherical_bessel_j0")
def _special(m: Writer) -> list[Tensor]:
    return m.apply(m.first(REALS, m.pick((SPECIAL, SMALL))))


@step("F.relu6 F.silu F.mish F.hardswish F.hardsigmoid F.softsign F.selu F.logsigmoid F.tanhshrink F.gelu F.elu F.celu")
@step("F.leaky_relu F.hardtanh F.softplus F.hardshrink F.softshrink F.threshold")
def _activation(m: Writer) -> list[Tensor]:
    positive = m.pick((0.1, 0.3, 0.5, 2.0))
    arguments = {name: [positive] for name in ("elu", "celu", "leaky_relu", "hardshrink", "softshrink")}
    arguments |= {"hardtanh": [-positive, 2.5], "softplus": [positive, m.pick((1, 20))], "threshold": [positive, -3]}
    keywords = {"approximate": m.maybe("tanh")} if m.op == "F.gelu" else {}
    # For an infinity and the largest numbers, eager's exact GELU depends on the tensor's size and strides.
    numbers = m.pick((PLAIN, Numbers(-100, 100))) if keywords == {"approximate": None} else ANY
    return m.apply(m.first(FLOATS, numbers), *arguments.get(m.op[2:], ()), **keywords)


@step("round", _EXACT)
def _round(m: Writer) -> list[Tensor]:
    return m.apply(m.first(REALS, ANY), decimals=m.maybe(m.between(-1, 2), 0.3))


def _other(m: Writer, x: Tensor, numbers: Numbers, dtypes: Sequence[DType] = REALS) -> Tensor | float:
    """A second operand: a tensor of any dtype, one of rank 0, or a Python number."""
    if m.chance(0.25):
        return m.number() or (0 if numbers.has_zero else 2)
    shape = [] if m.chance(0.15) else m.broadcast_with(x.shape)
    return m.operand(x.dtype if m.chance(0.6) else m.pick(dtypes), shape, numbers if m.is_exact else PLAIN, 0.25)


@step("add sub mul", _EXACT | Nature.SMOOTH, weight=4)
@step("eq ne lt le gt ge logical_and logical_or logical_xor copysign nextafter", _EXACT)
@step("maximum minimum fmax fmin atan2 hypot logaddexp logaddexp2 heaviside xlogy rsub")
def _binary(m: Writer) -> list[Tensor]:
    x = m.first(REALS, ANY)
    return m.apply(x, _other(m, x, ANY))


@step("operator", _EXACT, weight=3)
def _operator(m: Writer) -> list[Tensor]:
    """Also with a number on the left, and with a size as a number."""
    x = m.first(REALS, FINITE)
    other = f"{x}.shape[{m.axis(x.rank)}]" if x.rank and m.chance(0.4) else f"({m.number()})"
    return m.compute(f" {m.pick(('+', '-', '*', '<', '==', '>='))} ".join(m.shuffled([x.name, other])))


@step("div floor_divide remainder fmod", weight=3)
def _divide(m: Writer) -> list[Tensor]:
    """The least integer divided by -1 traps in eager. Its remainders of floats overflow for the largest quotients."""
    x = m.first(REALS, Numbers(-100, 100, 0.125, has_specials=True))
    mode = m.pick((None, None, "floor", "trunc")) if m.op == "div" else None
    return m.apply(x, _other(m, x, SPECIAL if is_float(x.dtype) else _NOT_ZERO), rounding_mode=mode)


@step("pow float_power", weight=2)
def _pow(m: Writer) -> list[Tensor]:
    x = m.first(REALS, SPECIAL)
    other = m.pick((_other(m, x, SPECIAL), m.pick((2, 3, 0.5, -0.5, -1, -2, 0, 1.5))))
    return m.apply(*([other, x] if m.chance(0.2) else [x, other]))


@step("bitwise_and bitwise_or bitwise_xor bitwise_left_shift bitwise_right_shift gcd lcm", _EXACT)
def _bits(m: Writer) -> list[Tensor]:
    is_plain = m.op in ("gcd", "lcm")
    x = m.first((*INTEGERS, BOOL), PLAIN if is_plain else ANY)
    return m.apply(x, _other(m, x, PLAIN if is_plain else Numbers(-3, 70) if "shift" in m.op else ANY, INTEGERS))


@step("addcmul addcdiv lerp isclose")
def _ternary(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS, SPECIAL)
    others = [m.operand(x.dtype, m.broadcast_with(x.shape, may_grow=not at), SPECIAL) for at in range(2)]
    if m.op == "isclose":
        return m.apply(x, others[0], atol=0.75, equal_nan=m.flag())
    if m.op == "lerp":
        return m.apply(x, others[0], m.pick((others[1], 0.25, 0.75)))
    return m.apply(x, *others, value=m.maybe(m.number()))


@step("add_scaled")
def _add_scaled(m: Writer) -> list[Tensor]:
    x = m.first(REALS, SPECIAL)
    return m.call(m.pick(("add", "sub", "rsub")), x, _other(m, x, SPECIAL), alpha=m.number(x.dtype))


@step("clamp", Nature.SMOOTH, weight=2)
def _clamp(m: Writer) -> list[Tensor]:
    x = m.first(REALS, ANY)
    bounds = [m.operand(x.dtype, m.broadcast_with(x.shape, may_grow=False), SPECIAL) for _ in range(2 * m.chance(0.4))]
    low, high = bounds or (m.number(), m.number())
    return m.apply(x, min=m.maybe(low, 0.7), max=m.maybe(high, 0.7))


@step("where .masked_fill", Nature.MOVES, weight=2)
def _where(m: Writer) -> list[Tensor]:
    x = m.first(REALS, ANY)
    mask = m.operand(BOOL, m.broadcast_with(x.shape, may_grow=False))
    if m.op == "where":
        return m.apply(mask, *m.shuffled([x, _other(m, x, ANY, [x.dtype])]))
    return m.apply(x, mask, m.pick((m.number(), -math.inf, m.operand(x.dtype, []))))


@step("F.prelu F.glu")
def _gated(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS, SPECIAL, (2, 3, 4))
    return m.apply(x, m.operand(x.dtype, m.pick(([1], x.shape[1:2]))) if m.op == "F.prelu" else m.dim(x))


@step(".to", _EXACT, weight=3)
def _to(m: Writer) -> list[Tensor]:
    """A float that an integer can't hold is undefined."""
    dtype = m.pick(REALS)
    x = m.first(REALS, Numbers(0 if dtype == U8 else -100, 100, 0.25) if is_integer(dtype) else ANY)
    return m.apply(x, dtype)


@step("view_dtype", _EXACT)
def _view_dtype(m: Writer) -> list[Tensor]:
    return m.compute(f"{m.first(REALS[:-1], FINITE)}.contiguous().view({m.spelt(m.pick(INTEGERS))})")


@step("complex")
def _complex(m: Writer) -> list[Tensor]:
    x = m.first((F32, F64), POSITIVE)
    (z,) = m.call(m.pick(("complex", "polar")), x, m.operand(x.dtype, m.broadcast_with(x.shape)))
    forms = ("{0} * {0}", "{0} / ({0} + 9)", "{0}.abs()", "{0}.exp()", "{0}.conj() * 2", "{0}.sum()", "{0}.imag")
    (y,) = m.compute(m.pick(forms).format(z))
    m.is_closed = True
    return m.call("view_as_real", y) if y.dtype.kind == "c" and m.chance(0.5) else [y]
