from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.passes import Pass
from tensorc.transforms.layouts.rows import lay_out_rows


@dataclass(frozen=True)
class LayOutRows(Pass, name="lay-out-rows", anchor=FunctionLike):
    """Moves transposes off both sides of a contraction with constant weights, so that its loops can merge.

    Its input gets the order of its loops, and its epilogue the order of its result. Their neighbours transpose instead.
    """

    def run(self, function: FunctionLike) -> None:
        lay_out_rows(function)
