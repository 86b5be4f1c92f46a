from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import scf
from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.transforms.loops.hoisting import hoist_subsets


@dataclass(frozen=True)
class LoopInvariantSubsetHoisting(Pass, name="loop-invariant-subset-hoisting", anchor=Op):
    """Has each `scf.for` carry the slice or vector that every trip reads from a tensor and writes back to its place.

    A loop that may have no trips goes into an `scf.if` if that place may be out of range.
    """

    def run(self, op: Op) -> None:
        for loop in reversed(list(op.find(scf.ForOp))):
            hoist_subsets(loop)
