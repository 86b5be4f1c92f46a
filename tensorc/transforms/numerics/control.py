"""Loops and branches over expressions, for code that is too long or too rarely needed to run straight through."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.dialects import scf, vector
from tensorc.ir.types import I1, INDEX, VectorType
from tensorc.transforms.numerics.expression import Expr, where


def repeat(count: int, initial: Sequence[Expr], step: Callable[[Expr, list[Expr]], Sequence[Expr]]) -> list[Expr]:
    """Applies `step(index, state)` `count` times."""
    emitter = initial[0].emitter
    start, stop, stride = (emitter.constant(bound, INDEX).value for bound in (0, count, 1))
    loop = emitter.builder.insert(scf.ForOp(start, stop, stride, [part.value for part in initial]))
    with emitter.builder.inside(loop.body) as builder:
        index, *state = emitter.wrap(loop.body.arguments)
        builder.insert(scf.YieldOp([part.value for part in step(index, state)]))
    return emitter.wrap(loop.results)


def patch_rare_lanes(
    is_rare: Expr, x: Expr, usual: Sequence[Expr], compute: Callable[[Expr], Sequence[Expr]]
) -> list[Expr]:
    """`where(is_rare, compute(x), usual)`, with `compute` behind a branch and emitted once, on a scalar."""
    emitter, is_vector = x.emitter, isinstance(x.type, VectorType)
    branch = emitter.builder.insert(scf.IfOp(_any_lane(is_rare).value, [part.type for part in usual]))
    with emitter.builder.inside(branch.then_block) as builder:
        patched = _patch_each_lane(is_rare, x, usual, compute) if is_vector else compute(x)
        builder.insert(scf.YieldOp([part.value for part in patched]))
    with emitter.builder.inside(branch.else_block) as builder:
        builder.insert(scf.YieldOp([part.value for part in usual]))
    return emitter.wrap(branch.results)


def _any_lane(mask: Expr) -> Expr:
    if not isinstance(mask.type, VectorType):
        return mask
    row, false = _reshaped(mask, [mask.type.count]), mask.emitter.constant(0, I1)
    return mask.emitter.emit(vector.MultiReductionOp("or", row.value, false.value, [0]))


def _patch_each_lane(
    is_rare: Expr, x: Expr, usual: Sequence[Expr], compute: Callable[[Expr], Sequence[Expr]]
) -> list[Expr]:
    emitter, lanes = x.emitter, x.type.count
    row, *blanks = (_reshaped(part, [lanes]) for part in (x, *usual))

    def fill_lane(lane: Expr, rows: list[Expr]) -> list[Expr]:
        scalars = compute(emitter.emit(vector.ExtractOp(row.value, [lane.value])))
        pairs = zip(scalars, rows, strict=True)
        return [emitter.emit(vector.InsertOp(scalar.value, into.value, [lane.value])) for scalar, into in pairs]

    computed = repeat(lanes, blanks, fill_lane)
    return [where(is_rare, _reshaped(new, x.type.shape), old) for new, old in zip(computed, usual, strict=True)]


def _reshaped(x: Expr, shape: Sequence[int]) -> Expr:
    return Expr(x.emitter.builder.emit(vector.ShapeCastOp(x.value, shape)), x.emitter)
