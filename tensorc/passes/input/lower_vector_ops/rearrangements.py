"""Slices, shuffles and bit casts, as extracts, inserts and transposes, which LLVM merges into shuffles again."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

from tensorc.dialects import arith, vector
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import INDEX, IntegerType, Type
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.vectors.lanes import stack


@pattern
def lower_extract_slice(op: vector.ExtractStridedSliceOp, rewriter: Rewriter) -> None:
    type = op.output.type
    rewriter.replace(
        op, _copy_box(rewriter, op.source, op.offsets, _zeros(rewriter, type), [0] * type.rank, type.shape)
    )


@pattern
def lower_insert_slice(op: vector.InsertStridedSliceOp, rewriter: Rewriter) -> None:
    value = rewriter.emit(vector.ShapeCastOp(op.value, op.sizes))
    rewriter.replace(op, _copy_box(rewriter, value, [0] * len(op.sizes), op.dest, op.offsets, op.sizes))


@pattern
def lower_shuffle(op: vector.ShuffleOp, rewriter: Rewriter) -> None:
    choices = [(source, position) for source in op.operands for position in _positions(source.type.shape[:1])]
    result = _zeros(rewriter, op.output.type)
    for index, pick in enumerate(op.picks):
        if pick != op.ARBITRARY:
            result = rewriter.emit(vector.InsertOp(rewriter.emit(vector.ExtractOp(*choices[pick])), result, [index]))
    rewriter.replace(op, result)


@pattern
def step_in_indices(op: vector.StepOp, rewriter: Rewriter) -> Declined | None:
    type = op.output.type
    if type.element is INDEX:
        return Declined("its lanes are indices")
    rewriter.replace(op, arith.IndexCastOp(rewriter.emit(vector.StepOp(type.count)), type.element))
    return None


@pattern
def clamp_poison_position(op: vector.ExtractOp | vector.InsertOp, rewriter: Rewriter) -> Declined | None:
    if vector.POISON_POSITION not in op.position:
        return Declined("no position is poison")
    op.position = [0 if index == vector.POISON_POSITION else index for index in op.position]
    return None


@pattern
def lower_interleave(op: vector.InterleaveOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, _reshape(rewriter, _interleave(rewriter, op.operands), op.output.type.shape))


@pattern
def lower_deinterleave(op: vector.DeinterleaveOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, [_reshape(rewriter, row, op.even.type.shape) for row in _deinterleave(rewriter, op.source, 2)])


@pattern
def lower_from_elements(op: vector.FromElementsOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, _reshape(rewriter, stack(rewriter, op.elements), op.output.type.shape))


@pattern
def lower_to_elements(op: vector.ToElementsOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, [rewriter.emit(vector.ExtractOp(op.source, at)) for at in _positions(op.source.type.shape)])


@pattern
def lower_bitcast(op: vector.BitCastOp, rewriter: Rewriter) -> None:
    """Cuts the lanes into pieces whose width divides that of both types, and joins those."""
    source, target = op.source.type, op.output.type
    piece = math.gcd(source.width, target.width)
    lanes = _reinterpreted(rewriter, op.source, IntegerType(source.width))
    if source.width > piece:
        lanes = _split_lanes(rewriter, lanes, piece)
    if target.width > piece:
        lanes = _join_lanes(rewriter, lanes, target.width)
    rewriter.replace(op, _reinterpreted(rewriter, _reshape(rewriter, lanes, target.shape), target.element))


def _reinterpreted(builder: Builder, lanes: Value, element: Type) -> Value:
    kind = arith.IndexCastOp if INDEX in (lanes.type.element, element) else arith.BitcastOp
    return builder.emit(kind(lanes, element))


def _split_lanes(builder: Builder, lanes: Value, width: int) -> Value:
    shifts = [arith.constant(builder, shift, lanes.type) for shift in range(0, lanes.type.width, width)]
    shifted = [builder.emit(arith.ShRUIOp(lanes, shift)) for shift in shifts]
    return _interleave(builder, [builder.emit(arith.TruncIOp(part, IntegerType(width))) for part in shifted])


def _join_lanes(builder: Builder, lanes: Value, width: int) -> Value:
    pieces = _deinterleave(builder, lanes, width // lanes.type.width)
    joined = _zeros(builder, pieces[0].type.with_element(IntegerType(width)))
    for index, piece in enumerate(pieces):
        wide, shift = builder.emit(arith.ExtUIOp(piece, joined.type)), index * lanes.type.width
        shifted = builder.emit(arith.ShLIOp(wide, arith.constant(builder, shift, joined.type)))
        joined = builder.emit(arith.OrIOp(shifted, joined))
    return joined


def _interleave(builder: Builder, parts: Sequence[Value]) -> Value:
    """The first lane of each part, then the second of each, and so on."""
    rows = [_reshape(builder, part, [part.type.count]) for part in parts]
    return builder.emit(vector.TransposeOp(stack(builder, rows), [1, 0]))


def _deinterleave(builder: Builder, lanes: Value, count: int) -> list[Value]:
    """The `count` rows that interleave to `lanes`."""
    rows = builder.emit(vector.TransposeOp(_reshape(builder, lanes, [lanes.type.count // count, count]), [1, 0]))
    return [builder.emit(vector.ExtractOp(rows, [index])) for index in range(count)]


def _copy_box(
    builder: Builder, source: Value, start: Sequence[int], dest: Value, dest_start: Sequence[int], sizes: Sequence[int]
) -> Value:
    """Moves the largest inner vectors that the two have in common."""
    pairs = zip(source.type.shape, dest.type.shape, strict=True)
    depth = max((axis + 1 for axis, (left, right) in enumerate(pairs) if left != right), default=0)
    if depth == 0:
        return source
    for position in _positions(sizes[:depth]):
        read, written = ([a + b for a, b in zip(position, corner, strict=False)] for corner in (start, dest_start))
        dest = builder.emit(vector.InsertOp(builder.emit(vector.ExtractOp(source, read)), dest, written))
    return dest


def _positions(shape: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return itertools.product(*map(range, shape))


def _reshape(builder: Builder, value: Value, shape: Sequence[int]) -> Value:
    return builder.emit(vector.ShapeCastOp(value, shape))


def _zeros(builder: Builder, type: Type) -> Value:
    return arith.constant(builder, 0, type)


PATTERNS = [
    lower_extract_slice,
    lower_insert_slice,
    lower_shuffle,
    step_in_indices,
    clamp_poison_position,
    lower_interleave,
    lower_deinterleave,
    lower_from_elements,
    lower_to_elements,
    lower_bitcast,
]
