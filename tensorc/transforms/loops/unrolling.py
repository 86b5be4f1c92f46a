"""Repeats the body of a loop in place of some of its trips, and turns one kind of loop into another."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine, scf
from tensorc.dialects.arith import index_value, index_values
from tensorc.dialects.tensor import ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp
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
    """Replaces an `scf.forall` by nested loops, and gives them, outermost first."""
    if not isinstance(op, scf.ForallOp):
        return Declined("expected the payload to be scf.forall")
    if not op.only_inserts:
        return Declined("an output is written by another op than an insert")
    rewriter, loops = Rewriter().before(op), list[Op]()
    bounds = [index_values(rewriter, each) for each in zip(op.lower, op.upper, op.steps, strict=True)]
    writes = [op.inserts_into(shared_out) for shared_out in op.shared_outs]
    # A trip reads the inits as they were. The slice that it alone writes is still that in what the loops carry.
    in_place = [
        all(_is_own_part(user, out, own) for user in out.users) for out, own in zip(op.shared_outs, writes, strict=True)
    ]

    def nest(point: list[Value], outputs: Sequence[Value]) -> Sequence[Value]:
        if len(point) < op.rank:
            lower, upper, step = bounds[len(point)]
            loop = rewriter.insert(scf.ForOp(lower, upper, step, outputs))
            loops.append(loop)
            with rewriter.inside(loop.body):
                rewriter.insert(scf.YieldOp(nest([*point, loop.induction], loop.iter_args)))
            return loop.results
        updated = list(outputs)
        read = [new if is_same else old for new, old, is_same in zip(outputs, op.inits, in_place, strict=True)]
        rewriter.splice(op.body, [*point, *read])
        for position, inserts in enumerate(writes):
            for write in inserts:
                updated[position] = rewriter.insert(InsertSliceOp(write.source, updated[position], write.slice)).result
        return updated

    rewriter.replace(op, nest([], op.inits))
    return loops


def _is_own_part(user: Op, shared_out: Value, writes: Sequence[ParallelInsertSliceOp]) -> bool:
    if isinstance(user, ExtractSliceOp):
        return any(write.slice == user.slice for write in writes)
    return isinstance(user, ParallelInsertSliceOp) and user.source is not shared_out
