"""Moves a collapse out of an `scf.forall`, by giving the loop's destination the higher rank of its tiles."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.iree.dispatch_tensor import DispatchStoreOp, StoreToBufferOp
from tensorc.dialects.scf import ForallOp, InParallelOp
from tensorc.dialects.shaped import SliceLike
from tensorc.dialects.sizes import DimLike
from tensorc.dialects.tensor import CollapseShapeOp, ExtractSliceOp, ParallelInsertSliceOp
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, on_the_side, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical import reshapes
from tensorc.transforms.reshapes.axes import Splits, factors_of, merge_axes, split_axes, splits_between
from tensorc.transforms.reshapes.bindings import BINDING_PATTERNS, binding_splits
from tensorc.transforms.reshapes.propagation import raise_expand, sink_collapse
from tensorc.transforms.reshapes.slices import split_slice, splits_of_whole, why_slice_cannot_split


@pattern
def hoist_collapse_from_forall(
    op: ParallelInsertSliceOp, rewriter: Rewriter, *, ignore_unit_dims: bool = False, any_forall: bool = False
) -> Declined | None:
    """forall { insert collapse(x) into out } -> collapse(forall { insert x into expand(out) })"""
    collapse, loop = op.source.defined_by(CollapseShapeOp), op.enclosing(ForallOp)
    tile_splits = splits_between(collapse.source, collapse.groups, ignore_unit_dims) if collapse else {}
    if loop is None or not tile_splits:
        return Declined("the tile is not a collapse with an axis to split")
    if not (any_forall or "workgroup_mapping" in str(loop.mapping)):
        return Declined("the loop is not mapped to workgroups")
    splits = splits_of_whole(op, factors_of(op.dest), tile_splits)
    if isinstance(splits, Declined):
        return splits
    if not all(isinstance(factor, int) for factors in splits.values() for factor in factors):
        return Declined("the destination would split into dynamic sizes, which the loop's body may define")
    # The order of the inserts says nothing about which result each one writes.
    result = loop.results[op.dest.index - loop.rank]
    if declined := _why_collapse_would_stay(result, splits) or _why_body_cannot_follow(op.dest, splits):
        return declined
    _expand_destination(rewriter, loop, result.index, splits)
    return None


def _why_collapse_would_stay(result: Value, splits: Splits) -> Declined | None:
    """A collapse that is left between the loop and a store costs a copy of the whole result."""
    for user in result.users:
        if isinstance(user, DispatchStoreOp):
            absorbed = binding_splits(user, splits)
            if isinstance(absorbed, Declined):
                return Declined(f"the collapse would not fold into the store: {absorbed.reason}")
        elif not (isinstance(user, StoreToBufferOp) and user.buffer.type.shape == result.type.shape):
            return Declined(f"the collapse would not fold into '{user.name}'")
    return None


def _why_body_cannot_follow(shared_out: Value, splits: Splits) -> Declined | None:
    for user in shared_out.users:
        is_written = isinstance(user, ParallelInsertSliceOp) and user.source is not shared_out
        if isinstance(user, SliceLike) and (is_written or isinstance(user, ExtractSliceOp)):
            if declined := why_slice_cannot_split(user, factors_of(shared_out), splits):
                return declined
        elif not isinstance(user, DimLike):
            return Declined(f"'{user.name}' uses the whole destination")
    return None


def _expand_destination(rewriter: Rewriter, loop: ForallOp, position: int, splits: Splits) -> None:
    shared_out, inits = loop.shared_outs[position], loop.inits
    narrow, inits[position] = inits[position], split_axes(rewriter.before(loop), inits[position], splits)
    expanded = ForallOp.create(
        [loop.lower, loop.upper, loop.steps, inits],
        [init.type for init in inits],
        [loop.regions[0].take()],
        mapping=loop.mapping,
    )
    expanded.attributes.update(loop.attributes)
    rewriter.insert(expanded)
    # The old init has the old shape, so it stands in for the argument while that changes type.
    users = shared_out.users
    for user in users:
        rewriter.set_operand(user, user.operands.index(shared_out), narrow)
    shared_out.type = inits[position].type
    for user in users:
        if isinstance(user, (ExtractSliceOp, ParallelInsertSliceOp)):
            _slice_expanded(rewriter, user, narrow, shared_out, splits)
    results = list(expanded.results)
    results[position] = merge_axes(rewriter.before(loop), results[position], splits, narrow.type)
    rewriter.replace(loop, results)


def _slice_expanded(
    rewriter: Rewriter, op: ExtractSliceOp | ParallelInsertSliceOp, narrow: Value, wide: Value, splits: Splits
) -> None:
    """Makes a slice of `narrow` one of `wide`."""
    rewriter.before(op if isinstance(op, ExtractSliceOp) else op.enclosing(InParallelOp) or op)
    slice, shape, tile_splits = split_slice(rewriter, op, factors_of(narrow), splits)
    if isinstance(op, ExtractSliceOp):
        tile = rewriter.emit(ExtractSliceOp(wide, slice, shape))
        rewriter.replace(op, merge_axes(rewriter, tile, tile_splits, op.output.type))
    else:
        rewriter.replace(op, ParallelInsertSliceOp(split_axes(rewriter, op.source, tile_splits), wide, slice))


@dataclass(frozen=True)
class PropagateReshapesByExpansion(
    Pass,
    name="propagate-reshapes-by-expansion",
    anchor=Op,
    aliases=["iree-codegen-propagate-reshapes-by-expansion"],
):
    """Moves reshapes from between ops to the function's borders, by giving the ops that they pass a higher rank."""

    ignore_unit_dims: bool = option(False, help="Never give an op a unit axis: leave that part of a reshape in place.")
    any_forall: bool = option(False, help="Also hoist collapses from an scf.forall that isn't mapped to workgroups.")
    resize_tiles: bool = option(False, help="Unlike IREE, pass an op with a lowering_config too, and split its sizes.")

    def run(self, root: Op) -> None:
        moves = [move.bind(resize_tiles=self.resize_tiles) for move in (raise_expand, sink_collapse)]
        moves.append(hoist_collapse_from_forall.bind(any_forall=self.any_forall))
        moves = [move.bind(ignore_unit_dims=self.ignore_unit_dims) for move in moves]
        # A reshape that a binding takes doesn't have to move, so those folds go first.
        apply_greedily(root, [*on_the_side(*reshapes.PATTERNS, *BINDING_PATTERNS), *moves])
