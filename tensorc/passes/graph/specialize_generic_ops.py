from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.linalg import GenericOp
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.specialization import named_op_for


@pattern(outcome="made a named op")
def specialize(op: GenericOp, rewriter: Rewriter, *, every_product: bool) -> Declined | None:
    named = named_op_for(op, every_product=every_product)
    if named is None:
        return Declined("no named op has these maps and this body")
    rewriter.replace(op, named)
    return None


@dataclass(frozen=True)
class SpecializeGenericOps(Pass, name="specialize-generic-ops", anchor=Op, aliases=["linalg-specialize-generic-ops"]):
    """Rewrites each linalg.generic that equals a named op, casts included, as that op."""

    keeps_encodings = keeps_scalable_vectors = True

    every_product: bool = option(False, help="Also make dot, matvec, quantized_matmul and the like.")

    def run(self, op: Op) -> None:
        apply_once(op, [specialize.bind(every_product=self.every_product)])
