from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.rewrite.passes import Pass
from tensorc.target.record import record_target, target_of


@dataclass(frozen=True)
class ShrinkTarget(Pass, name="shrink-target", anchor=ModuleOp):
    """Gives the recorded CPU tiny vectors, caches and tasks, so that small inputs reach every loop and thread.

    It keeps its instructions. The pipeline's `tiny-tiles` option runs this pass ahead of those that read the target.
    """

    def run(self, module: ModuleOp) -> None:
        record_target(module, target_of(module).shrunk())
