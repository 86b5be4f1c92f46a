"""Copies a contraction's operand whose reduction loop strides through memory."""

from __future__ import annotations

import math

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects.iree.lowering_config import is_configured
from tensorc.dialects.linalg import GenericOp
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import LINE_BYTES
from tensorc.transforms.layouts.permutation import permute_operand, transposed
from tensorc.transforms.structured_analysis import planned_extents
from tensorc.transforms.tiling.cache_blocks import planned_register_tile
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.sharing import is_tileable

_PANELS_THAT_REPAY_A_COPY = 8


@pattern(outcome="given a transposed operand")
def transpose_broadcast_operand(op: GenericOp, rewriter: Rewriter, *, machine: Machine) -> Declined | None:
    """Each step of the register tile would take its few scalars from another cache line."""
    if is_configured(op) or not is_tileable(op) or not is_contraction(op):
        return Declined("the op is not a contraction, or has tile sizes of its own")
    extents, innermost = planned_extents(op), op.reduction_loops[-1]
    strided = [index for index in range(op.num_inputs) if _pitch(op, index, innermost, extents) >= LINE_BYTES]
    tile = planned_register_tile(op, machine) if strided else None
    position = next((index for index in strided if tile and tile.vector_loop not in op.maps[index].dims), None)
    if tile is None or position is None:
        return Declined("the scalars of each step follow those of the last")
    if extents[tile.vector_loop] < _PANELS_THAT_REPAY_A_COPY * tile.sizes[tile.vector_loop]:
        return Declined("the operand is not read often enough to repay a copy")
    loops = op.maps[position].projected_dims
    order = sorted(range(len(loops)), key=lambda axis: loops[axis] == innermost)
    rewriter.set_operand(op, position, transposed(rewriter, op.inputs[position], order))
    permute_operand(op, position, order)
    return None


def _pitch(op: GenericOp, index: int, loop: int, extents: list[int]) -> int:
    """How many bytes apart the steps of a loop are in an input, or 0 if the input has windows or no such axis."""
    map = op.maps[index]
    if not (map.is_projected_permutation and loop in map.dims and op.reads(index)):
        return 0
    inner = map.projected_dims[map.projected_dims.index(loop) + 1 :]
    return math.prod(extents[each] for each in inner) * op.inputs[index].type.element_bytes
