"""Takes a transpose through scratch memory where its rows would collide in the cache.

Rows that lie a multiple of some kilobytes apart share a few sets of every cache, so a block that touches one line of
each evicts itself. The input is instead transposed along its own rows into scratch whose rows are padded, and the op
then reads that along its result's rows. Memory sees only long runs on both sides.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce

from tensorc.analysis.structured import inner_axes, pitch_in_bytes
from tensorc.dialects import affine, arith, scf, tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, StructuredOp, as_generic, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.operation import Size
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import LINE_BYTES
from tensorc.transforms.tiling.schedule import Staging, register_schedule, schedule_of, set_schedule
from tensorc.transforms.tiling.sharing import is_tileable


def why_not_stageable(op: StructuredOp, input: int) -> Declined | None:
    if not isinstance(op, GenericOp) or not is_tileable(op) or not op.is_elementwise or len(op.inits) != 1:
        return Declined("the op is not an elementwise generic, on tensors and with one result")
    if not op.num_loops or not op.input_maps[input].is_permutation:
        return Declined("the input doesn't have the axes of the result")
    return None


def rows_of(op: StructuredOp, input: int) -> list[tuple[int, int]]:
    """For a transposed input and for the result, the operand and the loop that goes from one row to the next."""
    return [(input, op.init_maps[0].projected_dims[-1]), (op.num_inputs, op.input_maps[input].projected_dims[-1])]


@pattern
def stage_colliding_transpose(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    schedule = schedule_of(op)
    if not (staging := schedule.staging):
        return Declined("its schedule stages nothing", is_routine=True)
    if declined := why_not_stageable(op, staging.input):
        return declined
    set_schedule(op, replace(schedule, staging=None))
    if unknown := [row for row in rows_of(op, staging.input) if pitch_in_bytes(op, *row) == DYNAMIC]:
        op = _branch_on_collisions(op, unknown, staging.period, rewriter)
    _stage_input(op, staging, rewriter.before(op))
    return None


def _branch_on_collisions(op: GenericOp, rows: Sequence[tuple[int, int]], period: int, rewriter: Rewriter) -> GenericOp:
    """Puts a copy of the op in each arm of an `scf.if`, and gives the one for rows that collide."""
    remainders = []
    for operand, loop in rows:
        whole, axes = inner_axes(op, operand, loop)
        sizes: list[Size] = [whole.type.element_bytes, *(size_of(rewriter, whole, axis) for axis in axes)]
        pitch = reduce(partial(affine.multiply, rewriter), sizes)
        remainders.append(affine.apply(rewriter, dim(0) % period, [pitch]))
    total, zero = arith.index_values(rewriter, [reduce(partial(affine.add, rewriter), remainders), 0])
    branch = rewriter.insert(scf.IfOp(rewriter.emit(arith.CmpIOp("eq", total, zero)), op.result_types))
    copies = []
    for region in branch.regions:
        with rewriter.inside(region.block):
            copies.append(rewriter.insert(as_generic(op)))
            rewriter.insert(scf.YieldOp(copies[-1].results))
    rewriter.replace(op, branch.results)
    return copies[0]


def _stage_input(op: GenericOp, staging: Staging, rewriter: Rewriter) -> None:
    index = staging.input
    source, loops, order = op.operands[index], op.input_maps[index].projected_dims, op.init_maps[0].projected_dims
    size, rank = dict(zip(loops, sizes_of(rewriter, source), strict=True)), len(loops)
    *outer, length = sizes = [size[loop] for loop in order]
    padded = affine.add(rewriter, length, LINE_BYTES // source.type.element_bytes)
    scratch = rewriter.emit(tensor.AllocTensorOp([*outer, padded], source.type.element))
    scratch = rewriter.emit(tensor.ExtractSliceOp(scratch, Slice.whole(sizes)))
    maps = [AffineMap.identity(rank), AffineMap.projection(rank, [loops.index(loop) for loop in order])]
    staged = build_generic(rewriter, [source], [scratch], maps, [PARALLEL] * rank, lambda element, _: [element])
    set_schedule(staged, register_schedule([staging.copy_tile[loop] for loop in loops], rank - 1))
    set_schedule(op, register_schedule(staging.tile, order[-1]))
    op.maps = (*op.maps[:index], op.init_maps[0], *op.maps[index + 1 :])
    rewriter.set_operand(op, index, staged.result)
