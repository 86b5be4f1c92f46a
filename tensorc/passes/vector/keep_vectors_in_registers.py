from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass
from tensorc.transforms.vectorization.transfers import PATTERNS


@dataclass(frozen=True)
class KeepVectorsInRegisters(Pass, name="keep-vectors-in-registers", anchor=FunctionLike):
    """Folds slices into transfers, forwards written vectors to their reads, and has loops carry their accumulators."""

    def run(self, function: FunctionLike) -> None:
        apply_greedily(function, PATTERNS)
