from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.target.record import target_of
from tensorc.transforms.prefetching.rows import prefetch_next_rows
from tensorc.transforms.tiling.machine import Machine


@dataclass(frozen=True)
class PrefetchRows(Pass, name="prefetch-rows", anchor=FunctionLike):
    """Where a long body rereads rows that are in the cache, as that of a softmax does, fetches the next rows."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [prefetch_next_rows.bind(cache_bytes=Machine.of(target_of(function)).cache_bytes)])
