"""Follows lanes through the ops that only move them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.dialects import arith, vector
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import Type, VectorType, is_scalar
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical.further.tensor import uniform_constant
from tensorc.transforms.vectors.guards import vector_pattern

_MOST_CONSTANT_LANES = 256


def _static(position: Sequence[Size]) -> list[int] | None:
    numbers = [index for index in position if isinstance(index, int) and index >= 0]
    return numbers if len(numbers) == len(position) else None


def _first_lane(position: Sequence[int], shape: Sequence[int]) -> int:
    return sum(index * math.prod(shape[axis + 1 :]) for axis, index in enumerate(position))


def _constant(bits: Sequence[int], type: Type) -> Op:
    if is_scalar(type):
        return arith.ConstantOp.of_bits(bits[0], type)
    return arith.ConstantOp(DenseElements.of_bits(type, bits))


def _bits_of(value: Value) -> list[int] | None:
    if is_scalar(value.type):
        lane = uniform_constant(value, VectorType([1], value.type))
        dense = lane and arith.constant_elements(lane.result)
    else:
        dense = arith.constant_elements(value) if value.type.count <= _MOST_CONSTANT_LANES else None
    return [dense.bits_at(lane) for lane in range(dense.type.count)] if dense else None


@vector_pattern
def make_position_static(op: vector.ExtractOp | vector.InsertOp, rewriter: Rewriter) -> Declined | None:
    """Takes the constant positions that are in range into the op."""
    shape = (op.source if isinstance(op, vector.ExtractOp) else op.dest).type.shape
    numbers = zip(op.position, map(arith.constant_int, op.position), shape, strict=False)
    position = [number if number is not None and 0 <= number < size else old for old, number, size in numbers]
    if position == op.position:
        return Declined("no position is a constant in range")
    new = op.clone()
    new.position = position
    rewriter.replace(op, new)
    return None


@vector_pattern
def extract_from_origin(op: vector.ExtractOp, rewriter: Rewriter) -> Declined | None:
    """Extracts from where the lanes were before an insert, a broadcast or another move."""
    position, source = _static(op.position), op.source.defining_op
    found = None if position is None or source is None else _origin(source, position, op.output.type)
    if found is None:
        return Declined("the position is dynamic, or the source doesn't show where its lanes come from")
    value, place = found
    if (value.type.rank and place is not None) or (isinstance(value.type, VectorType) and is_scalar(op.output.type)):
        value = rewriter.emit(vector.ExtractOp(value, place or [0] * value.type.rank))
    is_whole = value.type is op.output.type
    rewriter.replace(op, value if is_whole else vector.BroadcastOp(value, op.output.type.shape))
    return None


def _origin(op: Op, position: list[int], part: Type) -> tuple[Value, list[int] | None] | None:
    """A value and a position in it, or None for all of it. The lanes there may still need a broadcast."""
    shape = op.results[0].type.shape
    if isinstance(op, vector.ExtractOp) and (outer := _static(op.position)) is not None:
        return op.source, outer + position
    if isinstance(op, vector.InsertOp) and (written := _static(op.position)) is not None:
        if any(left != right for left, right in zip(written, position, strict=False)):
            return op.dest, position
        return (op.value, position[len(written) :] or None) if len(written) <= len(position) else None
    if isinstance(op, vector.BroadcastOp):
        pairs = zip(position[len(shape) - op.source.type.rank :], op.source.type.shape, strict=False)
        return op.source, [0 if size == 1 else index for index, size in pairs] or None
    if isinstance(op, vector.TransposeOp) and list(op.permutation[len(position) :]) == list(
        range(len(position), len(shape))
    ):
        return op.source, [position[op.permutation.index(axis)] for axis in range(len(position))]
    if isinstance(op, vector.ShapeCastOp):
        old, lane = op.source.type.shape, _first_lane(position, shape)
        depth = len(old) - part.rank
        if old[depth:] == part.shape:
            return op.source, [lane // math.prod(old[axis + 1 :]) % old[axis] for axis in range(depth)] or None
    if isinstance(op, vector.FromElementsOp) and math.prod(part.shape) == 1:
        return op.elements[_first_lane(position, shape)], None
    if isinstance(op, vector.InsertStridedSliceOp):
        inside = [index - offset for index, offset in zip(position, op.offsets, strict=False)]
        if any(not 0 <= index < size for index, size in zip(inside, op.sizes, strict=False)):
            return op.dest, position
        if op.value.type.rank >= part.rank and tuple(op.sizes[len(position) :]) == part.shape:
            return op.value, inside[len(shape) - op.value.type.rank :] or None
    if isinstance(op, vector.ExtractStridedSliceOp) and shape[len(position) :] == op.source.type.shape[len(position) :]:
        offsets = [*op.offsets, *[0] * len(position)]
        return op.source, [index + offset for index, offset in zip(position, offsets, strict=False)]
    if isinstance(op, vector.ShuffleOp) and op.first.type.rank and position and (pick := op.picks[position[0]]) >= 0:
        length = op.first.type.shape[0]
        return (op.first, [pick, *position[1:]]) if pick < length else (op.second, [pick - length, *position[1:]])
    return None


@vector_pattern
def move_constant_lanes(
    op: vector.ExtractOp | vector.InsertOp | vector.FromElementsOp, rewriter: Rewriter
) -> Declined | None:
    """An extract, insert or list of small constants is a constant."""
    position = [] if isinstance(op, vector.FromElementsOp) else _static(op.position)
    known = [bits for value in op.operands if value.defined_by(arith.ConstantOp) and (bits := _bits_of(value))]
    if position is None or len(known) < len(op.operands):
        return Declined("an operand is not a small constant")
    start, type = _first_lane(position, op.operands[-1].type.shape), op.output.type
    if isinstance(op, vector.ExtractOp):
        lanes = known[0][start : start + math.prod(type.shape)]
    elif isinstance(op, vector.InsertOp):
        lanes = [*known[1][:start], *known[0], *known[1][start + len(known[0]) :]]
    else:
        lanes = [bits for (bits,) in known]
    rewriter.replace(op, _constant(lanes, type))
    return None


@vector_pattern
def simplify_insert(op: vector.InsertOp, rewriter: Rewriter) -> Declined | None:
    """Drops an insert that changes nothing or that this one overwrites. One of every lane is a broadcast."""
    read, earlier = op.value.defined_by(vector.ExtractOp), op.dest.defined_by(vector.InsertOp)
    scalar = op.value if is_scalar(op.value.type) else vector.splat_source(op.value)
    if math.prod(op.value.type.shape) == op.dest.type.count and _static(op.position) is not None:
        rewriter.replace(op, vector.BroadcastOp(op.value, op.dest.type.shape))
    elif (read and read.source is op.dest and read.position == op.position) or (
        scalar and scalar is vector.splat_source(op.dest)
    ):
        rewriter.replace(op, op.dest)
    elif earlier and earlier.position == op.position:
        rewriter.set_operand(op, 1, earlier.dest)
    else:
        return Declined("the op changes some lanes, and leaves others")
    return None


@vector_pattern
def merge_into_broadcast(op: vector.BroadcastOp | vector.ShapeCastOp, rewriter: Rewriter) -> Declined | None:
    """broadcast(broadcast(x)) -> broadcast(x), and shape_cast(broadcast(x)) likewise where it regroups the copies."""
    inner, shape = op.source.defined_by(vector.BroadcastOp), op.output.type.shape
    if inner is None:
        return Declined("the source is not a broadcast")
    own = inner.source.type.shape
    if isinstance(op, vector.BroadcastOp) or all(
        each[len(each) - len(own) :] == own for each in (shape, op.source.type.shape)
    ):
        rewriter.replace(op, vector.BroadcastOp(inner.source, shape))
    elif inner.source.type.count == op.output.type.count:
        rewriter.replace(op, vector.ShapeCastOp(inner.source, shape))
    else:
        return Declined("the new shape cuts across what is repeated")
    return None


@vector_pattern
def transpose_of_unit_axes(op: vector.TransposeOp, rewriter: Rewriter) -> Declined | None:
    """A transpose that keeps the order of the axes that are longer than 1, and their places, does nothing."""
    moved = [axis for axis in op.permutation if op.source.type.shape[axis] != 1]
    if moved != sorted(moved) or op.source.type is not op.output.type:
        return Declined("the op moves lanes or changes the shape")
    rewriter.replace(op, op.source)
    return None


@vector_pattern
def shuffle_of_one_operand(op: vector.ShuffleOp, rewriter: Rewriter) -> Declined | None:
    """A shuffle that picks all of one operand in order is that operand."""
    start = 0
    for operand in op.operands if op.first.type.rank else ():
        if list(op.picks) == list(range(start, start := start + operand.type.shape[0])):
            rewriter.replace(op, operand)
            return None
    return Declined("the op mixes or reorders its operands")


@vector_pattern
def simplify_strided_extract(op: vector.ExtractStridedSliceOp, rewriter: Rewriter) -> Declined | None:
    """Drops a slice of everything, and takes a slice of a uniform vector, a slice or an insert from further up."""
    source, type = op.source.defining_op, op.output.type
    if op.source.type is type:
        rewriter.replace(op, op.source)
    elif constant := uniform_constant(op.source, type):
        rewriter.replace(op, constant)
    elif scalar := vector.splat_source(op.source):
        rewriter.replace(op, vector.BroadcastOp(scalar, type.shape))
    elif (
        isinstance(source, vector.InsertStridedSliceOp) and source.value.type is type and _corner(source) == _corner(op)
    ):
        rewriter.replace(op, source.value)
    elif isinstance(source, vector.ExtractStridedSliceOp):
        op.offsets = tuple(a + b for a, b in zip(_corner(source), _corner(op), strict=True))
        op.sizes, op.strides = type.shape, (1,) * type.rank
        rewriter.set_operand(op, 0, source.source)
    else:
        return Declined("the source doesn't show where its lanes come from")
    return None


def _corner(op: vector.ExtractStridedSliceOp | vector.InsertStridedSliceOp) -> tuple[int, ...]:
    return (*op.offsets, *[0] * (op.output.type.rank - len(op.offsets)))


@vector_pattern
def simplify_strided_insert(op: vector.InsertStridedSliceOp, rewriter: Rewriter) -> Declined | None:
    """Drops an insert of everything, and one that changes nothing."""
    read, scalar = op.value.defined_by(vector.ExtractStridedSliceOp), vector.splat_source(op.value)
    if op.value.type is op.dest.type:
        rewriter.replace(op, op.value)
    elif (read and read.source is op.dest and _corner(read) == _corner(op)) or (
        scalar and scalar is vector.splat_source(op.dest)
    ):
        rewriter.replace(op, op.dest)
    else:
        return Declined("the op changes some lanes, and leaves others")
    return None


@vector_pattern
def compose_bitcasts(op: vector.BitCastOp, rewriter: Rewriter) -> Declined | None:
    """bitcast(bitcast(x)) -> bitcast(x), or x"""
    if op.source.type is op.output.type:
        rewriter.replace(op, op.source)
    elif inner := op.source.defined_by(vector.BitCastOp):
        rewriter.set_operand(op, 0, inner.source)
    else:
        return Declined("the op changes the type, and its source is not a bitcast")
    return None


@vector_pattern
def gather_elements(op: vector.FromElementsOp, rewriter: Rewriter) -> Declined | None:
    """from_elements(x, x, ...) -> broadcast(x), from_elements(to_elements(v)) -> v"""
    parts, shape = op.elements[0].defined_by(vector.ToElementsOp), op.output.type.shape
    if parts and parts.results == op.elements:
        rewriter.replace(op, vector.ShapeCastOp(parts.source, shape))
    elif len(set(op.elements)) == 1:
        rewriter.replace(op, vector.BroadcastOp(op.elements[0], shape))
    else:
        return Declined("the elements differ, and are not those of one vector")
    return None


@vector_pattern
def scatter_elements(op: vector.ToElementsOp, rewriter: Rewriter) -> Declined | None:
    """to_elements(from_elements(a, b)) -> a, b, and likewise for the broadcast of a scalar."""
    if listed := op.source.defined_by(vector.FromElementsOp):
        rewriter.replace(op, listed.elements)
    elif scalar := vector.splat_source(op.source):
        rewriter.replace(op, [scalar] * len(op.results))
    else:
        return Declined("the source doesn't show its elements")
    return None


@vector_pattern
def reduce_one_lane(op: vector.ReductionOp | vector.MultiReductionOp, rewriter: Rewriter) -> Declined | None:
    """A reduction of one lane into each result is a step of its combiner."""
    source, type, accumulator = op.source, op.output.type, op.accumulator
    if source.type.count != math.prod(type.shape):
        return Declined("several lanes are combined")
    is_lane = is_scalar(type)
    term = rewriter.emit(
        vector.ExtractOp(source, [0] * source.type.rank) if is_lane else vector.ShapeCastOp(source, type.shape)
    )
    rewriter.replace(op, op.combiner.op(accumulator, term) if accumulator else term)
    return None


PATTERNS = [
    make_position_static,
    move_constant_lanes,
    extract_from_origin,
    simplify_insert,
    merge_into_broadcast,
    transpose_of_unit_axes,
    shuffle_of_one_operand,
    simplify_strided_extract,
    simplify_strided_insert,
    compose_bitcasts,
    gather_elements,
    scatter_elements,
    reduce_one_lane,
]
