from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.narrow.accumulators import accumulate_in_f32


@dataclass(frozen=True)
class WidenAccumulators(Pass, name="widen-accumulators", anchor=FunctionLike):
    """Spells out that sums, products and contractions of f16, bf16 and narrower floats run in f32 and round once."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [accumulate_in_f32])
