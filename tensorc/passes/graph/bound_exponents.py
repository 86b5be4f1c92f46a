"""Proves that an exponent is an element less a maximum that it took part in, and so is not positive."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.floats import NOT_POSITIVE
from tensorc.analysis.maxima import subtracted_maximum
from tensorc.dialects import math
from tensorc.dialects.func import FunctionLike
from tensorc.ir.attributes import UNIT
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def mark_softmax_exponent(op: math.ExpOp, rewriter: Rewriter) -> Declined | None:
    """In exp(x - max(..., x, ...)), the exponent is at most zero, or is NaN."""
    if isinstance(reason := subtracted_maximum(op), str):
        return Declined(reason)
    op.attributes[NOT_POSITIVE] = UNIT
    rewriter.modified(op)
    return None


@dataclass(frozen=True)
class BoundExponents(Pass, name="bound-exponents", anchor=FunctionLike):
    """Marks the `math.exp` of a softmax as one that can't overflow, which `expand-math` has shorter code for."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [mark_softmax_exponent])
