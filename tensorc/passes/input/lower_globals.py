from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.rewrite.passes import Pass
from tensorc.transforms.input.globals import lower_globals


@dataclass(frozen=True)
class LowerGlobals(Pass, name="lower-globals", anchor=ModuleOp):
    """Makes constants of globals that never change, and buffers of the others. Initializers run in the first call."""

    def run(self, module: ModuleOp) -> None:
        lower_globals(module)
