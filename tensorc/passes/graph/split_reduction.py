from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.split_reduction import split_reduction


@dataclass(frozen=True)
class SplitReduction(Pass, name="split-reduction", anchor=Op, aliases=["iree-dispatch-creation-split-reduction-ops"]):
    """Splits each long reduction that has few results into a parallel reduction of parts, and a final one."""

    part_size: int = option(16384, help="About how many elements each part reduces into one.")
    most_results: int = option(16, help="Leave a reduction with more results than this, which threads can share.")

    def run(self, op: Op) -> None:
        apply_once(op, [split_reduction.bind(part_size=self.part_size, most_results=self.most_results)])
