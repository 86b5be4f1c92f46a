"""Recognizes a convolution with constant weights, in any layout, from its maps and its body."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from tensorc.analysis.contractions import match_contraction
from tensorc.analysis.structured import planned_extents, windowed_loops
from tensorc.dialects import arith
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.affine import AffineExpr, dim
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, F32
from tensorc.passes.schedule.nests import small_image_side
from tensorc.passes.schedule.winograd import Line, Method
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.tiling.schedule import Schedule, schedule_of


class Convolution(NamedTuple):
    op: GenericOp
    image: Value
    weights: Value
    image_axes: list[int]
    """Those of the batch and the positions in the image's order, and then that of the channels."""
    weight_axes: list[int]
    """Those of the taps, the channels and the filters."""
    loops: list[int]
    """Those of the batch and the positions, and then that of the filters."""
    lines: tuple[Line, ...]

    @property
    def direct(self) -> Method:
        planned, static, windowed = planned_extents(self.op), self.op.static_extents, windowed_loops(self.op)
        *rows, filters = self.loops
        guessed = [loop for loop in rows if static[loop] == DYNAMIC and loop in windowed]
        sides = tuple(small_image_side(is_lanes=False) if loop in guessed else planned[loop] for loop in rows)
        channels = self.weights.type.shape[self.weight_axes[-2]]
        return Method(self.lines, sides, static[rows[-1]] != DYNAMIC, channels, planned[filters])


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
    channels = [loop for loop in shared if loop not in taps]
    filters = [loop for loop in taken.projected_dims if loop not in shared]
    axes = [axis for axis, index in enumerate(read.results) if not index.dims.isdisjoint(rows)]
    windows = [window for axis in axes if (window := _window(read.results[axis], rows, taps))]
    positions, offsets = [row for row, _, _ in windows], [tap for _, tap, _ in windows if tap is not None]
    if len(windows) != len(axes) or Counter(offsets) != Counter(taps):
        return Declined("the taps of a window are not neighbours along one axis")
    others = [loop for axis, loop in enumerate(read.positions) if axis not in axes]
    if len(channels) != 1 or len(filters) != 1 or others != channels or Counter(positions) != Counter(rows):
        return Declined("not every filter sums one axis of channels, as in a grouped or depthwise convolution")
    weight_axes = [taken.positions.index(loop) for loop in (*offsets, *channels, *filters)]
    lines = tuple(Line(1 if tap is None else extents[tap], stride) for _, tap, stride in windows)
    image_axes = [*axes, read.positions.index(channels[0])]
    return Convolution(op, image, weights, image_axes, weight_axes, [*positions, *filters], lines)


def _window(index: AffineExpr, rows: list[int], taps: list[int]) -> tuple[int, int | None, int] | None:
    """The loops and the stride of `row * stride + tap`, where the tap may be missing."""
    row, tap = min(index.dims.intersection(rows)), min(index.dims.intersection(taps), default=None)
    stride = index.coefficient(row)
    return (row, tap, stride) if stride > 0 and index == dim(row) * stride + (0 if tap is None else dim(tap)) else None
