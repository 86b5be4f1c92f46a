"""Tiles reduction loops. Only the producers of inputs come inside them: an init must count just once."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.dialects import tensor
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Value
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.fusion import FusionPolicy, erase_tiled, producer_fusion, take_input
from tensorc.transforms.tiling.loops import TiledLoop, Update, apply_update, build_sequential_loops
from tensorc.transforms.tiling.sharing import is_tileable, schedule
from tensorc.transforms.tiling.tiles import OperandTile, Tile, build_tile

Step = Callable[[StructuredOp, Sequence[Value]], Sequence[Update]]
"""Turns a tile that reduces into the op's own inits into one that reduces into these accumulators."""


def stored_producer(op: StructuredOp, index: int) -> StructuredOp | None:
    """The producer of an input that others need too, if the reduction's loops visit each of its elements once."""
    value = op.operands[index]
    producer = value.defined_by(StructuredOp)
    if producer is None or isinstance(producer, FillOp) or producer.parent is not op.parent or len(value.users) < 2:
        return None
    is_walked_once = op.indexing_maps[index].is_permutation and op.operands.count(value) == 1
    is_plain = is_tileable(producer) and producer.is_elementwise and len(producer.results) == 1
    return producer if is_walked_once and is_plain and schedule([producer, op])[1] is None else None


class ReductionTiler:
    """Replaces one reduction, part by part. A `stored_producer` is computed and written in the same pass."""

    def __init__(self, op: StructuredOp, rewriter: Rewriter, policy: FusionPolicy) -> None:
        self.op, self.rewriter = op, rewriter
        self.extents, self.producers = op.extents(rewriter), producer_fusion(rewriter, [op], policy)
        candidates = (stored_producer(op, index) for index in range(op.num_inputs))
        self.stored = next((producer for producer in candidates if producer and policy.may_recompute(producer)), None)
        self.written = self.stored.inits if self.stored else []
        """The stored producer's result, as far as the parts built so far have written it."""

    def loop_over(
        self, loops: Sequence[TiledLoop], accumulators: Sequence[Value], step: Step | None = None
    ) -> list[Value]:
        """Builds loops that reduce each tile into the accumulators, and gives their final values."""
        count = len(accumulators)

        def body(tile: Tile, carried: Sequence[Value]) -> list[Update]:
            tiled, writes = self._build(tile, self.op.inits if step else carried[:count], carried[count:])
            updates = step(tiled, carried[:count]) if step else [Update(result, None) for result in tiled.results]
            return [*updates, *writes]

        results = build_sequential_loops(self.rewriter, loops, [*accumulators, *self.written], body)
        self.written = results[count:]
        return results[:count]

    def one_tile(self, tile: Tile, accumulators: Sequence[Value]) -> StructuredOp:
        tiled, writes = self._build(tile, accumulators, self.written)
        self.written = [apply_update(self.rewriter, *pair) for pair in zip(writes, self.written, strict=True)]
        return tiled

    def finish(self, results: Sequence[Value]) -> None:
        op, stored = self.op, self.stored
        for old, new in zip(op.results, results, strict=True):
            self.rewriter.replace_uses(old, tensor.cast(self.rewriter, new, old.type))
        if stored is not None:
            for delayed in schedule([stored, op])[0]:
                delayed.move_before(op)
            for user, position in stored.result.uses:
                if user is not op:
                    user.set_operand(position, self.written[0])
        erase_tiled(self.rewriter, [stored, op] if stored else [op], self.producers)

    def _build(self, tile: Tile, inits: Sequence[Value], written: Sequence[Value]) -> tuple[StructuredOp, list[Update]]:
        op, writes = self.op, []

        def take(index: int, part: OperandTile) -> Value:
            if index >= op.num_inputs:
                return inits[index - op.num_inputs]
            if self.stored is None or op.operands[index] is not self.stored.result:
                return take_input(self.producers, op, index, part)
            writes.append(Update(self.producers.result_part(self.stored, 0, part.slice, written[0]), part.slice))
            return writes[0].value

        return build_tile(self.rewriter, op, tile, self.extents, take), writes
