from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import is_configured
from tensorc.dialects.linalg import GenericOp
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import target_of
from tensorc.transforms.packing import pack_operand
from tensorc.transforms.structured_analysis import is_weight
from tensorc.transforms.tiling.machine import Machine


@pattern(outcome="given packed weights")
def pack_constant_operand(op: GenericOp, rewriter: Rewriter, *, machine: Machine) -> Declined | None:
    if is_configured(op):
        return Declined("the op has tile sizes of its own")
    return pack_operand(op, rewriter, machine, is_weight)


@dataclass(frozen=True)
class PackConstants(Pass, name="pack-constants", anchor=FunctionLike):
    """Lays a contraction's weights out in the panels that its register tile reads, for `evaluate-constants` to fold."""

    tiny_tiles: bool = option(False, help="Pack for tiny register tiles.")

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [pack_constant_operand.bind(machine=Machine.of(target_of(function), self.tiny_tiles))])
