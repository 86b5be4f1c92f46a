from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import affine, arith, scf
from tensorc.dialects.combiners import Combiner, combiner_of
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import Worker
from tensorc.dialects.gpu.collectives import ShuffleOp
from tensorc.dialects.gpu.launches import LaunchOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, I32, FloatType, IntegerType
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import WARP
from tensorc.transforms.gpu.accesses import accesses_of
from tensorc.transforms.gpu.clusters import cluster_size, loop_across_lanes
from tensorc.transforms.gpu.workers import Space, mapped_loops, open_loop, worker_of
from tensorc.transforms.input.assertions import all_of, compare


@dataclass(frozen=True)
class ReduceByShuffles(Pass, name="reduce-by-shuffles", anchor=FuncOp):
    """Gives a lane to each trip of a loop that is marked `tensorc.across_lanes`, and combines their terms by shuffles.

    Those lanes share one iteration of the loop over threads around it, and the first of them finishes that. Whole warps
    reach each shuffle: lanes that have no iteration repeat the last one, and write nothing.
    """

    def run(self, function: FuncOp) -> None:
        for launch in function.find(LaunchOp):
            for threads in mapped_loops(launch):
                if (loop := loop_across_lanes(threads)) is None:
                    continue
                if declined := _why_not(launch, threads, loop):
                    report_decline(loop, self.name, declined.reason, outcome="reduced by shuffles")
                else:
                    report_rewrite(loop, "reduced by shuffles", f"among {cluster_size(threads)} lanes")
                    _distribute(launch, threads, loop)


def _why_not(launch: LaunchOp, threads: scf.ForallOp, loop: scf.ForOp) -> Declined | None:
    count, *others = map(arith.constant_int, launch.sizes["threads"])
    if not count or count % WARP or others != [1, 1] or worker_of(threads) is not Worker.THREAD:
        return Declined("the loop around it is not over the threads of one row of whole warps")
    if cluster_size(threads) == 1:
        return Declined("its trips are not counted from 0 to a divisor of a warp")
    if not all(_reduction_of(loop, position) for position in range(len(loop.results))):
        return Declined("it carries a value that is no number, or is not reduced by one known combiner")
    if any(access.is_write and not _follows(access.op, loop) for access in accesses_of(threads)):
        return Declined("each lane would write to memory that others see")
    return None


def _follows(op: Op, loop: scf.ForOp) -> bool:
    outer = loop.block.ancestor_of(op)
    return outer is not None and loop.is_before(outer)


def _reduction_of(loop: scf.ForOp, position: int) -> tuple[Combiner, Value] | None:
    """The combiner of a carried value, and the term that a trip gives it."""
    total, yielded = loop.iter_args[position], loop.body.terminator.operands[position]
    op = yielded.defining_op
    combiner = combiner_of(op) if op and total in op.operands and total.has_one_use and yielded.has_one_use else None
    if op is None or combiner is None or not isinstance(total.type, (IntegerType, FloatType)):
        return None
    return combiner, next(value for value in op.operands if value is not total)


def _distribute(launch: LaunchOp, threads: scf.ForallOp, loop: scf.ForOp) -> None:
    b, space, lanes = Rewriter().before(threads), Space.of(threads), cluster_size(threads)
    thread, size = launch.thread_ids[0], arith.index_value(b, lanes)
    number, lane = b.emit(arith.DivUIOp(thread, size)), b.emit(arith.RemUIOp(thread, size))
    clusters, in_a_warp = (arith.constant_int(launch.sizes["threads"][0]) or 0) // lanes, WARP // lanes
    padded = affine.multiply(b, affine.ceil_divide(b, space.trips, in_a_warp), in_a_warp)
    if padded != clusters:
        number = open_loop(b, number, padded, clusters)
    finishes = [compare(b, "eq", lane, 0)]
    if padded != space.trips:
        finishes.append(compare(b, "ult", number, space.trips))
        number = arith.index_value(b, affine.minimum(b, number, affine.subtract(b, space.trips, 1)))
    _guard_rest(loop, all_of(b, finishes))
    _shuffle(loop, lane, lanes)
    space.run_one(b, number)


def _guard_rest(loop: scf.ForOp, condition: Value) -> None:
    b, rest = Rewriter().after(loop), [op for op in loop.block.without_terminator() if _follows(op, loop)]
    end = b.at_end(b.insert(scf.IfOp(condition, has_else=False)).then_block).insert(scf.YieldOp())
    for op in rest:
        op.move_before(end)


def _shuffle(loop: scf.ForOp, lane: Value, lanes: int) -> None:
    b, results = Rewriter().before(loop), []
    reductions = [found for position in range(len(loop.results)) if (found := _reduction_of(loop, position))]
    for position, (_, term) in enumerate(reductions):
        combine = loop.body.terminator.operands[position].defining_op
        b.set_operand(loop.body.terminator, position, term)
        b.erase_if_dead(combine)
    for (combiner, _), init, term in zip(reductions, loop.inits, b.splice(loop.body, [lane, *loop.inits]), strict=True):
        for step in range(lanes.bit_length() - 1):
            settings = [arith.constant(b, each, I32) for each in (1 << step, WARP)]
            other = b.insert(ShuffleOp([term, *settings], [term.type, I1], mode="xor")).output
            term = b.emit(combiner.op(term, other))
        results.append(b.emit(combiner.op(init, term)))
    b.replace(loop, results)
