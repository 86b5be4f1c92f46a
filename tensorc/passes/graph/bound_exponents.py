from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.numerics.softmax import mark_softmax_exponent


@dataclass(frozen=True)
class BoundExponents(Pass, name="bound-exponents", anchor=FunctionLike):
    """Marks the `math.exp` of a softmax as one that can't overflow, which `expand-math` has shorter code for."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [mark_softmax_exponent])
