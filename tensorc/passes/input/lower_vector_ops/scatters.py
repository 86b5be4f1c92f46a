"""Accesses whose lanes go to places that depend on data, as loops over the lanes."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine, arith, cf, memref, vector
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import INDEX, MemRefType
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import for_each_point, for_range, insert, update_if


@pattern
def lower_scatter(op: vector.ScatterOp, rewriter: Rewriter) -> None:
    sizes = arith.index_values(rewriter, sizes_of(rewriter, op.base))
    start: Size = 0
    for index, size in zip(op.indices, sizes, strict=True):
        start = affine.add(rewriter, affine.multiply(rewriter, start, size), index)
    offsets, mask, value = (
        rewriter.emit(vector.ShapeCastOp(lanes, [lanes.type.count])) for lanes in (op.offsets, op.mask, op.value)
    )

    def write(lane: Value, tensors: list[Value]) -> list[Value]:
        offset = convert(rewriter, _lane(rewriter, offsets, [lane]), INDEX)
        place = _coordinates(rewriter, arith.index_value(rewriter, affine.add(rewriter, start, offset)), sizes)
        if isinstance(op.base.type, MemRefType):
            rewriter.insert(memref.StoreOp(_lane(rewriter, value, [lane]), op.base, place))
            return []
        return [insert(rewriter, _lane(rewriter, value, [lane]), tensors[0], place)]

    def visit(lane: Value, tensors: list[Value]) -> list[Value]:
        return update_if(rewriter, _lane(rewriter, mask, [lane]), tensors, lambda: write(lane, tensors))

    rewriter.replace(op, for_range(rewriter, 0, mask.type.count, [op.base] if op.results else [], visit))


@pattern
def lower_compressed_access(op: vector.ExpandLoadOp | vector.CompressStoreOp, rewriter: Rewriter) -> None:
    *rows, length = op.mask.type.shape
    *outer, first = op.indices

    def move(point: list[Value], index: Value, loaded: list[Value]) -> list[Value]:
        steps: list[Size] = [*[0] * (len(outer) - len(rows)), *point[:-1]]
        row = (affine.add(rewriter, *pair) for pair in zip(outer, steps, strict=True))
        place = arith.index_values(rewriter, [*row, index])
        if isinstance(op, vector.CompressStoreOp):
            rewriter.insert(memref.StoreOp(_lane(rewriter, op.value, point), op.base, place))
        else:
            loaded = [rewriter.emit(vector.InsertOp(rewriter.emit(memref.LoadOp(op.base, place)), loaded[0], point))]
        return [arith.index_value(rewriter, affine.add(rewriter, index, 1)), *loaded]

    def move_row(row: list[Value], loaded: list[Value]) -> list[Value]:
        def visit(lane: Value, carried: list[Value]) -> list[Value]:
            is_on = _lane(rewriter, op.mask, [*row, lane])
            return update_if(rewriter, is_on, carried, lambda: move([*row, lane], carried[0], carried[1:]))

        return for_range(rewriter, 0, length, [first, *loaded], visit)[1:]

    start = [op.pass_through] if isinstance(op, vector.ExpandLoadOp) else []
    rewriter.replace(op, for_each_point(rewriter, rows, start, move_row))


def _lane(builder: Builder, lanes: Value, position: Sequence[Value]) -> Value:
    return builder.emit(vector.ExtractOp(lanes, position))


def _coordinates(builder: Builder, position: Value, sizes: Sequence[Value]) -> list[Value]:
    """A position outside the base gives a coordinate outside it, which the run-time checks catch."""
    if not sizes:
        is_first = builder.emit(arith.CmpIOp("eq", position, arith.index_value(builder, 0)))
        builder.emit_all(cf.AssertOp(is_first, "'vector.scatter' op reaches outside its base"))
        return []
    inner: list[Value] = []
    for size in reversed(sizes[1:]):
        inner.insert(0, builder.emit(arith.RemSIOp(position, size)))
        position = builder.emit(arith.DivSIOp(position, size))
    return [position, *inner]


PATTERNS = [lower_scatter, lower_compressed_access]
