from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import on_the_side
from tensorc.transforms.canonical import reshapes
from tensorc.transforms.reshapes.unit_dims import DATA_MOVEMENT_PATTERNS, drop_unit_loops


@dataclass(frozen=True)
class FoldUnitExtentDims(Pass, name="fold-unit-extent-dims", anchor=Op, aliases=["linalg-fold-unit-extent-dims"]):
    """Removes loops and axes of size 1 from generics, and from the fills, pads and slices between them."""

    use_rank_reducing_slices: bool = option(False, help="Drop and restore the axes with slices instead of reshapes.")

    def run(self, root: Op) -> None:
        if self.use_rank_reducing_slices:
            apply_greedily(root, [drop_unit_loops.bind(use_slices=True)])
        else:
            apply_greedily(root, [drop_unit_loops, *DATA_MOVEMENT_PATTERNS, *on_the_side(*reshapes.PATTERNS)])
