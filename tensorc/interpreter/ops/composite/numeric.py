"""Fourier transform stages, and affine quantization."""

from __future__ import annotations

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.linalg_ext import DequantizeAffineOp, FftOp, QuantizeAffineOp
from tensorc.interpreter.elements import widen, wrapper
from tensorc.interpreter.indexing import check_indices
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.ops.composite.kernels import composite, floats, integers
from tensorc.interpreter.registry import Trap
from tensorc.ir.operation import Value
from tensorc.ir.types import Type


@composite(FftOp)
def _fft(op: FftOp, frame: Frame) -> list[Array]:
    def as_complex(parts: list[Value]) -> Array:
        return np.stack([floats(frame, part) for part in parts], -1).view(np.complex128)[..., 0]

    signal, stage = as_complex(op.inits), int(frame[op.stage])
    if not 0 < stage < 64 or signal.shape[-1] % (1 << stage):
        raise Trap(f"has the stage {stage}, which doesn't fit the length {signal.shape[-1]}")
    half = 1 << (stage - 1)
    twiddles = as_complex(op.twiddles) if op.twiddles else np.exp(-1j * np.pi * np.arange(half) / half)
    check_indices(twiddles.shape, [half - 1])
    groups = signal.reshape(-1, 2, half)
    even, turned = groups[:, 0], groups[:, 1] * twiddles[:half]
    result = np.stack([even + turned, even - turned], 1).reshape(signal.shape)
    return [rounder(op.real.type)(part) for part in (result.real, result.imag)]


def _spread(op: QuantizeAffineOp | DequantizeAffineOp, frame: Frame, operand: int, array: Array) -> Array:
    """The element of an operand for each element of the result."""
    shape = frame[op.init].shape
    indices = op.maps[operand].compose(op.maps[-1].inverse()).evaluate(np.indices(shape, sparse=True))
    check_indices(array.shape, indices)
    return np.broadcast_to(array[tuple(indices)], shape)


def _zero_points(op: QuantizeAffineOp | DequantizeAffineOp, frame: Frame) -> Array | int:
    return _spread(op, frame, 2, integers(frame, op.zero_point, op.is_zero_point_unsigned)) if op.zero_point else 0


def _arithmetic_type(scale: Value, real: Value) -> Type:
    return max(scale.type.element, real.type.element, key=lambda type: type.width)


@composite(QuantizeAffineOp)
def _quantize(op: QuantizeAffineOp, frame: Frame) -> list[Array]:
    source, scale = (_spread(op, frame, index, floats(frame, op.operands[index])) for index in range(2))
    steps = np.rint(widen(rounder(_arithmetic_type(op.scale, op.input))(source / scale))) + _zero_points(op, frame)
    least, greatest = op.limits
    return [wrapper(op.init.type)(np.fmin(np.fmax(steps, least), greatest).astype(np.int64))]


@composite(DequantizeAffineOp)
def _dequantize(op: DequantizeAffineOp, frame: Frame) -> list[Array]:
    steps = _spread(op, frame, 0, integers(frame, op.input, op.is_unsigned)) - _zero_points(op, frame)
    narrow = rounder(_arithmetic_type(op.scale, op.init))
    scaled = narrow(widen(narrow(widen(steps))) * _spread(op, frame, 1, floats(frame, op.scale)))
    return [rounder(op.init.type)(widen(scaled))]
