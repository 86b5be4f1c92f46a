"""Takes the keys of attention a tile at a time, under a running maximum."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.analysis.reductions import reduced_term
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.gpu_config import KEY_TILE, THREAD
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry, set_tile_sizes, tile_sizes
from tensorc.dialects.linalg import PARALLEL, StructuredOp, build_generic
from tensorc.dialects.linalg.generic import build_copy
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import spell
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import for_range, select, update_if
from tensorc.transforms.gpu.attention import Attention, is_over_keys, match_attention, row_loops
from tensorc.transforms.gpu.finiteness import is_not_finite
from tensorc.transforms.input.assertions import any_of, compare
from tensorc.transforms.tiling.fusion import FusionPolicy, erase_tiled, producer_fusion, take_input
from tensorc.transforms.tiling.loops import TileBody, TiledLoop, Update, build_sequential_loops
from tensorc.transforms.tiling.partials import combiners_of, identities
from tensorc.transforms.tiling.tiles import OperandTile, Span, Tile, build_tile


@dataclass(frozen=True)
class MakeSoftmaxOnline(Pass, name="make-softmax-online", anchor=FunctionLike):
    """Computes the scores of attention a tile at a time, where their maximum has a `key_tile`.

    The sums of `exp(score - maximum)`, and of its multiples, are rescaled whenever the maximum grows. Where the latter
    are not finite, the sweep is repeated under the final maximum. A reduction that needs those sums first, as a product
    of rounded probabilities does, computes the scores again in a second sweep.
    """

    def run(self, function: FunctionLike) -> None:
        for op in function.find(StructuredOp):
            if op.parent is None or (step := gpu_config(op).entries.get(KEY_TILE)) is None:
                continue
            if type(step) is not int or step < 1:
                raise op.error(f"has {KEY_TILE} = {spell(step)}, but needs a positive integer")
            set_gpu_entry(op, KEY_TILE, None)
            if isinstance(attention := match_attention(op), Declined):
                report_decline(op, self.name, attention.reason, outcome="made online")
            else:
                report_rewrite(op, "made online", f"{step} keys at a time, in {attention.sweep_count} sweep(s)")
                _Sweeper(attention, step).rewrite()


class _Sweeper:
    def __init__(self, attention: Attention, step: int) -> None:
        self.attention, self.keys, self.last = attention, attention.keys, next(reversed(attention.keys))
        self.b = Rewriter().before(self.last)
        self.producers = producer_fusion(self.b, list(self.keys), FusionPolicy(lambda _: True))
        maximum = attention.maximum
        self.loop = TiledLoop(0, maximum.extents(self.b)[self.keys[maximum]], step)
        self.tiles: dict[Value, Value] = {}
        """What stands for a value in the present trip."""

    def rewrite(self) -> None:
        sweeps = self.attention.sweeps
        for sweep in range(1, self.attention.sweep_count + 1):
            self._sweep([op for op in self.keys if sweeps.get(op) == sweep])
            for op in sweeps:
                if sweeps[op] == sweep and op not in self.keys:
                    op.move_before(self.last)
        erase_tiled(self.b, list(self.keys), self.producers)

    def _sweep(self, reductions: Sequence[StructuredOp]) -> None:
        needed: set[Op | None] = set(reductions)
        for op in reversed(self.keys):
            if op in needed:
                needed.update(value.defining_op for value in op.operands if is_over_keys(value, self.attention))
        results = [result for op in reductions for result in op.results]

        def trip(tile: Tile, carried: Sequence[Value]) -> list[Update]:
            totals = self._trip(
                [op for op in self.keys if op in needed], tile[0], dict(zip(results, carried, strict=True))
            )
            return [Update(totals[result], None) for result in results]

        is_one_trip = isinstance(self.loop.extent, int) and self.loop.extent <= self.loop.step
        watched = [op for op in reductions if op in self.attention.rescaled and _sums_multiples(op)]
        if watched and not is_one_trip:
            totals = self._repeated_unless_finite(reductions, watched, trip)
        else:
            starts = [self._own(init) for op in reductions for init in op.inits]
            totals = build_sequential_loops(self.b, [self.loop], starts, trip)
        for old, new in zip(results, totals, strict=True):
            is_stored = not all(isinstance(user, StructuredOp) for user in old.users)
            self.b.replace_uses(old, self._copied_out(old, new) if is_stored else new)

    def _repeated_unless_finite(
        self, reductions: Sequence[StructuredOp], watched: Sequence[StructuredOp], trip: TileBody
    ) -> list[Value]:
        """Under an early maximum, a sum may overflow, or an infinite value have a weight that should be 0.

        The repeat starts from the final maximum, and so has the very terms of the program.
        """
        b, maximum = self.b, self.attention.maximum
        inits = {result: init for op in reductions for result, init in zip(op.results, op.inits, strict=True)}

        def sweep(totals: Sequence[Value]) -> list[Value]:
            pairs = zip(inits, totals, strict=True)
            starts = [total if old is maximum.result else self._reset(total, inits[old]) for old, total in pairs]
            found = dict(zip(inits, build_sequential_loops(b, [self.loop], starts, trip), strict=True))
            doubts = [is_not_finite(b, found[op.result], self._row_axes(op), maximum) for op in watched]
            return [any_of(b, doubts), *found.values()]

        def attempt(_: Value, carried: list[Value]) -> list[Value]:
            return update_if(b, carried[0], carried, lambda: sweep(carried[1:]))

        starts = [
            self._own(init) if old is maximum.result else tensor.empty_like(b, init) for old, init in inits.items()
        ]
        return for_range(b, 0, 2, [arith.constant(b, True, I1), *starts], attempt)[1:]

    def _reset(self, total: Value, init: Value) -> Value:
        fill = self._fill_of(init)
        return (self.b.insert(fill.clone({fill.inits[0]: total})) if fill else build_copy(self.b, init, total)).result

    def _copied_out(self, old: Value, new: Value) -> Value:
        """Otherwise each trip would update the result in global memory."""
        copy, op = build_copy(self.b, new, tensor.empty_like(self.b, new)), old.defined_by(StructuredOp)
        if op and (sizes := tile_sizes(op, THREAD)):
            set_tile_sizes(copy, THREAD, [sizes[loop] for loop in op.init_maps[old.index].projected_dims])
        return copy.result

    def _own(self, init: Value) -> Value:
        """A loop updates its start in place, so it gets a fill that nothing else reads."""
        return self._reset(tensor.empty_like(self.b, init), init) if self._fill_of(init) else init

    def _fill_of(self, init: Value) -> StructuredOp | None:
        op = self.producers.fusable_producer(init)
        return None if op is None or op.num_inputs != 1 or op.inputs[0].type.rank or op.reads(1) else op

    def _trip(self, ops: Sequence[StructuredOp], span: Span, totals: dict[Value, Value]) -> dict[Value, Value]:
        b, (maximum, _, _, rescaled, _), decay = self.b, self.attention, None
        self.tiles = {}
        for op in ops:
            if op is maximum:
                old = totals[op.result]
                found = self._tile(op, span, [identities(b, old, combiners_of(op)[0], [], 0).result]).result
                totals[op.result], self.tiles[op.result], decay = self._raise_maximum(old, found, span)
            elif self.attention.reduces_keys(op):
                starts = [totals[result] for result in op.results]
                if op in rescaled:
                    assert decay is not None
                    starts = [self._rescale(op, starts[0], decay)]
                totals.update(zip(op.results, self._tile(op, span, starts).results, strict=True))
            else:
                self.tiles.update(zip(op.results, self._tile(op, span, None).results, strict=True))
        return totals

    def _tile(self, op: StructuredOp, span: Span, starts: Sequence[Value] | None) -> StructuredOp:
        def take(index: int, part: OperandTile) -> Value:
            value = op.operands[index]
            if index >= op.num_inputs and starts is not None:
                return starts[index - op.num_inputs]
            if value in self.tiles:
                return self.tiles[value]
            if index >= op.num_inputs and not op.reads(index):
                return self.producers.scratch(value, part)
            return take_input(self.producers, op, index, part)

        return build_tile(self.b, op, {self.keys[op]: span}, op.extents(self.b), take)

    def _raise_maximum(self, old: Value, found: Value, span: Span) -> list[Value]:
        """The new maximum, what to subtract from the scores, and the factor for what has been summed."""
        b, element, power = self.b, old.type.element, self.attention.weights.yielded[0].defining_op
        assert power is not None
        is_early = compare(b, "slt", affine.add(b, span.offset, self.loop.step), self.loop.extent)

        def body(most: Value, before: Value, *_: Value) -> list[Value]:
            top = b.emit(combiners_of(self.attention.maximum)[0].op(before, most))
            # While all scores are masked their weights are 0. If they stay so, the last tile gives inf - inf.
            is_masked = b.emit(arith.CmpFOp("oeq", top, arith.constant(b, -math.inf, element)))
            shift = select(b, b.emit(arith.AndIOp(is_masked, is_early)), arith.constant(b, 0, element), top)
            is_same = b.emit(arith.CmpFOp("oeq", before, top))
            change = select(b, is_same, arith.constant(b, 0, element), b.emit(arith.SubFOp(before, top)))
            return [top, shift, b.emit(power.clone({power.operands[0]: change}))]

        inits, rank = [old, tensor.empty_like(b, old), tensor.empty_like(b, old)], old.type.rank
        return list(build_generic(b, [found], inits, [AffineMap.identity(rank)] * 4, [PARALLEL] * rank, body).results)

    def _row_axes(self, op: StructuredOp) -> list[int]:
        return list(map(op.init_maps[0].projected_dims.index, row_loops(self.attention, op)))

    def _rescale(self, op: StructuredOp, total: Value, decay: Value) -> Value:
        b, rank = self.b, total.type.rank

        def body(factor: Value, sum: Value) -> list[Value]:
            # A sum from 0.0 is never -0.0, as a negative one would be that decays to nothing.
            return [b.emit(arith.AddFOp(b.emit(arith.MulFOp(sum, factor)), arith.constant(b, 0, sum.type)))]

        maps = [AffineMap.projection(rank, self._row_axes(op)), AffineMap.identity(rank)]
        return build_generic(b, [decay], [total], maps, [PARALLEL] * rank, body).result


def _sums_multiples(op: StructuredOp) -> bool:
    """The weights themselves are at most 1."""
    return reduced_term(op, 0) not in op.body.arguments
