from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.passes.buffer.bufferize.rewrite import bufferize
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class Bufferize(Pass, name="bufferize", anchor=ModuleOp):
    """Turns tensors into memrefs, writing in place wherever the old elements are provably not needed again."""

    def run(self, module: ModuleOp) -> None:
        bufferize(module)
