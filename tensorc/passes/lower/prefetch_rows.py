from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.prefetching.rows import prefetch_next_rows


@dataclass(frozen=True)
class PrefetchRows(Pass, name="prefetch-rows", anchor=FunctionLike):
    """Where a read is marked `tensorc.prefetch = "rows"`, fetches the same place in the next block of rows."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [prefetch_next_rows])
