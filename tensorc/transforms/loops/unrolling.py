"""Repeats the body of a loop in place of some of its trips, and turns one kind of loop into another."""

from __future__ import annotations

from tensorc.dialects import affine, scf
from tensorc.dialects.arith import index_value, index_values
from tensorc.ir.affine import dim
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.loops.peeling import not_before_start, split_at, static_trips, why_not_an_index_loop

_MOST_UNROLLED_OPS = 1 << 20


def unroll(op: Op, factor: int | None = None) -> list[Op] | Declined:
    """Does `factor` trips in each trip, or with None all of them. Gives the loops that are left.

    Those are the main loop and one for the trips left over. A loop of one trip becomes its body.
    """
    if declined := why_not_an_index_loop(op):
        return declined
    assert isinstance(op, scf.ForOp)
    trips, rewriter = static_trips(op), Rewriter().before(op)
    if factor is None and trips is None:
        return Declined("the number of trips is not known")
    factor = (trips or 1) if factor is None else factor
    if not 0 < factor * len(op.walk()) <= _MOST_UNROLLED_OPS:
        return Declined(f"the factor {factor} is not positive, or would give more than {_MOST_UNROLLED_OPS} ops")
    loops, step = [op], op.step
    if factor > 1 and op.body.without_terminator():
        if trips is None or trips % factor:
            covered = (dim(1) - dim(0)).ceildiv(dim(2)) // factor * factor * dim(2)
            point = affine.apply(rewriter, dim(0) + covered, op.operands[:3])
            loops.append(split_at(op, not_before_start(rewriter, op, point)))
        op.step = index_value(rewriter, affine.multiply(rewriter, step, factor))
        _repeat_body(op, step, factor)
    return [loop for loop in loops if not unwrap_single_trip(loop)]


def _repeat_body(loop: scf.ForOp, step: Value, factor: int) -> None:
    template, end = loop.clone(), loop.body.terminator
    rewriter, carried = Rewriter().before(end), list(end.operands)
    for copy in range(1, factor):
        index = index_value(rewriter, affine.apply(rewriter, dim(0) + dim(1) * copy, [loop.induction, step]))
        carried = rewriter.inline(template.body, [index, *carried])
    rewriter.replace(end, scf.YieldOp(carried))
    template.erase()


def unwrap_single_trip(loop: scf.ForOp) -> bool:
    """Replaces a loop of one trip by its body, and says whether it was one."""
    if static_trips(loop) != 1:
        return False
    rewriter = Rewriter().before(loop)
    rewriter.replace(loop, rewriter.splice(loop.body, [loop.lower, *loop.inits]))
    return True


def forall_to_for(op: Op) -> list[Op] | Declined:
    """Replaces an `scf.forall` on memrefs by nested loops, and gives them, outermost first."""
    if not isinstance(op, scf.ForallOp):
        return Declined("expected the payload to be scf.forall")
    if op.results:
        return Declined("unsupported shared outputs (didn't bufferize?)")
    rewriter, loops = Rewriter().before(op), list[scf.ForOp]()
    for bounds in [index_values(rewriter, each) for each in zip(op.lower, op.upper, op.steps, strict=True)]:
        loops.append(rewriter.insert(scf.ForOp(bounds[0], bounds[1], bounds[2])))
        loops[-1].body.insert(scf.YieldOp()).location = op.location
        rewriter.at_end(loops[-1].body)
    rewriter.splice(op.body, [loop.induction for loop in loops])
    rewriter.erase(op)
    return [*loops]
