from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import target_of
from tensorc.transforms.packing import pack_operand
from tensorc.transforms.tiling.levels import has_register_tile
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.register_tile import repays_packing


@pattern(outcome="given a packed operand")
def pack_reused_operand(op: GenericOp, rewriter: Rewriter, *, machine: Machine) -> Declined | None:
    if has_register_tile(op):
        return Declined("the op has a register tile of its own")
    return pack_operand(op, rewriter, machine, partial(repays_packing, op, machine))


@dataclass(frozen=True)
class PackOperands(Pass, name="pack-operands", anchor=FunctionLike):
    """Copies the operand that a contraction rereads into panels. After tiling for tasks, that is one cache's worth."""

    tiny_tiles: bool = option(False, help="Pack for tiny register tiles.")

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [pack_reused_operand.bind(machine=Machine.of(target_of(function), self.tiny_tiles))])
