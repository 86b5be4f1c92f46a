from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.decompositions import decompose


@dataclass(frozen=True)
class DecomposeCompositeOps(Pass, name="decompose-composite-ops", anchor=Op):
    """Rewrites linalg.softmax and the iree_linalg_ext and tm_tensor ops as generics and loops."""

    keep_parallel: bool = option(False, help="Leave the ops that parallelize-composite-ops takes, with their checks.")

    def run(self, op: Op) -> None:
        apply_once(op, [decompose.bind(keep_parallel=self.keep_parallel)])
