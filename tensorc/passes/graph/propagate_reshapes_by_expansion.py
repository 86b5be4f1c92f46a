"""Moves a collapse out of a loop, by giving the loop's destination the higher rank of its tiles."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.arith import as_size
from tensorc.dialects.iree.dispatch_tensor import DispatchStoreOp, StoreToBufferOp
from tensorc.dialects.scf import ForallOp, ForOp, InParallelOp
from tensorc.dialects.shaped import Slice, SliceLike
from tensorc.dialects.sizes import DimLike
from tensorc.dialects.tensor import CollapseShapeOp, ExpandShapeOp, ExtractSliceOp, ParallelInsertSliceOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import Type
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, on_the_side, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical import reshapes
from tensorc.transforms.reshapes.axes import Splits, factors_of, merge_axes, split_axes, splits_between
from tensorc.transforms.reshapes.bindings import ANY_SLICE_HELP, binding_patterns, binding_splits, takes_whole_binding
from tensorc.transforms.reshapes.bitcasts import bitcast_before_slice
from tensorc.transforms.reshapes.propagation import raise_expand, sink_collapse
from tensorc.transforms.reshapes.slices import SplitSlice, split_slice, splits_of_whole, why_slice_cannot_split


@pattern
def hoist_collapse_from_forall(
    op: ParallelInsertSliceOp, rewriter: Rewriter, *, ignore_unit_dims: bool, any_forall: bool, any_slice: bool
) -> Declined | None:
    """forall { insert collapse(x) into out } -> collapse(forall { insert x into expand(out) })"""
    collapse, loop = op.source.defined_by(CollapseShapeOp), op.enclosing(ForallOp)
    tile_splits = splits_between(collapse.source, collapse.groups, ignore_unit_dims) if collapse else {}
    if loop is None or collapse is None or not tile_splits:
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
    if not any_slice and (declined := _why_not_whole_tiles(op, collapse, result)):
        return declined
    _expand_destination(rewriter, loop, result.index, splits)
    return None


def _why_not_whole_tiles(insert: ParallelInsertSliceOp, collapse: CollapseShapeOp, result: Value) -> Declined | None:
    """IREE's policy: the loop fills a whole binding, and no reshape is left in its body."""
    if any(isinstance(user, DispatchStoreOp) and not takes_whole_binding(user) for user in result.users):
        return Declined("the loop's result is stored to only a part of a binding, and any-slice is off")

    def is_expanded_tile(read: Op) -> bool:
        if not isinstance(read, ExtractSliceOp) or read.slice != insert.slice:
            return False
        return all(isinstance(user, ExpandShapeOp) and user.groups == collapse.groups for user in read.output.users)

    if not all(user is insert or is_expanded_tile(user) for user in insert.dest.users):
        return Declined("the body reads the destination other than to expand its own tile, and any-slice is off")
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
    made: dict[tuple[Slice, Type], SplitSlice] = {}
    for user in sorted(users, key=lambda user: isinstance(user, ParallelInsertSliceOp)):
        if isinstance(user, (ExtractSliceOp, ParallelInsertSliceOp)):
            _slice_expanded(rewriter, user, narrow, shared_out, splits, made)
    results = list(expanded.results)
    results[position] = merge_axes(rewriter.before(loop), results[position], splits, narrow.type)
    rewriter.replace(loop, results)


def _slice_expanded(
    rewriter: Rewriter,
    op: ExtractSliceOp | ParallelInsertSliceOp,
    narrow: Value,
    wide: Value,
    splits: Splits,
    made: dict[tuple[Slice, Type], SplitSlice],
) -> None:
    """Makes a slice of `narrow` one of `wide`. Equal slices stay equal through `made`, so a tile stays in place."""
    rewriter.before(op if isinstance(op, ExtractSliceOp) else op.enclosing(InParallelOp) or op)
    key = op.slice, op.part_type
    known = made.get(key)
    if not (known and all(isinstance(x, int) or x.dominates(op) for part in known.slice for x in part)):
        known = made[key] = split_slice(rewriter, op, factors_of(narrow), splits)
    slice, shape, tile_splits = known
    static = slice._replace(offsets=tuple(map(as_size, slice.offsets)))
    slice = slice if static.range_fault(wide.type) else static
    if isinstance(op, ExtractSliceOp):
        tile = rewriter.emit(ExtractSliceOp(wide, slice, shape))
        rewriter.replace(op, merge_axes(rewriter, tile, tile_splits, op.output.type))
    else:
        rewriter.replace(op, ParallelInsertSliceOp(split_axes(rewriter, op.source, tile_splits), wide, slice))


@pattern
def hoist_reshapes_from_for(op: ForOp, rewriter: Rewriter) -> Declined | None:
    """for(x) { yield collapse(f(expand(x))) } -> collapse(for(expand(x)) { yield f(x) })"""
    end = op.body.terminator
    for argument, result in zip(op.iter_args, op.results, strict=True):
        collapse = end.operands[result.index].defined_by(CollapseShapeOp)
        expand = argument.users[0] if argument.has_one_use else None
        if collapse and isinstance(expand, ExpandShapeOp) and _are_static_inverses(expand, collapse):
            break
    else:
        return Declined("no carried value is only expanded, and then collapsed again for the next trip")
    position, wide = op.tied_operand(result), expand.output.type
    rewriter.set_operand(op, position, rewriter.emit(ExpandShapeOp(op.operands[position], expand.groups, wide.shape)))
    uses = result.uses
    argument.type = result.type = wide
    rewriter.set_operand(end, result.index, collapse.source)
    rewriter.replace(expand, argument)
    narrow = rewriter.after(op).insert(CollapseShapeOp(result, collapse.groups)).output
    for user, index in uses:
        rewriter.set_operand(user, index, narrow)
    return None


def _are_static_inverses(expand: ExpandShapeOp, collapse: CollapseShapeOp) -> bool:
    """With dynamic sizes, each trip might split its axes in another way."""
    wide = expand.output.type
    return wide.is_static and wide is collapse.source.type and expand.groups == collapse.groups


@dataclass(frozen=True)
class PropagateReshapesByExpansion(
    Pass,
    name="propagate-reshapes-by-expansion",
    anchor=Op,
    aliases={"iree-codegen-propagate-reshapes-by-expansion": "any-slice=false"},
):
    """Moves reshapes from between ops to the function's borders, by giving the ops that they pass a higher rank."""

    ignore_unit_dims: bool = option(False, help="Never give an op a unit axis: leave that part of a reshape in place.")
    any_forall: bool = option(False, help="Also hoist collapses from an scf.forall that isn't mapped to workgroups.")
    resize_tiles: bool = option(False, help="Unlike IREE, pass an op with a lowering_config too, and split its sizes.")
    any_slice: bool = option(True, help=ANY_SLICE_HELP)
    carried_values: bool = option(True, help="Also hoist the reshapes of a value that an scf.for carries.")

    def run(self, root: Op) -> None:
        moves = [move.bind(resize_tiles=self.resize_tiles) for move in (raise_expand, sink_collapse)]
        moves.append(hoist_collapse_from_forall.bind(any_forall=self.any_forall, any_slice=self.any_slice))
        moves = [move.bind(ignore_unit_dims=self.ignore_unit_dims) for move in moves]
        moves += [bitcast_before_slice, *[hoist_reshapes_from_for] * self.carried_values]
        # A reshape that a binding takes doesn't have to move, so those folds go first.
        apply_greedily(root, [*on_the_side(*reshapes.PATTERNS, *binding_patterns(self.any_slice)), *moves])
