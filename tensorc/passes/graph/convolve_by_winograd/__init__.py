from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp
from tensorc.passes.graph.convolve_by_winograd.matching import match_convolution
from tensorc.passes.schedule.winograd import choose_strip, choose_winograd_tile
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
    chosen = tile or choose_winograd_tile(found.sizes, machine_of(op))
    if isinstance(chosen, Declined):
        return chosen
    # Most compiles never need NumPy here.
    from tensorc.passes.graph.convolve_by_winograd.rewriting import rewrite

    return rewrite(found, chosen, choose_strip(found.sizes, chosen, machine_of(op)), rewriter)


@dataclass(frozen=True)
class ConvolveByWinograd(Pass, name="convolve-by-winograd", anchor=FunctionLike):
    """Computes 3x3 convolutions with constant f32 weights by Winograd's F(4x4, 3x3) or F(2x2, 3x3), where that pays.

    These take 4 or 2.25 times fewer products. They round differently, and spread an infinity or a NaN over a tile.
    """

    tile: str = option("auto", help="The side of a tile of results, or by a cost estimate.", choices=("auto", "2", "4"))

    changes_formulas = True

    def run(self, function: FunctionLike) -> None:
        if not is_dispatch_function(function):
            apply_once(function, [convolve_by_winograd.bind(tile=0 if self.tile == "auto" else int(self.tile))])
