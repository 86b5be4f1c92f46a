"""Recognizes a 3x3 convolution with constant weights, in any layout, from its maps and its body."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

from tensorc.analysis.contractions import match_contraction
from tensorc.analysis.structured import planned_extents, windowed_loops
from tensorc.dialects import arith
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.affine import dim
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, F32
from tensorc.passes.schedule.winograd import TAPS, ConvolutionSizes
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.tiling.schedule import Schedule, schedule_of


class Convolution(NamedTuple):
    op: GenericOp
    image: Value
    weights: Value
    image_axes: list[int]
    """Those of the batch, the height, the width and the channels."""
    weight_axes: list[int]
    """Those of the taps down and across, the channels and the filters."""
    loops: list[int]
    """Those of the batch, the height, the width and the filters."""

    @property
    def sizes(self) -> ConvolutionSizes:
        planned, static = planned_extents(self.op), self.op.static_extents
        *batch, height, width, filters = self.loops
        rows, columns = (None if static[loop] == DYNAMIC else static[loop] for loop in (height, width))
        channels = self.weights.type.shape[self.weight_axes[2]]
        return ConvolutionSizes(math.prod(planned[loop] for loop in batch), rows, columns, channels, planned[filters])


def match_convolution(op: GenericOp) -> Convolution | Declined:
    contraction, windowed = match_contraction(op), windowed_loops(op)
    if contraction is None or not windowed or not op.is_on_tensors:
        return Declined("the op is not a convolution of tensors", is_routine=True)
    is_plain = set(contraction.product.operands) == set(op.body.arguments[:-1]) and op.num_inputs == 2
    if not (is_plain and contraction.is_arithmetic and op.is_pure) or any(
        x.type.element is not F32 for x in op.operands
    ):
        return Declined("the body is not just a sum of products of f32")
    if schedule_of(op) != Schedule():
        return Declined("the convolution has a schedule")
    (image, read), (weights, taken) = sorted(
        zip(op.inputs, op.input_maps, strict=True), key=lambda pair: pair[1].is_projected_permutation
    )
    elements = arith.constant_elements(weights)
    if elements is None or elements.data is None:
        return Declined("the weights are not known")
    written, extents = op.init_maps[0], op.static_extents
    if not taken.is_projected_permutation or Counter(written.positions) != Counter(op.parallel_loops):
        return Declined("the weights or the result are not indexed by plain loops")
    if 0 in extents:
        return Declined("a loop never runs")

    shared = [loop for loop in taken.projected_dims if loop in op.reduction_loops]
    taps = [loop for loop in shared if loop in windowed]
    rows = [loop for loop in written.projected_dims if loop not in taken.dims]
    windows = [
        (axis, row, tap)
        for axis, index in enumerate(read.results)
        for row in rows
        for tap in taps
        if index == dim(row) + dim(tap) and extents[tap] == TAPS
    ]
    if len(windows) != 2 or len(windowed) != 4:
        return Declined("the window is not 3x3, with no stride and no dilation")
    axes, positions, taps = map(list, zip(*windows, strict=True))
    batch = [loop for loop in rows if loop not in positions]
    channels = [loop for loop in shared if loop not in taps]
    filters = [loop for loop in taken.projected_dims if loop not in shared]
    others = [loop for axis, loop in enumerate(read.positions) if axis not in axes]
    if len(channels) != 1 or len(filters) != 1 or Counter(others) != Counter([*batch, *channels]):
        return Declined("not every filter sums one axis of channels, as in a grouped or depthwise convolution")
    image_axes = [*map(read.positions.index, batch), *axes, read.positions.index(channels[0])]
    weight_axes = [taken.positions.index(loop) for loop in (*taps, *channels, *filters)]
    return Convolution(op, image, weights, image_axes, weight_axes, [*batch, *positions, *filters])
