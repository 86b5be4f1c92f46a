"""Joins the taps of a window into words, for a convolution that has no channels to join, as a depthwise one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from tensorc.dialects import affine, tensor
from tensorc.dialects.linalg import GenericOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import is_float
from tensorc.passes.graph.form_dot_products.words import WordFormat, build_words, join_along
from tensorc.transforms.convolutions import windows_of
from tensorc.transforms.narrow.factors import Factor


class Taps(NamedTuple):
    """A window as `words` runs of `parts` taps, each `step` taps after the last.

    Runs overlap where that makes them end with the window, so the image needs no more padding.
    """

    axis: int
    """Of the image, which is indexed by `position * stride + loop * dilation`."""
    position: int
    loop: int
    stride: int
    dilation: int
    words: int
    parts: int
    step: int
    is_word_a_position: bool
    """Whether the image gets just one word for each position of the result."""

    @property
    def _spacing(self) -> int:
        """How far apart in the image the runs start, of all windows together."""
        return math.gcd(self.stride, self.dilation * self.step)

    def image_words(self, builder: Builder, image: Value, extents: Sequence[Size], format: WordFormat) -> Value:
        sizes = sizes_of(builder, image)
        starts = affine.subtract(builder, sizes[self.axis], self.dilation * (self.parts - 1))
        count = affine.ceil_divide(builder, affine.maximum(builder, starts, 0), self._spacing)
        sizes[self.axis] = extents[self.position] if self.is_word_a_position else count
        indices = [dim(self.axis) * self._spacing + self.dilation * part for part in range(self.parts)]
        return join_along(builder, image, sizes, self.axis, indices, format)

    def map_of_image_words(self, map: AffineMap) -> AffineMap:
        # The loop over a lone word is always at 0. In the index, it lets the axis differ from the result's.
        apart = 0 if self.is_word_a_position else self.dilation * self.step or self._spacing
        starts = (self.stride, self.position), (apart, self.loop)
        first, second = (dim(loop) * (distance // self._spacing) for distance, loop in starts)
        return AffineMap(map.num_dims, [first + second if at == self.axis else x for at, x in enumerate(map.results)])

    def filter_words(self, builder: Builder, filter: Value, axis: int, format: WordFormat) -> Value:
        """A tap that two runs hold has its weight in the later one."""
        sizes = sizes_of(builder, filter)

        def part(start: int, length: int) -> Slice:
            offsets = [start if at == axis else 0 for at in range(len(sizes))]
            return Slice.of(offsets, [*sizes[:axis], length, *sizes[axis + 1 :]])

        joined = builder.emit(tensor.EmptyOp(part(0, self.words).sizes, format.word))
        for word in range(self.words):
            run = part(word * self.step, self.parts if word == self.words - 1 else self.step)
            words = build_words(builder, builder.emit(tensor.ExtractSliceOp(filter, run)), axis, format)
            joined = builder.emit(tensor.InsertSliceOp(words, joined, part(word, 1)))
        return joined


def find_taps(op: GenericOp, factors: Sequence[Factor], count: int) -> Taps | None:
    """The window that saves the most products with words of `count` parts, and of those the outermost."""
    # A weight of zero doesn't hide an infinite float.
    if is_float(factors[0].part) or sorted(factor.input for factor in factors) != [0, 1]:
        return None
    (image, filter), found = op.maps[:2], list[Taps]()
    for position, loop in windows_of(op):
        axes = [axis for axis, index in enumerate(image.results) if index.dims & {position, loop}]
        index, length = image.results[axes[0]], op.static_extents[loop]
        stride, dilation = index.coefficient(position), index.coefficient(loop)
        is_plain = index == dim(position) * stride + dim(loop) * dilation and min(stride, dilation) > 0
        if is_plain and len(axes) == 1 and loop in filter.dims and (runs := _runs(length, count)):
            # The positions are known to lie in the image only if the other loops run, or leave it empty too.
            others = (each for each in range(op.num_loops) if each != position and each not in image.positions)
            fits = all(op.static_extents[each] > 0 for each in others)
            found.append(Taps(axes[0], position, loop, stride, dilation, *runs, runs[0] == 1 and fits))
    return max(found, key=lambda taps: op.static_extents[taps.loop] / taps.words, default=None)


def _runs(length: int, count: int) -> tuple[int, int, int] | None:
    """The fewest runs that cover so many taps, with their least length and their step. None if they save nothing."""
    if 1 < length <= count:
        return 1, length, 0
    for words in range(2, length):
        for parts in range(2, count + 1):
            step, rest = divmod(length - parts, words - 1)
            if not rest and step <= parts:
                return words, parts, step
    return None
