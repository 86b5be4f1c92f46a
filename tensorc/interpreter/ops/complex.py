"""The complex dialect. Functions are NumPy's on complex f64, rounded to the type."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from tensorc.convention.dtypes import memory_dtype
from tensorc.dialects import complex
from tensorc.interpreter.elements import signed_reader
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.operation import Op


def _join(real: Any, imaginary: Any) -> Any:
    """Unlike `real + 1j * imaginary`, this keeps infinities and signed zeros."""
    result = np.empty(np.broadcast_shapes(np.shape(real), np.shape(imaginary)), np.result_type(real, np.complex64))
    result.real, result.imag = real, imaginary
    return result[()]


def _expm1(z: Any) -> Any:
    near_zero = np.expm1(z.real) * np.cos(z.imag) - 2 * np.sin(z.imag / 2) ** 2
    return _join(np.where(np.abs(z.real) < 1, near_zero, np.exp(z).real - 1), np.exp(z).imag)


def _log1p(z: Any) -> Any:
    whole, near_zero = np.log(_join(z.real + 1, z.imag)), np.log1p(z.real * (z.real + 2) + z.imag**2) / 2
    return _join(np.where(np.abs(z) < 0.5, near_zero, whole.real), whole.imag)


def _divide(z: Any, w: Any) -> Any:
    infinity = np.copysign(np.inf, w.real)
    by_infinity = np.isinf(w) & np.isfinite(z)
    return np.where(w == 0, _join(z.real * infinity, z.imag * infinity), np.where(by_infinity, 0, z / w))


def _sign(z: Any) -> Any:
    return np.where(z == 0, z, _join(z.real / np.abs(z), z.imag / np.abs(z)))


def _power(z: Any, w: Any) -> Any:
    return np.where(w == 0, 1, np.where((z == 0) & (w.real > 0), 0, np.exp(w * np.log(z))))


_FUNCTIONS: dict[type[Op], Callable[..., Any]] = {
    complex.AddOp: np.add,
    complex.SubOp: np.subtract,
    complex.DivOp: _divide,
    complex.NegOp: np.negative,
    complex.ConjOp: np.conjugate,
    complex.AbsOp: np.abs,
    complex.AngleOp: np.angle,
    complex.SignOp: _sign,
    complex.ExpOp: np.exp,
    complex.Expm1Op: _expm1,
    complex.LogOp: np.log,
    complex.Log1pOp: _log1p,
    complex.SqrtOp: np.sqrt,
    complex.RsqrtOp: lambda z: _divide(np.ones_like(z), np.sqrt(z)),
    complex.SinOp: np.sin,
    complex.CosOp: np.cos,
    complex.TanOp: np.tan,
    complex.TanhOp: np.tanh,
    complex.PowOp: _power,
    complex.Atan2Op: lambda y, x: -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y)),
    complex.EqualOp: np.equal,
    complex.NotEqualOp: np.not_equal,
}


@interprets(*_FUNCTIONS, lanes=True)
def _function(op: Op) -> Kernel:
    function, dtype = _FUNCTIONS[type(op)], memory_dtype(op.result.type)
    return lambda *operands: function(*(z.astype(np.complex128) for z in operands)).astype(dtype)[()]


@interprets(complex.MulOp, lanes=True)
def _multiply(op: complex.MulOp) -> Kernel:
    return lambda z, w: _join(z.real * w.real - z.imag * w.imag, z.real * w.imag + z.imag * w.real)


@interprets(complex.PowiOp, lanes=True)
def _integer_power(op: complex.PowiOp) -> Kernel:
    signed, dtype = signed_reader(op.rhs.type), memory_dtype(op.output.type)
    return lambda z, n: np.power(z.astype(np.complex128), signed(n)).astype(dtype)


@interprets(complex.ConstantOp, lanes=True)
def _constant(op: complex.ConstantOp) -> Kernel:
    value = _join(*(np.float64(part.value) for part in op.value)).astype(memory_dtype(op.output.type))
    return lambda: value


@interprets(complex.CreateOp, lanes=True)
def _create(op: complex.CreateOp) -> Kernel:
    return _join


@interprets(complex.ReOp, complex.ImOp, lanes=True)
def _part(op: complex.ReOp | complex.ImOp) -> Kernel:
    return np.real if isinstance(op, complex.ReOp) else np.imag


@interprets(complex.BitcastOp, lanes=True)
def _bitcast(op: complex.BitcastOp) -> Kernel:
    source, target = memory_dtype(op.operand.type), memory_dtype(op.output.type)
    if source.hasobject or target.hasobject:
        raise op.error(f"casts {op.operand.type} to {op.output.type}, but the interpreter takes at most 64 bits")
    return lambda value: value.view(target)
