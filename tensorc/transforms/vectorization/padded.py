"""Reads lanes of a pad that is never built: a mask keeps them within its source, and the others take the padding."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from tensorc.analysis.structured import LARGEST_SHUFFLED_STRIDE
from tensorc.dialects import affine, arith, tensor, vector
from tensorc.dialects.sizes import size_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import VectorType
from tensorc.transforms.tiling.schedule import MASKED
from tensorc.transforms.vectorization.lanes import LaneBuilder, Lanes


def read_masked_pad(lanes: LaneBuilder, tile: Value, indices: Sequence[Lanes]) -> Value | None:
    """None unless `tile` is part of a pad that is marked for this, and the indices are ramps."""
    builder, shape, slices = lanes.builder, lanes.shape, []
    while (slice := tile.defined_by(tensor.ExtractSliceOp)) and slice.slice.has_unit_strides and not slice.drops_axes:
        slices.append(slice)
        tile = slice.source
    pad, ramps = tile.defined_by(tensor.PadOp), [ramp for index in indices if (ramp := lanes.as_ramp(index))]
    if pad is None or MASKED not in pad.attributes or pad.padding_value is None or len(ramps) < len(indices):
        return None
    origin = [affine.subtract(builder, ramp.base, low) for ramp, low in zip(ramps, pad.low, strict=True)]
    for slice in slices:
        origin = [affine.add(builder, *pair) for pair in zip(origin, slice.offsets, strict=True)]
    *across, stride = (ramp.steps[-1] if shape else 0 for ramp in ramps)
    is_row = not any(across) and 0 < stride <= LARGEST_SHUFFLED_STRIDE
    outer, count, stride = (shape[:-1], shape[-1], stride) if is_row else (shape, 1, 1)
    may_be_off = [not isinstance(size, int) for size in lanes.sizes]
    guarded = [
        axis
        for axis, ramp in enumerate(ramps[:-1])
        if pad.low[axis] != 0 or pad.high[axis] != 0 or any(itertools.compress(ramp.steps, may_be_off))
    ]

    def row_at(point: Sequence[int]) -> Value:
        moves = (sum(map(int.__mul__, point, ramp.steps)) for ramp in ramps)
        start = [affine.add(builder, *pair) for pair in zip(origin, moves, strict=True)]
        run = _read_run(builder, pad, start, (count - 1) * stride + 1, guarded)
        if stride > 1:
            picks = tuple(range(0, count * stride, stride))
            run = builder.emit(vector.ShuffleOp.create([run, run], [run.type.with_shape([count])], picks=picks))
        return run if is_row else builder.emit(vector.ExtractOp(run, [0]))

    if not outer:
        return row_at(())
    rows = arith.constant(builder, 0, VectorType(shape, tile.type.element))
    for point in itertools.product(*map(range, outer)):
        rows = builder.emit(vector.InsertOp(row_at(point), rows, point))
    return rows


def _read_run(builder: Builder, pad: tensor.PadOp, start: Sequence[Size], length: int, guarded: Sequence[int]) -> Value:
    """So many elements along the last axis of the pad's source. Along the `guarded` axes, the row may be outside it."""
    assert pad.padding_value is not None
    source, last = pad.source, len(start) - 1

    def below(end: Size) -> Value:
        count = arith.index_value(builder, affine.subtract(builder, end, start[last]))
        return builder.insert(vector.CreateMaskOp([count], [length])).output

    mask = below(size_of(builder, source, last))
    if pad.low[last] != 0:
        mask = builder.emit(arith.XOrIOp(mask, below(0)))
    for axis in guarded:
        position, size = arith.index_values(builder, [start[axis], size_of(builder, source, axis)])
        is_inside = builder.emit(arith.CmpIOp("ult", position, size))
        mask = builder.emit(arith.AndIOp(mask, builder.emit(vector.BroadcastOp(is_inside, [length]))))
    indices, map = arith.index_values(builder, start), AffineMap(len(start), [dim(last)])
    return builder.insert(vector.TransferReadOp(source, indices, map, [length], pad.padding_value, mask)).output
