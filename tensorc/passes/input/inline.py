from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.rewrite.passes import Pass
from tensorc.transforms.input.inlining import inline_calls


@dataclass(frozen=True)
class Inline(Pass, name="inline", anchor=ModuleOp):
    """Replaces each call by its callee's body.

    A callee stays if it is recursive or has several blocks, or if its copies would multiply or nest very deeply.
    """

    keeps_encodings = True

    def run(self, module: ModuleOp) -> None:
        inline_calls(module)
