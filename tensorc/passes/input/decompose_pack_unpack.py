from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.iree.dispatch_tensor import LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.linalg import PackOp, UnpackOp
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.relayouts import decompose_pack, decompose_unpack


@pattern
def decompose_relayout(op: PackOp | UnpackOp, rewriter: Rewriter) -> None:
    buffer = None if op.results else op.dest
    if buffer:
        op.source, op.dest = (rewriter.emit(LoadFromBufferOp(value)) for value in (op.source, op.dest))
    result = decompose_pack(rewriter, op) if isinstance(op, PackOp) else decompose_unpack(rewriter, op)
    if buffer:
        rewriter.insert(StoreToBufferOp(result, buffer))
    rewriter.replace(op, [] if buffer else result)


@dataclass(frozen=True)
class DecomposePackUnpack(Pass, name="decompose-pack-unpack", anchor=Op):
    """Rewrites linalg.pack as a pad, an expand_shape and a transposing generic, and linalg.unpack as the reverse."""

    def run(self, op: Op) -> None:
        apply_once(op, [decompose_relayout])
