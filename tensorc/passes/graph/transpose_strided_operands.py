"""Copies a contraction's operand whose reduction loop strides through memory."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import column_loops, planned_extents
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import LINE_BYTES
from tensorc.target.machine import Machine
from tensorc.target.record import machine_of
from tensorc.transforms.layouts.permutation import permute_operand, transposed
from tensorc.transforms.tiling.estimates import lanes_of
from tensorc.transforms.tiling.sharing import is_tileable


@pattern(outcome="given a transposed operand")
def transpose_broadcast_operand(op: GenericOp, rewriter: Rewriter, *, machine: Machine) -> Declined | None:
    """Each step of the register tile would take its few scalars from another cache line."""
    if not is_tileable(op) or not is_contraction(op):
        return Declined("the op is not a contraction")
    extents, innermost, columns = planned_extents(op), op.reduction_loops[-1], column_loops(op)
    strided = [index for index in range(op.num_inputs) if _pitch(op, index, innermost, extents) >= LINE_BYTES]
    position = next((index for index in strided if columns and op.maps[index].dims.isdisjoint(columns)), None)
    if position is None:
        return Declined("the scalars of each step follow those of the last")
    # A row of results that would fill all the registers has about eight panels, each of which reads the operand.
    if math.prod(extents[loop] for loop in columns) < machine.registers * lanes_of(op, machine):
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


@dataclass(frozen=True)
class TransposeStridedOperands(Pass, name="transpose-strided-operands", anchor=FunctionLike):
    """Copies the operand whose scalars a wide contraction broadcasts, so that its reduction loop is contiguous."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [transpose_broadcast_operand.bind(machine=machine_of(function))])
