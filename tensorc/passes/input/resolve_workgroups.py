from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import arith
from tensorc.dialects.iree.interface import WorkgroupIdOp, WorkgroupOp
from tensorc.ir.operation import Op
from tensorc.ir.types import INDEX
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def resolve_workgroup(op: WorkgroupOp, rewriter: Rewriter) -> None:
    """id -> 0, count -> 1, size -> 1"""
    rewriter.replace(op, arith.ConstantOp.of(0 if isinstance(op, WorkgroupIdOp) else 1, INDEX))


@dataclass(frozen=True)
class ResolveWorkgroups(Pass, name="resolve-workgroups", anchor=Op):
    """Makes code that was written against workgroup ids run as workgroup 0 of 1."""

    def run(self, op: Op) -> None:
        apply_once(op, [resolve_workgroup])
