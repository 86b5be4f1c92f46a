from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.transforms.numerics.expansion import MATH_EXPANSIONS, expand_all


@dataclass(frozen=True)
class ExpandMath(Pass, name="expand-math", anchor=Op):
    """Rewrites math ops on f32, f64 and integers as plain arithmetic, within 4 ulp and with C's special values."""

    def run(self, op: Op) -> None:
        expand_all(op, MATH_EXPANSIONS)
