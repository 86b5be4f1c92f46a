from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.linalg import GenericOp
from tensorc.dialects.tensor import ExtractOp
from tensorc.ir.operation import Op
from tensorc.passes.graph.fold_extracts_into_inputs.gathers import GATHER_PATTERNS
from tensorc.passes.graph.fold_extracts_into_inputs.repeats import repeat_to_broadcast
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass
from tensorc.transforms.canonical import canonical_patterns


@dataclass(frozen=True)
class FoldExtractsIntoInputs(Pass, name="fold-extracts-into-inputs", anchor=Op):
    """Makes an input of each tensor that a generic's body reads at its own loop indices.

    Where an index repeats each element equally often, as in upsampling, its loop is split to make that a broadcast.
    """

    def run(self, root: Op) -> None:
        if any(op.enclosing(GenericOp) for op in root.find(ExtractOp)):
            apply_greedily(root, [*GATHER_PATTERNS, repeat_to_broadcast, *canonical_patterns()])
