"""Replaces a convolution and its epilogue: by three steps over the whole image, or by tasks that each do a strip."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from tensorc.analysis.integers.queries import upper_bound
from tensorc.dialects import affine, arith, scf, tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import F32
from tensorc.passes.graph.convolve_by_winograd.epilogues import Epilogue, epilogue_of
from tensorc.passes.graph.convolve_by_winograd.formulas import Formulas, transformed_weights
from tensorc.passes.graph.convolve_by_winograd.matching import Convolution
from tensorc.passes.graph.convolve_by_winograd.steps import Steps, is_whole_tiles
from tensorc.passes.schedule.winograd import Line, Method
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.dispatchable import OWN_DISPATCH
from tensorc.transforms.quantization.arrays import array_of, constant_beside
from tensorc.transforms.tiling.schedule import Schedule, set_schedule


def rewrite(found: Convolution, method: Method, rewriter: Rewriter) -> Declined | None:
    formulas, taps = Formulas(method, rewriter), [line.taps for line in found.lines]
    array = array_of(found.weights).transpose(found.weight_axes)
    transformed = transformed_weights(method, array.reshape(*taps, *array.shape[-2:]))
    if not np.isfinite(transformed).all():
        return Declined("the transformed weights are not all finite")
    weights, epilogue = constant_beside(rewriter, found.weights, transformed, F32), epilogue_of(found)
    extents = found.op.extents(rewriter.before(found.op))
    sizes = [extents[loop] for loop in found.loops]
    image = _prepared_image(rewriter, found, method, sizes[:-1])
    rewriter.before(epilogue.last).location = found.op.location
    if method.strip is None:
        tiles = [affine.ceil_divide(rewriter, size, line.tile) for size, line in zip(sizes, method.lines, strict=False)]
        result = Steps(formulas, sizes, tiles).convolve(image, weights, epilogue)
    else:
        result = _by_strips(formulas, sizes, method.strip, image, weights, epilogue)
    producers = [value.defining_op for op in (epilogue.last, found.op) for value in op.operands]
    rewriter.replace(epilogue.last, tensor.cast(rewriter, result, epilogue.last.result.type))
    rewriter.erase_if_dead(*producers)
    return None


def _pixels_read(builder: Builder, line: Line, results: Size) -> Size:
    """By the tiles that hold so many results."""
    tiles = affine.ceil_divide(builder, results, line.tile)
    end = affine.apply(builder, (dim(0) - 1) * (line.tile * line.stride) + line.span, [tiles])
    # With gaps between the windows, no results would give a negative length.
    return affine.maximum(builder, end, 0) if line.taps < line.stride else end


def _prepared_image(builder: Builder, found: Convolution, method: Method, sides: Sequence[Size]) -> Value:
    """With its channels last, and a border that completes the last patches. One pad also does the convolution's."""
    axes = found.image_axes
    image, pad = found.image, found.image.defined_by(tensor.PadOp)
    low: list[Size] = [0] * len(axes)
    high = list(low)
    if pad and pad.padding_value and arith.constant_scalar(pad.padding_value) == 0:
        image, low, high = pad.source, list(pad.low), list(pad.high)
    image = _only_what_is_read(builder, found, image, low, sides)
    sizes = sizes_of(builder, image)
    spans = [_pixels_read(builder, *pair) for pair in zip(method.lines, sides, strict=True)]
    for axis, span, fold in zip(axes, spans, method.folds or [1] * len(spans), strict=False):
        high[axis] = affine.apply(builder, dim(0) * fold - dim(1) - dim(2), [span, low[axis], sizes[axis]])
    if axes != sorted(axes):
        image = _copy(
            builder, image, AffineMap.projection(len(axes), axes).inverse(), [sizes[axis] for axis in axes]
        ).result
    low, high = ([widths[axis] for axis in axes] for widths in (low, high))
    image = builder.emit(tensor.PadOp(image, low, high, arith.constant(builder, 0.0, F32)))
    return _folded_image(builder, image, spans, method) if method.folds else image


def _only_what_is_read(
    builder: Builder, found: Convolution, image: Value, low: list[Size], sides: Sequence[Size]
) -> Value:
    """What lies beyond the last window must not reach a tile. `low` is the image's border, which is cut too."""
    sizes, is_larger = sizes_of(builder, image), False
    for axis, line, side in zip(found.image_axes, found.lines, sides, strict=False):
        length = _pixels_read(builder, line, side)
        if not _is_at_most(builder, affine.add(builder, low[axis], sizes[axis]), length):
            low[axis] = affine.minimum(builder, low[axis], length)
            sizes[axis] = affine.minimum(builder, sizes[axis], affine.subtract(builder, length, low[axis]))
            is_larger = True
    return builder.emit(tensor.ExtractSliceOp(image, Slice.whole(sizes))) if is_larger else image


def _is_at_most(builder: Builder, size: Size, limit: Size) -> bool:
    excess = upper_bound(affine.subtract(builder, size, limit))
    return excess is not None and excess <= 0


def _folded_image(builder: Builder, image: Value, spans: Sequence[Size], method: Method) -> Value:
    """Its channels are the places within a stride along each axis, and then the image's own.

    Along the last axis those are neighbours in memory already, so the copy moves them together.
    """
    last, folds = len(spans) - 1, method.folds[:-1]
    run, apart = method.channels // math.prod(folds), [[axis] for axis in range(last)]
    rows = builder.emit(tensor.CollapseShapeOp(image, [*apart, [last, last + 1]]))
    place = [dim(axis) * fold + dim(last + 1 + axis) for axis, fold in enumerate(folds)]
    read = AffineMap(2 * len(spans), [*place, dim(last) * run + dim(2 * last + 1)])
    copy = _copy(builder, rows, read, [*spans, *folds, run])
    set_schedule(copy, Schedule(vector_loop=copy.num_loops - 1))
    return builder.emit(tensor.CollapseShapeOp(copy.result, [*apart, [last], list(range(last + 1, 2 * last + 2))]))


def _copy(builder: Builder, source: Value, read: AffineMap, sizes: Sequence[Size]) -> GenericOp:
    empty, maps = builder.emit(tensor.EmptyOp(sizes, F32)), [read, AffineMap.identity(len(sizes))]
    return build_generic(builder, [source], [empty], maps, [PARALLEL] * len(sizes), lambda x, _: [x])


def _by_strips(
    formulas: Formulas, sizes: Sequence[Size], strip: int, image: Value, weights: Value, epilogue: Epilogue
) -> Value:
    builder, lines = formulas.builder, formulas.lines
    *looped, filters = sizes
    steps = [*(line.tile for line in lines[:-1]), strip * lines[-1].tile]
    empty = builder.emit(tensor.EmptyOp(epilogue.in_order(sizes), epilogue.element))
    loop = builder.insert(scf.ForallOp([0] * len(looped), looped, steps, [empty]))
    loop.attributes[OWN_DISPATCH] = True
    with builder.inside(loop.body):
        # Ahead of its terminator.
        builder.at_start(loop.body)
        offsets: list[Size] = [*loop.inductions, 0]
        part = [*(_length(builder, *each) for each in zip(loop.inductions, looped, steps, strict=True)), filters]
        starts = [affine.multiply(builder, at, line.stride) for at, line in zip(loop.inductions, lines, strict=True)]
        read = [*(line.span for line in lines[:-1]), _pixels_read(builder, lines[-1], part[-2]), weights.type.shape[1]]
        patches = builder.emit(tensor.ExtractSliceOp(image, Slice.of([*starts, 0], read)))
        tiles = [*[1] * len(lines[:-1]), affine.ceil_divide(builder, part[-2], lines[-1].tile)]
        result = Steps(formulas, part, tiles).convolve(patches, weights, epilogue.sliced(builder, offsets, part))
        place = Slice.of(epilogue.in_order(offsets), epilogue.in_order(part))
        builder.at_start(loop.in_parallel).insert(tensor.ParallelInsertSliceOp(result, loop.shared_outs[0], place))
    return loop.result


def _length(builder: Builder, offset: Value, size: Size, step: int) -> Size:
    if is_whole_tiles(size, step):
        return step
    return affine.minimum(builder, affine.subtract(builder, size, offset), step)
