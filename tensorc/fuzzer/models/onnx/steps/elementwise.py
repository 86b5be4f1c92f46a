"""Arithmetic, comparisons, activations and casts."""

from __future__ import annotations

import numpy as np

from tensorc.fuzzer.models.drafts import Nature, Tensor, need
from tensorc.fuzzer.models.numbers import ANY, BOOL, F32, FINITE, PLAIN, SPECIAL, Numbers, is_float, is_integer, limits
from tensorc.fuzzer.models.onnx.text import code_of
from tensorc.fuzzer.models.onnx.writer import Writer, step

_EXACT = Nature.EXACT
_NOT_ZERO = Numbers(-8, 8, has_zero=False)
_PARAMETERS = ("alpha", "beta", "gamma", "bias", "lambd")


@step("Abs Neg Floor Ceil Round Reciprocal Sqrt Not BitwiseNot IsNaN", _EXACT)
@step("Exp Expm1 Log Log1p Sin Cos Tan Asin Acos Atan Sinh Cosh Asinh Acosh Atanh Sign Softsign")
@step("Tanh Sigmoid Relu Softplus Mish HardSwish", Nature.SMOOTH)
def _unary(m: Writer) -> Tensor:
    return m.apply(m.start(ANY))


@step("Erf")
def _erf(m: Writer) -> Tensor:
    return m.apply(m.first([dtype for dtype in m.dtypes() if is_float(dtype)], ANY))


@step("Elu Selu Celu LeakyRelu HardSigmoid ThresholdedRelu Swish Shrink Gelu")
def _activation(m: Writer) -> Tensor:
    x = m.start(SPECIAL if m.op == "Shrink" else ANY)
    choices = (0.5, 1, 2) if m.op != "Shrink" or is_float(x.dtype) else (0, 1)
    numbers = {name: m.number(*choices, *[-0.5] * (m.op in ("LeakyRelu", "Elu", "Celu"))) for name in _PARAMETERS}
    return m.apply(x, approximate=m.pick((None, "none", "tanh")), **numbers)


@step("GeGLU SwiGLU")
def _gated(m: Writer) -> Tensor:
    x = m.start()
    return m.apply(x, m.operand(x.dtype, x.shape), alpha=m.number(0.5, 2), approximate=m.pick((None, "tanh")))


@step("IsInf", _EXACT)
def _is_inf(m: Writer) -> Tensor:
    return m.apply(m.start(ANY), detect_negative=m.flag(), detect_positive=m.flag())


@step("Add Sub Mul", _EXACT | Nature.SMOOTH, weight=3)
@step("Equal Less LessOrEqual Greater GreaterOrEqual And Or Xor BitwiseAnd BitwiseOr BitwiseXor", _EXACT)
def _binary(m: Writer) -> Tensor:
    x = m.start(ANY)
    other = x if m.chance(0.05) else m.operand(x.dtype, m.broadcast_with(x.shape), ANY if m.is_exact else PLAIN)
    return m.apply(*m.shuffled([x, other]))


@step("Div Mod", _EXACT, weight=2)
def _divide(m: Writer) -> Tensor:
    """An integer divided by 0 is undefined, and so is the least one divided by -1."""
    x = m.start(ANY)
    divisor = m.operand(x.dtype, m.broadcast_with(x.shape), ANY if is_float(x.dtype) else _NOT_ZERO)
    if x.dtype.kind == "i":
        pairs = zip(x.arrays, divisor.arrays, strict=True)
        need(not any(((a == np.iinfo(x.dtype).min) & (b == -1)).any() for a, b in pairs))
    return m.apply(x, divisor, fmod=1 if is_float(x.dtype) and m.version < 28 else m.flag())


@step("Pow", weight=2)
def _pow(m: Writer) -> Tensor:
    x = m.start(SPECIAL)
    dtype = m.pick(m.dtypes(1)) if m.version >= 12 else x.dtype
    exponents = SPECIAL if is_float(x.dtype) else Numbers(0, 6, 1)
    return m.apply(x, m.operand(dtype, [] if m.chance(0.3) else m.broadcast_with(x.shape), exponents, constant=0.6))


@step("BitShift", _EXACT)
def _bit_shift(m: Writer) -> Tensor:
    x = m.start(ANY)
    bits = 8 * x.dtype.itemsize
    counts = Numbers(-2, bits + 2) if m.version >= 28 else Numbers(0, bits - 1)
    return m.apply(x, m.operand(x.dtype, m.broadcast_with(x.shape), counts), direction=m.pick(("LEFT", "RIGHT")))


@step("Max Min Sum Mean")
def _variadic(m: Writer) -> Tensor:
    numbers = ANY if m.op in ("Max", "Min") else SPECIAL
    x = m.start(numbers)
    shapes = [
        m.broadcast_with(x.shape, may_grow=not at) if m.version >= 8 else x.shape for at in range(m.between(0, 3))
    ]
    return m.apply(*m.shuffled([x, *(m.operand(x.dtype, shape, numbers) for shape in shapes)]))


@step("PRelu")
def _p_relu(m: Writer) -> Tensor:
    x = m.start(SPECIAL)
    return m.apply(x, m.operand(x.dtype, m.broadcast_with(x.shape, may_grow=False)))


@step("Where", Nature.MOVES, weight=2)
def _where(m: Writer) -> Tensor:
    x = m.first(m.dtypes(1), ANY)
    sides = [x, m.operand(x.dtype, m.broadcast_with(x.shape, may_grow=False), ANY)]
    return m.apply(m.operand(BOOL, m.broadcast_with(x.shape)), *m.shuffled(sides))


@step("Clip", Nature.SMOOTH)
def _clip(m: Writer) -> Tensor:
    x = m.start(ANY)
    if m.version < 11:
        return m.apply(x, min=m.number(-1, 0, 2.5), max=m.number(0, 1.5, 3))
    return m.apply(x, *(m.operand(x.dtype, [], FINITE) if m.chance(0.7) else None for _ in range(2)))


@step("Dropout", Nature.MOVES)
def _dropout(m: Writer) -> list[Tensor]:
    x, wanted = m.start(ANY), [True, m.version >= 12 and m.chance(0.5)]
    if m.version < 12:
        return m.several(m.op, wanted, x, ratio=m.number(0.25, 0.5))
    ratio, training = m.scalar(0.25, F32), m.scalar(False, BOOL)
    return m.several(m.op, wanted, x, *[ratio, training][: m.between(0, 2)], seed=m.maybe(3))


@step("Cast CastLike", _EXACT, weight=4)
def _cast(m: Writer) -> Tensor:
    """A float that an integer can't hold is undefined, and so is a negative number as a power of two."""
    source, target = m.pick(m.dtypes()) if m.last is None else m.last.dtype, m.pick(m.dtypes(of_output=True))
    numbers = ANY
    if is_float(source) and is_integer(target):
        held = limits(target)
        numbers = Numbers(max(int(held.min), -100), min(int(held.max), 100), 0.25)
        need(source.itemsize > 1 or held.max > 100)
    elif "e8m0" in target.name:
        numbers = Numbers(0.125, 100, 0.125, has_zero=False)
    x = m.first([source], numbers)
    need(all(map(numbers.covers, x.arrays)))
    options = {"saturate": m.flag(), "round_mode": m.pick((None, "up", "down", "nearest"))}
    if m.op == "Cast":
        return m.apply(x, to=code_of(target), **options)
    return m.apply(x, m.operand(target, m.shape((0, 1))), **options)


@step("BitCast", _EXACT)
def _bit_cast(m: Writer) -> Tensor:
    x = m.first([dtype for dtype in m.dtypes() if dtype.kind in "iuf"], FINITE)
    targets = [each for each in m.dtypes(of_output=True) if each.itemsize == x.dtype.itemsize and each.kind in "iuf"]
    return m.apply(x, to=code_of(m.pick(targets)))
