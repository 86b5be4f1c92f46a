from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.vector_elements import flatten_vector_elements
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class FlattenVectorElements(Pass, name="flatten-vector-elements", anchor=ModuleOp):
    """Turns tensors and memrefs of vectors into those of numbers, with the vectors' axes last."""

    def run(self, module: ModuleOp) -> None:
        flatten_vector_elements(module)
