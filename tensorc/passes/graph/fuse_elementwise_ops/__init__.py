from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.passes.graph.fuse_elementwise_ops.broadcasts import separate_broadcast
from tensorc.passes.graph.fuse_elementwise_ops.concats import compute_on_parts
from tensorc.passes.graph.fuse_elementwise_ops.slices import slice_before_producer
from tensorc.rewrite.driver import apply_greedily, apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import on_the_side
from tensorc.transforms.canonical import canonical_patterns, reshapes
from tensorc.transforms.fusion import cost, operands
from tensorc.transforms.fusion.elementwise import fuse_producers
from tensorc.transforms.reshapes.propagation import raise_expand, sink_collapse


@dataclass(frozen=True)
class FuseElementwiseOps(Pass, name="fuse-elementwise-ops", anchor=Op, aliases=["linalg-fuse-elementwise-ops"]):
    """Merges elementwise generics into the generics that read them, and drops the operands that they don't need."""

    policy: str = option(
        "single-use",
        help="single-use fuses every producer that has one use, through reshapes too, as MLIR does. cost folds"
        " transposes, broadcasts and widening casts into all their users, fuses through slices, concatenations of"
        " slices and producers with several users, and never repeats costly work.",
        choices=("single-use", "cost"),
    )

    def run(self, root: Op) -> None:
        if self.policy == "cost":
            _fuse_by_cost(root)
        else:
            _fuse_single_uses(root)


def _fuse_single_uses(root: Op) -> None:
    patterns = [*on_the_side(*operands.OPERAND_PATTERNS, operands.replace_unread_inits, *reshapes.PATTERNS)]
    patterns += [raise_expand.bind(only_single_use=True), sink_collapse.bind(only_single_use=True)]
    apply_greedily(root, patterns)
    while fuse_producers(root, cost.with_single_use):
        apply_greedily(root, patterns)


def _fuse_by_cost(root: Op) -> None:
    tidying = on_the_side(
        *operands.OPERAND_PATTERNS,
        operands.read_inits_as_inputs,
        operands.replace_unread_inits.bind(keep_loop_destinations=True),
        operands.uniform_generic_to_fill,
    )
    patterns = [*tidying, *canonical_patterns()]
    apply_greedily(root, patterns)
    # Slices move only now, since one that has moved into a diamond of ops is stuck at its top.
    fuse_producers(root, cost.without_repeating_work)
    patterns.append(slice_before_producer)
    apply_greedily(root, patterns)
    while fuse_producers(root, cost.without_repeating_work) or fuse_producers(root, cost.repeating_cheap_work):
        apply_greedily(root, patterns)
    if apply_once(root, on_the_side(separate_broadcast, compute_on_parts)):
        apply_greedily(root, patterns)
        while fuse_producers(root, cost.without_repeating_work):
            apply_greedily(root, patterns)
