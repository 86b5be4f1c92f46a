from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.linalg import PackOp, UnpackOp
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.decomposition.packing import decompose_pack, decompose_unpack


@pattern
def decompose_relayout(op: PackOp | UnpackOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, decompose_pack(rewriter, op) if isinstance(op, PackOp) else decompose_unpack(rewriter, op))


@dataclass(frozen=True)
class DecomposePackUnpack(Pass, name="decompose-pack-unpack", anchor=Op):
    """Rewrites linalg.pack as a pad, an expand_shape and a transposing generic, and linalg.unpack as the reverse."""

    def run(self, op: Op) -> None:
        apply_once(op, [decompose_relayout])
