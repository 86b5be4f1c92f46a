from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import scf
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.loops.unrolling import forall_to_for


@pattern(outcome="made sequential")
def make_sequential(op: scf.ForallOp, rewriter: Rewriter, *, keep_mapped: bool) -> Declined | None:
    """scf.forall -> a nest of scf.for"""
    if keep_mapped and op.mapping:
        return Declined("the loop is mapped to processors")
    loops = forall_to_for(op)
    return loops if isinstance(loops, Declined) else None


@dataclass(frozen=True)
class SCFForallToFor(Pass, name="scf-forall-to-for", anchor=Op, aliases={"iree-codegen-forall-to-for": "keep-mapped"}):
    """Rewrites each `scf.forall` as a nest of `scf.for`, which carries its shared outputs."""

    keeps_encodings = keeps_scalable_vectors = True

    keep_mapped: bool = option(False, help="Leave a loop that is mapped to workgroups or threads.")

    def run(self, op: Op) -> None:
        apply_once(op, [make_sequential.bind(keep_mapped=self.keep_mapped)])
