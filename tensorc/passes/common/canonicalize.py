from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.canonical import canonical_patterns


@dataclass(frozen=True)
class Canonicalize(Pass, name="canonicalize", anchor=Op):
    """Folds ops, erases dead ones, merges constants, and applies the simplifications that are always wanted."""

    test_convergence: bool = option(
        False, help="Accepted for compatibility: the pass always runs until nothing applies."
    )

    def run(self, op: Op) -> None:
        apply_greedily(op, canonical_patterns())
