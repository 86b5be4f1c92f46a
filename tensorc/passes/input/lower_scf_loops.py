"""Rewrites `scf.parallel` as a nest of `scf.for`, with one dimension shared out by an `scf.forall` where it can be."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.analysis.structured import ASSUMED_EXTENT
from tensorc.dialects import affine, arith, scf, tensor
from tensorc.dialects.accumulators import wide_values
from tensorc.dialects.combiners import Combiner
from tensorc.dialects.func import CallLike
from tensorc.dialects.iree.lowering_config import TASK_NANOSECONDS
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.scf_parallel import ParallelOp, known_combiner
from tensorc.dialects.shaped import Slice
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import INDEX, TensorType, is_scalar
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import machine_of
from tensorc.transforms.building import extract, for_range, select
from tensorc.transforms.input.assertions import compare, require
from tensorc.transforms.input.ordering import needs_one_thread
from tensorc.transforms.narrow.accumulators import widen_values
from tensorc.transforms.narrow.results import resized

_OPS_PER_NANOSECOND = 4
"""About what a core's scalar units do."""

_Bounds = tuple[Size, Size, Size]


@pattern
def lower_parallel(op: ParallelOp, rewriter: Rewriter) -> None:
    for step in op.steps:
        require(rewriter, compare(rewriter, "sgt", step, 0), f"'{op.name}' op has a step that is not positive")
    blocks = op.reduce.blocks
    combiners = [each for block in blocks if is_scalar(block.arguments[0].type) and (each := known_combiner(block))]
    for block in blocks:
        if wide := wide_values(block.arguments[0]):
            widen_values(block.arguments[0], wide)
    totals = [resized(rewriter, init, block.arguments[0].type) for init, block in zip(op.inits, blocks, strict=True)]
    nest = _Nest(op, rewriter)
    if reason := _why_sequential(op, combiners):
        report_decline(op, "lower_parallel", reason, outcome="split into tasks")
        totals = nest.build(nest.bounds, totals)
    else:
        report_rewrite(op, "split into tasks", f"along dimension {nest.shared}")
        if totals:
            totals = nest.reduce_in_parts(totals, combiners)
        else:
            nest.share_out()
    rewriter.replace(op, [resized(rewriter, *pair) for pair in zip(totals, op.result_types, strict=True)])


def _why_sequential(op: ParallelOp, combiners: Sequence[Combiner]) -> str | None:
    if any(isinstance(outer, (scf.ForallOp, StructuredOp)) for outer in op.ancestors()):
        return "the op is inside a parallel loop already"
    if needs_one_thread(op):
        return "the body prints or updates memory atomically"
    if len(combiners) < len(op.results):
        return "a result is not a scalar that one associative and commutative op reduces"
    return None


class _Nest:
    def __init__(self, op: ParallelOp, rewriter: Rewriter) -> None:
        self.op, self.rewriter = op, rewriter
        lower, upper, steps = (map(arith.as_size, values) for values in (op.lower, op.upper, op.steps))
        self.bounds: list[_Bounds] = list(zip(lower, upper, steps, strict=True))
        self.planned = [_planned_trips(*each) for each in self.bounds]
        self.most_parts = machine_of(op).parallelism
        """No number of threads, so that a sum of floats doesn't depend on that."""
        self.shared = max(range(len(self.bounds)), key=lambda axis: min(self.planned[axis], self.most_parts))
        """The outermost dimension with enough trips, or else the longest."""

    def build(
        self, loops: Sequence[_Bounds | Value], totals: Sequence[Value], point: Sequence[Value] = ()
    ) -> list[Value]:
        """Moves the body into loops with these bounds. A value stands for the position in a loop that is outside."""
        b = self.rewriter
        if not loops:
            parts = zip(self.op.reduce.blocks, totals, b.splice(self.op.body, point), strict=True)
            return [b.splice(block, [total, term])[0] for block, total, term in parts]
        if isinstance(loops[0], Value):
            return self.build(loops[1:], totals, [*point, loops[0]])
        lower, upper, step = arith.index_values(b, loops[0])
        loop = b.insert(scf.ForOp(lower, upper, step, totals))
        with b.inside(loop.body):
            b.insert(scf.YieldOp(self.build(loops[1:], loop.iter_args, [*point, loop.induction])))
        return list(loop.results)

    def share_out(self) -> None:
        lower, upper, step = self.bounds[self.shared]
        # A constant step that the assertion refuses would not verify here.
        step = self.op.steps[self.shared] if isinstance(step, int) and step <= 0 else step
        forall = self._insert(scf.ForallOp([lower], [upper], [step]), self.planned[self.shared])
        with self.rewriter.inside(forall.body):
            self.build(self._with_shared(forall.inductions[0]), [])

    def reduce_in_parts(self, inits: Sequence[Value], combiners: Sequence[Combiner]) -> list[Value]:
        """Each task reduces a run of the shared dimension from the identities. The inits come in once, afterwards."""
        b, (lower, upper, step) = self.rewriter, self.bounds[self.shared]
        count = min(self.planned[self.shared], self.most_parts)
        extent = affine.maximum(b, affine.subtract(b, upper, lower), 0)
        # A longer step makes the same one trip, and its multiples could wrap.
        step = affine.maximum(b, affine.minimum(b, step, extent), 1) if step != 1 else 1
        trips = affine.ceil_divide(b, extent, step)
        length = affine.ceil_divide(b, trips, count)

        def start_of(part: Size) -> Size:
            return affine.add(
                b, lower, affine.multiply(b, affine.minimum(b, affine.multiply(b, part, length), trips), step)
            )

        empties = [b.emit(tensor.EmptyOp([count], init.type)) for init in inits]
        forall = self._insert(scf.ForallOp([0], [count], [1], empties), count)
        with b.inside(forall.body):
            (number,) = forall.inductions
            run = start_of(number), affine.minimum(b, start_of(affine.add(b, number, 1)), upper), step
            pairs = zip(combiners, inits, strict=True)
            identities = [arith.constant(b, combiner.identity(init.type), init.type) for combiner, init in pairs]
            for total, parts in zip(self.build(self._with_shared(run), identities), forall.shared_outs, strict=True):
                part = b.emit(tensor.FromElementsOp([total], TensorType([1], total.type)))
                with b.inside(forall.in_parallel):
                    b.insert(tensor.ParallelInsertSliceOp(part, parts, Slice.of([number], [1])))

        def merge(index: Value, totals: list[Value]) -> list[Value]:
            steps = zip(combiners, totals, forall.results, strict=True)
            return [b.emit(combiner.op(total, extract(b, parts, [index]))) for combiner, total, parts in steps]

        return for_range(b, 0, count, inits, merge)

    def _with_shared(self, loop: _Bounds | Value) -> list[_Bounds | Value]:
        return [loop if axis == self.shared else bounds for axis, bounds in enumerate(self.bounds)]

    def _insert(self, forall: scf.ForallOp, tasks: int) -> scf.ForallOp:
        """With no estimate each task counts as worth a thread, which suits a body with loops or calls of its own."""
        ops = self.op.body.without_terminator()
        if not any(inner.regions or isinstance(inner, CallLike) for inner in ops):
            work = math.prod(self.planned) * len(ops) // (tasks * _OPS_PER_NANOSECOND)
            forall.attributes[TASK_NANOSECONDS] = min(max(work, 1), 2**62)
        return self.rewriter.insert(forall)


def _planned_trips(lower: Size, upper: Size, step: Size) -> int:
    if isinstance(lower, int) and isinstance(upper, int) and isinstance(step, int):
        return max(-((lower - upper) // max(step, 1)), 1)
    return ASSUMED_EXTENT


_MOST_TRIPS = 2**63 - 1
"""No loop gets this far, so one that has more may as well stop here."""


@pattern
def count_unsigned_trips(op: scf.UnsignedForOp, rewriter: Rewriter) -> None:
    """for unsigned i = lower to upper -> for k = 0 to trips, where i = lower + k * step"""
    emit, type = rewriter.emit, op.lower.type
    zero, one = (arith.constant(rewriter, number, type) for number in (0, 1))
    require(rewriter, emit(arith.CmpIOp("ne", op.step, zero)), f"'{op.name}' op has a step that is not positive")
    last = emit(arith.DivUIOp(emit(arith.SubIOp(emit(arith.SubIOp(op.upper, op.lower)), one)), op.step))
    trips = select(rewriter, emit(arith.CmpIOp("ult", op.lower, op.upper)), emit(arith.AddIOp(last, one)), zero)
    trips = convert(rewriter, trips, INDEX, unsigned=True)
    trips = emit(arith.MinUIOp(trips, arith.index_value(rewriter, _MOST_TRIPS)))

    def trip(number: Value, carried: list[Value]) -> list[Value]:
        position = emit(arith.AddIOp(op.lower, emit(arith.MulIOp(convert(rewriter, number, type), op.step))))
        return rewriter.splice(op.body, [position, *carried])

    rewriter.replace(op, for_range(rewriter, 0, trips, op.inits, trip))


@dataclass(frozen=True)
class LowerSCFLoops(Pass, name="lower-scf-loops", anchor=Op):
    """Rewrites scf.parallel and unsigned scf.for as scf.forall and signed scf.for."""

    def run(self, op: Op) -> None:
        apply_once(op, [count_unsigned_trips, lower_parallel])
