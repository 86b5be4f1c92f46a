from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.numerics.clamps import select_to_extremum, skip_integer_round_trip


@dataclass(frozen=True)
class SimplifyClamps(Pass, name="simplify-clamps", anchor=Op):
    """Rewrites a compare and select against a constant as the minimum or maximum that gives the same bits.

    A number that is rounded and clamped to an integer type's range skips a conversion to that type and back.
    """

    def run(self, op: Op) -> None:
        apply_once(op, [select_to_extremum, skip_integer_round_trip])
