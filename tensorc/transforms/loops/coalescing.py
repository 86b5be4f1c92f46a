"""Merges loops that hold nothing but each other and constants into one."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine, scf
from tensorc.dialects.affine_indices import DelinearizeIndexOp
from tensorc.dialects.arith import constant_int, index_value, index_values
from tensorc.ir.affine import dim
from tensorc.ir.operation import Op
from tensorc.ir.types import INDEX
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.loops.peeling import static_trips, why_not_an_index_loop


def coalesce(op: Op) -> Op | Declined:
    """Merges each run of the perfect nest at `op` whose bounds are all known before it. Gives the outermost loop."""
    if declined := why_not_an_index_loop(op):
        return declined
    assert isinstance(op, scf.ForOp)
    runs = [[op]]
    while inner := _only_loop_in(runs[-1][-1]):
        if _continues(runs[-1], inner):
            runs[-1].append(inner)
        else:
            runs.append([inner])
    if all(len(run) == 1 for run in runs):
        return Declined("no loop holds just another whose bounds and carried values allow it")
    loops = [_merged(run) if len(run) > 1 else run[0] for run in runs]
    return loops[0]


def _only_loop_in(outer: scf.ForOp) -> scf.ForOp | None:
    ops = [op for op in outer.body.without_terminator() if not op.is_constant]
    return ops[0] if len(ops) == 1 and isinstance(ops[0], scf.ForOp) else None


def _continues(run: Sequence[scf.ForOp], inner: scf.ForOp) -> bool:
    outer = run[-1]
    is_handed_on = inner.inits == outer.iter_args and outer.body.terminator.operands == inner.results
    return (
        is_handed_on
        and all(value.has_one_use for value in outer.iter_args)
        and not any(bound.is_defined_inside(run[0]) and constant_int(bound) is None for bound in inner.operands[:3])
        and all(loop.lower.type is INDEX and static_trips(loop) != 0 for loop in (outer, inner))
    )


def _merged(run: Sequence[scf.ForOp]) -> scf.ForOp:
    b = Rewriter().before(run[0])
    for constant in [op for loop in run[:-1] for op in loop.body if op.is_constant]:
        constant.move_before(run[0])
    # Two counts below 0 would have a positive product.
    counts = [
        affine.maximum(b, affine.apply(b, (dim(1) - dim(0)).ceildiv(dim(2)), loop.operands[:3]), 0) for loop in run
    ]
    lower, upper, step = index_values(b, [0, affine.multiply(b, *counts), 1])
    merged = b.insert(scf.ForOp(lower, upper, step, run[0].inits))
    with b.inside(merged.body):
        trips = b.insert(DelinearizeIndexOp([merged.induction, counts], [INDEX] * len(run))).results
        for loop, trip in zip(run, trips, strict=True):
            index = index_value(b, affine.apply(b, dim(0) + dim(1) * dim(2), [loop.lower, trip, loop.step]))
            b.replace_uses(loop.induction, index)
        b.insert(scf.YieldOp(b.splice(run[-1].body, [index, *merged.iter_args])))
    b.replace(run[0], merged)
    return merged
