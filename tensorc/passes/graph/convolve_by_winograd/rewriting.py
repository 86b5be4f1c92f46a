"""Replaces a convolution and its epilogue: by three steps over the whole image, or by tasks that each do a strip."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tensorc.analysis.integers.queries import upper_bound
from tensorc.dialects import affine, arith, scf, tensor
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import F32
from tensorc.passes.graph.convolve_by_winograd.epilogues import Epilogue, epilogue_of
from tensorc.passes.graph.convolve_by_winograd.formulas import Formulas
from tensorc.passes.graph.convolve_by_winograd.matching import Convolution
from tensorc.passes.graph.convolve_by_winograd.steps import Steps
from tensorc.passes.schedule.winograd import TAPS
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import Indexed, Temporaries, map_into
from tensorc.transforms.dispatchable import OWN_DISPATCH
from tensorc.transforms.quantization.arrays import array_of, constant_beside


def rewrite(found: Convolution, tile: int, strip: int | None, rewriter: Rewriter) -> Declined | None:
    """`strip` is the number of tiles side by side that a task takes through all steps."""
    formulas = Formulas(tile, rewriter)
    transformed = formulas.of_weights(array_of(found.weights).transpose(found.weight_axes))
    if not np.isfinite(transformed).all():
        return Declined("the transformed weights are not all finite")
    weights, epilogue = constant_beside(rewriter, found.weights, transformed, F32), epilogue_of(found)
    extents = found.op.extents(rewriter.before(found.op))
    sizes = [extents[loop] for loop in found.loops]
    tiles = [affine.ceil_divide(rewriter, side, tile) for side in sizes[-3:-1]]
    image = _padded_image(rewriter, found, sizes[-3:-1], [_patch_span(rewriter, count, tile) for count in tiles])
    rewriter.before(epilogue.last).location = found.op.location
    if strip is None:
        result = Steps(formulas, sizes, tiles).convolve(image, weights, epilogue)
    else:
        result = _by_strips(formulas, sizes, strip, image, weights, epilogue)
    producers = [value.defining_op for op in (epilogue.last, found.op) for value in op.operands]
    rewriter.replace(epilogue.last, tensor.cast(rewriter, result, epilogue.last.result.type))
    rewriter.erase_if_dead(*producers)
    return None


def _patch_span(builder: Builder, tiles: Size, tile: int) -> Size:
    return affine.apply(builder, dim(0) * tile + TAPS - 1, [tiles])


def _padded_image(builder: Builder, found: Convolution, sides: Sequence[Size], spans: Sequence[Size]) -> Value:
    """With its channels last, and a border that completes the last patches. One pad also does the convolution's."""
    image, axes, rank = found.image, found.image_axes, len(found.image_axes)
    sizes, read = sizes_of(builder, image), [_patch_span(builder, side, 1) for side in sides]
    spare = (affine.subtract(builder, sizes[axis], length) for axis, length in zip(axes[-3:-1], read, strict=True))
    if any(upper_bound(each) != 0 for each in spare):
        # What no window reads must not reach a tile.
        for axis, length in zip(axes[-3:-1], read, strict=True):
            sizes[axis] = affine.minimum(builder, sizes[axis], length)
        image = builder.emit(tensor.ExtractSliceOp(image, Slice.whole(sizes)))
    pad = image.defined_by(tensor.PadOp)
    low: list[Size] = [0] * rank
    high = list(low)
    if pad and pad.padding_value and arith.constant_scalar(pad.padding_value) == 0:
        image = pad.source
        low, high = ([widths[axis] for axis in axes] for widths in (pad.low, pad.high))
    for at, span in zip((-3, -2), spans, strict=True):
        high[at] = affine.apply(builder, dim(0) + dim(1) - dim(2), [high[at], span, sizes[axes[at]]])
    if axes != sorted(axes):
        moved = Temporaries(builder, dict(enumerate(sizes_of(builder, image))), F32).empty(axes)
        image = map_into(builder, moved, lambda x: x, Indexed(image, range(rank))).value
    return builder.emit(tensor.PadOp(image, low, high, arith.constant(builder, 0.0, F32)))


def _by_strips(
    formulas: Formulas, sizes: Sequence[Size], strip: int, image: Value, weights: Value, epilogue: Epilogue
) -> Value:
    builder, tile = formulas.builder, formulas.tile
    *looped, filters = sizes
    steps = [*[1] * len(looped[:-2]), tile, strip * tile]
    empty = builder.emit(tensor.EmptyOp(epilogue.in_order(sizes), epilogue.element))
    loop = builder.insert(scf.ForallOp([0] * len(looped), looped, steps, [empty]))
    loop.attributes[OWN_DISPATCH] = True
    with builder.inside(loop.body):
        # Ahead of its terminator.
        builder.at_start(loop.body)
        offsets: list[Size] = [*loop.inductions, 0]
        part = [*(_length(builder, *each) for each in zip(loop.inductions, looped, steps, strict=True)), filters]
        tiles = [1, affine.ceil_divide(builder, part[-2], tile)]
        read = [*part[:-3], *(_patch_span(builder, count, tile) for count in tiles), weights.type.shape[1]]
        patches = builder.emit(tensor.ExtractSliceOp(image, Slice.of(offsets, read)))
        result = Steps(formulas, part, tiles).convolve(patches, weights, epilogue.sliced(builder, offsets, part))
        place = Slice.of(epilogue.in_order(offsets), epilogue.in_order(part))
        builder.at_start(loop.in_parallel).insert(tensor.ParallelInsertSliceOp(result, loop.shared_outs[0], place))
    return loop.result


def _length(builder: Builder, offset: Value, size: Size, step: int) -> Size:
    if step == 1 or (isinstance(size, int) and size % step == 0):
        return step
    return affine.minimum(builder, affine.subtract(builder, size, offset), step)
