from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FuncOp
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.bufferization.destinations import PATTERNS


@dataclass(frozen=True)
class MakeDestinationsExplicit(Pass, name="make-destinations-explicit", anchor=FuncOp):
    """Rewrites pads, element lists, reshapes, selects and barriers as views, branches and updates of a tensor."""

    def run(self, function: FuncOp) -> None:
        apply_once(function, PATTERNS)
