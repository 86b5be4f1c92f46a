from __future__ import annotations

import itertools
from dataclasses import dataclass

from tensorc.dialects import scf
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import Worker
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op
from tensorc.rewrite.observers import count
from tensorc.rewrite.passes import Pass
from tensorc.transforms.gpu.accesses import Touched, conflict, touched_by
from tensorc.transforms.gpu.workers import kernels_of, mapped_loops, worker_of


@dataclass(frozen=True)
class InsertBarriers(Pass, name="insert-barriers", anchor=FuncOp):
    """Puts a barrier before each part of a kernel that may touch what other threads have touched since the last one.

    Two reads need none, nor do the iterations of one mapped loop. Within a warp's loop, only its lanes wait.
    """

    def run(self, function: FuncOp) -> None:
        for kernel in kernels_of(function):
            if mapped_loops(kernel):
                _visit(kernel.body, set(), "workgroup")


def _orders(op: Op, scope: str) -> bool:
    return isinstance(op, BarrierOp) and op.scope in (scope, "workgroup")


def _visit(block: Block, pending: Touched, scope: str) -> Touched:
    """`pending` is what may have been touched since the last barrier. Gives that at the end of the block."""
    for op in block.without_terminator():
        if _orders(op, scope):
            pending = set()
        elif not worker_of(op) and (mapped_loops(op) or any(op.find(BarrierOp))):
            pending = _visit_control_flow(op, pending, scope)
        else:
            touched = touched_by([op])
            if conflict(pending, touched):
                Builder().before(op).insert(BarrierOp([None], scope=scope))
                count("barriers")
                pending = set()
            pending = pending | touched
            if worker_of(op) is Worker.SUBGROUP:
                _visit(op.regions[0].block, set(), "subgroup")
    return pending


def _visit_control_flow(op: Op, pending: Touched, scope: str) -> Touched:
    blocks = [block for region in op.regions for block in region.blocks]
    if isinstance(op, (scf.IfOp, scf.IndexSwitchOp)):
        skipped = pending if len(blocks) < len(op.regions) else set()
        return skipped.union(*(_visit(block, pending, scope) for block in blocks))
    # A trip follows the end of the one before.
    backwards = reversed([inner for block in blocks for inner in block.without_terminator()])
    current = pending | touched_by(itertools.takewhile(lambda inner: not _orders(inner, scope), backwards))
    for block in blocks:
        current = _visit(block, current, scope)
        pending = pending | current
    return pending
