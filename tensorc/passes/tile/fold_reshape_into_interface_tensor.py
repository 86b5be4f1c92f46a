from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.reshapes.bindings import ANY_SLICE_HELP, binding_patterns


@dataclass(frozen=True)
class FoldReshapeIntoInterfaceTensor(
    Pass,
    name="fold-reshape-into-interface-tensor",
    anchor=Op,
    aliases={"iree-codegen-fold-reshape-into-interface-tensor": "any-slice=false"},
):
    """Folds reshapes and bitcasts into the bindings and buffers that a dispatch loads and stores."""

    any_slice: bool = option(True, help=ANY_SLICE_HELP)

    def run(self, root: Op) -> None:
        apply_greedily(root, binding_patterns(self.any_slice))
