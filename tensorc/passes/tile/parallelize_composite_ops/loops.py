"""Tasks, loops and branches over expressions."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence

from tensorc.analysis.integers.queries import bounds_of
from tensorc.dialects import affine, arith, scf, tensor, vector
from tensorc.dialects.iree.lowering_config import TASK_NANOSECONDS
from tensorc.dialects.shaped import Slice
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import INDEX, Type
from tensorc.target.record import machine_of
from tensorc.transforms.numerics.expression import ConstantPool, Emitter, Expr

Step = Callable[..., Sequence[Expr]]
_GUESSED_SIZE = 1024
"""What a dynamic size counts as in the time of a task, unless it is known to be larger."""


class Loops(Emitter):
    def __init__(self, op: Op, builder: Builder) -> None:
        super().__init__(op, builder, ConstantPool())
        self.machine = machine_of(op)

    def index(self, size: Size | Expr) -> Expr:
        if isinstance(size, int):
            return self.constant(size, INDEX)
        return size if isinstance(size, Expr) else Expr(size, self)

    def splat(self, scalar: Expr, lanes: int) -> Expr:
        return self.emit(vector.BroadcastOp(scalar.value, [lanes]))

    def rounded_up(self, size: Size, multiple: int) -> Size:
        return affine.multiply(self.builder, affine.ceil_divide(self.builder, size, multiple), multiple)

    def each(
        self, start: Size | Expr, stop: Size | Expr, stride: Size | Expr, carried: Sequence[Expr], step: Step
    ) -> list[Expr]:
        """Applies `step(position, *carried)` at each position."""
        lower, upper, by = values_of(map(self.index, (start, stop, stride)))
        loop = self.builder.insert(scf.ForOp(lower, upper, by, values_of(carried)))
        with self.builder.inside(loop.body):
            self.builder.insert(scf.YieldOp(values_of(step(*self.wrap(loop.body.arguments)))))
        return self.wrap(loop.results)

    def as_long_as(self, holds: Callable[..., Expr], carried: Sequence[Expr], step: Step) -> list[Expr]:
        loop = self.builder.insert(scf.WhileOp(values_of(carried), [each.type for each in carried]))
        with self.builder.inside(loop.before):
            condition = holds(*self.wrap(loop.before.arguments))
            self.builder.insert(scf.ConditionOp(condition.value, loop.before.arguments))
        with self.builder.inside(loop.after):
            self.builder.insert(scf.YieldOp(values_of(step(*self.wrap(loop.after.arguments)))))
        return self.wrap(loop.results)

    def either(self, condition: Expr | bool, types: Sequence[Type], then: Step, otherwise: Step) -> list[Expr]:
        if isinstance(condition, bool):
            return list(then() if condition else otherwise())
        branch = self.builder.insert(scf.IfOp(condition.value, types))
        for block, build in ((branch.then_block, then), (branch.else_block, otherwise)):
            with self.builder.inside(block):
                self.builder.insert(scf.YieldOp(values_of(build())))
        return self.wrap(branch.results)

    def tasks(
        self,
        counts: Sequence[Size],
        outputs: Sequence[Expr],
        place: Callable[..., Slice] | None,
        task: Callable[[list[Value], list[Expr]], Sequence[Expr]],
        nanoseconds: Iterable[Size | float],
    ) -> list[Expr]:
        """Each task turns the slices at `place(*point)` into new ones. It takes the product of `nanoseconds`."""
        builder, rank = self.builder, len(counts)
        loop = builder.insert(scf.ForallOp([0] * rank, counts, [1] * rank, values_of(outputs)))
        factors = (max(_GUESSED_SIZE, bounds_of(x)[0]) if isinstance(x, Value) else x for x in nanoseconds)
        loop.attributes[TASK_NANOSECONDS] = math.ceil(min(math.prod(factors), 1e9))
        with builder.detour():
            builder.before(loop.body.terminator)
            where = place(*loop.inductions) if place else Slice.whole([])
            parts = task(loop.inductions, [self.emit(tensor.ExtractSliceOp(out, where)) for out in loop.shared_outs])
        with builder.inside(loop.in_parallel):
            for part, output in zip(parts, loop.shared_outs, strict=True):
                builder.insert(tensor.ParallelInsertSliceOp(part.value, output, where))
        return self.wrap(loop.results)


def values_of(expressions: Iterable[Expr]) -> list[Value]:
    return [each.value for each in expressions]


def least(first: Expr, second: Expr) -> Expr:
    return first.apply(arith.MinSIOp, second)


def greatest(first: Expr, second: Expr | int) -> Expr:
    return first.apply(arith.MaxSIOp, second)
