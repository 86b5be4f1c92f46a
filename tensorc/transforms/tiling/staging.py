"""Takes a transpose through scratch memory where its rows would collide in the cache.

Rows that lie a multiple of some kilobytes apart share a few sets of every cache, so a block that touches one line of
each evicts itself. The input is instead transposed along its own rows into scratch whose rows are padded, and the op
then reads that along its result's rows. Memory sees only long runs on both sides.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial, reduce

from tensorc.dialects import affine, arith, scf, tensor
from tensorc.dialects.iree.lowering_config import VECTOR_LOOP, VECTOR_PARALLEL, set_tile_sizes
from tensorc.dialects.linalg import PARALLEL, GenericOp, StructuredOp, as_generic, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.operation import Size
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import LINE_BYTES
from tensorc.transforms.structured_analysis import extent_bound, planned_extents
from tensorc.transforms.tiling.levels import has_register_tile
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.sharing import is_tileable
from tensorc.transforms.tiling.streaming import inner_axes, pitch_in_bytes
from tensorc.transforms.vectorization.legality import why_body_stays_scalar

# Rows this far apart have only two sets of the first-level cache between them.
_COLLIDING_BYTES = 2048
# As many rows as a set has ways are read at once, and a block is at least this many times as long and as wide.
_ROWS_AT_ONCE = 8
_LEAST_BLOCKS = 4


@pattern
def stage_colliding_transpose(op: GenericOp, rewriter: Rewriter, *, machine: Machine, is_tiny: bool) -> Declined | None:
    """With `is_tiny`, rows collide if their length is even, and any tile is large enough."""
    if not is_tileable(op) or not op.is_elementwise or len(op.inits) != 1 or not op.num_loops:
        return Declined("the op is not elementwise, on tensors and with one result")
    if has_register_tile(op) or why_body_stays_scalar(op) or not op.init_maps[0].is_permutation:
        return Declined("the op has a register tile of its own, stays scalar, or packs its result")
    if any(value.defined_by(StructuredOp) for value in op.operands):
        return Declined("an operand is computed in the same task")
    along = op.init_maps[0].projected_dims[-1]
    read = [index for index, map in enumerate(op.input_maps) if map.is_permutation and op.reads(index)]
    index = next((index for index in read if op.input_maps[index].projected_dims[-1] != along), None)
    if index is None:
        return Declined("no input is transposed")
    across, extents = op.input_maps[index].projected_dims[-1], planned_extents(op)
    if not is_tiny and min(extents[along], extents[across]) < _LEAST_BLOCKS * _ROWS_AT_ONCE:
        return Declined("there are too few rows to collide")
    element_bytes = op.operands[index].type.element_bytes
    is_bounded = all(extent_bound(op, loop) is not None for loop in range(op.num_loops))
    if not is_bounded or math.prod(extents) * element_bytes > machine.cache_bytes or element_bytes == 1:
        return Declined("the scratch would not fit in the cache, or a block of bytes has too many rows all the same")
    rows = [(index, along), (op.num_inputs, across)]
    period = 2 * element_bytes if is_tiny else _COLLIDING_BYTES
    if any((pitch := pitch_in_bytes(op, *row)) != DYNAMIC and pitch % period for row in rows):
        return Declined("the rows of the input or of the result don't collide")
    if unknown := [row for row in rows if pitch_in_bytes(op, *row) == DYNAMIC]:
        op = _branch_on_collisions(op, unknown, period, rewriter)
    _stage_input(op, index, rewriter.before(op), machine)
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


def _stage_input(op: GenericOp, index: int, rewriter: Rewriter, machine: Machine) -> None:
    source, loops, order = op.operands[index], op.input_maps[index].projected_dims, op.init_maps[0].projected_dims
    size, rank = dict(zip(loops, sizes_of(rewriter, source), strict=True)), len(loops)
    *outer, length = sizes = [size[loop] for loop in order]
    padded = affine.add(rewriter, length, LINE_BYTES // source.type.element_bytes)
    scratch = rewriter.emit(tensor.AllocTensorOp([*outer, padded], source.type.element))
    scratch = rewriter.emit(tensor.ExtractSliceOp(scratch, Slice.whole(sizes)))
    maps = [AffineMap.identity(rank), AffineMap.projection(rank, [loops.index(loop) for loop in order])]
    staged = build_generic(rewriter, [source], [scratch], maps, [PARALLEL] * rank, lambda element, _: [element])
    block = {loops[-1]: machine.lanes(staged), order[-1]: min(machine.lanes(staged), _ROWS_AT_ONCE)}
    set_tile_sizes(staged, VECTOR_PARALLEL, [block.get(loop, 1) for loop in loops])
    staged.attributes[VECTOR_LOOP] = rank - 1
    op.maps = (*op.maps[:index], op.init_maps[0], *op.maps[index + 1 :])
    rewriter.set_operand(op, index, staged.result)
