from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass
from tensorc.transforms.reshapes.bindings import BINDING_PATTERNS


@dataclass(frozen=True)
class FoldReshapeIntoInterfaceTensor(
    Pass,
    name="fold-reshape-into-interface-tensor",
    anchor=Op,
    aliases=["iree-codegen-fold-reshape-into-interface-tensor"],
):
    """Folds reshapes into the bindings and buffers that a dispatch loads and stores, where the slices allow it."""

    def run(self, root: Op) -> None:
        apply_greedily(root, BINDING_PATTERNS)
