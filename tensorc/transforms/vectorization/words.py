"""Reads the words of a `packed.join` whole, where their parts already lie side by side in memory."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.analysis.structured import interleaved_inputs
from tensorc.dialects import affine, arith, packed, vector
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Value
from tensorc.ir.types import VectorType
from tensorc.transforms.tiling.schedule import PREFETCH, schedule_of
from tensorc.transforms.vectorization.lanes import LaneBuilder, Lanes, Ramp


def read_words(op: StructuredOp, join: packed.JoinOp, lanes: LaneBuilder, point: Sequence[Lanes]) -> Value | None:
    """None unless the parts are neighbours in one input, all extended alike, and the words along one axis are too."""
    casts = [part.defined_by(arith.CastOp) for part in join.parts]
    elements = [cast.operand if cast else part for cast, part in zip(casts, join.parts, strict=True)]
    if len(set(map(type, casts))) > 1 or any(each.defining_op or each.block is not op.body for each in elements):
        return None
    first, count = elements[0].index, len(elements)
    if [each.index for each in elements] != interleaved_inputs(op, first):
        return None
    results = op.indexing_maps[first].results
    places = [(*results[:-1], results[-1] + at) for at in range(count)] if results else []
    if [tuple(op.indexing_maps[each.index].results) for each in elements] != places:
        return None
    ramps = [ramp for result in results if (ramp := lanes.as_ramp(lanes.evaluate(result, point)))]
    if len(ramps) < len(results) or not lanes.shape:
        return None
    if not any(ramps[-1].steps) and not any(ramp.steps[-1] for ramp in ramps):
        return _broadcast_words(lanes, op.operands[first], ramps, casts[0], join)
    if [step for step in ramps[-1].steps if step] != [count]:
        return None
    axis = ramps[-1].steps.index(count)
    if any(ramp.steps[axis] for ramp in ramps[:-1]):
        return None
    prefetch = schedule_of(op).prefetch
    return _read_along(
        lanes, op.operands[first], ramps, axis, casts[0], join, first in (prefetch.runs if prefetch else ())
    )


def _broadcast_words(
    lanes: LaneBuilder, source: Value, ramps: Sequence[Ramp], cast: arith.CastOp | None, join: packed.JoinOp
) -> Value:
    """Reads one word for each row of lanes."""
    column = LaneBuilder(lanes.builder, [*lanes.shape[:-1], 1], [*lanes.sizes[:-1], 1])
    last = Ramp(ramps[-1].base, (*ramps[-1].steps[:-1], len(join.parts)))
    words = _read_along(column, source, [*ramps[:-1], last], len(lanes.shape) - 1, cast, join, is_run=False)
    return lanes.builder.emit(vector.BroadcastOp(words, lanes.shape))


def _read_along(
    lanes: LaneBuilder,
    source: Value,
    ramps: Sequence[Ramp],
    axis: int,
    cast: arith.CastOp | None,
    join: packed.JoinOp,
    is_run: bool,
) -> Value:
    """Reads all parts as one row along `axis`, which is the last of the vector until they are words."""
    builder, count = lanes.builder, len(join.parts)
    others = [each for each in range(len(lanes.shape)) if each != axis]
    shape, sizes = [lanes.shape[each] for each in others], [lanes.sizes[each] for each in others]
    rows = LaneBuilder(
        builder, [*shape, lanes.shape[axis] * count], [*sizes, affine.multiply(builder, lanes.sizes[axis], count)]
    )
    indices = [Ramp(ramp.base, (*(ramp.steps[each] for each in others), ramp.steps[axis] // count)) for ramp in ramps]
    parts = rows.read(source, indices)
    if is_run and (read := parts.defined_by(vector.TransferReadOp)):
        read.attributes[PREFETCH] = "runs"
    if cast is not None:
        parts = builder.emit(cast.rebuilt([parts], [parts.type.with_element(cast.result.type)]))
    words = builder.emit(vector.BitCastOp([parts], [VectorType([*shape, lanes.shape[axis]], join.output.type)]))
    return builder.emit(vector.TransposeOp(words, [[*others, axis].index(each) for each in range(len(lanes.shape))]))
