from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FuncOp
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.canonical import reshapes
from tensorc.transforms.reshapes.propagation import raise_expand, sink_collapse


@dataclass(frozen=True)
class PropagateReshapesByExpansion(
    Pass,
    name="propagate-reshapes-by-expansion",
    anchor=FuncOp,
    aliases=["iree-codegen-propagate-reshapes-by-expansion"],
):
    """Moves reshapes from between ops to the function's borders, by giving the ops that they pass a higher rank."""

    ignore_unit_dims: bool = option(False, help="Never give an op a unit axis: leave that part of a reshape in place.")

    def run(self, func: FuncOp) -> None:
        moves = [move.bind(ignore_unit_dims=self.ignore_unit_dims) for move in (raise_expand, sink_collapse)]
        apply_greedily(func, [*reshapes.PATTERNS, *moves])
