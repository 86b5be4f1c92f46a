from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tensorc.dialects import affine, arith, dma, scf
from tensorc.dialects.affine_accesses import AffineAccessOp
from tensorc.dialects.affine_loops import AffineForOp, AffineIfOp, AffineParallelOp
from tensorc.dialects.scf_parallel import ParallelOp, ReduceOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Region, Value
from tensorc.passes.input.affine_expand_index_ops import expand_delinearize, expand_linearize
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.affine_arithmetic import expand_map
from tensorc.transforms.input.assertions import all_of, compare


def _results(builder: Builder, map: AffineMap, arguments: Sequence[Value]) -> list[Value]:
    single = (AffineMap(map.num_dims, [result], map.num_symbols) for result in map.results)
    return [builder.emit(affine.ApplyOp(each, arguments)) for each in single]


def _ending_with(region: Region, make_terminator: Callable[[Sequence[Value]], Op]) -> Region:
    for block in region.blocks:
        block.terminator.replace_with(make_terminator(block.terminator.operands))
    return region.take()


@pattern
def lower_access(op: AffineAccessOp, rewriter: Rewriter) -> None:
    """affine.load m[map(i)] -> memref.load m[affine.apply map(i)], and likewise for the other accesses"""
    plain = op.with_indices(op.leading_operands, _results(rewriter, op.map, op.arguments))
    plain.attributes.update(op.attributes)
    rewriter.replace(op, plain)


@pattern
def lower_dma(op: dma.AffineDmaStartOp | dma.AffineDmaWaitOp, rewriter: Rewriter) -> None:
    """affine.dma_start -> memref.dma_start with an affine.apply for each index, and likewise for the wait"""
    kind, (count, *strides) = dma.DmaStartOp if isinstance(op, dma.DmaStartLike) else dma.DmaWaitOp, op.numbers
    places = {name: [at.buffer, *_results(rewriter, at.map, at.arguments)] for name, at in op.places.items()}
    rewriter.replace(op, kind([[*(value for name in kind.parts for value in places.get(name, [count])), *strides]]))


@pattern
def lower_for(op: AffineForOp, rewriter: Rewriter) -> None:
    """affine.for max(...) to min(...) -> scf.for affine.max(...) to affine.min(...)"""
    lower = rewriter.emit(affine.MaxOp(op.lower_map, op.lower_arguments))
    upper = rewriter.emit(affine.MinOp(op.upper_map, op.upper_arguments))
    operands = [lower, upper, arith.index_value(rewriter, op.step), op.inits]
    rewriter.replace(op, scf.ForOp.create(operands, op.result_types, [_ending_with(op.regions[0], scf.YieldOp)]))


@pattern
def lower_if(op: AffineIfOp, rewriter: Rewriter) -> None:
    """affine.if set(i) -> scf.if with a comparison for each constraint"""
    pairs = zip(_results(rewriter, op.condition.constraints, op.arguments), op.condition.is_equality, strict=True)
    holds = all_of(rewriter, [compare(rewriter, "eq" if is_zero else "sge", value, 0) for value, is_zero in pairs])
    regions = [_ending_with(region, scf.YieldOp) for region in op.regions]
    rewriter.replace(op, scf.IfOp.create([holds], op.result_types, regions))


@pattern
def lower_parallel(op: AffineParallelOp, rewriter: Rewriter) -> None:
    """affine.parallel -> scf.parallel, whose reductions start from their identities"""
    if reason := op.why_it_cannot_run():
        raise op.error(reason)
    lower = [rewriter.emit(affine.MaxOp(map, op.arguments[: op.lower_count])) for map in op.lower_bounds]
    upper = [rewriter.emit(affine.MinOp(map, op.arguments[op.lower_count :])) for map in op.upper_bounds]
    steps = arith.index_values(rewriter, op.steps)
    if not steps:
        # With no loops the body runs once, but an `scf.parallel` needs one.
        lower, upper, steps = ([arith.index_value(rewriter, number)] for number in (0, 1, 1))
        op.body.add_argument(lower[0].type)
    reducers = [op.reducer(result) for result in op.results]
    inits = [arith.constant(rewriter, start, block.arguments[0].type) for block, start in reducers]
    body = _ending_with(op.regions[0], lambda terms: ReduceOp([terms], (), [Region(block) for block, _ in reducers]))
    rewriter.replace(op, ParallelOp([lower, upper, steps, inits], op.result_types, [body]))


@dataclass(frozen=True)
class LowerAffine(Pass, name="lower-affine", anchor=Op):
    """Rewrites affine loops, conditionals and accesses as scf, memref and vector ops, and index arithmetic as arith."""

    keeps_encodings = True

    keep_maps: bool = option(False, help="Leave index arithmetic affine, since the analyses read it best that way.")

    def run(self, op: Op) -> None:
        apply_once(op, [lower_access, lower_dma, lower_for, lower_if, lower_parallel])
        if not self.keep_maps:
            apply_once(op, [expand_linearize, expand_delinearize])
            apply_once(op, [expand_map])
