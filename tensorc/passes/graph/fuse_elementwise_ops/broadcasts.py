"""Shrinks an elementwise op that computes the same elements along some of its loops, as an attention mask does."""

from __future__ import annotations

from tensorc.dialects import tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, build_generic
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.fusion.cost import only_moves_data
from tensorc.transforms.reshapes.loops import loop_index, rebuild_with_loops, renumbered_loops
from tensorc.transforms.tiling.rescheduling import over_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule


@pattern
def separate_broadcast(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """f(x[i]) for all i and j -> broadcast(f(x[i]) for all i), whose users then take the broadcast into their maps"""
    if len(op.results) != 1 or not op.is_elementwise or op.reads(op.num_inputs):
        return Declined("the op is not elementwise with one new result")
    used = {loop for map in op.input_maps for loop in map.dims} | {index.loop for index in op.index_ops}
    written = op.init_maps[0].projected_dims
    kept = [loop for loop in written if loop in used]
    if len(kept) == op.num_loops or only_moves_data(op):
        return Declined("no work is repeated along a loop")
    if not all(inner.is_speculatable for inner in op.body.without_terminator()):
        return Declined("the body may fail, and would now run even where a dropped loop is empty")
    if not all(_can_take_broadcast(user, op.result) for user in op.result.users):
        return Declined("a user needs the whole tensor anyway")
    sizes = dict(zip(written, sizes_of(rewriter, op.inits[0]), strict=True))
    empty = rewriter.insert(tensor.EmptyOp([sizes[loop] for loop in kept], op.result.type.element)).output
    loops = AffineMap(len(kept), renumbered_loops(op.num_loops, kept))
    maps = [*(map.compose(loops) for map in op.input_maps), AffineMap.identity(len(kept))]
    small = rebuild_with_loops(
        rewriter,
        op,
        [*op.inputs, empty],
        maps,
        [PARALLEL] * len(kept),
        lambda old: loop_index(rewriter, kept.index(old)),
    )
    set_schedule(small, over_loops(schedule_of(op), kept))
    maps = [AffineMap.projection(op.num_loops, kept), op.init_maps[0]]
    rewriter.replace(
        op, build_generic(rewriter, [small.result], op.inits, maps, op.iterators, lambda x, _: [x]).results
    )
    return None


def _can_take_broadcast(user: Op, value: Value) -> bool:
    return isinstance(user, GenericOp) and user.block is value.block and value not in user.inits
