from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import on_the_side
from tensorc.transforms.canonical import reshapes
from tensorc.transforms.reshapes.bindings import BINDING_PATTERNS
from tensorc.transforms.reshapes.forall import hoist_collapse_from_forall
from tensorc.transforms.reshapes.propagation import raise_expand, sink_collapse


@dataclass(frozen=True)
class PropagateReshapesByExpansion(
    Pass,
    name="propagate-reshapes-by-expansion",
    anchor=Op,
    aliases=["iree-codegen-propagate-reshapes-by-expansion"],
):
    """Moves reshapes from between ops to the function's borders, by giving the ops that they pass a higher rank."""

    ignore_unit_dims: bool = option(False, help="Never give an op a unit axis: leave that part of a reshape in place.")
    any_forall: bool = option(False, help="Also hoist collapses from an scf.forall that isn't mapped to workgroups.")
    resize_tiles: bool = option(False, help="Unlike IREE, pass an op with a lowering_config too, and split its sizes.")

    def run(self, root: Op) -> None:
        moves = [move.bind(resize_tiles=self.resize_tiles) for move in (raise_expand, sink_collapse)]
        moves.append(hoist_collapse_from_forall.bind(any_forall=self.any_forall))
        moves = [move.bind(ignore_unit_dims=self.ignore_unit_dims) for move in moves]
        # A reshape that a binding takes doesn't have to move, so those folds go first.
        apply_greedily(root, [*on_the_side(*reshapes.PATTERNS, *BINDING_PATTERNS), *moves])
