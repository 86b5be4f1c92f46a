"""Quantizes a product's run-time factor to 8 bits, in blocks."""

from __future__ import annotations

import math
from typing import NamedTuple

from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import PARALLEL, build_generic
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import F32, I8, I32, Type
from tensorc.passes.graph.form_dot_products.words import WordFormat, build_words
from tensorc.target.dot_products import S8, DotProduct
from tensorc.transforms.building import Indexed, Temporaries, loop_over, map_into
from tensorc.transforms.narrow.results import resized
from tensorc.transforms.quantization.blocks import BLOCK

_LARGEST_CODE = 127
_LEAST_SCALE = 2.0**-100
"""Its reciprocal is finite, and its product with a weight's scale is hardly ever subnormal, which would be slow."""
_ROUNDER = 1.5 * 2.0**23
"""Adding this leaves the nearest integer in a float's low bits. Unlike a conversion, it is defined for NaN."""


class Activations(NamedTuple):
    """Each has the factor's axes, with one element for each block along the reduced one."""

    words: Value
    """With one more axis, for the words of a block."""
    scales: Value
    """The bits of an f32, which is NaN or infinite where an element of the block is."""
    starts: Value | None
    """What a block's dot products start from, to make up for what is added to each weight."""


def quantize_activations(
    builder: Builder, source: Value, axis: int, length: int, instruction: DotProduct, zero: int
) -> Activations:
    """`length` is that of the axis, and `zero` what the weights have added."""
    floats = _in_blocks(builder, source, axis, length)
    loops, extents = list(range(floats.value.type.rank)), dict(enumerate(sizes_of(builder, floats.value)))
    blocks, integers = loops[:-1], Temporaries(builder, extents, I32)

    def number(value: float, type: Type = F32) -> Value:
        return arith.constant(builder, value, type)

    def larger(element: Value, so_far: Value) -> list[Value]:
        # Magnitudes are in the order of their bits, with NaN above all.
        scale = builder.emit(arith.MulFOp(element, number(1 / _LARGEST_CODE)))
        bits = builder.emit(arith.AndIOp(builder.emit(arith.BitcastOp(scale, I32)), number((1 << 31) - 1, I32)))
        return [builder.emit(arith.MaxSIOp(so_far, bits))]

    def code_of(element: Value, scale: Value) -> Value:
        factor = builder.emit(arith.DivFOp(number(1), builder.emit(arith.BitcastOp(scale, F32))))
        rounded = builder.emit(arith.AddFOp(builder.emit(arith.MulFOp(element, factor)), number(_ROUNDER)))
        return builder.emit(arith.TruncIOp(builder.emit(arith.BitcastOp(rounded, I32)), I8))

    def less_code(code: Value, so_far: Value) -> list[Value]:
        term = builder.emit(arith.MulIOp(resized(builder, code, I32), number(-zero, I32)))
        return [builder.emit(arith.AddIOp(so_far, term))]

    (scales,) = loop_over(builder, [floats], [integers.filled(blocks, F32.format.encode(_LEAST_SCALE))], larger)
    codes = map_into(builder, Temporaries(builder, extents, I8).empty(loops), code_of, floats, scales)
    starts = loop_over(builder, [codes], [integers.filled(blocks, 0)], less_code)[0].value if zero else None
    words = build_words(builder, codes.value, len(blocks), WordFormat(S8, instruction.rhs, instruction.parts))
    return Activations(words, scales.value, starts)


def _in_blocks(builder: Builder, source: Value, axis: int, length: int) -> Indexed:
    """The elements in f32, with a last axis within each block. Unlike a reshape, this can join its producer's loops."""
    sizes, rank = sizes_of(builder, source), source.type.rank
    if spare := -length % BLOCK:
        high: list[Size] = [spare if each == axis else 0 for each in range(rank)]
        source = builder.emit(tensor.PadOp(source, [0] * rank, high, arith.constant(builder, 0, source.type.element)))
    sizes[axis] = math.ceil(length / BLOCK)
    read = AffineMap(rank + 1, [dim(each) * BLOCK + dim(rank) if each == axis else dim(each) for each in range(rank)])
    empty, maps = builder.emit(tensor.EmptyOp([*sizes, BLOCK], F32)), [read, AffineMap.identity(rank + 1)]
    op = build_generic(
        builder, [source], [empty], maps, [PARALLEL] * (rank + 1), lambda x, _: [resized(builder, x, F32)]
    )
    return Indexed(op.result, range(rank + 1))
