"""Computes a slice of a value where it is needed, in place of reading it from the whole.

This works while loops are built, so it knows which tile each trip updates. `containing.py` has to prove that.
"""

from __future__ import annotations

from collections.abc import Callable

from tensorc.dialects import tensor
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_key
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.transforms.tiling.sharing import is_tileable
from tensorc.transforms.tiling.tiles import OperandTile, Span, Tile, build_tile, take_slice


class ProducerFusion:
    """Takes parts of values, recomputing them from the producers that `may_fuse` accepts."""

    def __init__(
        self,
        builder: Builder,
        may_fuse: Callable[[Op], bool],
        on_tiled: Callable[[Op], None],
        *,
        recomputes_whole: bool = False,
        recomputes_reductions: bool = False,
    ) -> None:
        self.builder = builder
        self.may_fuse = may_fuse
        self.on_tiled = on_tiled
        self.recomputes_whole = recomputes_whole
        self.recomputes_reductions = recomputes_reductions
        self.fused: dict[Op, None] = {}
        """The producers that have been recomputed, consumers first."""

    def fusable_producer(self, value: Value) -> StructuredOp | None:
        op = value.defined_by(StructuredOp)
        is_wanted = op is not None and is_tileable(op) and (op.is_elementwise or self.recomputes_reductions)
        return op if op and is_wanted and self.may_fuse(op) else None

    def take(self, value: Value, part: OperandTile, storage: Value | None = None) -> Value:
        """The part of `value`. `storage` stands for the first init in `value`'s chain, and has its contents there."""
        producer = self.fusable_producer(value)
        # Every tile would compute all of such a value. A fill is free, as it folds into what reads it.
        if producer is not None and (not part.is_whole or self.recomputes_whole or isinstance(producer, FillOp)):
            self.fused[producer] = None
            return self.result_part(producer, value.index, part.slice, storage)
        if storage is None and isinstance(value.defining_op, tensor.EmptyOp) and not part.is_whole:
            return self.scratch(value, part)
        return take_slice(self.builder, storage or value, part)

    def scratch(self, value: Value, part: OperandTile) -> Value:
        return self.builder.insert(tensor.EmptyOp(part.slice.sizes, value.type.element)).output

    def result_part(self, op: StructuredOp, result: int, slice: Slice, storage: Value | None) -> Value:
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
