"""DequantizePacked, which decodes the blocks of GGUF files."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.packed_weights import bit_fields
from tensorc.frontends.onnx.registry import imports
from tensorc.ir.types import FloatType

_NONLINEAR_LEVELS = (-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113)
_TWICE_FLOAT4 = (0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12)


@dataclass(frozen=True)
class _Blocks:
    """Reads fields at byte offsets. The first two axes of every array are the matrix's rows and their blocks."""

    data: ar.Array

    def bytes(self, start: int, count: int) -> ar.Array:
        return ar.part(self.data, {2: ar.Run(start, count)})

    def number(self, start: int, dtype: ar.DType = ar.F16) -> ar.Array:
        word = ar.U16 if dtype.width == 16 else ar.U32

        def joined(*parts: ar.Scalar) -> ar.Scalar:
            low, *others = (part.astype(word) << 8 * place for place, part in enumerate(parts))
            return ar.reinterpret(sum(others, low), dtype)

        return ar.elementwise(joined, *(self.bytes(start + place, 1) for place in range(dtype.width // 8))).astype(
            ar.F32
        )

    def codes(self, start: int, count: int, bits: int, run: int) -> ar.Array:
        """Each run of bytes holds one run of codes in its lowest bits, the next in those above, and so on."""
        runs = ar.split_axis(self.bytes(start, count * bits // 8), 2, [-1, run])
        return ar.flatten(bit_fields(runs, bits, 3), 2)


def _signed(codes: ar.Array, zero_point: int) -> ar.Array:
    return codes.astype(ar.F32) - zero_point


def _levels(codes: ar.Array, levels: tuple[int, ...]) -> ar.Array:
    return ar.take(ar.constant(codes.graph, levels, ar.F32), codes, 0)


def _times(scales: ar.Array, numbers: ar.Array) -> ar.Array:
    """The scales share out a block evenly. The result has an axis for them."""
    return ar.unsqueeze(scales, 3) * ar.split_axis(numbers.astype(ar.F32), 2, [scales.shape[2], -1])


def _five_bits(blocks: _Blocks, start: int) -> ar.Array:
    return blocks.codes(start + 4, 32, 4, 16) | blocks.codes(start, 32, 1, 1) << 4


def _with_minima(blocks: _Blocks, start: int, scales: ar.Array, minima: ar.Array, codes: ar.Array) -> ar.Array:
    """The small scales and minima have one float each as their own scale, from `start` on."""
    least = blocks.number(start + 2) * minima.astype(ar.F32)
    return _times(blocks.number(start) * scales.astype(ar.F32), codes) - ar.unsqueeze(least, 3)


def _six_bit_scales(blocks: _Blocks, codes: ar.Array) -> ar.Array:
    """The first four scales and minima have a byte each, whose top bits complete the nibbles of the other four."""
    scales, minima, nibbles = (blocks.bytes(start, 4) for start in (4, 8, 12))
    scales = ar.concatenate([scales & 63, nibbles & 15 | scales >> 6 << 4], 2)
    return _with_minima(blocks, 0, scales, ar.concatenate([minima & 63, nibbles >> 4 | minima >> 6 << 4], 2), codes)


def _q3_k(blocks: _Blocks) -> ar.Array:
    scales = _signed(blocks.codes(96, 16, 4, 8) | blocks.codes(104, 16, 2, 4) << 4, 32)
    codes = blocks.codes(32, 256, 2, 32) | blocks.codes(0, 256, 1, 32) << 2
    return _times(blocks.number(108) * scales, _signed(codes, 4))


def _q6_k(blocks: _Blocks) -> ar.Array:
    codes = blocks.codes(0, 256, 4, 64) | blocks.codes(128, 256, 2, 32) << 4
    return _times(blocks.number(208) * blocks.bytes(192, 16).astype(ar.I8).astype(ar.F32), _signed(codes, 32))


def _iq4_xs(blocks: _Blocks) -> ar.Array:
    scales = _signed(blocks.codes(4, 8, 4, 1) | blocks.codes(2, 8, 2, 1) << 4, 32)
    return _times(blocks.number(0) * scales, _levels(blocks.codes(8, 256, 4, 16), _NONLINEAR_LEVELS))


def _tq1_0(blocks: _Blocks) -> ar.Array:
    def digits(start: int, run: int, count: int) -> ar.Array:
        """A byte is a fraction, whose first digits in base 3 are the codes."""
        powers = ar.constant(blocks.data.graph, [[3**place] for place in range(count)], ar.U8)
        return ar.flatten((ar.unsqueeze(blocks.bytes(start, run), 2) * powers).astype(ar.U16) * 3 >> 8, 2)

    return blocks.number(52) * _signed(ar.concatenate([digits(0, 32, 5), digits(32, 16, 5), digits(48, 4, 4)], 2), 1)


def _mxfp4(blocks: _Blocks) -> ar.Array:
    def half_scale(exponent: ar.Scalar) -> ar.Scalar:
        """2 ** (exponent - 128), which is always a number, and subnormal for the least two."""
        wide = exponent.astype(ar.U32)
        return ar.reinterpret(ar.where(wide < 2, 1 << wide + 21, wide - 1 << 23), ar.F32)

    return ar.elementwise(half_scale, blocks.bytes(0, 1)) * _levels(blocks.codes(1, 32, 4, 16), _TWICE_FLOAT4)


def _nvfp4(blocks: _Blocks) -> ar.Array:
    def half_scale(byte: ar.Scalar) -> ar.Scalar:
        """An 8-bit float with no sign. Its NaN is 0 instead, or with the top bit the number that comes next."""
        number = ar.reinterpret(byte & 127, FloatType("f8E4M3FN")).astype(ar.F32)
        return ar.where(byte == 127, 0, ar.where(byte == 255, 480, number)) * 0.5

    return _times(ar.elementwise(half_scale, blocks.bytes(0, 4)), _levels(blocks.codes(4, 64, 4, 8), _TWICE_FLOAT4))


FORMATS: dict[str, tuple[int, int, Callable[[_Blocks], ar.Array]]] = {
    "gguf:q1_0": (128, 18, lambda b: ar.where(b.codes(2, 128, 1, 1) == 1, b.number(0), -b.number(0))),
    "gguf:q2_0": (64, 18, lambda b: b.number(0) * _signed(b.codes(2, 64, 2, 1), 1)),
    "gguf:q4_0": (32, 18, lambda b: b.number(0) * _signed(b.codes(2, 32, 4, 16), 8)),
    "gguf:q4_1": (32, 20, lambda b: b.number(0) * b.codes(4, 32, 4, 16).astype(ar.F32) + b.number(2)),
    "gguf:q5_0": (32, 22, lambda b: b.number(0) * _signed(_five_bits(b, 2), 16)),
    "gguf:q5_1": (32, 24, lambda b: b.number(0) * _five_bits(b, 4).astype(ar.F32) + b.number(2)),
    "gguf:q8_0": (32, 34, lambda b: _times(b.number(0), b.bytes(2, 32).astype(ar.I8))),
    "gguf:q8_1": (32, 36, lambda b: _times(b.number(0), b.bytes(4, 32).astype(ar.I8))),
    "gguf:q2_k": (
        256,
        84,
        lambda b: _with_minima(b, 80, b.bytes(0, 16) & 15, b.bytes(0, 16) >> 4, b.codes(16, 256, 2, 32)),
    ),
    "gguf:q3_k": (256, 110, _q3_k),
    "gguf:q4_k": (256, 144, lambda b: _six_bit_scales(b, b.codes(16, 256, 4, 32))),
    "gguf:q5_k": (256, 176, lambda b: _six_bit_scales(b, b.codes(48, 256, 4, 32) | b.codes(16, 256, 1, 32) << 4)),
    "gguf:q6_k": (256, 210, _q6_k),
    "gguf:q8_k": (256, 292, lambda b: _times(b.number(0, ar.F32), b.bytes(4, 256).astype(ar.I8))),
    "gguf:iq4_nl": (32, 18, lambda b: b.number(0) * _levels(b.codes(2, 32, 4, 16), _NONLINEAR_LEVELS)),
    "gguf:iq4_xs": (256, 136, _iq4_xs),
    "gguf:tq1_0": (256, 54, _tq1_0),
    "gguf:tq2_0": (256, 66, lambda b: b.number(64) * _signed(b.codes(0, 256, 2, 32), 1)),
    "gguf:mxfp4": (32, 17, _mxfp4),
    "gguf:nvfp4": (64, 36, _nvfp4),
}
"""The elements and the bytes of a block, and its decoder. The iq1, iq2 and iq3 formats need GGML's codebooks."""


@imports("DequantizePacked")
def _dequantize_packed(node: Node) -> ar.Array:
    x, shape, dtype = node.input(0), node.ints("shape"), node.dtype("output_dtype")
    length, width, decode = FORMATS[node.choice("format", FORMATS)]
    if not shape or min(shape) < 0 or shape[-1] % length:
        raise ar.BuildError(f"the rows of the shape {shape} must be whole blocks of {length} elements")
    if x.dtype is not ar.U8 or dtype not in (ar.F16, ar.BF16, ar.F32, ar.F64):
        raise ar.BuildError(f"only bytes are decoded, and to floats, but these are {x.dtype} and {dtype}")
    count = math.prod(shape) // length
    x = ar.with_shape(x, [ar.checked_size(count * width)], "the number of bytes and what the shape needs")
    if not count:
        return ar.undefined(node.graph, shape, dtype)
    return ar.reshape(decode(_Blocks(ar.reshape(x, [math.prod(shape[:-1]), -1, width]))).astype(dtype), shape)
