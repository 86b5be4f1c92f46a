"""Transposes, shape casts, broadcasts and masks, a row or a lane at a time."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from tensorc.dialects import arith, vector
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import Shape, VectorType
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.vectors.guards import vector_pattern


def stack(builder: Builder, parts: Sequence[Value]) -> Value:
    """The vector whose leading axis counts the parts."""
    whole = arith.constant(builder, 0, VectorType([len(parts), *parts[0].type.shape], parts[0].type.element))
    for index, part in enumerate(parts):
        whole = builder.emit(vector.InsertOp(part, whole, [index]))
    return whole


def box_of(builder: Builder, value: Value, corner: Sequence[int], sizes: Sequence[int]) -> Value:
    bounds: dict[str, Any] = {"offsets": tuple(corner), "sizes": tuple(sizes), "strides": (1,) * len(sizes)}
    return builder.emit(vector.ExtractStridedSliceOp.create([value], [value.type.with_shape(sizes)], **bounds))


def _stacked(builder: Builder, shape: Shape, part: Callable[[int], Value], first: int = 0) -> Value:
    """Has `part(n)` at the position of `shape` that is nth in row-major order."""
    if not shape:
        return part(first)
    return stack(builder, [_stacked(builder, shape[1:], part, first * shape[0] + at) for at in range(shape[0])])


def _position(number: int, shape: Shape) -> list[int]:
    return [number // math.prod(shape[axis + 1 :]) % size for axis, size in enumerate(shape)]


def _position_before(op: vector.TransposeOp, number: int, depth: int) -> list[int]:
    position = _position(number, op.output.type.shape[:depth])
    return [position[op.permutation.index(axis)] for axis in range(depth)]


@vector_pattern
def transpose_by_parts(op: vector.TransposeOp, rewriter: Rewriter) -> None:
    """The trailing axes that stay in place move as one."""
    depth = 1 + max(at for at, axis in enumerate(op.permutation) if at != axis)

    def part(number: int) -> Value:
        return rewriter.emit(vector.ExtractOp(op.source, _position_before(op, number, depth)))

    rewriter.replace(op, _stacked(rewriter, op.output.type.shape[:depth], part))


@vector_pattern
def transpose_by_shuffle(op: vector.TransposeOp, rewriter: Rewriter) -> None:
    type = op.source.type
    row = rewriter.emit(vector.ShapeCastOp(op.source, [type.count]))
    strides = [math.prod(type.shape[axis + 1 :]) for axis in range(type.rank)]
    picks = tuple(
        sum(index * stride for index, stride in zip(_position_before(op, lane, type.rank), strides, strict=True))
        for lane in range(type.count)
    )
    shuffled = rewriter.emit(vector.ShuffleOp([row, row], [row.type], picks=picks))
    rewriter.replace(op, vector.ShapeCastOp(shuffled, op.output.type.shape))


@vector_pattern
def shape_cast_by_parts(op: vector.ShapeCastOp, rewriter: Rewriter) -> None:
    """Moves the trailing axes that both shapes have, or else the longest runs that lie within rows of both."""
    old, new = op.source.type.shape, op.output.type.shape
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    run = math.gcd(old[-1], new[-1]) if old and new and old == op.source.type.shape else 1

    def part(number: int) -> Value:
        return rewriter.emit(vector.ExtractOp(op.source, _position(number, old)))

    def row(number: int) -> Value:
        whole = arith.constant(rewriter, 0, op.output.type.with_shape(new[-1:]))
        for start in range(0, new[-1], run):
            *outer, offset = _position(number * new[-1] + start, old)
            piece = rewriter.emit(vector.ExtractOp(op.source, outer))
            if run < old[-1]:
                piece = box_of(rewriter, piece, [offset], [run])
            if run == new[-1]:
                return piece
            whole = rewriter.emit(
                vector.InsertStridedSliceOp([piece, whole], [whole.type], offsets=(start,), strides=(1,))
            )
        return whole

    result = _stacked(rewriter, new, part) if run == 1 else _stacked(rewriter, new[:-1], row)
    # Of no axes, that is a scalar.
    rewriter.replace(op, rewriter.emit(vector.BroadcastOp(result, op.output.type.shape)))


@vector_pattern
def broadcast_by_parts(op: vector.BroadcastOp, rewriter: Rewriter) -> Declined | None:
    if not isinstance(op.source.type, VectorType):
        return Declined("the source is a scalar")
    rewriter.replace(op, _repeated(rewriter, op.source, op.output.type.shape))
    return None


def _repeated(builder: Builder, value: Value, shape: Shape) -> Value:
    own = value.type.shape
    if own == shape:
        return value
    if value.type.count == 1:
        return builder.emit(vector.BroadcastOp(builder.emit(vector.ExtractOp(value, [0] * len(own))), shape))
    parts = [value] if len(own) < len(shape) else [builder.emit(vector.ExtractOp(value, [at])) for at in range(own[0])]
    return stack(builder, [_repeated(builder, part, shape[1:]) for part in parts] * (shape[0] // len(parts)))


@vector_pattern
def create_mask_by_rows(op: vector.CreateMaskOp, rewriter: Rewriter) -> Declined | None:
    shape = op.output.type.shape
    if len(shape) < 2:
        return Declined("the mask is one row")
    inner = rewriter.emit(vector.CreateMaskOp(op.sizes[1:], shape[1:]))
    off = arith.constant(rewriter, False, inner.type)
    tests = [rewriter.emit(arith.CmpIOp("slt", arith.index_value(rewriter, at), op.sizes[0])) for at in range(shape[0])]
    rewriter.replace(op, stack(rewriter, [rewriter.emit(arith.SelectOp(is_on, inner, off)) for is_on in tests]))
    return None


@vector_pattern
def spell_out_mask(op: vector.ConstantMaskOp, rewriter: Rewriter) -> None:
    type = op.output.type
    positions = (_position(lane, type.shape or (1,)) for lane in range(type.count))
    lanes = [all(index < size for index, size in zip(each, op.sizes, strict=True)) for each in positions]
    rewriter.replace(op, arith.ConstantOp(DenseElements.of(type, lanes)))
