from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.passes.graph.split_transposed_convolutions.splitting import split_into_phases
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option


@dataclass(frozen=True)
class SplitTransposedConvolutions(Pass, name="split-transposed-convolutions", anchor=FunctionLike):
    """Splits a convolution of an image that a strided insert has spread out, so that no product is by an inserted zero.

    Each phase of the result gets the taps that meet the image. Phases that read the same elements stay one convolution.
    That is exact for integers, and for floats where the filter is a finite constant and the init holds no -0.0.
    """

    most_parts: int = option(16, help="Leave a convolution whole that would become more than this many.")

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [split_into_phases.bind(most_parts=self.most_parts)])
