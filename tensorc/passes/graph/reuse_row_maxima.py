from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.repeated_reductions import compare_the_maximum


@dataclass(frozen=True)
class ReuseRowMaxima(Pass, name="reuse-row-maxima", anchor=FunctionLike):
    """Reads off a softmax's maximum whether a row is wholly masked, which saves PyTorch's attention a pass."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [compare_the_maximum])
