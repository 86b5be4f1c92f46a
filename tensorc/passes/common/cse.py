"""Common subexpression elimination."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from tensorc.dialects.cf import AssertOp
from tensorc.dialects.linalg import IndexOp
from tensorc.ir.equivalence import structural_key
from tensorc.ir.operation import Block, Op
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter


def eliminate_common_subexpressions(root: Op) -> None:
    """Replaces each pure op by an equal one that dominates it, drops repeated assertions, and erases dead ops."""
    _merge_regions(root, {})
    rewriter = Rewriter()
    for op in reversed(root.walk()[1:]):
        if op.parent is not None and op.is_dead:
            rewriter.erase(op)


def _merge_regions(owner: Op, known: dict[Hashable, Op]) -> None:
    for region in owner.regions:
        for block in region.blocks:
            if owner.is_isolated:
                _merge_block(block, {})
            else:
                for key in _merge_block(block, known):
                    del known[key]


def _merge_block(block: Block, known: dict[Hashable, Op]) -> list[Hashable]:
    """Gives the keys that it adds to `known`."""
    added = []
    keys: dict[Op, Hashable] = {}
    for op in block:
        if op.regions:
            _merge_regions(op, known)
        if isinstance(op, AssertOp):
            key: Hashable = op.condition
        elif op.results and op.is_pure:
            if op.regions:
                # Reading the regions of every op would read nested ones once for each level around them.
                key = op.name, *op.operands
                if first := known.get(key):
                    keys[first] = keys.get(first) or structural_key(first)
                    key = key if (whole := structural_key(op)) == keys[first] else whole
            else:
                # An index means another thing in each structured op.
                key = (structural_key(op), block) if isinstance(op, IndexOp) else structural_key(op)
        else:
            continue
        earlier = known.setdefault(key, op)
        if earlier is op:
            added.append(key)
        else:
            Rewriter().replace(op, earlier)
    return added


@dataclass(frozen=True)
class CSE(Pass, name="cse", anchor=Op):
    """Merges equal pure ops and repeated assertions, and erases dead ops."""

    keeps_encodings = keeps_scalable_vectors = True

    def run(self, op: Op) -> None:
        eliminate_common_subexpressions(op)
