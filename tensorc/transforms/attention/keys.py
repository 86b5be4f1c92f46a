"""Finds the scores of attention, from a product to a maximum, and all the ops that go on along their keys."""

from __future__ import annotations

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.reductions import combining_op
from tensorc.analysis.structured import independent_loops
from tensorc.dialects import arith
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import F32, F64
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.tiling.partials import why_not_splittable
from tensorc.transforms.tiling.sharing import edges_between, is_tileable, loop_across


def is_maximum(op: StructuredOp) -> bool:
    combines = len(op.inits) == len(op.reduction_loops) == 1 and combining_op(op, 0)
    return isinstance(combines, (arith.MaximumFOp, arith.MaxNumFOp)) and not why_not_splittable(op)


def match_keys(maximum: StructuredOp) -> dict[StructuredOp, int] | Declined:
    """The scores' product and the ops that go on from it, in order, with the loop over keys of each."""
    if not is_maximum(maximum) or not is_tileable(maximum) or maximum.result.type.element not in (F32, F64):
        return Declined("the op is no maximum of f32 or f64 over one loop")
    if (scores := _product_behind(maximum, maximum.reduction_loops[0])) is None:
        return Declined("the maximum is not over the results of a product")
    keys = _ops_over_keys(*scores)
    if keys is None or keys.get(maximum) != maximum.reduction_loops[0]:
        return Declined("the scores, or something as large, are needed whole")
    return keys


def _product_behind(op: StructuredOp, loop: int) -> tuple[StructuredOp, int] | None:
    pending, seen = [(op, loop)], {op}
    for op, loop in pending:
        for value, map in zip(op.inputs, op.input_maps, strict=True):
            maker = value.defined_by(StructuredOp)
            if maker is None or maker in seen or maker.parent is not op.parent or not is_tileable(maker):
                continue
            own = loop_across(map, loop, maker.init_maps[value.index])
            if own is not None and own in independent_loops(maker):
                if is_contraction(maker):
                    return maker, own
                seen.add(maker)
                pending += [(maker, own)] * maker.is_elementwise
    return None


def _ops_over_keys(scores: StructuredOp, loop: int) -> dict[StructuredOp, int] | None:
    keys, pending = {scores: loop}, [scores]
    for op in pending:
        for user in (user for result in op.results for user in result.users):
            if not isinstance(user, StructuredOp) or not is_tileable(user) or user.parent is not op.parent:
                return None
            own, *others = {loop_across(written, keys[op], read) for written, read in edges_between(op, user)}
            if own is None or others:
                return None
            if user not in keys and own in independent_loops(user):
                pending.append(user)
            elif user not in keys and (own not in user.reduction_loops or why_not_splittable(user)):
                return None
            if keys.setdefault(user, own) != own:
                return None
    return dict(sorted(keys.items(), key=lambda entry: entry[0].order))
