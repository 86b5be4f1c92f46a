from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.target.record import target_of
from tensorc.transforms.prefetching.weights import prefetch_next_block
from tensorc.transforms.tiling.machine import Machine


@dataclass(frozen=True)
class PrefetchWeights(Pass, name="prefetch-weights", anchor=FunctionLike):
    """Where loops reread one block of a large argument, fetches a part of the next block on each of those passes."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [prefetch_next_block.bind(cache_bytes=Machine.of(target_of(function)).cache_bytes)])
