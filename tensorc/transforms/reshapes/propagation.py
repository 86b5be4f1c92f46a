"""Moves expansions up and collapses down, by giving the ops that they pass a higher rank.

Ranks only grow, so this ends: with each reshape cancelled, at the border of the function, or at an op that declines.
"""

from __future__ import annotations

from tensorc.analysis.integers.products import have_equal_products
from tensorc.dialects.iree.inner_tiled import InnerTiledOp
from tensorc.dialects.iree.lowering_config import is_configured
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.size_tracing import trace_size
from tensorc.dialects.tensor import CollapseShapeOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp, PadOp
from tensorc.ir.operation import Effect, Op, Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.axes import Splits, splits_between
from tensorc.transforms.reshapes.expansion import plan_expansion

_ONLY_UNIT_AXES = Declined("the reshape only adds or drops unit axes")
_CONFIGURED = Declined("the op has a lowering_config, and resize-tiles is off")
_SHARED = Declined("the reshaped value has other uses")


@pattern
def raise_expand(
    op: ExpandShapeOp,
    rewriter: Rewriter,
    *,
    ignore_unit_dims: bool = False,
    only_single_use: bool = False,
    resize_tiles: bool = True,
) -> Declined | None:
    """expand(f(x)) -> f(expand(x))"""
    producer, splits = op.source.defining_op, splits_between(op.output, op.groups, ignore_unit_dims)
    if producer is None:
        return Declined("the source is a block argument")
    if not splits:
        return _ONLY_UNIT_AXES
    if only_single_use and not op.source.has_one_use:
        return _SHARED
    if not resize_tiles and is_configured(producer):
        return _CONFIGURED
    expansion = plan_expansion(producer, op.source, None, splits)
    if isinstance(expansion, Declined):
        return expansion
    place = place_for_expanded(producer, op, splits)
    if isinstance(place, Declined):
        return place
    rewriter.replace(producer, expansion(rewriter.before(place)))
    return None


@pattern
def sink_collapse(
    op: StructuredOp | InnerTiledOp | ExtractSliceOp | InsertSliceOp | PadOp,
    rewriter: Rewriter,
    *,
    ignore_unit_dims: bool = False,
    only_single_use: bool = False,
    resize_tiles: bool = True,
) -> Declined | None:
    """f(collapse(x)) -> collapse(f(x))"""
    if not resize_tiles and is_configured(op):
        return _CONFIGURED
    declined = Declined("no operand is a collapse")
    for position, value in enumerate(op.operands):
        if (collapse := value.defined_by(CollapseShapeOp)) is None:
            continue
        splits = splits_between(collapse.source, collapse.groups, ignore_unit_dims)
        if not splits or (only_single_use and not value.has_one_use):
            declined = _SHARED if splits else _ONLY_UNIT_AXES
            continue
        expansion = plan_expansion(op, value, position, splits)
        if not isinstance(expansion, Declined):
            rewriter.replace(op, expansion(rewriter))
            return None
        declined = expansion
    return declined


def place_for_expanded(producer: Op, expand: ExpandShapeOp, splits: Splits) -> Op | Declined:
    """The op before which the producer can use the expansion's sizes: itself, or else the expansion."""
    traced = (trace_size(*factor) for factors in splits.values() for factor in factors if isinstance(factor, tuple))
    are_defined = all(size.dominates(producer) for size in traced if isinstance(size, Value))
    # An assertion between the two may be all that keeps sizes that disagree from reaching the expansion.
    always_agree = all(have_equal_products(factors, [(expand.source, axis)]) for axis, factors in splits.items())
    if are_defined and (always_agree or _runs_straight_to(producer, expand)):
        return producer
    if producer.block is expand.block and producer.is_pure:
        users = (expand.block.ancestor_of(user) for result in producer.results for user in result.users)
        if all(user is not None and not user.is_before(expand) for user in users):
            return expand
    return Declined("the sizes of the expansion are not known, or not checked yet, where the producer must run")


def _runs_straight_to(first: Op, last: Op) -> bool:
    """Whether nothing can end the call, or skip `last`, once `first` has started."""
    op: Op | None = first
    while op is not None and op is not last and op.effects() is not Effect.WRITE:
        op = op.next
    return op is last
