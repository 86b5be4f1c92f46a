from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.layouts.loop_order import order_loops


@dataclass(frozen=True)
class OrderLoops(Pass, name="order-loops", anchor=FunctionLike):
    """Interchanges each generic's loops: the parallel ones as its result lies in memory, then the reductions."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [order_loops])
