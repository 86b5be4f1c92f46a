from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.narrow.widening import widen_before_contraction


@dataclass(frozen=True)
class WidenOperands(Pass, name="widen-operands", anchor=FunctionLike):
    """Extends a contraction's narrow float inputs to f32 before it, so that its inner loop doesn't."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [widen_before_contraction])
