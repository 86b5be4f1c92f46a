"""Builds the ops of attention for some of its rows and some of its keys."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from tensorc.dialects import arith, scf, tensor
from tensorc.dialects.iree.lowering_config import TASK_NANOSECONDS
from tensorc.dialects.linalg import FillOp, GenericOp, StructuredOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.operation import Value
from tensorc.ir.types import I1, INDEX
from tensorc.passes.schedule.attention import in_place_schedule
from tensorc.passes.schedule.nests import Nest
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.machine import Machine
from tensorc.transforms.attention.hiding import Bound
from tensorc.transforms.attention.matching import KEY_LOOP, Attention
from tensorc.transforms.attention.spans import KeySpans
from tensorc.transforms.building import extract, for_each_point
from tensorc.transforms.fusion.elementwise import fuse, plan_fusion
from tensorc.transforms.tiling.estimates import nanoseconds_of
from tensorc.transforms.tiling.fusion import erase_tiled, take_input
from tensorc.transforms.tiling.loops import TileBody, TiledLoop, build_parallel_loop
from tensorc.transforms.tiling.producers import ProducerFusion
from tensorc.transforms.tiling.schedule import set_schedule
from tensorc.transforms.tiling.tiles import OperandTile, Span, Tile, build_tile, operand_tile, take_slice

Values = dict[Value, Value]
"""What stands for results of the members."""


class Tiler:
    """A tile of rows is given by shared loops."""

    def __init__(self, attention: Attention, bounds: Sequence[Bound], machine: Machine, reads_in_place: bool) -> None:
        self.attention, self.bounds, self.machine, self.reads_in_place = attention, bounds, machine, reads_in_place
        self.b = Rewriter().before(attention.group.last)
        self.producers = ProducerFusion(
            self.b, lambda op: isinstance(op, FillOp) or op in attention.conversions, lambda _: None
        )
        self.extents = {op: op.extents(self.b) for op in attention.members}
        self.spans = KeySpans(self.b, attention, bounds)
        self.results = attention.group.escaping_results()
        members = list(attention.members)
        last = members.index(attention.reductions[-1])
        self.sweeping, self.finishing = members[: last + 1], members[last + 1 :]
        """The members up to the last reduction over keys, and those after it."""
        self.totals = [
            result
            for op in self.sweeping
            for result in op.results
            if any(user not in self.sweeping for user in result.users)
        ]
        """What the former give."""

    def tile_of(self, op: StructuredOp, rows: Tile, keys: Span | None) -> Tile:
        tile = {self.attention.members[op][loop]: span for loop, span in rows.items()}
        return tile | ({self.attention.keys[op]: keys} if keys and op in self.attention.keys else {})

    def place_of(self, result: Value, rows: Tile, keys: Span | None = None) -> Slice:
        op = result.defining_op
        assert isinstance(op, StructuredOp)
        part = operand_tile(self.b, op, op.num_inputs + result.index, self.tile_of(op, rows, keys), self.extents[op])
        assert part is not None
        return part.slice

    def storage_for(self, result: Value) -> Value:
        op = result.defining_op
        assert isinstance(op, StructuredOp)
        loops = op.init_maps[result.index].projected_dims
        return self.b.emit(tensor.EmptyOp([self.extents[op][loop] for loop in loops], result.type.element))

    def build(
        self,
        op: StructuredOp,
        rows: Tile,
        keys: Span | None,
        tiles: Values,
        wholes: Mapping[Value, Value] | None = None,
        inits: Sequence[Value] = (),
    ) -> StructuredOp:
        """Adds the new results to `tiles`. Those that are not there yet are slices of `wholes`."""

        def take(index: int, part: OperandTile) -> Value:
            value = op.operands[index]
            if inits and index >= op.num_inputs:
                return inits[index - op.num_inputs]
            if index >= op.num_inputs and not op.reads(index):
                return self.producers.scratch(value, part)
            if value in tiles:
                return tiles[value]
            if wholes and value in wholes:
                return take_slice(self.b, wholes[value], part)
            return take_input(self.producers, op, index, part)

        tiled = build_tile(self.b, op, self.tile_of(op, rows, keys), self.extents[op], take)
        tiled.attributes.pop(KEY_LOOP, None)
        if self.reads_in_place and op in self.attention.products:
            self._read_in_place(op, tiled)
        tiles.update(zip(op.results, tiled.results, strict=True))
        return tiled

    def convert_as_read(self, op: StructuredOp, whole: Value, part: Value) -> None:
        """Moves the conversion that gives `part` of `whole` into the body of the op, so that no copy is made."""
        conversion = part.defined_by(GenericOp) if whole.defining_op in self.attention.conversions else None
        if conversion and isinstance(op, GenericOp) and not isinstance(fusion := plan_fusion(conversion, op), Declined):
            fuse(fusion, Rewriter().before(op))

    def _read_in_place(self, op: StructuredOp, tiled: StructuredOp) -> None:
        attention, key = self.attention, self.attention.keys[op]
        for whole, part, map in zip(op.inputs, list(tiled.inputs), op.input_maps, strict=True):
            if key in map.dims:
                self.convert_as_read(tiled, whole, part)
        queries = [attention.members[op][loop] for loop in attention.query_loops]
        set_schedule(tiled, in_place_schedule(Nest.of(tiled, self.machine), key, queries))

    def tasks(self, loops: Sequence[TiledLoop], destinations: Sequence[Value], body: TileBody) -> list[Value]:
        """With no loops there is one task."""
        forall = build_parallel_loop(
            self.b, loops or [TiledLoop(0, 1, 1)], destinations, lambda tile, outs: body(tile if loops else {}, outs)
        )
        forall.attributes[TASK_NANOSECONDS] = round(
            sum(nanoseconds_of(op, self.machine) for op in forall.find(StructuredOp))
        )
        return list(forall.results)

    def sweep_what_counts(self, sweep: Callable[[Value | None], Values]) -> Values:
        """Gives the `totals`. `sweep` gets a condition under which it must take all keys.

        Under a finite mask those count in a row that sees no other, which shows in its maximum.
        """
        b, hidden = self.b, max((bound.hidden_score for bound in self.bounds), default=-math.inf)
        if hidden == -math.inf:
            return sweep(None)
        loop = b.insert(scf.WhileOp([arith.constant(b, False, I1)], []))
        with b.inside(loop.before):
            (takes_all,) = loop.before.arguments
            found = sweep(takes_all)
            is_done = self._are_all_above(found[self.attention.maximum.result], hidden / 2, takes_all)
            totals = [found[total] for total in self.totals]
            b.insert(scf.ConditionOp(b.emit(arith.XOrIOp(is_done, arith.constant(b, True, I1))), totals))
        typed = scf.WhileOp(loop.inits, [total.type for total in totals])
        for op in list(loop.before):
            typed.before.insert(op.detach())
        takes_all.replace_uses_with(typed.before.arguments[0])
        loop.erase()
        with b.inside(b.insert(typed).after):
            b.insert(scf.YieldOp([arith.constant(b, True, I1)]))
        return dict(zip(self.totals, typed.results, strict=True))

    def _are_all_above(self, maxima: Value, least: float, otherwise: Value) -> Value:
        b = self.b

        def step(point: list[Value], so_far: list[Value]) -> list[Value]:
            is_above = arith.CmpFOp("ogt", extract(b, maxima, point), arith.constant(b, least, maxima.type.element))
            return [b.emit(arith.AndIOp(so_far[0], b.emit(is_above)))]

        (holds,) = for_each_point(b, sizes_of(b, maxima), [arith.constant(b, True, I1)], step)
        return b.emit(arith.OrIOp(holds, otherwise))

    def widened(self, span: Span, condition: Value | None, wide: Callable[[], Span]) -> Span:
        """What `wide` builds where the condition holds."""
        if condition is None:
            return span
        b = self.b
        choice = b.insert(scf.IfOp(condition, [INDEX, INDEX]))
        for block, own in ((choice.then_block, wide), (choice.else_block, lambda: span)):
            with b.inside(block):
                b.insert(scf.YieldOp(arith.index_values(b, own())))
        return Span(0 if span.offset == 0 else choice.results[0], choice.results[1])

    def replace(self, results: Iterable[Value]) -> None:
        for old, new in zip(self.results, results, strict=True):
            self.b.replace_uses(old, tensor.cast(self.b, new, old.type))
        erase_tiled(self.b, list(self.attention.members), self.producers)
