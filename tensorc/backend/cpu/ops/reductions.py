"""`vector.multi_reduction`, as trees of combinations."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.lanes import Lane, Point, Vector, assemble, exchange, points_of
from tensorc.backend.cpu.ops.elementwise import RULES
from tensorc.backend.cpu.ops.floats import arithmetic
from tensorc.backend.cpu.values import Translated
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import BOOL, Operand, constant
from tensorc.dialects import vector
from tensorc.ir.types import I1, is_float

Combine = Callable[[Operand, Operand], Operand]

_ON_BOOLEANS = {"add": "xor", "mul": "and", "minui": "and", "maxsi": "and", "maxui": "or", "minsi": "or"}


@translates(vector.MultiReductionOp)
def _multi_reduction(frame: Frame, op: vector.MultiReductionOp) -> Translated:
    b, source, accumulator, kind = frame.b, frame.vector(op.source), frame.values[op.accumulator], op.combiner.op
    combine = partial(arithmetic, frame, op, kind) if is_float(op.source.type) else partial(RULES[kind], frame, op)
    rows = _reduce_outer_axes(source, op.axes, combine)
    if op.source.type.rank and op.source.type.rank - 1 not in op.axes:
        assert isinstance(accumulator, Vector)
        segments = [segment for row in rows.values() for segment in row]
        return Vector(accumulator.layout, list(map(combine, accumulator.segments, segments)))

    partials = {point: _fold_row(frame, op, row, combine) for point, row in rows.items()}
    if op.output.type is I1:
        name = f"vector.reduce.{_ON_BOOLEANS.get(op.kind, op.kind)}"
        return combine(frame.operand(op.accumulator), b.intrinsic(name, partials[()], type=BOOL))
    totals = _reduce_lanes(b, partials, combine)
    if not isinstance(accumulator, Vector):
        return combine(frame.operand(op.accumulator), b.extract_lane(*totals[()]))
    reduced = assemble(b, accumulator.layout, totals.__getitem__)
    return Vector(reduced.layout, list(map(combine, accumulator.segments, reduced.segments)))


def _tree(values: Sequence[Operand], combine: Combine) -> Operand:
    while len(values) > 1:
        values = [*map(combine, values[::2], values[1::2]), *values[len(values) // 2 * 2 :]]
    return values[0]


def _reduce_outer_axes(source: Vector, axes: Sequence[int], combine: Combine) -> dict[Point, list[Operand]]:
    """Combines whole rows. Gives the segments of a row for each point of the outer axes that are kept."""
    groups: dict[Point, list[list[Operand]]] = {}
    for row in points_of(source.layout.shape[:-1]):
        kept = tuple(coordinate for axis, coordinate in enumerate(row) if axis not in axes)
        groups.setdefault(kept, []).append(source.row(row))
    return {kept: [_tree(column, combine) for column in zip(*rows, strict=True)] for kept, rows in groups.items()}


def _fold_row(frame: Frame, op: vector.MultiReductionOp, row: list[Operand], combine: Combine) -> Operand:
    """Combines the segments of a row, and then their halves, down to one register."""
    b, type, last = frame.b, op.source.type, row[-1]
    width = last.type.lanes
    if used := (type.shape or (1,))[-1] % width:
        identity = constant(last.type, op.combiner.identity(type))
        last = b.shuffle(last, identity, [lane if lane < used else width + lane for lane in range(width)])
    folded = _tree([*row[:-1], last], combine)
    while folded.type.lanes * type.element_bytes > frame.cpu.vector_bytes:
        folded = _fold_halves(b, folded, combine)
    return folded


def _fold_halves(b: InstructionBuilder, segment: Operand, combine: Combine) -> Operand:
    half = segment.type.lanes // 2
    return combine(*(b.shuffle(segment, segment, range(start, start + half)) for start in (0, half)))


def _reduce_lanes(b: InstructionBuilder, partials: dict[Point, Operand], combine: Combine) -> dict[Point, Lane]:
    """Reduces each segment to one lane. Each step packs two segments into one, so that no lane of it is idle."""
    if len(partials) == 1:
        ((point, segment),) = partials.items()
        while segment.type.lanes > 1:
            segment = _fold_halves(b, segment, combine)
        return {point: Lane(segment, 0)}
    # Each segment, and for each total that it works on the first of its lanes.
    packs = [(segment, {point: 0}) for point, segment in partials.items()]
    distance = packs[0][0].type.lanes
    while distance := distance // 2:
        packs += [(packs[-1][0], {})] * (len(packs) % 2)
        half = len(packs) // 2
        packs = [
            (combine(*exchange(b, first, second, distance)), own | {key: at + distance for key, at in other.items()})
            for (first, own), (second, other) in zip(packs[:half], packs[half:], strict=True)
        ]
    return {point: Lane(segment, lane) for segment, lanes in packs for point, lane in lanes.items()}
