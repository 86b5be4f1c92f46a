"""Simplifies what `scf.while` carries, and drops the loops of one trip from `scf.parallel` and `scf.forall`."""

from __future__ import annotations

from tensorc.analysis.integers.queries import bounds_of
from tensorc.dialects import arith, scf
from tensorc.dialects.scf_parallel import ParallelOp
from tensorc.ir.operation import Size
from tensorc.ir.types import I1
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical.loops import few_trips


@pattern
def skip_idle_for(op: scf.ForOp, rewriter: Rewriter) -> Declined | None:
    """A loop that surely runs gives, of what it yields from outside, just that."""
    yielded = op.body.terminator.operands
    known = [result for result in op.results if result.is_used and not yielded[result.index].is_defined_inside(op)]
    if not known or bounds_of(op.lower)[1] >= bounds_of(op.upper)[0] or bounds_of(op.step)[0] < 1:
        return Declined("the loop computes each result, or may not run")
    for result in known:
        rewriter.replace_uses(result, yielded[result.index])
    return None


@pattern
def know_while_values(op: scf.WhileOp, rewriter: Rewriter) -> Declined | None:
    """Uses the value itself for one that never changes or is passed on twice, and true for the condition."""
    condition, *passed = op.before.terminator.operands
    yielded, known = op.after.terminator.operands, []
    for argument, init, next in zip(op.before.arguments, op.inits, yielded, strict=True):
        if next is init or (next.block is op.after and not next.defining_op and passed[next.index] in (argument, init)):
            known.append((argument, init))
    for index, value in enumerate(passed):
        for receivers in (op.after.arguments, op.results):
            first = receivers[passed.index(value)] if value.is_defined_inside(op) else value
            known.append((receivers[index], first))
        if value is condition and op.after.arguments[index].is_used:
            known.append((op.after.arguments[index], arith.constant(rewriter, True, I1)))
    known = [(old, new) for old, new in known if old.is_used and old is not new]
    if not known:
        return Declined("every value may change, and is passed on once")
    for old, new in known:
        rewriter.replace_uses(old, new)
    return None


@pattern
def drop_unused_while_values(op: scf.WhileOp, rewriter: Rewriter) -> Declined | None:
    """Stops passing a value to a region that doesn't use it."""
    inputs = [argument.index for argument in op.before.arguments if argument.is_used]
    outputs = [result.index for result in op.results if result.is_used or op.after.arguments[result.index].is_used]
    if (len(inputs), len(outputs)) == (len(op.inits), len(op.results)):
        return Declined("every value is used")
    test, end = op.before.terminator, op.after.terminator
    rewriter.replace(test, scf.ConditionOp(test.operands[0], [test.operands[1 + index] for index in outputs]))
    rewriter.replace(end, scf.YieldOp([end.operands[index] for index in inputs]))
    for block, kept in ((op.before, inputs), (op.after, outputs)):
        for argument in [argument for argument in block.arguments if argument.index not in kept]:
            block.erase_argument(argument)
    types, regions = [op.results[index].type for index in outputs], [region.take() for region in op.regions]
    new = rewriter.before(op).insert(scf.WhileOp.create([[op.inits[index] for index in inputs]], types, regions))
    new.attributes.update(op.attributes)
    for index, result in zip(outputs, new.results, strict=True):
        rewriter.replace_uses(op.results[index], result)
    rewriter.erase(op)
    return None


@pattern
def drop_single_trip_loops(op: ParallelOp | scf.ForallOp, rewriter: Rewriter) -> Declined | None:
    """Drops the loops of one trip from a nest. An `scf.parallel` of no trips gives its inits."""
    bounds = [list(op.lower), list(op.upper), list(op.steps)]
    trips = [few_trips(*loop) for loop in zip(*bounds, strict=True)]
    kept = [axis for axis, count in enumerate(trips) if count != 1]
    if (len(kept) == len(trips) and 0 not in trips) or (isinstance(op, scf.ForallOp) and (op.mapping or not kept)):
        return Declined("every loop may have several trips, or is mapped to processors")
    if 0 in trips:
        rewriter.replace(op, op.inits)
    elif isinstance(op, ParallelOp) and not kept:
        reduce = op.reduce
        terms = zip(reduce.blocks, op.inits, rewriter.splice(op.body, op.lower), strict=True)
        rewriter.replace(op, [rewriter.splice(block, [init, term])[0] for block, init, term in terms])
    else:
        for axis in reversed([axis for axis in range(len(trips)) if axis not in kept]):
            rewriter.replace_uses(op.body.arguments[axis], arith.index_value(rewriter, bounds[0][axis]))
            op.body.erase_argument(op.body.arguments[axis])
        _rebuild(rewriter, op, [[values[axis] for axis in kept] for values in bounds])
    return None


def _rebuild(rewriter: Rewriter, op: ParallelOp | scf.ForallOp, bounds: list[list[Size]]) -> None:
    new = op.create([*bounds, op.inits], op.result_types, [op.regions[0].take()])
    new.attributes.update(op.attributes)
    rewriter.replace(op, new)


@pattern
def merge_nested_parallels(op: ParallelOp, rewriter: Rewriter) -> Declined | None:
    """parallel (i) { parallel (j) { ... } } -> parallel (i, j) { ... }"""
    inner, *others = op.body.without_terminator() or [op.body.terminator]
    if others or not isinstance(inner, ParallelOp) or op.results or inner.results:
        return Declined("the body is not just another scf.parallel, or there is a reduction")
    if any(value.block is op.body for value in inner.operands) or any(bounds_of(step)[0] < 1 for step in inner.steps):
        return Declined("the inner bounds depend on the outer loops, or an inner step may be invalid")
    for induction in reversed(op.body.arguments):
        rewriter.replace_uses(induction, inner.body.add_argument(induction.type, 0))
    bounds = [[*op.lower, *inner.lower], [*op.upper, *inner.upper], [*op.steps, *inner.steps]]
    rewriter.replace(op, ParallelOp.create([*bounds, []], [], [inner.regions[0].take()]))
    return None


PATTERNS = [skip_idle_for, know_while_values, drop_unused_while_values, drop_single_trip_loops, merge_nested_parallels]
