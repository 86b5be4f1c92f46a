"""Layouts of constants in which several codes share a 32-bit word, or columns lie in panels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg.scalars import convert
from tensorc.ir.affine import AffineExpr, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I32, IntegerType, to_signed
from tensorc.rewrite.rewriter import Rewriter
from tensorc.system.bulk import map_on_cores
from tensorc.system.pages import fresh_buffers

if TYPE_CHECKING:
    from tensorc.convention.dtypes import Array

WORD_BITS = 32
NARROW_CODES = (IntegerType(2), IntegerType(4))
_CASTS = (arith.ExtSIOp, arith.ExtUIOp, arith.SIToFPOp, arith.UIToFPOp)


class Fields(NamedTuple):
    """How neighbours along one axis share a word."""

    axis: int
    bits: int
    part_bits: int
    """Neighbours lie this far apart, and further codes go between them: so a shift and a mask give a word of parts."""
    zero: int = 0
    """What is added to each code: nothing, or half of the range."""
    multiple: int = 1
    """The number of words along the axis is a multiple of this. Spare codes are 0."""

    @property
    def length(self) -> int:
        return WORD_BITS // self.bits

    def shift(self, index: AffineExpr) -> AffineExpr:
        """The lowest bit of a code."""
        parts = WORD_BITS // self.part_bits
        between = index % self.length // parts * self.bits if self.bits < self.part_bits else 0
        return index % parts * self.part_bits + between

    def in_each_part(self, builder: Builder, number: int) -> Value:
        word = sum(number << shift for shift in range(0, WORD_BITS, self.part_bits))
        return arith.constant(builder, to_signed(word, WORD_BITS), I32)

    def parts(self, builder: Builder, word: Value, shift: Value | None) -> Value:
        """The codes that lie this many bits up in each of a word's parts, with zeros above them."""
        low = word if shift is None else builder.emit(arith.ShRUIOp(word, shift))
        return builder.emit(arith.AndIOp(low, self.in_each_part(builder, (1 << self.bits) - 1)))

    def replace(self, code: Value, word: Value, index: Size, rewriter: Rewriter) -> None:
        """Has the users of a code take it from its word. Casts start from 32 bits, as vectors have no narrow lanes."""
        spare = arith.constant(rewriter, WORD_BITS - self.bits, I32)
        above = affine.apply(rewriter, WORD_BITS - self.bits - self.shift(dim(0)), [index])
        distance = rewriter.emit(arith.IndexCastOp(arith.index_value(rewriter, above), I32))
        top = rewriter.emit(arith.ShLIOp(word, distance))
        if self.zero:
            top = rewriter.emit(arith.XOrIOp(top, arith.constant(rewriter, -1 << WORD_BITS - 1, I32)))
        signed, unsigned = rewriter.emit(arith.ShRSIOp(top, spare)), rewriter.emit(arith.ShRUIOp(top, spare))
        narrow = rewriter.emit(arith.TruncIOp(signed, code.type))
        rewriter.replace_uses(code, narrow)
        for cast in list(narrow.users):
            if isinstance(cast, _CASTS):
                is_signed = isinstance(cast, (arith.ExtSIOp, arith.SIToFPOp))
                # An unsigned code is positive in 32 bits, and signed conversions are the faster ones.
                wide = signed if is_signed else unsigned
                rewriter.replace(cast, convert(rewriter.before(cast), wide, cast.result.type))
        rewriter.erase_if_dead(narrow.defining_op, unsigned.defining_op)


class Layout(NamedTuple):
    order: tuple[int, ...]
    """The source's axes, outermost first."""
    panel: tuple[int, int] | None = None
    """An axis and a width. In `order` that axis counts panels, and their lanes are a new last axis."""
    fields: Fields | None = None
    """In `order` their axis counts words."""

    def place(self, indices: Sequence[AffineExpr]) -> list[AffineExpr]:
        """Where an element is, given the index of its word along the axis of any fields."""
        if self.panel is None:
            return [indices[axis] for axis in self.order]
        lanes, width = self.panel
        outer = [indices[axis] // width if axis == lanes else indices[axis] for axis in self.order]
        return [*outer, indices[lanes] % width]

    def place_of_element(self, indices: Sequence[AffineExpr]) -> list[AffineExpr]:
        fields = self.fields
        return self.place(
            [at // fields.length if fields and fields.axis == axis else at for axis, at in enumerate(indices)]
        )

    def shape(self, source: Sequence[int]) -> list[int]:
        sizes, lanes = list(source), []
        if fields := self.fields:
            sizes[fields.axis] = math.ceil(sizes[fields.axis] / fields.length / fields.multiple) * fields.multiple
        if self.panel:
            sizes[self.panel[0]], lanes = math.ceil(sizes[self.panel[0]] / self.panel[1]), [self.panel[1]]
        return [*(sizes[axis] for axis in self.order), *lanes]


def look_up_in(lookup: tensor.ExtractOp, stored: Value, layout: Layout, rewriter: Rewriter) -> None:
    """Has the lookup read the same element from a constant in that layout."""
    indices, fields = list(lookup.indices), layout.fields
    rewriter.before(lookup)
    place = layout.place_of_element([dim(axis) for axis in range(len(indices))])
    point = arith.index_values(rewriter, [affine.apply(rewriter, index, indices) for index in place])
    element = rewriter.emit(tensor.ExtractOp(stored, point))
    if fields:
        fields.replace(lookup.result, element, indices[fields.axis], rewriter)
        rewriter.erase(lookup)
    else:
        rewriter.replace(lookup, element)


def lay_out(jobs: Sequence[tuple[Array, Layout]]) -> list[Array]:
    """The arrays in their layouts, in the kind of memory that a program keeps its weights in."""
    import numpy as np

    from tensorc.transforms.quantization.arrays import blocks_in, pieces

    types = [(layout.shape(a.shape), np.dtype(np.uint32) if layout.fields else a.dtype) for a, layout in jobs]
    buffers = fresh_buffers([math.prod(shape) * dtype.itemsize for shape, dtype in types])
    results: list[Array] = [np.ndarray(*type, buffer) for type, buffer in zip(types, buffers, strict=True)]

    def fill(job: int) -> None:
        (source, layout), result = jobs[job], results[job]
        fields, (lanes, width) = layout.fields, layout.panel or (0, 1)
        # The result with the source's axes, and the lanes first.
        target = np.moveaxis(result, -1, 0) if layout.panel else result[None]
        target = target.transpose(0, *(1 + layout.order.index(axis) for axis in range(source.ndim)))
        if fields:
            shifts = [fields.shift(dim(0)).evaluate([at], []) for at in range(fields.length)]
            mask = (1 << fields.bits) - 1
            target[...] = zeros = sum(fields.zero << shift for shift in shifts)
        grid = list(target.shape[1:])
        if fields:
            grid[fields.axis] = math.ceil(source.shape[fields.axis] / fields.length)
        for box in pieces(grid, width * (fields.length if fields else 1)):
            rows = (*box[:lanes], slice(box[lanes].start * width, box[lanes].stop * width), *box[lanes + 1 :])
            if fields:
                codes = blocks_in(source.view(np.uint8), rows, fields.axis, fields.length).astype(np.uint32, order="C")
                codes &= mask
                codes <<= np.array(shifts, np.uint32).reshape(-1, *[1] * source.ndim)
                part = np.bitwise_or.reduce(codes) ^ np.uint32(zeros)
            else:
                part = source[rows]
            panels = blocks_in(part, [slice(0, size) for size in part.shape], lanes, width)
            target[
                (slice(None), *(slice(at.start, at.start + n) for at, n in zip(box, panels.shape[1:], strict=True)))
            ] = panels

    map_on_cores(fill, range(len(jobs)), sum(source.size for source, _ in jobs))
    return results
