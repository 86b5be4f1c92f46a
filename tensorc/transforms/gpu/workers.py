"""Counts the iterations of an `scf.forall`, and deals them out to workers."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tensorc.analysis.integers.queries import upper_bound
from tensorc.dialects import affine, arith, scf
from tensorc.dialects.gpu.attributes import Worker, linear_mapping, mapping_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, Size, Value
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.assertions import all_of, compare


def worker_of(op: Op) -> Worker | None:
    mapping = mapping_of(op.mapping) if isinstance(op, scf.ForallOp) else None
    return mapping.worker if mapping else None


def loop_order(op: scf.ForallOp) -> list[int]:
    """From the loop that changes slowest along the workers to the one that changes fastest."""
    mapping = mapping_of(op.mapping)
    return mapping.order if mapping and len(mapping.order) == op.rank else list(range(op.rank))


def map_to(op: scf.ForallOp, worker: Worker) -> scf.ForallOp:
    op.mapping = linear_mapping(worker, loop_order(op))
    return op


def build_workers(builder: Builder, worker: Worker, count: Size) -> scf.ForallOp:
    return map_to(builder.insert(scf.ForallOp([0], [count], [1])), worker)


def mapped_loops(op: Op) -> list[scf.ForallOp]:
    """Those inside the op, outer ones first."""
    return [loop for loop in op.find(scf.ForallOp) if worker_of(loop)]


def owner_of(op: Op) -> scf.ForallOp | None:
    """The innermost mapped loop around the op."""
    return next((outer for outer in op.ancestors() if isinstance(outer, scf.ForallOp) and worker_of(outer)), None)


def kernels_of(function: Op) -> Iterator[scf.ForallOp]:
    return (op for op in mapped_loops(function) if worker_of(op) is Worker.WORKGROUP and op.parent and not owner_of(op))


def most_counts(op: scf.ForallOp) -> list[int] | None:
    """A bound on the trips of each loop."""
    counts = []
    for lower, upper, step in zip(
        *(map(arith.as_size, sizes) for sizes in (op.lower, op.upper, op.steps)), strict=True
    ):
        if not (isinstance(lower, int) and isinstance(step, int)) or (end := upper_bound(upper)) is None or step < 1:
            return None
        counts.append(max(-((lower - end) // step), 0))
    return counts


def most_trips(op: scf.ForallOp) -> float:
    counts = most_counts(op)
    return math.inf if counts is None else math.prod(counts)


class Space(NamedTuple):
    """The iterations of an `scf.forall`, numbered in the order of its mapping."""

    op: scf.ForallOp
    counts: Sequence[Size]
    trips: Size
    is_exact: bool
    """False where the counts are only bounds, so that some numbers stand for no iteration."""

    @staticmethod
    def of(op: scf.ForallOp, most_padded: int = 0) -> Space:
        """Takes the bounds on the counts if they make at most `most_padded` trips, since constants divide faster."""
        if (bounds := most_counts(op)) is not None and 0 < math.prod(bounds) <= most_padded:
            return Space(op, bounds, math.prod(bounds), is_exact=False)
        b = Builder().before(op)
        spans = (affine.subtract(b, upper, lower) for upper, lower in zip(op.upper, op.lower, strict=True))
        counts = [
            affine.maximum(b, affine.ceil_divide(b, span, step), 0) for span, step in zip(spans, op.steps, strict=True)
        ]
        return Space(op, counts, affine.multiply(b, *counts), is_exact=True)

    def run_one(self, rewriter: Rewriter, number: Value, most: int | None = None) -> None:
        """Moves the body here, as that iteration, and erases the loop. `number` is below `most`, or else the trips."""
        op, b, order, conditions = self.op, rewriter, loop_order(self.op), []
        if most is not None and not (isinstance(self.trips, int) and most <= self.trips):
            conditions.append(compare(b, "ult", number, self.trips))
        point = {}
        for loop in reversed(order):
            position: Size = number
            if self.counts[loop] == 1:
                position = 0
            elif any(self.counts[outer] != 1 for outer in order[: order.index(loop)]):
                count = arith.index_value(b, self.counts[loop])
                position, number = b.emit(arith.RemUIOp(number, count)), b.emit(arith.DivUIOp(number, count))
            point[loop] = affine.add(b, op.lower[loop], affine.multiply(b, position, op.steps[loop]))
            if not self.is_exact and isinstance(arith.as_size(op.upper[loop]), Value):
                conditions.append(compare(b, "slt", point[loop], op.upper[loop]))
        inductions = arith.index_values(b, [point[loop] for loop in range(op.rank)])
        if conditions:
            guard = b.insert(scf.IfOp(all_of(b, conditions), has_else=False))
            b.before(b.at_end(guard.then_block).insert(scf.YieldOp()))
        b.splice(op.body, inductions)
        b.erase(op)

    def run_share(self, rewriter: Rewriter, worker: Value, workers: Size) -> None:
        """The same for every `workers`-th iteration from `worker` on."""
        # With no trips a count is 0, and only a loop keeps the workers from dividing by that.
        if isinstance(workers, int) and isinstance(self.trips, int) and 0 < self.trips <= workers:
            self.run_one(rewriter, worker, most=workers)
        else:
            self.run_one(rewriter, open_loop(rewriter, worker, self.trips, workers))


def open_loop(builder: Builder, lower: Size, upper: Size, step: Size) -> Value:
    """Leaves the builder inside a new `scf.for`, and gives the position in it."""
    first, end, stride = arith.index_values(builder, (lower, upper, step))
    loop = builder.insert(scf.ForOp(first, end, stride))
    builder.before(builder.at_end(loop.body).insert(scf.YieldOp()))
    return loop.induction


def serialize(op: scf.ForallOp) -> Block:
    """scf.forall -> a nest of scf.for. Gives the block that holds the body."""
    rewriter = Rewriter().before(op)
    rewriter.splice(
        op.body, [open_loop(rewriter, *bounds) for bounds in zip(op.lower, op.upper, op.steps, strict=True)]
    )
    block = rewriter.block
    rewriter.erase(op)
    assert block is not None
    return block
