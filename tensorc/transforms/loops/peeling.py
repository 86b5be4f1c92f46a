"""Splits an `scf.for` in two, so that the main loop's tiles are all whole."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.analysis.integers.queries import is_non_negative, known_factor
from tensorc.dialects import affine, scf
from tensorc.dialects.arith import CmpIOp, constant_int, index_value
from tensorc.ir.affine import dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import INDEX
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import update_if


class Peeled(NamedTuple):
    main: scf.ForOp
    peeled: scf.ForOp


def why_not_an_index_loop(op: Op) -> Declined | None:
    if not isinstance(op, scf.ForOp) or op.lower.type is not INDEX:
        return Declined("the op is not an 'scf.for' over indices")
    return None


def static_trips(loop: scf.ForOp) -> int | None:
    algebra, step = affine.IndexAlgebra(), constant_int(loop.step)
    span = algebra.of(loop.upper) - algebra.of(loop.lower)
    return max(-(-span.constant // step), 0) if span.is_constant and step and step > 0 else None


def split_at(loop: scf.ForOp, point: Size) -> scf.ForOp:
    """Ends the loop at `point`, and gives a copy after it that does the rest."""
    middle = index_value(Builder().before(loop), point)
    rest = Builder().after(loop).insert(loop.clone())
    for old, new in zip(loop.results, rest.results, strict=True):
        old.replace_uses_with(new)
    rest.inits, rest.lower, loop.upper = loop.results, middle, middle
    return rest


def not_before_start(builder: Builder, loop: scf.ForOp, point: Size) -> Size:
    """A loop whose end lies before its start has no trips, and neither may its parts."""
    algebra = affine.IndexAlgebra()
    is_ordered = is_non_negative(algebra.of(loop.upper) - algebra.of(loop.lower), algebra.values)
    return point if is_ordered else affine.maximum(builder, point, loop.lower)


def peel(op: Op, *, front: bool = False) -> Peeled | Declined:
    """Gives the last trip a loop of its own if it is partial, or with `front` the first trip."""
    if declined := why_not_an_index_loop(op):
        return declined
    assert isinstance(op, scf.ForOp)
    builder, step, end = Builder().before(op), constant_int(op.step), op.upper
    if front:
        if static_trips(op) in (0, 1):
            return Declined("the loop has at most one trip")
        has_trips = static_trips(op) is not None
        main = split_at(op, affine.add(builder, op.lower, op.step))
        if not has_trips:
            only_if_before(op, end)
        return Peeled(main, op)
    span = affine.subtract(builder, end, op.lower)
    if step is not None and (step <= 1 or known_factor(span) % step == 0):
        Rewriter().erase_if_dead(span.defining_op if isinstance(span, Value) else None)
        return Declined("the step divides the range")
    point = affine.apply(builder, dim(0) - dim(1) % dim(2), [end, span, op.step])
    rest = split_at(op, not_before_start(builder, op, point))
    _resolve_tile_sizes(op, end, is_whole=True)
    _resolve_tile_sizes(rest, end, is_whole=False)
    return Peeled(op, rest)


def only_if_before(loop: scf.ForOp, end: Value) -> None:
    """Puts the loop in an `scf.if` that runs where it starts before `end`."""
    builder, uses = Builder().before(loop), [result.uses for result in loop.results]
    condition = builder.emit(CmpIOp("slt", loop.lower, end))
    results = update_if(builder, condition, loop.inits, lambda: builder.insert(loop.detach()).results)
    for result, places in zip(results, uses, strict=True):
        for user, position in places:
            user.set_operand(position, result)


def _resolve_tile_sizes(loop: scf.ForOp, end: Value, *, is_whole: bool) -> None:
    """Of `min(step, end - i)`, only one result is left in each loop."""
    for op in loop.find(affine.MinOp):
        algebra = affine.IndexAlgebra()
        results = algebra.results_of(op)
        step, left = algebra.of(loop.step), algebra.of(end) - algebra.of(loop.induction)
        if step in results and left in results:
            results.remove(left if is_whole else step)
            rewriter = Rewriter().before(op)
            rewriter.replace(op, rewriter.emit(affine.MinOp(*algebra.as_map(results))))
