from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.transforms.numerics.expansion import ARITH_EXPANSIONS, expand_all


@dataclass(frozen=True)
class ExpandArith(Pass, name="expand-arith", anchor=Op):
    """Rewrites divisions that round up or down, and ops with double-width results, as plain integer arithmetic."""

    def run(self, op: Op) -> None:
        expand_all(op, ARITH_EXPANSIONS)
