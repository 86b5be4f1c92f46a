"""Turns `scf.if` into selects, merges those on one condition, and inlines `scf.execute_region`."""

from __future__ import annotations

from tensorc.dialects import arith, scf
from tensorc.dialects.scf_regions import ExecuteRegionOp
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import I1
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


def _blocks(op: scf.IfOp) -> list[Block]:
    return [region.block for region in op.regions if region.blocks]


def _holds(block: Block, op: Op) -> bool:
    return block.ancestor_of(op) is not None


@pattern
def select_outer_values(op: scf.IfOp, rewriter: Rewriter) -> Declined | None:
    """if c { yield a } else { yield b } -> select(c, a, b), for values from outside"""
    choices = zip(op.results, *(block.terminator.operands for block in _blocks(op)), strict=True)
    for result, *values in choices:
        if result.is_used and not any(value.is_defined_inside(op) for value in values):
            rewriter.replace_uses(result, rewriter.emit(arith.SelectOp(op.condition, *values)))
            return None
    return Declined("each result that is used is computed in a branch")


@pattern
def know_condition_in_branches(op: scf.IfOp, rewriter: Rewriter) -> Declined | None:
    """Inside a branch, the condition is a constant."""
    uses = [(user, index) for user, index in op.condition.uses if user is not op and op.contains(user)]
    if not uses:
        return Declined("no branch uses the condition")
    for user, index in uses:
        rewriter.set_operand(user, index, arith.constant(rewriter, _holds(op.then_block, user), I1))
    return None


@pattern
def drop_empty_else(op: scf.IfOp, rewriter: Rewriter) -> Declined | None:
    """if c { ... } else { } -> if c { ... }"""
    if op.results or len(_blocks(op)) == 1 or op.else_block.without_terminator():
        return Declined("there is no else, or it does something")
    new = scf.IfOp(op.condition, has_else=False)
    _fill(rewriter, rewriter.insert(new).then_block, [op.then_block])
    rewriter.replace(op, new)
    return None


def _fill(rewriter: Rewriter, target: Block, sources: list[Block]) -> None:
    """Moves the ops of `sources` to a new block, which yields what all of them did."""
    with rewriter.inside(target):
        rewriter.insert(scf.YieldOp([value for source in sources for value in rewriter.splice(source, [])]))


def _is_negation(value: Value, of: Value) -> bool:
    op = value.defined_by(arith.XOrIOp)
    return op is not None and op.lhs is of and bool(arith.constant_int(op.rhs))


@pattern
def swap_negated_branches(op: scf.IfOp, rewriter: Rewriter) -> Declined | None:
    """if not c { a } else { b } -> if c { b } else { a }"""
    negation = op.condition.defined_by(arith.XOrIOp)
    if negation is None or not _is_negation(op.condition, negation.lhs) or len(_blocks(op)) == 1:
        return Declined("the condition is not a negation, or there is no else")
    new = scf.IfOp.create([negation.lhs], op.result_types, [region.take() for region in reversed(op.regions)])
    new.attributes.update(op.attributes)
    rewriter.replace(op, new)
    return None


@pattern
def merge_adjacent_ifs(op: scf.IfOp, rewriter: Rewriter) -> Declined | None:
    """if c { a }; if c { b } -> if c { a; b }, also where one condition is the other's negation"""
    first = op.previous
    is_same = isinstance(first, scf.IfOp) and first.condition is op.condition
    if not isinstance(first, scf.IfOp) or not (
        is_same or _is_negation(first.condition, op.condition) or _is_negation(op.condition, first.condition)
    ):
        return Declined("the op doesn't follow an scf.if on the same condition")
    sides = [(a.blocks, b.blocks) for a, b in zip(first.regions, op.regions[:: 1 if is_same else -1], strict=True)]
    new = scf.IfOp(first.condition, [*first.result_types, *op.result_types], has_else=any(sides[1]))
    rewriter.insert(new)
    for (earlier, later), target in zip(sides, _blocks(new), strict=False):
        for result in first.results if later else ():
            for user, index in result.uses:
                if _holds(later[0], user):
                    rewriter.set_operand(user, index, earlier[0].terminator.operands[result.index])
        _fill(rewriter, target, [*earlier, *later])
    rewriter.replace(op, new.results[len(first.results) :])
    rewriter.replace(first, new.results[: len(first.results)])
    return None


@pattern
def merge_nested_ifs(op: scf.IfOp, rewriter: Rewriter) -> Declined | None:
    """if a { if b { ... } } -> if a & b { ... }"""
    inner, *others = op.then_block.without_terminator() or [op.then_block.terminator]
    if others or not isinstance(inner, scf.IfOp) or op.then_block.terminator.operands != inner.results:
        return Declined("the branch is not just another scf.if")
    elses = [block for each in (op, inner) for block in _blocks(each)[1:]]
    if any(block.without_terminator() or block.terminator.operands != elses[0].terminator.operands for block in elses):
        return Declined("the two do different things where their conditions fail")
    both = rewriter.emit(arith.AndIOp(op.condition, inner.condition))
    new = rewriter.insert(scf.IfOp(both, op.result_types, has_else=bool(op.results)))
    for target, source in zip(_blocks(new), [inner.then_block, *elses], strict=False):
        _fill(rewriter, target, [source])
    rewriter.replace(op, new)
    return None


@pattern
def inline_execute_region(op: ExecuteRegionOp, rewriter: Rewriter) -> Declined | None:
    """A region of one block is that block's ops."""
    if op.no_inline or len(op.region.blocks) > 1 or not isinstance(op.region.block.terminator, scf.YieldOp):
        return Declined("the op has several blocks, or is marked no_inline")
    rewriter.replace(op, rewriter.splice(op.region.block, []))
    return None


PATTERNS = [
    select_outer_values,
    know_condition_in_branches,
    drop_empty_else,
    merge_adjacent_ifs,
    swap_negated_branches,
    merge_nested_ifs,
    inline_execute_region,
]
