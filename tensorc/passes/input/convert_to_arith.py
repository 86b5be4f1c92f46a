from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.arith.counterparts import HasArithCounterpart
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def use_arith(op: HasArithCounterpart, rewriter: Rewriter) -> Declined | None:
    """index.add(a, b) -> arith.addi(a, b), and likewise for the rest"""
    if (counterpart := op.as_arith(*op.operands)) is None:
        return Declined("arith has no such type")
    rewriter.replace(op, counterpart)
    return None


@dataclass(frozen=True)
class ConvertToArith(Pass, name="convert-to-arith", anchor=Op):
    """Rewrites the index dialect, and the constants and arithmetic of the llvm dialect, as arith ops."""

    keeps_encodings = True

    def run(self, op: Op) -> None:
        apply_once(op, [use_arith])
