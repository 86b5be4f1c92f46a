"""Simplifies `scf.if` and `scf.index_switch`."""

from __future__ import annotations

from tensorc.dialects import scf
from tensorc.dialects.arith import constant_int
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def take_known_branch(op: scf.IfOp | scf.IndexSwitchOp, rewriter: Rewriter) -> Declined | None:
    """Replaces the op by the region that a constant picks."""
    selector = constant_int(op.operands[0])
    if selector is None:
        return Declined("the choice is made at run time")
    if isinstance(op, scf.IfOp):
        region = op.regions[0 if selector else 1]
    else:
        region = op.regions[1 + op.cases.index(selector) if selector in op.cases else 0]
    rewriter.replace(op, rewriter.splice(region.block, []) if region.blocks else [])
    return None


@pattern
def drop_needless_results(op: scf.IfOp | scf.IndexSwitchOp, rewriter: Rewriter) -> Declined | None:
    """Drops the results that are unused, and those for which every region yields one value from outside."""
    ends = [region.block.terminator for region in op.regions if region.blocks]
    first = list(ends[0].operands)
    kept = [
        index
        for index, result in enumerate(op.results)
        if result.is_used
        and (any(end.operands[index] is not first[index] for end in ends) or first[index].is_defined_inside(op))
    ]
    if len(kept) == len(op.results):
        return Declined("every result is used, and depends on the choice")
    for end in ends:
        rewriter.replace(end, scf.YieldOp([end.operands[index] for index in kept]))
    types = [op.results[index].type for index in kept]
    new = op.create(op.operands, types, [region.take() for region in op.regions], **op.properties)
    new.attributes.update(op.attributes)
    results = iter(rewriter.before(op).insert(new).results)
    rewriter.replace(op, [next(results) if index in kept else value for index, value in enumerate(first)])
    return None


PATTERNS = [take_known_branch, drop_needless_results]
