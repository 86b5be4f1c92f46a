"""Visits a function's ops in order, each with all that is known about integers where it stands."""

from __future__ import annotations

from tensorc.analysis.integers.facts import Integers
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.dialects.scf import InParallelOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, OpT


class Walker(Builder):
    """A builder too: `facts` learns from each op that it inserts, as from those that were there."""

    def __init__(self) -> None:
        super().__init__()
        self.facts = Integers(sizes_may_wrap=True)

    def visit(self, op: Op) -> None:
        """Called with the builder before `op`, ahead of its regions. It may change, move or erase the op."""
        raise NotImplementedError

    def insert(self, op: OpT) -> OpT:
        super().insert(op)
        self.facts.define(op)
        return op

    def walk(self, function: FunctionLike) -> None:
        if len(function.region.blocks) > 1:
            raise function.error("has several blocks; run --lift-cf-to-scf first")
        for block in function.region.blocks:
            self._walk_block(block)

    def process(self, op: Op) -> None:
        # Nothing else may stand among the writes that end an `scf.forall`.
        self.before(op.parent_op if isinstance(op.parent_op, InParallelOp) else op).location = op.location
        self.visit(op)
        if op.parent is not None:
            for region in op.regions:
                for block in region.blocks:
                    self._walk_block(block)
            self.facts.define(op)

    def _walk_block(self, block: Block) -> None:
        owner = block.parent_op
        with self.facts.scope():
            if isinstance(owner, StructuredOp) and any(owner.find(IndexOp)):
                self.facts.enter_loops(owner)
            self.facts.enter(block)
            for op in block:
                self.process(op)
