from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import scf
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.loops.peeling import peel


@dataclass(frozen=True)
class SCFForLoopPeeling(Pass, name="scf-for-loop-peeling", anchor=Op):
    """Gives the last trip of each `scf.for` a loop of its own if it is partial, so that the others have whole tiles."""

    peel_front: bool = option(False, help="Peel the first trip instead.")
    skip_partial: bool = option(True, help="Don't peel the loops inside a trip that was peeled off.")

    def run(self, op: Op) -> None:
        self._peel_in(op)
        apply_greedily(op)

    def _peel_in(self, owner: Op) -> None:
        for op in owner.children():
            peeled = peel(op, front=self.peel_front) if isinstance(op, scf.ForOp) else None
            if isinstance(peeled, Declined):
                report_decline(op, self.name, peeled.reason, outcome="peeled")
            if peeled is None or isinstance(peeled, Declined):
                self._peel_in(op)
            else:
                main, rest = peeled
                for loop in [main] if self.skip_partial and not self.peel_front else [main, rest]:
                    self._peel_in(loop)
