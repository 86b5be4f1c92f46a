"""NumPy's elementwise functions. Each takes scalars and gives one, or takes arrays, broadcasts them and gives one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, overload

from tensorc.dialects import arith, math
from tensorc.dialects import complex as complex_ops
from tensorc.frontends.arrays import scalars
from tensorc.frontends.arrays.arrays import Array, Operand, elementwise
from tensorc.frontends.arrays.dtypes import BOOL, DType, is_complex, is_float, is_unsigned, signless, working_dtype
from tensorc.frontends.arrays.errors import BuildError
from tensorc.frontends.arrays.scalars import Number, Primitive, Scalar, scalar


class Function(Protocol):
    @overload
    def __call__(self, *operands: Scalar | Number) -> Scalar: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, *operands: Operand) -> Array: ...


def lifted(function: Callable[..., Scalar]) -> Function:
    """Makes a function of scalars take arrays too."""

    def call(*operands: Operand) -> Any:
        return elementwise(function, *operands) if any(isinstance(x, Array) for x in operands) else function(*operands)

    return call


def rounding_once(function: Callable[..., Scalar]) -> Callable[..., Scalar]:
    """Computes a formula on narrow floats in f32. A float result gets the dtype of the first float operand."""

    def call(*operands: Scalar | Number) -> Scalar:
        floats = [x.dtype for x in operands if isinstance(x, Scalar) and is_float(x.dtype)]
        result = function(*(x.astype(working_dtype(x.dtype)) if isinstance(x, Scalar) else x for x in operands))
        return result.astype(floats[0]) if floats and is_float(result.dtype) else result

    return call


def _of_floats(name: str, real: scalars.OpMaker, complex: scalars.OpMaker = None) -> Function:
    return lifted(Primitive(name, real, on_complex=complex))


exp = _of_floats("exp", math.ExpOp, complex_ops.ExpOp)
exp2 = _of_floats("exp2", math.Exp2Op)
expm1 = _of_floats("expm1", math.ExpM1Op, complex_ops.Expm1Op)
log = _of_floats("log", math.LogOp, complex_ops.LogOp)
log2 = _of_floats("log2", math.Log2Op)
log10 = _of_floats("log10", math.Log10Op)
log1p = _of_floats("log1p", math.Log1pOp, complex_ops.Log1pOp)
sqrt = _of_floats("sqrt", math.SqrtOp, complex_ops.SqrtOp)
rsqrt = _of_floats("rsqrt", math.RsqrtOp, complex_ops.RsqrtOp)
cbrt = _of_floats("cbrt", math.CbrtOp)
sin = _of_floats("sin", math.SinOp, complex_ops.SinOp)
cos = _of_floats("cos", math.CosOp, complex_ops.CosOp)
tan = _of_floats("tan", math.TanOp, complex_ops.TanOp)
asin = _of_floats("asin", math.AsinOp)
acos = _of_floats("acos", math.AcosOp)
atan = _of_floats("atan", math.AtanOp)
atan2 = _of_floats("atan2", math.Atan2Op)
sinh = _of_floats("sinh", math.SinhOp)
cosh = _of_floats("cosh", math.CoshOp)
tanh = _of_floats("tanh", math.TanhOp, complex_ops.TanhOp)
asinh = _of_floats("asinh", math.AsinhOp)
acosh = _of_floats("acosh", math.AcoshOp)
atanh = _of_floats("atanh", math.AtanhOp)
erf = _of_floats("erf", math.ErfOp)
erfc = _of_floats("erfc", math.ErfcOp)
fma = _of_floats("fma", math.FmaOp)
copysign = lifted(scalars.with_sign)

real = _of_floats("real part", None, complex_ops.ReOp)
imag = _of_floats("imaginary part", None, complex_ops.ImOp)
conj = _of_floats("conjugate", None, complex_ops.ConjOp)
make_complex = _of_floats("complex number", complex_ops.CreateOp)

maximum, minimum = lifted(scalars.greater_of), lifted(scalars.lesser_of)
"""A NaN wins."""
fmax, fmin = _of_floats("fmax", arith.MaxNumFOp), _of_floats("fmin", arith.MinNumFOp)
"""A NaN loses."""
trunc_divide = lifted(scalars.truncated_quotient)
"""Divides integers, and rounds toward zero."""
fmod = lifted(scalars.truncated_remainder)
"""The remainder with the sign of the dividend."""
where = lifted(scalars.select)


def _rounding(name: str, op: scalars.OpMaker) -> Function:
    primitive = Primitive(name, op)
    return lifted(lambda x: primitive(x) if is_float(x.dtype) or is_complex(x.dtype) else x)


floor, ceil, trunc = (_rounding(op.name, op) for op in (math.FloorOp, math.CeilOp, math.TruncOp))
round_even, round_away = (_rounding(op.name, op) for op in (math.RoundEvenOp, math.RoundOp))


@lifted
def clip(x: Scalar, low: Scalar | Number, high: Scalar | Number) -> Scalar:
    """`high` wins where it is below `low`, and a NaN stays."""
    return minimum(maximum(x, low), high)


@lifted
def isnan(x: Scalar) -> Scalar:
    return x != x


@lifted
def isinf(x: Scalar) -> Scalar:
    if is_complex(x.dtype):
        return isinf(real(x)) | isinf(imag(x))
    return abs(x.astype(working_dtype(x.dtype))) == float("inf") if is_float(x.dtype) else scalar(x.graph, 0, BOOL)


@lifted
def sign(x: Scalar) -> Scalar:
    """-1, 0 or 1. A NaN and a zero stay as they are."""
    one = scalar(x.graph, 1, x.dtype)
    return where(x > 0, one, x if is_unsigned(x.dtype) else where(x < 0, -one, x))


@lifted
@rounding_once
def sigmoid(x: Scalar) -> Scalar:
    return scalars.divide(1, exp(-x) + 1)


@lifted
@rounding_once
def softplus(x: Scalar) -> Scalar:
    """log(1 + exp(x)), with no overflow."""
    return maximum(x, 0) + log1p(exp(-abs(x)))


@lifted
@rounding_once
def log_add_exp(a: Scalar, b: Scalar) -> Scalar:
    larger = maximum(a, b)
    return where(isinf(larger), larger, larger + log1p(exp(-abs(a - b))))


@lifted
@rounding_once
def gelu(x: Scalar) -> Scalar:
    return x * 0.5 * (erf(x * 0.7071067811865476) + 1)


@lifted
@rounding_once
def gelu_tanh(x: Scalar) -> Scalar:
    return x * 0.5 * (tanh((x + x * x * x * 0.044715) * 0.7978845608028654) + 1)


def reinterpret(x: Scalar, dtype: DType) -> Scalar:
    """The same bits as a real dtype of the same width."""
    if dtype.width != x.dtype.width or is_complex(dtype) or is_complex(x.dtype):
        raise BuildError(f"the bits of {x.dtype} can't be read as {dtype}")
    is_same = signless(dtype) is signless(x.dtype)
    return Scalar(x.graph, x.element if is_same else x.graph.emit(arith.BitcastOp(x.element, signless(dtype))), dtype)
