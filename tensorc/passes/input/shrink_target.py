from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.target.record import record_target, target_of


@dataclass(frozen=True)
class ShrinkTarget(Pass, name="shrink-target", anchor=Op):
    """Gives the recorded target tiny vectors, caches and tasks, so that small inputs reach every loop and thread.

    It keeps its instructions. The option `tiny-tiles`, which the pipeline and every pass take, runs this pass first.
    """

    def run(self, root: Op) -> None:
        record_target(root, target_of(root).shrunk())
