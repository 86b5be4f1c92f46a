"""Register tiles for the copies that later passes make, which are no ops yet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tensorc.analysis.pools import pool_windows
from tensorc.analysis.structured import LARGEST_SHUFFLED_STRIDE, windowed_loops
from tensorc.dialects import tensor
from tensorc.dialects.linalg import StructuredOp, build_copy
from tensorc.dialects.sizes import TensorDimOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op
from tensorc.ir.types import Type
from tensorc.passes.schedule.nests import Nest, Span
from tensorc.passes.schedule.register_tile import choose_register_tile
from tensorc.target.machine import Machine
from tensorc.target.record import target_of
from tensorc.transforms.tiling.schedule import MASKED, register_schedule, schedule_of, set_schedule


def copy_nest(type: Type, machine: Machine, spans: Sequence[Span] | None = None) -> Nest:
    """A plain copy of such a tensor, or of a part of it. Its op is in a block of its own."""
    block = Block([type, type])
    nest = Nest.of(build_copy(Builder(block), *block.arguments), machine)
    return nest if spans is None else replace(nest, spans=tuple(spans))


def schedule_pads(function: Op, machine: Machine) -> None:
    """A pad becomes a copy and some fills, which all take the copy's tile, unless it is read under masks."""
    for pad in function.find(tensor.PadOp):
        if _is_read_under_masks(pad):
            pad.attributes[MASKED] = True
        elif 0 not in pad.output.type.shape and (tile := choose_register_tile(copy_nest(pad.output.type, machine))):
            set_schedule(pad, register_schedule(tile.sizes, tile.vector_loop))


def _is_read_under_masks(pad: tensor.PadOp) -> bool:
    """A pool or a depthwise convolution does too little with each element to repay a copy."""
    readers = [user for user in pad.output.users if not isinstance(user, TensorDimOp)]
    op = readers[0] if len(readers) == 1 else None
    if not isinstance(op, StructuredOp) or pad.output not in op.inputs[:1] or pad.padding_value is None or pad.nofold:
        return False
    loop, image = schedule_of(op).vector_loop, op.input_maps[0]
    if loop is None or not target_of(pad).has_masked_access(pad.output.type.element_bytes):
        return False
    stride = image.results[-1].coefficient(loop)
    if pool_windows(op):
        return 0 < stride <= LARGEST_SHUFFLED_STRIDE
    return stride == 1 and loop in windowed_loops(op) and image.dims.issuperset(op.parallel_loops)
