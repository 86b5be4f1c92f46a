from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FuncOp
from tensorc.rewrite.passes import Pass
from tensorc.transforms.bufferization.empty_elimination import eliminate_empty_tensors


@dataclass(frozen=True)
class EliminateEmptyTensors(Pass, name="eliminate-empty-tensors", anchor=FuncOp):
    """Makes each stored or inserted tensor start from its destination in place of a `tensor.empty`."""

    def run(self, function: FuncOp) -> None:
        eliminate_empty_tensors(function)
