"""Fourier transform stages and quantization as elementwise generics."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from tensorc.dialects import arith, cf, linalg, tensor
from tensorc.dialects import math as math_ops
from tensorc.dialects.linalg.scalars import compute, convert
from tensorc.dialects.linalg_ext import DequantizeAffineOp, FftOp, QuantizeAffineOp
from tensorc.dialects.sizes import size_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import F32, F64, I32, I64, Type
from tensorc.transforms.building import Indexed, extract, loop_over, positions, select


def decompose_fft(builder: Builder, op: FftOp) -> list[Value]:
    """Each element computes its own half of its butterfly: `even + twiddle * odd`, or `even - twiddle * odd`."""
    apply = partial(compute, builder)
    zero, one = arith.index_values(builder, (0, 1))
    half = builder.emit(arith.ShLIOp(one, builder.emit(arith.SubIOp(op.stage, one))))
    length = arith.index_value(builder, size_of(builder, op.real, op.real.type.rank - 1))
    excess = builder.emit(arith.RemUIOp(length, builder.emit(arith.AddIOp(half, half))))
    builder.emit_all(cf.AssertOp(builder.emit(arith.CmpIOp("eq", excess, zero)), "the stage doesn't fit the length"))
    below_half = builder.emit(arith.SubIOp(half, one))

    def body(*_: Value) -> list[Value]:
        *line, index = positions(builder, op.real.type.rank)
        odd_index = builder.emit(arith.OrIOp(index, half))
        even_index = builder.emit(arith.XOrIOp(odd_index, half))
        evens = [extract(builder, part, [*line, even_index]) for part in op.inits]
        real, imaginary = (extract(builder, part, [*line, odd_index]) for part in op.inits)
        cosine, sine = _twiddle(builder, op, builder.emit(arith.AndIOp(index, below_half)), half)
        turned = [
            apply("sub", apply("mul", cosine, real), apply("mul", sine, imaginary)),
            apply("add", apply("mul", cosine, imaginary), apply("mul", sine, real)),
        ]
        is_even = builder.emit(arith.CmpIOp("eq", index, even_index))
        pairs = zip(evens, turned, strict=True)
        return [select(builder, is_even, apply("add", *pair), apply("sub", *pair)) for pair in pairs]

    inits = [Indexed(tensor.empty_like(builder, part), range(part.type.rank)) for part in op.inits]
    return [result.value for result in loop_over(builder, [], inits, body)]


def _twiddle(builder: Builder, op: FftOp, index: Value, half: Value) -> list[Value]:
    """`exp(-i * pi * index / half)`, unless the op has a table."""
    if op.twiddles:
        return [extract(builder, part, [index]) for part in op.twiddles]
    element = op.real.type.element
    wide = _wider(F32, element)
    fraction = compute(builder, "div", convert(builder, index, wide), convert(builder, half, wide))
    angle = compute(builder, "mul", fraction, arith.constant(builder, -math.pi, wide))
    return [convert(builder, compute(builder, function, angle), element) for function in ("cos", "sin")]


def decompose_quantize(builder: Builder, op: QuantizeAffineOp) -> list[Value]:
    def quantize(value: Value, scale: Value, zero_point: Value | None = None) -> Value:
        type = _wider(scale.type, value.type)
        steps = compute(builder, "div", convert(builder, value, type), convert(builder, scale, type))
        # The limits must be exact, or clamping would leave a value that overflows.
        exact = _wider(type, F32 if op.init.type.width <= 16 else F64)
        steps = builder.emit(math_ops.RoundEvenOp(convert(builder, steps, exact)))
        if zero_point is not None:
            steps = compute(builder, "add", steps, convert(builder, zero_point, exact, op.is_zero_point_unsigned))
        for clamp, limit in zip((arith.MaxNumFOp, arith.MinNumFOp), op.limits, strict=True):
            steps = builder.emit(clamp(steps, arith.constant(builder, limit, exact)))
        return convert(builder, steps, op.init.type.element, op.is_unsigned)

    return _elementwise(builder, op, quantize)


def decompose_dequantize(builder: Builder, op: DequantizeAffineOp) -> list[Value]:
    def dequantize(value: Value, scale: Value, zero_point: Value | None = None) -> Value:
        integer, type = I32 if value.type.width <= 16 else I64, _wider(scale.type, op.init.type.element)
        steps = convert(builder, value, integer, op.is_unsigned)
        if zero_point is not None:
            steps = compute(builder, "sub", steps, convert(builder, zero_point, integer, op.is_zero_point_unsigned))
        scaled = compute(builder, "mul", convert(builder, steps, type), convert(builder, scale, type))
        return convert(builder, scaled, op.init.type.element)

    return _elementwise(builder, op, dequantize)


def _wider(first: Type, second: Type) -> Type:
    return second if second.width > first.width else first


def _elementwise(
    builder: Builder, op: QuantizeAffineOp | DequantizeAffineOp, function: Callable[..., Value]
) -> list[Value]:
    iterators = [linalg.PARALLEL] * op.init.type.rank
    return linalg.build_generic(
        builder, op.inputs, op.inits, op.maps, iterators, lambda *x: [function(*x[:-1])]
    ).results
