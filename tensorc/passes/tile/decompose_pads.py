from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.pads import pad_to_fill_and_copy


@dataclass(frozen=True)
class DecomposePads(Pass, name="decompose-pads", anchor=FunctionLike):
    """Turns each pad into a fill and a copy, which are tiled and vectorized like any other op.

    No amount may be negative when it runs: `crop-negative-padding` sees to that.
    """

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [pad_to_fill_and_copy])
