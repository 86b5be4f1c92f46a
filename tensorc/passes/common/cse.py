"""Common subexpression elimination."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from dataclasses import dataclass

from tensorc.analysis.structured import only_asserts
from tensorc.dialects.cf import AssertOp
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.ir.dominance import dominator_tree
from tensorc.ir.equivalence import structural_key
from tensorc.ir.operation import Block, Effect, Op
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.rewriter import Rewriter

# By name, since other ops count as reads just so that they are never merged.
_LOADS = (
    "affine.load",
    "affine.vector_load",
    "memref.load",
    "vector.load",
    "vector.maskedload",
    "vector.transfer_read",
)


def eliminate_common_subexpressions(root: Op, *, keep_loads: bool = False) -> None:
    """Replaces each pure op by an equal one that dominates it, drops repeated assertions, and erases dead ops."""
    _merge_regions(root, {}, () if keep_loads else _LOADS)
    rewriter = Rewriter()
    for op in reversed(root.walk()[1:]):
        if op.is_dead:
            rewriter.erase(op)


def _merge_regions(owner: Op, known: dict[Hashable, Op], loads: Collection[str]) -> None:
    for region in owner.regions:
        tree = dominator_tree(region) if len(region.blocks) > 1 else {}
        visible = {} if owner.is_isolated else known
        # A block's keys come off the stack, to be forgotten, after the blocks that it dominates.
        pending: list[Block | list[Hashable]] = [*region.blocks[:1], *(b for b in region.blocks[1:] if b not in tree)]
        while pending:
            if isinstance(top := pending.pop(), Block):
                pending += [_merge_block(top, visible, loads), *tree.get(top, ())]
            else:
                for key in top:
                    del visible[key]


def _merge_block(block: Block, known: dict[Hashable, Op], loads: Collection[str]) -> list[Hashable]:
    """Gives the keys that it adds to `known`."""
    added = []
    keys: dict[Op, Hashable] = {}
    loaded: dict[Hashable, Op] = {}
    for op in block:
        if op.regions:
            _merge_regions(op, known, loads)
        if loaded and op.effects() is Effect.WRITE:
            loaded.clear()
        if isinstance(op, AssertOp):
            key: Hashable = op.condition
        elif op.results and (op.is_pure or (isinstance(op, StructuredOp) and only_asserts(op))):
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
            if op.name in loads and (earlier := loaded.setdefault(structural_key(op), op)) is not op:
                Rewriter().replace(op, earlier)
            continue
        earlier = known.setdefault(key, op)
        if earlier is op:
            added.append(key)
        else:
            Rewriter().replace(op, earlier)
    return added


@dataclass(frozen=True)
class CSE(Pass, name="cse", anchor=Op):
    """Merges equal pure ops, equal loads with no write between them and repeated assertions, and erases dead ops.

    Equal loop nests that only assert merge too.
    """

    keeps_encodings = keeps_scalable_vectors = True

    keep_loads: bool = option(False, help="Leave repeated loads, so that each stays next to its use.")

    def run(self, op: Op) -> None:
        eliminate_common_subexpressions(op, keep_loads=self.keep_loads)
