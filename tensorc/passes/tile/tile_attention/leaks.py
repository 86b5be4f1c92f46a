"""Finds out whether a key could reach, through its mask, the rows from which it is hidden.

A weight of 0 times an infinite value is NaN, and so is a NaN score plus -inf. Blocks of rows skip no key of an item
that holds such numbers, so no result depends on the size of a block.
"""

from __future__ import annotations

import math

from tensorc.dialects import arith, packed
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.linalg.scalars import convert
from tensorc.ir.operation import Value
from tensorc.ir.types import F32, F64
from tensorc.passes.tile.tile_attention.tiler import Tiler
from tensorc.transforms.building import Indexed, Temporaries, extract, loop_over
from tensorc.transforms.input.assertions import any_of
from tensorc.transforms.tiling.tiles import Span, Tile, operand_tile


class Leaks:
    """Sums the squares of each item's factors. That is not finite if one of them isn't, and bounds all products."""

    def __init__(self, tiler: Tiler) -> None:
        self.tiler, self.b, attention = tiler, tiler.b, tiler.attention
        keys, largest = tiler.spans.of({}), min(bound.largest_product for bound in tiler.bounds)
        limits = {op: math.inf for op in attention.reductions if attention.factors(op)}
        limits |= {attention.scores: largest} if largest < math.inf else {}
        factors = [(op, at) for op in limits for at in attention.factors(op)]
        self.sums = [(self._squares(op, at, keys), limits[op]) for op, at in factors]

    def of(self, item: Tile) -> Value:
        b, doubts = self.b, []
        for sums, limit in self.sums:
            point = [span.offset for loop, span in sorted(item.items()) if loop in sums.loops]
            total = extract(b, sums.value, arith.index_values(b, point))
            doubts.append(b.emit(arith.CmpFOp("uge", total, arith.constant(b, limit, total.type))))
        return any_of(b, doubts)

    def _squares(self, op: StructuredOp, index: int, keys: Span) -> Indexed:
        b, tiler, attention = self.b, self.tiler, self.tiler.attention
        part = operand_tile(b, op, index, tiler.tile_of(op, {}, keys), tiler.extents[op])
        assert part is not None
        source = tiler.producers.take(op.inputs[index], part._replace(is_whole=False))
        shared = {loop: at for at, loop in enumerate(attention.members[op]) if at in attention.item_loops}
        loops = [shared.get(loop, -1 - loop) for loop in op.input_maps[index].projected_dims]
        element = F64 if op.result.type.element is F64 else F32
        start = Temporaries(b, dict(enumerate(tiler.spans.rows)), element).filled(
            sorted(at for at in loops if at >= 0), 0
        )
        dot = next(iter(op.find(packed.DotOp)), None)

        def add_square(x: Value, total: Value) -> list[Value]:
            square = dot.clone(dict.fromkeys(dot.operands, x)) if dot else arith.MulFOp(*[convert(b, x, element)] * 2)
            return [b.emit(arith.AddFOp(total, b.emit(square)))]

        (sums,) = loop_over(b, [Indexed(source, loops)], [start], add_square)
        assert isinstance(sums.value.defining_op, StructuredOp)
        tiler.convert_as_read(sums.value.defining_op, op.inputs[index], source)
        return sums
