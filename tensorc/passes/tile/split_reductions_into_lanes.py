from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import StructuredOp
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.fusion import FusionPolicy
from tensorc.transforms.tiling.lanes import split_into_lanes
from tensorc.transforms.tiling.levels import is_left_to_consumer


@pattern
def split_reduction_into_lanes(op: StructuredOp, rewriter: Rewriter) -> Declined | None:
    return split_into_lanes(op, rewriter, FusionPolicy(is_left_to_consumer))


@dataclass(frozen=True)
class SplitReductionsIntoLanes(Pass, name="split-reductions-into-lanes", anchor=FunctionLike):
    """Where the vector loop is a reduction, accumulates each lane apart and merges the lanes after the loops."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [split_reduction_into_lanes])
