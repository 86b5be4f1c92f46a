from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.target.record import machine_of
from tensorc.transforms.layouts.strided_operands import transpose_broadcast_operand


@dataclass(frozen=True)
class TransposeStridedOperands(Pass, name="transpose-strided-operands", anchor=FunctionLike):
    """Copies the operand whose scalars a wide contraction broadcasts, so that its reduction loop is contiguous."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [transpose_broadcast_operand.bind(machine=machine_of(function))])
