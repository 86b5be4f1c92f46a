"""The vector ops that make vectors and move their lanes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product

from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.lanes import Lane, Point, Vector, assemble, flat_position, permute, point_at
from tensorc.backend.llvm.operands import BOOL, INT32, INT64, Operand, constant, integer_vector, zero
from tensorc.dialects import vector
from tensorc.ir.operation import Size
from tensorc.ir.types import VectorType


@translates(vector.BroadcastOp)
def _broadcast(frame: Frame, op: vector.BroadcastOp) -> Vector:
    layout, source = frame.layout(op.output.type.shape), frame.values[op.source]
    if not isinstance(source, Vector):
        return Vector(layout, [frame.b.splat(frame.operand(op.source), layout.width)] * layout.segment_count)
    own = [axis if size > 1 else None for axis, size in enumerate(source.layout.shape)]
    return permute(frame.b, source, [*[None] * (len(layout.shape) - len(own)), *own], layout)


@translates(vector.TransposeOp)
def _transpose(frame: Frame, op: vector.TransposeOp) -> Vector:
    return permute(frame.b, frame.vector(op.source), op.permutation or [0], frame.layout(op.output.type.shape))


@translates(vector.ShapeCastOp)
def _shape_cast(frame: Frame, op: vector.ShapeCastOp) -> Vector:
    source, layout = frame.vector(op.source), frame.layout(op.output.type.shape)
    if layout.shape[-1] == source.layout.shape[-1]:
        return Vector(layout, source.segments)
    shape = source.layout.shape
    return assemble(frame.b, layout, lambda point: source.lane(point_at(flat_position(point, layout.shape), shape)))


@translates(vector.ShuffleOp)
def _shuffle(frame: Frame, op: vector.ShuffleOp) -> Vector:
    first, second = frame.vector(op.first), frame.vector(op.second)

    def source(point: Point) -> Lane:
        pick, count = max(op.picks[point[0]], 0), first.layout.shape[0]
        return first.lane((pick, *point[1:])) if pick < count else second.lane((pick - count, *point[1:]))

    return assemble(frame.b, frame.layout(op.output.type.shape), source)


@translates(vector.StepOp)
def _step(frame: Frame, op: vector.StepOp) -> Vector:
    layout = frame.layout(op.output.type.shape)
    return Vector(layout, [integer_vector(INT64, range(s.start, s.start + layout.width)) for s in layout.spans()])


@translates(vector.CreateMaskOp)
def _create_mask(frame: Frame, op: vector.CreateMaskOp) -> Vector:
    b, layout = frame.b, frame.layout(op.output.type.shape)
    *outer, last = frame.operands(op.sizes or [1])
    length = b.resize(b.clamp(last, 0, layout.shape[-1]), 32, is_signed=True)
    segments = []
    for span in layout.spans():
        count = length
        for size, position in zip(outer, span.row, strict=True):
            count = b.select(b.compare("sgt", size, position), count, zero(INT32))
        positions = range(span.start, span.start + layout.width)
        if count.number is not None:
            segments.append(integer_vector(BOOL, (position < count.number for position in positions)))
        else:
            segments.append(b.compare("slt", integer_vector(INT32, positions), b.splat(count, layout.width)))
    return Vector(layout, segments)


def _candidates(frame: Frame, position: Sequence[Size], shape: Point) -> Iterator[tuple[Operand, Point]]:
    """Each place that a position may stand for once it is clamped, and the condition that it does."""
    b = frame.b
    clamped = [b.clamp(frame.operand(at), 0, size - 1) for at, size in zip(position, shape, strict=False)]
    choices = ([at.number] if isinstance(at.number, int) else range(shape[axis]) for axis, at in enumerate(clamped))
    for point in product(*choices):
        condition = constant(BOOL, True)
        for at, coordinate in zip(clamped, point, strict=True):
            condition = b.binary("and", condition, b.compare("eq", at, coordinate))
        yield condition, point


def _segments_under(source: Vector, point: Point) -> slice:
    """Where the inner vector at a position along the leading axes is."""
    outer = source.layout.shape[: len(point)]
    count = len(source.segments) // math.prod(outer)
    start = flat_position(point, outer) * count
    return slice(start, start + count)


@translates(vector.ExtractOp)
def _extract(frame: Frame, op: vector.ExtractOp) -> None:
    b, source, chosen = frame.b, frame.vector(op.source), list[Operand]()
    for condition, point in _candidates(frame, op.position, source.layout.shape):
        if isinstance(op.output.type, VectorType):
            part = source.segments[_segments_under(source, point)]
        else:
            part = [b.extract_lane(*source.lane(point or (0,)))]
        chosen = [b.select(condition, new, old) for new, old in zip(part, chosen or part, strict=True)]
    frame.bind(op.results, chosen)


@translates(vector.InsertOp)
def _insert(frame: Frame, op: vector.InsertOp) -> Vector:
    b, dest, value = frame.b, frame.vector(op.dest), frame.values[op.value]
    layout, segments = dest.layout, list(dest.segments)
    for condition, point in _candidates(frame, op.position, layout.shape):
        if isinstance(value, Vector):
            place, part = _segments_under(dest, point), value.segments
        else:
            number, lane = layout.place(point or (0,))
            place, part = slice(number, number + 1), [b.insert_lane(segments[number], frame.operand(op.value), lane)]
        segments[place] = [b.select(condition, new, old) for new, old in zip(part, segments[place], strict=True)]
    return Vector(layout, segments)
