"""Computes a slice of a value where it is needed, in place of reading it from the whole."""

from __future__ import annotations

from collections.abc import Callable

from tensorc.dialects import affine, tensor
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_key, size_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.transforms.tiling.sharing import is_tileable
from tensorc.transforms.tiling.tiles import OperandTile, Span, Tile, build_tile, take_slice


def can_compute_slices(op: Op) -> bool:
    if isinstance(op, tensor.PadOp):
        return op.padding_value is not None
    return isinstance(op, StructuredOp) and is_tileable(op) and op.is_elementwise


class ProducerFusion:
    """Takes parts of values, recomputing them from the producers that `may_fuse` accepts."""

    def __init__(self, builder: Builder, may_fuse: Callable[[Op], bool], on_tiled: Callable[[Op], None]) -> None:
        self.builder = builder
        self.may_fuse = may_fuse
        self.on_tiled = on_tiled
        self.fused: dict[Op, None] = {}
        """The producers that have been recomputed, consumers first."""

    def fusable_producer(self, value: Value) -> Op | None:
        op = value.defining_op
        return op if op is not None and can_compute_slices(op) and self.may_fuse(op) else None

    def take(self, value: Value, part: OperandTile, storage: Value | None = None) -> Value:
        """The part of `value`. `storage` stands for the first init in `value`'s chain, and has its contents there."""
        producer = self.fusable_producer(value)
        # Every tile would compute all of such a value. A fill is free, as it folds into what reads it.
        if producer is not None and (not part.is_whole or isinstance(producer, FillOp)):
            self.fused[producer] = None
            if isinstance(producer, tensor.PadOp):
                return self._pad_part(producer, part.slice)
            assert isinstance(producer, StructuredOp)
            return self._result_part(producer, value.index, part.slice, storage)
        if storage is None and isinstance(value.defining_op, tensor.EmptyOp) and not part.is_whole:
            return self.scratch(value, part)
        return take_slice(self.builder, storage or value, part)

    def scratch(self, value: Value, part: OperandTile) -> Value:
        return self.builder.insert(tensor.EmptyOp(part.slice.sizes, value.type.element)).output

    def _result_part(self, op: StructuredOp, result: int, slice: Slice, storage: Value | None) -> Value:
        spans = zip(op.init_maps[result].projected_dims, slice.offsets, slice.sizes, strict=True)
        extents = op.extents(self.builder)
        tile: Tile = {
            loop: Span(offset, size)
            for loop, offset, size in spans
            if offset != 0 or size_key(size) != size_key(extents[loop])
        }

        def take(index: int, part: OperandTile) -> Value:
            own_storage = storage if index == op.num_inputs + result else None
            if op.reads(index) or not op.operands[index].type.rank:
                return self.take(op.operands[index], part, own_storage)
            return (
                take_slice(self.builder, own_storage, part) if own_storage else self.scratch(op.operands[index], part)
            )

        tiled = build_tile(self.builder, op, tile, extents, take)
        self.on_tiled(tiled)
        return tiled.results[result]

    def _pad_part(self, pad: tensor.PadOp, slice: Slice) -> Value:
        """slice(pad(x)) -> pad(slice(x)), with as much of each border as the slice holds."""
        axes = [
            self._pad_axis(pad, axis, Span(*span))
            for axis, span in enumerate(zip(slice.offsets, slice.sizes, strict=True))
        ]
        inner = Slice.of([span.offset for _, span, _ in axes], [span.size for _, span, _ in axes])
        source = self.take(pad.source, OperandTile(inner))
        assert pad.padding_value is not None
        low, high = [low for low, _, _ in axes], [high for _, _, high in axes]
        part = tensor.PadOp(source, low, high, pad.padding_value, pad.output.type.with_shape(slice.shape))
        part.location = pad.location
        return self.builder.insert(part).output

    def _pad_axis(self, pad: tensor.PadOp, axis: int, wanted: Span) -> tuple[Size, Span, Size]:
        builder, low, high = self.builder, pad.low[axis], pad.high[axis]
        if low == 0 and high == 0:
            return 0, wanted, 0
        length = size_of(builder, pad.source, axis)

        def in_source(position: Size) -> Size:
            return affine.minimum(builder, affine.maximum(builder, affine.subtract(builder, position, low), 0), length)

        start = in_source(wanted.offset)
        size = affine.subtract(builder, in_source(affine.add(builder, *wanted)), start)
        before = affine.minimum(
            builder, affine.maximum(builder, affine.subtract(builder, low, wanted.offset), 0), wanted.size
        )
        return before, Span(start, size), affine.subtract(builder, wanted.size, affine.add(builder, before, size))
