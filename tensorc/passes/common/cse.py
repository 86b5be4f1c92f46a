from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.transforms.cse import eliminate_common_subexpressions


@dataclass(frozen=True)
class CSE(Pass, name="cse", anchor=Op):
    """Merges equal pure ops and repeated assertions, and erases dead ops."""

    keeps_encodings = True

    def run(self, op: Op) -> None:
        eliminate_common_subexpressions(op)
