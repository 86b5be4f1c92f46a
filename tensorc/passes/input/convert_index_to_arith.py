from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.index import IndexDialectOp
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def use_arith(op: IndexDialectOp, rewriter: Rewriter) -> None:
    """index.add(a, b) -> arith.addi(a, b), and likewise for the rest"""
    rewriter.replace(op, op.as_arith(*op.operands))


@dataclass(frozen=True)
class ConvertIndexToArith(Pass, name="convert-index-to-arith", anchor=Op):
    """Rewrites each op of the index dialect as the arith op that means the same on 64 bits."""

    keeps_encodings = True

    def run(self, op: Op) -> None:
        apply_once(op, [use_arith])
