from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.repeated_reductions import round_the_wider_sum


@dataclass(frozen=True)
class ReuseWideSums(Pass, name="reuse-wide-sums", anchor=FunctionLike):
    """Rounds a sum in a wider type instead of taking it again, which saves PyTorch's normalizations a pass."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [round_the_wider_sum])
