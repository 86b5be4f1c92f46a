from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp
from tensorc.passes.graph.convolve_by_winograd.matching import match_convolution
from tensorc.passes.schedule.winograd import LONGEST_TILE, choose_method
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import machine_of
from tensorc.transforms.dispatchable import is_dispatch_function


@pattern(outcome="computed by Winograd's method")
def convolve_by_winograd(op: GenericOp, rewriter: Rewriter, *, tile: int) -> Declined | None:
    """conv(x, w) -> output_transform(a product for each point of a patch(input_transform(x), transformed w))"""
    found = match_convolution(op)
    if isinstance(found, Declined):
        return found
    chosen = choose_method(found.direct, machine_of(op), tile)
    if isinstance(chosen, Declined):
        return chosen
    # Most compiles never need NumPy here.
    from tensorc.passes.graph.convolve_by_winograd.rewriting import rewrite

    return rewrite(found, chosen, rewriter)


@dataclass(frozen=True)
class ConvolveByWinograd(Pass, name="convolve-by-winograd", anchor=FunctionLike):
    """Computes convolutions with constant f32 weights by Winograd's method, in tiles of results, where that pays.

    F(4x4, 3x3) takes 4 times fewer products. It rounds differently, and spreads an infinity or a NaN over a tile.
    """

    tile: str = option(
        "auto",
        help="The side of a tile of results, or by a cost estimate.",
        choices=("auto", *map(str, range(2, LONGEST_TILE + 1))),
    )

    changes_formulas = True

    def run(self, function: FunctionLike) -> None:
        if not is_dispatch_function(function):
            apply_once(function, [convolve_by_winograd.bind(tile=0 if self.tile == "auto" else int(self.tile))])
