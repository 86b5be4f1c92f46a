from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.passes.input.lower_vector_ops import accesses, masks, rearrangements, scatters
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class LowerVectorOps(Pass, name="lower-vector-ops", anchor=Op):
    """Rewrites contractions, scans, shuffles, masks, loads and stores as the vector ops that the back end takes."""

    def run(self, op: Op) -> None:
        # A transfer must leave its vector.mask before it can get a mask for its bounds.
        apply_once(op, masks.PATTERNS)
        apply_once(op, [*accesses.PATTERNS, *rearrangements.PATTERNS, *scatters.PATTERNS])
