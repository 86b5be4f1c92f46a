"""Gives a reduction along contiguous memory one accumulator for each vector lane, merged at the end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.analysis.contractions import products_added_by
from tensorc.analysis.integers.queries import known_remainders
from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.analysis.structured import extent_bound
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import VECTOR_LOOP, VECTOR_REDUCTION, set_tile_sizes, tile_sizes
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import dim
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import target_of
from tensorc.transforms.tiling.fusion import FusionPolicy
from tensorc.transforms.tiling.levels import is_left_to_consumer, register_tail
from tensorc.transforms.tiling.loops import Tail, TiledLoop, Update
from tensorc.transforms.tiling.partials import combiners_of, identities, keeping_apart, merge
from tensorc.transforms.tiling.reductions import ReductionTiler
from tensorc.transforms.tiling.sharing import is_tileable
from tensorc.transforms.tiling.tiles import Span


def split_into_lanes(op: StructuredOp, rewriter: Rewriter, policy: FusionPolicy) -> Declined | None:
    """Tiles the reduction loops as `vector_reduction` says, keeping the vector loop's iterations apart.

    What doesn't fill the lanes is left as an op of its own, which reduces into the merged value. If its size is
    dynamic and the target has masks, it is a last step on the first lanes instead.
    """
    sizes, lane_loop = tile_sizes(op, VECTOR_REDUCTION) or (), op.attributes.get(VECTOR_LOOP)
    if lane_loop not in op.reduction_loops or len(sizes) != op.num_loops or sizes[lane_loop] < 2:
        return Declined("no reduction loop is tiled into lanes")
    if not is_tileable(op) or not may_reorder_reduction(op):
        return Declined("the reduction has no known combiner, so its order must stay")
    static = op.static_extents
    lanes = sizes[lane_loop] if static[lane_loop] == DYNAMIC else min(sizes[lane_loop], static[lane_loop])
    others = [loop for loop in op.reduction_loops if loop != lane_loop and static[loop] != 1]
    if lanes < 2 or (not others and _takes_one_step(op, lane_loop, lanes)):
        return Declined("the lanes would be merged after one step")
    remainder = _LaneSplitter(op, rewriter, policy, lane_loop, lanes).split(others)
    if remainder is not None and remainder.static_extents[lane_loop] != DYNAMIC:
        split_into_lanes(remainder, rewriter.before(remainder), policy)
    return None


def _takes_one_step(op: StructuredOp, loop: int, lanes: int) -> bool:
    if op.static_extents[loop] != DYNAMIC:
        return op.static_extents[loop] < 2 * lanes
    return (bound := extent_bound(op, loop)) is not None and bound <= lanes


class _LaneSplitter:
    def __init__(self, op: StructuredOp, rewriter: Rewriter, policy: FusionPolicy, loop: int, lanes: int) -> None:
        self.op, self.rewriter, self.loop, self.lanes = op, rewriter, loop, lanes
        self.tiler = ReductionTiler(op, rewriter, policy)
        self.combiners = combiners_of(op)

    def split(self, other_loops: Sequence[int]) -> StructuredOp | None:
        """Gives the op that does the remainder."""
        op, extents = self.op, self.tiler.extents
        extent, tail = extents[self.loop], register_tail(op, self.loop, target_of(op))
        along = TiledLoop(self.loop, extent, self.lanes, tail)
        rest: Size = 0
        if tail is not Tail.MASKED or known_remainders(extent, self.lanes) is not None:
            end = affine.apply(self.rewriter, dim(0) // self.lanes * self.lanes, [extent])
            along = TiledLoop(self.loop, end, self.lanes)
            rest = affine.apply(self.rewriter, dim(0) % self.lanes, [extent])
        loops = [*(TiledLoop(loop, extents[loop], 1) for loop in other_loops), along]
        partials = self.tiler.loop_over(loops, self._identities(), self._partial_step)
        results = [self._merge(index, partial) for index, partial in enumerate(partials)]
        remainder = None if rest == 0 else self.tiler.one_tile({self.loop: Span(along.extent, rest)}, results)
        self.tiler.finish(remainder.results if remainder else results)
        return remainder

    def _identities(self) -> list[Value]:
        pairs = zip(self.op.inits, self.combiners, strict=True)
        return [identities(self.rewriter, init, each, [self.lanes], init.type.rank).result for init, each in pairs]

    def _partial_step(self, draft: StructuredOp, partials: Sequence[Value]) -> list[Update]:
        for init in range(len(partials)):
            _allow_contraction(draft, init)
        rewriter, places = self.rewriter, list[Slice | None]([None] * len(partials))
        if draft.static_extents[self.loop] == DYNAMIC:
            used = draft.extents(rewriter)[self.loop]
            slices = [Slice.whole([*sizes_of(rewriter, partial)[:-1], used]) for partial in partials]
            partials = [rewriter.emit(tensor.ExtractSliceOp(*pair)) for pair in zip(partials, slices, strict=True)]
            places = [*slices]
        step = keeping_apart(rewriter, draft, [self.loop], partials)
        set_tile_sizes(step, VECTOR_REDUCTION, None)
        return list(map(Update, step.results, places))

    def _merge(self, index: int, partial: Value) -> Value:
        lanes = partial.type.rank - 1
        merged = merge(self.rewriter, partial, self.op.inits[index], self.combiners[index], [lanes])
        merged.attributes[VECTOR_LOOP] = lanes
        return merged.result


def _allow_contraction(op: StructuredOp, init: int) -> None:
    """Keeps the reduction's licence to use an FMA, which it would lose as an elementwise op."""
    if total := op.yielded[init].defined_by(arith.AddFOp):
        for product in products_added_by(total):
            product.fastmath |= {"contract"}
            total.fastmath |= {"contract"}


@pattern
def split_reduction_into_lanes(op: StructuredOp, rewriter: Rewriter) -> Declined | None:
    return split_into_lanes(op, rewriter, FusionPolicy(is_left_to_consumer))


@dataclass(frozen=True)
class SplitReductionsIntoLanes(Pass, name="split-reductions-into-lanes", anchor=FunctionLike):
    """Where the vector loop is a reduction, accumulates each lane apart and merges the lanes after the loops."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [split_reduction_into_lanes])
