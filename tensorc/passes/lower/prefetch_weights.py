from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.prefetching.weights import prefetch_next_block


@dataclass(frozen=True)
class PrefetchWeights(Pass, name="prefetch-weights", anchor=FunctionLike):
    """Where loops reread a block through a read marked `tensorc.prefetch = "panels"`, fetches the next on the way."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [prefetch_next_block])
