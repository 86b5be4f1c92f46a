"""Register tiles for the copies that later passes make, which are no ops yet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tensorc.dialects import tensor
from tensorc.dialects.linalg import build_copy
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op
from tensorc.ir.types import Type
from tensorc.passes.schedule.nests import Nest, Span
from tensorc.passes.schedule.register_tile import choose_register_tile
from tensorc.target.machine import Machine
from tensorc.transforms.tiling.schedule import register_schedule, set_schedule


def copy_nest(type: Type, machine: Machine, spans: Sequence[Span] | None = None) -> Nest:
    """A plain copy of such a tensor, or of a part of it. Its op is in a block of its own."""
    block = Block([type, type])
    nest = Nest.of(build_copy(Builder(block), *block.arguments), machine)
    return nest if spans is None else replace(nest, spans=tuple(spans))


def schedule_pads(function: Op, machine: Machine) -> None:
    """A pad becomes a copy and some fills, which all take the copy's tile."""
    for pad in function.find(tensor.PadOp):
        if 0 not in pad.output.type.shape and (tile := choose_register_tile(copy_nest(pad.output.type, machine))):
            set_schedule(pad, register_schedule(tile.sizes, tile.vector_loop))
